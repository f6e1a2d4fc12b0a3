/* The operands and keywords of Graph::op(). */
#ifndef ONNXSURG_CPP_BUILDER_HPP
#define ONNXSURG_CPP_BUILDER_HPP

#include <initializer_list>
#include <type_traits>

#include <onnxsurg/cpp/graph.hpp>

namespace onnxsurg
{

/* Builds a subgraph, and returns its outputs. */
using Body = std::function<std::vector<Tensor>(const Graph &)>;

/* In a function: the attribute takes its value from one of the function's parameters. */
struct Reference {
    std::string parameter;
    onnxsurg_attribute_kind kind;
};

/* A tensor, its name, numbers, data, or an attribute's value. An empty one omits the operand. */
class Value
{
    template <class Number>
    using IfNumber = typename std::enable_if<std::is_arithmetic<Number>::value ||
                                             std::is_enum<Number>::value>::type;

  public:
    Value() = default;
    Value(Tensor tensor) : kind_(Kind::tensor), tensor_(std::move(tensor))
    {
    }
    Value(const char *text) : kind_(Kind::text), text_(text)
    {
    }
    Value(std::string text) : kind_(Kind::text), text_(std::move(text))
    {
    }
    Value(Data data) : kind_(Kind::data), data_(std::move(data))
    {
    }
    Value(Body body) : kind_(Kind::body), body_(std::move(body))
    {
    }
    Value(Reference reference)
        : kind_(Kind::reference), text_(std::move(reference.parameter)), referred_(reference.kind)
    {
    }

    template <class Number, class = IfNumber<Number>>
    Value(Number number) : Value(std::vector<Number>{number})
    {
        is_list_ = false;
    }

    template <class Number, class = IfNumber<Number>>
    Value(std::initializer_list<Number> numbers) : Value(std::vector<Number>(numbers))
    {
    }

    template <class Number, class = IfNumber<Number>>
    Value(const std::vector<Number> &numbers)
        : kind_(std::is_floating_point<Number>::value ? Kind::reals : Kind::ints),
          is_bool_(std::is_same<Number, bool>::value)
    {
        for (Number number : numbers) {
            if (kind_ == Kind::reals) {
                reals_.push_back(static_cast<double>(number));
            } else {
                ints_.push_back(static_cast<int64_t>(number));
            }
        }
    }

  private:
    friend class Graph;

    /* Operands are set in this order, so that the earlier decide the type of the later. */
    enum class Kind {
        none,
        tensor,
        text,
        data,
        reals,
        ints,
        reference,
        body
    };

    Data constant(onnxsurg_model *model) const
    {
        if (kind_ == Kind::data) {
            return data_;
        }
        std::vector<int64_t> dims(is_list_ ? 1 : 0,
                                  static_cast<int64_t>(ints_.size() + reals_.size()));
        if (is_bool_) {
            return detail::make_data(model, ONNXSURG_BOOL, dims,
                                     std::vector<uint8_t>(ints_.begin(), ints_.end()));
        }
        return kind_ == Kind::reals ? detail::make_data(model, ONNXSURG_DOUBLE, dims, reals_)
                                    : detail::make_data(model, ONNXSURG_INT64, dims, ints_);
    }

    void set_as_input(const Node &node, size_t index) const
    {
        onnxsurg_model *model = node.pointer().get();
        if (kind_ == Kind::text) {
            Tensor found = node.graph().find_tensor(text_);

            /* The search of the whole model fails with a message that proposes a close name. */
            node.set_input(index, found ? found
                                        : Tensor(node.pointer(), detail::result_of<onnxsurg_tensor>(
                                                                     onnxsurg_model_find_tensor,
                                                                     model, text_.c_str())));
        } else if (kind_ == Kind::none || kind_ == Kind::tensor) {
            node.set_input(index, tensor_);
        } else if (kind_ == Kind::reference || kind_ == Kind::body) {
            throw std::invalid_argument("a reference or a subgraph cannot be an input");
        } else {
            require(onnxsurg_node_set_constant(model, node.handle(), index, constant(model).get(),
                                               kind_ != Kind::data));
        }
    }

    void build_body(const Graph &graph) const
    {
        for (const Tensor &result : body_(graph)) {
            bool is_own = result.graph() == graph && !result.has_role(ONNXSURG_ROLE_OUTPUT);
            graph.add_output(is_own ? result : graph.add_node("Identity", {result}).output());
        }
    }

    void set_as_attribute(const Node &node, const char *name) const
    {
        switch (kind_) {
        case Kind::none:
            return;
        case Kind::tensor:
            throw std::invalid_argument(node.op() + " has no input called " + name);
        case Kind::text:
            return node.set_string(name, text_);
        case Kind::data:
            return node.set_data(name, data_);
        case Kind::reals:
            return is_list_
                       ? node.set_floats(name, std::vector<float>(reals_.begin(), reals_.end()))
                       : node.set_float(name, static_cast<float>(reals_[0]));
        case Kind::ints:
            return is_list_ ? node.set_ints(name, ints_) : node.set_int(name, ints_[0]);
        case Kind::reference:
            return node.set_reference(name, referred_, text_.c_str());
        case Kind::body:
            return build_body(node.add_subgraph(name));
        }
    }

    Kind kind_ = Kind::none;
    bool is_list_ = true;
    bool is_bool_ = false;
    Tensor tensor_;
    std::string text_;
    Data data_;
    std::vector<int64_t> ints_;
    std::vector<double> reals_;
    onnxsurg_attribute_kind referred_ = ONNXSURG_ATTRIBUTE_UNDEFINED;
    Body body_;
};

struct Keyword {
    Keyword(std::string keyword, Value given) : name(std::move(keyword)), value(std::move(given))
    {
    }

    std::string name;
    Value value;
};

inline Node Graph::build(const std::string &node_op, const std::vector<Value> &operands,
                         const std::vector<Keyword> &keywords,
                         const onnxsurg_node_options *chosen) const
{
    Node node = add_node(node_op, {}, chosen);
    try {
        std::multimap<Value::Kind, std::function<void()>> steps;
        for (size_t i = 0; i < operands.size(); i++) {
            steps.emplace(operands[i].kind_, [&, i] { operands[i].set_as_input(node, i); });
        }
        for (const Keyword &keyword : keywords) {
            const Keyword *given = &keyword;
            int index = detail::result_of<int>(onnxsurg_node_input_index, model_.get(),
                                               node.handle(), keyword.name.c_str());
            steps.emplace(keyword.value.kind_, [&node, given, index] {
                return index >= 0 ? given->value.set_as_input(node, static_cast<size_t>(index))
                                  : given->value.set_as_attribute(node, given->name.c_str());
            });
        }
        for (const auto &step : steps) {
            step.second();
        }
        require(onnxsurg_node_finish(model_.get(), node.handle()));
    } catch (...) {
        onnxsurg_node_discard(model_.get(), node.handle());
        throw;
    }
    return node;
}

inline Tensor Graph::op(const std::string &node_op, const std::vector<Value> &operands) const
{
    return op(node_op, operands, {});
}

} // namespace onnxsurg

#endif
