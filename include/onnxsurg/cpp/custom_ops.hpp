/* What shape rules and kernels get. Model registers them. */
#ifndef ONNXSURG_CPP_CUSTOM_OPS_HPP
#define ONNXSURG_CPP_CUSTOM_OPS_HPP

#include <onnxsurg/cpp/graph.hpp>

namespace onnxsurg
{

/* A number, or an expression over dimension names. Valid until the shape rule returns. */
class Size
{
  public:
    Size(onnxsurg_inference *call, const onnxsurg_expr *expr) : call_(call), expr_(expr)
    {
    }

    /* NULL when it is unknown. */
    const onnxsurg_expr *get() const noexcept
    {
        return expr_;
    }

    /* False unless it is a number. */
    bool number(int64_t *value) const noexcept
    {
        return onnxsurg_expr_number(expr_, value);
    }

    /* The other operand is a Size or an integer. Division rounds down. */
    template <class Other> Size operator+(Other other) const
    {
        return combine(ONNXSURG_EXPR_ADD, other);
    }
    template <class Other> Size operator-(Other other) const
    {
        return combine(ONNXSURG_EXPR_SUBTRACT, other);
    }
    template <class Other> Size operator*(Other other) const
    {
        return combine(ONNXSURG_EXPR_MULTIPLY, other);
    }
    template <class Other> Size operator/(Other other) const
    {
        return combine(ONNXSURG_EXPR_FLOOR_DIVIDE, other);
    }
    template <class Other> Size operator%(Other other) const
    {
        return combine(ONNXSURG_EXPR_MODULO, other);
    }
    template <class Other> Size at_most(Other other) const
    {
        return combine(ONNXSURG_EXPR_MIN, other);
    }
    template <class Other> Size at_least(Other other) const
    {
        return combine(ONNXSURG_EXPR_MAX, other);
    }

  private:
    Size combine(onnxsurg_expr_op op, const Size &other) const
    {
        return Size(call_, onnxsurg_inference_combine(call_, op, expr_, other.expr_));
    }
    Size combine(onnxsurg_expr_op op, int64_t other) const
    {
        return combine(op, Size(call_, onnxsurg_inference_number(call_, other)));
    }

    onnxsurg_inference *call_;
    const onnxsurg_expr *expr_;
};

/* One run of a shape rule: what is known of a node's inputs, by position. */
class Inference
{
  public:
    explicit Inference(onnxsurg_inference *call) : call_(call)
    {
    }

    onnxsurg_inference *get() const noexcept
    {
        return call_;
    }
    onnxsurg_dtype dtype(size_t input) const
    {
        return onnxsurg_inference_dtype(call_, input);
    }
    int rank(size_t input) const
    {
        return onnxsurg_inference_rank(call_, input);
    }
    Size dim(size_t input, int axis) const
    {
        return Size(call_, onnxsurg_inference_dim(call_, input, axis));
    }
    Size element(size_t input, size_t index) const
    {
        return Size(call_, onnxsurg_inference_element(call_, input, index));
    }
    Size number(int64_t value) const
    {
        return Size(call_, onnxsurg_inference_number(call_, value));
    }
    Size data_dependent(size_t output, int axis) const
    {
        return Size(call_, onnxsurg_inference_data_dependent(call_, output, axis));
    }

    void set_output(size_t output, onnxsurg_dtype element_type,
                    const std::vector<Size> &shape) const
    {
        std::vector<const onnxsurg_expr *> dims;
        for (const Size &size : shape) {
            dims.push_back(size.get());
        }
        require(onnxsurg_inference_set_output(call_, output, element_type,
                                              static_cast<int>(dims.size()), dims.data()));
    }

    /* Leaves the shape unknown. */
    void set_output(size_t output, onnxsurg_dtype element_type) const
    {
        require(onnxsurg_inference_set_output(call_, output, element_type, -1, nullptr));
    }
    void contradict(const std::string &message) const
    {
        onnxsurg_inference_contradict(call_, message.c_str());
    }

  private:
    onnxsurg_inference *call_;
};

/* The node is lent for the call. A kernel returns data for each output, or nothing to decline. */
using ShapeRule = std::function<void(const Node &, const Inference &)>;
using Kernel = std::function<std::vector<Data>(const Node &, const std::vector<Data> &)>;

namespace detail
{

inline void call_shape_rule(void *rule, onnxsurg_model *model, onnxsurg_node node,
                            onnxsurg_inference *call)
{
    guarded(false, [&] {
        (*static_cast<ShapeRule *>(rule))(Node(borrowed(model), node), Inference(call));
        return true;
    });
}

inline bool call_kernel(void *kernel, onnxsurg_model *model, onnxsurg_node node,
                        const onnxsurg_data *const *inputs, size_t input_count,
                        onnxsurg_data **outputs, size_t output_count)
{
    return guarded(false, [&] {
        std::vector<Data> operands;
        for (size_t i = 0; i < input_count; i++) {
            operands.emplace_back(onnxsurg_data_retain(inputs[i]));
        }
        auto results = (*static_cast<Kernel *>(kernel))(Node(borrowed(model), node), operands);
        for (size_t i = 0; i < output_count && i < results.size(); i++) {
            outputs[i] = onnxsurg_data_retain(results[i].get());
        }
        return !results.empty();
    });
}

} // namespace detail

} // namespace onnxsurg

#endif
