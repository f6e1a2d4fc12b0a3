/*
 * A thin C++11 face on the C API: ownership, range-for and exceptions. For what it leaves out,
 * pass get() or handle() to the C function, and its status to onnxsurg::require().
 */
#ifndef ONNXSURG_ONNXSURG_HPP
#define ONNXSURG_ONNXSURG_HPP

#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

#include <onnxsurg/onnxsurg.h>

namespace onnxsurg
{

/* what() is the library's message. */
class Error : public std::runtime_error
{
  public:
    explicit Error(onnxsurg_status status)
        : std::runtime_error(onnxsurg_last_error()), status_(status)
    {
    }

    onnxsurg_status status() const noexcept
    {
        return status_;
    }

  private:
    onnxsurg_status status_;
};

inline void require(onnxsurg_status status)
{
    if (status != ONNXSURG_OK) {
        throw Error(status);
    }
}

namespace detail
{

/* Calls a function whose last argument takes its result. */
template <class Result, class Function, class... Arguments>
Result result_of(Function function, Arguments... arguments)
{
    Result result{};
    require(function(arguments..., &result));
    return result;
}

/* Shares in the model, so it cannot dangle. False for "none", such as an omitted input. */
template <class Native> class Handle
{
  public:
    Handle() = default;
    Handle(std::shared_ptr<onnxsurg_model> model, Native handle)
        : model_(std::move(model)), handle_(handle)
    {
    }

    Native handle() const noexcept
    {
        return handle_;
    }
    explicit operator bool() const noexcept
    {
        return handle_.id != 0;
    }
    bool operator==(const Handle &other) const noexcept
    {
        return handle_.id == other.handle_.id;
    }
    bool operator!=(const Handle &other) const noexcept
    {
        return !(*this == other);
    }

  protected:
    template <class Function, class... Arguments>
    void call(Function function, Arguments... arguments) const
    {
        require(function(model_.get(), handle_, arguments...));
    }

    template <class Result, class Function, class... Arguments>
    Result read(Function function, Arguments... arguments) const
    {
        return result_of<Result>(function, model_.get(), handle_, arguments...);
    }

    /* The items of a list that is read by count and index. */
    template <class Item, class Count, class At> std::vector<Item> list(Count count, At at) const
    {
        std::vector<Item> items(read<size_t>(count));
        for (size_t i = 0; i < items.size(); i++) {
            items[i] = Item(model_, read<decltype(items[i].handle())>(at, i));
        }
        return items;
    }

    std::shared_ptr<onnxsurg_model> model_;
    Native handle_{};
};

} // namespace detail

/* Constant data. It may outlive its model. False for "none". */
class Data
{
  public:
    explicit Data(onnxsurg_data *data) : data_(data, onnxsurg_data_free)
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

    std::vector<int64_t> dims() const
    {
        const int64_t *first = onnxsurg_data_dims(get());
        return std::vector<int64_t>(first, first + onnxsurg_data_rank(get()));
    }

  private:
    std::shared_ptr<onnxsurg_data> data_;
};

class Report
{
  public:
    explicit Report(onnxsurg_report *report) : report_(report, onnxsurg_report_free)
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

    /* Their strings live as long as the report, so a temporary one cannot be asked. */
    std::vector<onnxsurg_finding> findings() const &
    {
        return list(onnxsurg_report_finding);
    }
    std::vector<onnxsurg_change> changes() const &
    {
        return list(onnxsurg_report_change);
    }
    void findings() const && = delete;
    void changes() const && = delete;

  private:
    template <class Item>
    std::vector<Item> list(const Item *(*at)(const onnxsurg_report *, size_t)) const
    {
        std::vector<Item> items;
        while (const Item *item = at(get(), items.size())) {
            items.push_back(*item);
        }
        return items;
    }

    std::shared_ptr<onnxsurg_report> report_;
};

class Node;

class Tensor : public detail::Handle<onnxsurg_tensor>
{
  public:
    using Handle::Handle;

    std::string name() const
    {
        return read<const char *>(onnxsurg_tensor_name);
    }
    void rename(const std::string &name) const
    {
        call(onnxsurg_tensor_rename, name.c_str());
    }
    Data data() const
    {
        return Data(read<onnxsurg_data *>(onnxsurg_tensor_data));
    }

