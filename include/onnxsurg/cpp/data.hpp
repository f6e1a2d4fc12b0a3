/* Constant data, types and reports. */
#ifndef ONNXSURG_CPP_DATA_HPP
#define ONNXSURG_CPP_DATA_HPP

#include <onnxsurg/cpp/base.hpp>

namespace onnxsurg
{

/* Constant data. It may outlive its model. False for "none". */
class Data
{
  public:
    Data() = default;

    /* Takes a reference over. */
    explicit Data(onnxsurg_data *data) : data_(data, onnxsurg_data_free)
    {
    }
    explicit Data(std::shared_ptr<onnxsurg_data> data) : data_(std::move(data))
    {
    }

    const onnxsurg_data *get() const noexcept
    {
        return data_.get();
    }
    explicit operator bool() const noexcept
    {
        return data_ != nullptr;
    }
    onnxsurg_dtype dtype() const noexcept
    {
        return onnxsurg_data_dtype(get());
    }
    size_t count() const noexcept
    {
        return onnxsurg_data_count(get());
    }
    const void *elements() const noexcept
    {
        return onnxsurg_data_elements(get());
    }
    double real(size_t index) const
    {
        return detail::result_of<double>(onnxsurg_data_real, get(), index);
    }
    int64_t integer(size_t index) const
    {
        return detail::result_of<int64_t>(onnxsurg_data_int, get(), index);
    }

    std::vector<int64_t> dims() const
    {
        const int64_t *first = onnxsurg_data_dims(get());
        return std::vector<int64_t>(first, first + onnxsurg_data_rank(get()));
    }

  private:
    std::shared_ptr<onnxsurg_data> data_;
};

/* A size, a name or an expression over names, or unknown. */
struct Dim {
    Dim() = default;
    Dim(int size) : value(size)
    {
    }
    Dim(int64_t size) : value(size)
    {
    }
    Dim(const char *text) : name(text)
    {
    }
    Dim(std::string text) : name(std::move(text))
    {
    }

    bool operator==(const Dim &other) const
    {
        return value == other.value && name == other.name;
    }
    bool operator!=(const Dim &other) const
    {
        return !(*this == other);
    }

    int64_t value = -1;
    std::string name;
};

using Shape = std::vector<Dim>;

/* A type with its shape, which keeps its model alive. Model::make_type() makes one. */
class Type
{
  public:
    Type() = default;
    Type(detail::ModelPointer model, const onnxsurg_type *type)
        : model_(std::move(model)), type_(type)
    {
    }

    /* NULL when nothing is known. */
    const onnxsurg_type *get() const noexcept
    {
        return type_;
    }
    operator const onnxsurg_type *() const noexcept
    {
        return type_;
    }
    onnxsurg_type_kind kind() const noexcept
    {
        return onnxsurg_type_kind_of(type_);
    }
    onnxsurg_dtype dtype() const noexcept
    {
        return onnxsurg_type_dtype(type_);
    }
    int rank() const noexcept
    {
        return onnxsurg_type_rank(type_);
    }
    Type inner() const
    {
        return Type(model_, onnxsurg_type_inner(type_));
    }
    std::string text() const
    {
        return detail::result_of<const char *>(onnxsurg_type_text, model_.get(), type_);
    }

    /* Empty for a scalar, and also when rank() is -1. */
    Shape shape() const
    {
        Shape dims;
        for (int axis = 0; axis < rank(); axis++) {
            onnxsurg_dim dim = onnxsurg_type_dim(type_, axis);
            dims.push_back(dim.name ? Dim(dim.name) : Dim(dim.value));
        }
        return dims;
    }

    Type in_sequence() const
    {
        return made(onnxsurg_type_new_sequence, type_);
    }
    Type in_optional() const
    {
        return made(onnxsurg_type_new_optional, type_);
    }
    Type in_map(onnxsurg_dtype key) const
    {
        return made(onnxsurg_type_new_map, key, type_);
    }

  private:
    template <class Function, class... Arguments>
    Type made(Function function, Arguments... arguments) const
    {
        return Type(model_,
                    detail::result_of<const onnxsurg_type *>(function, model_.get(), arguments...));
    }

    detail::ModelPointer model_;
    const onnxsurg_type *type_ = nullptr;
};

namespace detail
{

inline Type make_type(const ModelPointer &model, onnxsurg_dtype dtype, const Shape &shape,
                      bool sparse = false)
{
    std::vector<onnxsurg_dim> dims;
    for (const Dim &dim : shape) {
        dims.push_back({dim.value, dim.name.empty() ? nullptr : dim.name.c_str()});
    }
    auto make = sparse ? onnxsurg_type_new_sparse : onnxsurg_type_new_tensor;
    return Type(model, result_of<const onnxsurg_type *>(
                           make, model.get(), dtype, static_cast<int>(dims.size()), dims.data()));
}

template <class Element>
Data make_data(onnxsurg_model *model, onnxsurg_dtype dtype, const std::vector<int64_t> &dims,
               const std::vector<Element> &elements)
{
    return Data(owned(onnxsurg_data_free, onnxsurg_data_new, model, dtype,
                      static_cast<int>(dims.size()), dims.data(), elements.data(),
                      elements.size() * sizeof(Element)));
}

} // namespace detail

/* What a tool found in a model, and what it changed. */
class Report
{
  public:
    /* Takes the report over. */
    explicit Report(onnxsurg_report *report) : report_(report, onnxsurg_report_free)
    {
    }
    explicit Report(std::shared_ptr<const onnxsurg_report> report) : report_(std::move(report))
    {
    }

    const onnxsurg_report *get() const noexcept
    {
        return report_.get();
    }
    bool ok() const noexcept
    {
        return onnxsurg_report_error_count(get()) == 0;
    }
    std::string hint() const
    {
        return detail::text_of(onnxsurg_report_hint(get()));
    }

    /* Their strings live as long as the report, so a temporary one cannot be asked. */
    std::vector<onnxsurg_finding> findings() const &
    {
        return detail::items_of(onnxsurg_report_finding, get());
    }
    std::vector<onnxsurg_change> changes() const &
    {
        return detail::items_of(onnxsurg_report_change, get());
    }
    void findings() const && = delete;
    void changes() const && = delete;

  private:
    std::shared_ptr<const onnxsurg_report> report_;
};

} // namespace onnxsurg

#endif