    /* The inferred type. It lives as long as the model. */
    const onnxsurg_type *type() const
    {
        return read<const onnxsurg_type *>(onnxsurg_tensor_inferred_type);
    }
    std::string type_text() const
    {
        return detail::result_of<const char *>(onnxsurg_type_text, model_.get(), type());
    }
    void replace_uses(const Tensor &replacement) const
    {
        call(onnxsurg_tensor_replace_uses, replacement.handle());
    }

    Node producer() const;

    /* One for each use by a node, in no set order. */
    std::vector<Node> consumers() const;
};

class Node : public detail::Handle<onnxsurg_node>
{
  public:
    using Handle::Handle;

    std::string name() const
    {
        return read<const char *>(onnxsurg_node_name);
    }
    std::string op() const
    {
        return read<const char *>(onnxsurg_node_op);
    }
    bool is(const char *standard_op) const noexcept
    {
        return onnxsurg_node_is(model_.get(), handle_, standard_op);
    }
    Tensor input(size_t index) const
    {
        return Tensor(model_, read<onnxsurg_tensor>(onnxsurg_node_input, index));
    }
    Tensor output(size_t index = 0) const
    {
        return Tensor(model_, read<onnxsurg_tensor>(onnxsurg_node_output, index));
    }
    std::vector<Tensor> inputs() const
    {
        return list<Tensor>(onnxsurg_node_input_count, onnxsurg_node_input);
    }
    std::vector<Tensor> outputs() const
    {
        return list<Tensor>(onnxsurg_node_output_count, onnxsurg_node_output);
    }
    void set_input(size_t index, const Tensor &tensor) const
    {
        call(onnxsurg_node_set_input, index, tensor.handle());
    }
    int64_t get_int(const char *attribute) const
    {
        return read<int64_t>(onnxsurg_attribute_int, attribute);
    }
    float get_float(const char *attribute) const
    {
        return read<float>(onnxsurg_attribute_float, attribute);
    }
    void set_int(const char *attribute, int64_t value) const
    {
        call(onnxsurg_attribute_set_int, attribute, value);
    }
    void set_float(const char *attribute, float value) const
    {
        call(onnxsurg_attribute_set_float, attribute, value);
    }
    void set_string(const char *attribute, const std::string &value) const
    {
        call(onnxsurg_attribute_set_bytes, attribute, onnxsurg_bytes{value.data(), value.size()});
    }
    void set_ints(const char *attribute, const std::vector<int64_t> &values) const
    {
        call(onnxsurg_attribute_set_ints, attribute, values.data(), values.size());
    }
    void remove() const
    {
        call(onnxsurg_node_remove);
    }
    onnxsurg_graph graph() const
    {
        return read<onnxsurg_graph>(onnxsurg_node_graph);
    }
};

inline Node Tensor::producer() const
{
    onnxsurg_node node{};
    call(onnxsurg_tensor_producer, &node, nullptr);
    return Node(model_, node);
}

inline std::vector<Node> Tensor::consumers() const
{
    std::vector<onnxsurg_use> uses(read<size_t>(onnxsurg_tensor_uses, nullptr, size_t{0}));
    read<size_t>(onnxsurg_tensor_uses, uses.data(), uses.size());

    std::vector<Node> nodes;
    for (const onnxsurg_use &use : uses) {
        if (use.node.id != 0) {
            nodes.emplace_back(model_, use.node);
        }
    }
    return nodes;
}

/* Its lists are copies, so a loop over one may edit the graph. */
class Graph : public detail::Handle<onnxsurg_graph>
{
  public:
    using Handle::Handle;

    std::vector<Tensor> inputs() const
    {
        return list<Tensor>(onnxsurg_graph_input_count, onnxsurg_graph_input);
    }
    std::vector<Tensor> outputs() const
    {
        return list<Tensor>(onnxsurg_graph_output_count, onnxsurg_graph_output);
    }

    std::vector<Node> nodes() const
    {
        std::vector<Node> all;
        for (auto node = read<onnxsurg_node>(onnxsurg_graph_first_node); node.id != 0;) {
            all.emplace_back(model_, node);
            require(onnxsurg_node_next(model_.get(), node, &node));
        }
        return all;
    }

    Node add_node(const std::string &op, const std::vector<Tensor> &operands,
                  const onnxsurg_node_options *options = nullptr) const
    {
        std::vector<onnxsurg_tensor> handles;
        for (const Tensor &operand : operands) {
            handles.push_back(operand.handle());
        }
        return Node(model_, read<onnxsurg_node>(onnxsurg_node_new, op.c_str(), handles.data(),
                                                handles.size(), options));
    }

    Tensor add_initializer(const std::string &hint, const Data &data) const
    {
        return Tensor(model_, read<onnxsurg_tensor>(onnxsurg_tensor_new_initializer, hint.c_str(),
                                                    data.get()));
    }
};

/* A copy of a Model is the same model, as with a shared pointer: see clone(). */
class Model
{
  public:
    /* Takes the model over. */
    explicit Model(onnxsurg_model *model) : model_(model, onnxsurg_model_free)
    {
    }

    static Model load(const std::string &path, const onnxsurg_load_options *options = nullptr)
    {
        return Model(
            detail::result_of<onnxsurg_model *>(onnxsurg_model_load, path.c_str(), options));
    }

    static Model load_memory(const void *bytes, size_t size,
                             const onnxsurg_load_options *options = nullptr)
    {
        return Model(
            detail::result_of<onnxsurg_model *>(onnxsurg_model_load_memory, bytes, size, options));
    }

    onnxsurg_model *get() const noexcept
    {
        return model_.get();
    }
    Model clone() const
    {
        return Model(read<onnxsurg_model *>(onnxsurg_model_clone));
    }
    void save(const std::string &path, const onnxsurg_save_options *options = nullptr) const
    {
        require(onnxsurg_model_save(get(), path.c_str(), options));
    }

    /* The whole file, as a runtime's parser takes it. */
    std::string bytes() const
    {
        std::shared_ptr<onnxsurg_buffer> buffer(
            read<onnxsurg_buffer *>(onnxsurg_model_save_memory, nullptr), onnxsurg_buffer_free);
        return std::string(onnxsurg_buffer_data(buffer.get()), onnxsurg_buffer_size(buffer.get()));
    }

    Graph graph() const
    {
        return Graph(model_, onnxsurg_model_graph(get()));
    }
    Graph graph_of(const Node &member) const
    {
        return Graph(model_, member.graph());
    }
    Node node(const std::string &name) const
    {
        return Node(model_, read<onnxsurg_node>(onnxsurg_model_find_node, name.c_str()));
    }
    Tensor tensor(const std::string &name) const
    {
        return Tensor(model_, read<onnxsurg_tensor>(onnxsurg_model_find_tensor, name.c_str()));
    }

    /* Those of every graph and function. The list is a copy, so a loop over it may edit them. */
    std::vector<Node> nodes() const
    {
        std::vector<Node> all;
        for (onnxsurg_node next{};
             (next = read<onnxsurg_node>(onnxsurg_model_next_node, next)).id != 0;) {
            all.emplace_back(model_, next);
        }
        return all;
    }

    template <class Element>
    Data make_data(onnxsurg_dtype dtype, const std::vector<int64_t> &dims,
                   const std::vector<Element> &elements) const
    {
        return Data(read<onnxsurg_data *>(onnxsurg_data_new, dtype, static_cast<int>(dims.size()),
                                          dims.data(), elements.data(),
                                          elements.size() * sizeof(Element)));
    }

    size_t prune() const
    {
        return read<size_t>(onnxsurg_model_prune);
    }
    Report check(const std::string &target, const onnxsurg_check_options *options = nullptr) const
    {
        return Report(read<onnxsurg_report *>(onnxsurg_check, target.c_str(), options));
    }
    Report fix(const std::string &target, const onnxsurg_fix_options *options = nullptr) const
    {
        return Report(read<onnxsurg_report *>(onnxsurg_fix, target.c_str(), options));
    }
    Report simplify(const onnxsurg_simplify_options *options = nullptr) const
    {
        return Report(read<onnxsurg_report *>(onnxsurg_simplify, options));
    }
    Report fold(const onnxsurg_fold_options *options = nullptr) const
    {
        return Report(read<onnxsurg_report *>(onnxsurg_fold, options));
    }
    Report infer(const onnxsurg_infer_options *options = nullptr) const
    {
        return Report(read<onnxsurg_report *>(onnxsurg_infer, options));
    }

  private:
    template <class Result, class Function, class... Arguments>
    Result read(Function function, Arguments... arguments) const
    {
        return detail::result_of<Result>(function, get(), arguments...);
    }

    std::shared_ptr<onnxsurg_model> model_;
};

} // namespace onnxsurg

#endif
