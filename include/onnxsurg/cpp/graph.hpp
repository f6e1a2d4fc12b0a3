/* Tensors, nodes, graphs and functions. */
#ifndef ONNXSURG_CPP_GRAPH_HPP
#define ONNXSURG_CPP_GRAPH_HPP

#include <onnxsurg/cpp/data.hpp>

namespace onnxsurg
{

class Function;
class Graph;
class Node;
class Value;
struct Keyword;

class Tensor : public detail::Handle<onnxsurg_tensor>
{
  public:
    using Handle::Handle;

    std::string name() const
    {
        return read<const char *>(onnxsurg_tensor_name);
    }
    void rename(const std::string &text) const
    {
        call(onnxsurg_tensor_rename, text.c_str());
    }
    bool has_role(onnxsurg_role role) const
    {
        return (read<unsigned>(onnxsurg_tensor_roles) & role) != 0;
    }
    Graph graph() const;
    Node producer() const;

    /* One for each use by a node, in no set order. */
    std::vector<Node> consumers() const;
    std::vector<onnxsurg_use> uses() const
    {
        return filled<onnxsurg_use>(onnxsurg_tensor_uses);
    }

    /* These four are inferred. */
    Type type() const
    {
        return Type(model_, read<const onnxsurg_type *>(onnxsurg_tensor_inferred_type));
    }
    std::string type_text() const
    {
        return type().text();
    }
    onnxsurg_dtype dtype() const
    {
        return type().dtype();
    }
    Shape shape() const
    {
        return type().shape();
    }

    /* NULL for an element that is not known. They live as long as the model. */
    std::vector<const char *> inferred_elements() const
    {
        return filled<const char *>(onnxsurg_tensor_inferred_elements);
    }
    Node dim_origin(int axis) const;

    Type stated_type() const
    {
        return Type(model_, read<const onnxsurg_type *>(onnxsurg_tensor_type));
    }
    void set_type(const Type &stated) const
    {
        call(onnxsurg_tensor_set_type, stated.get());
    }

    Data data() const
    {
        return Data(
            detail::owned(onnxsurg_data_free, onnxsurg_tensor_data, model_.get(), handle()));
    }
    void set_data(const Data &values) const
    {
        call(onnxsurg_tensor_set_data, values.get());
    }
    Data evaluate() const
    {
        return Data(
            detail::owned(onnxsurg_data_free, onnxsurg_tensor_evaluate, model_.get(), handle()));
    }

    void replace_uses(const Tensor &replacement) const
    {
        call(onnxsurg_tensor_replace_uses, replacement.handle());
    }

    /* The same, and removes what that leaves unused. The replacement may be made from this tensor.
     */
    void replace_with(const Tensor &replacement) const
    {
        call(onnxsurg_tensor_replace, replacement.handle());
    }
    void remove() const
    {
        call(onnxsurg_tensor_remove);
    }
};

class Node : public detail::Handle<onnxsurg_node>
{
  public:
    using Handle::Handle;

    std::string name() const
    {
        return read<const char *>(onnxsurg_node_name);
    }
    void rename(const std::string &text) const
    {
        call(onnxsurg_node_rename, text.c_str());
    }
    std::string op() const
    {
        return read<const char *>(onnxsurg_node_op);
    }
    std::string domain() const
    {
        return read<const char *>(onnxsurg_node_domain);
    }
    std::string overload() const
    {
        return read<const char *>(onnxsurg_node_overload);
    }
    void set_overload(const std::string &text) const
    {
        call(onnxsurg_node_set_overload, text.c_str());
    }
    bool is(const char *standard_op) const noexcept
    {
        return onnxsurg_node_is(model_.get(), handle(), standard_op);
    }
    void set_op(const std::string &new_op, const std::string &new_domain = "") const
    {
        call(onnxsurg_node_set_op, new_domain.c_str(), new_op.c_str());
    }

    Graph graph() const;
    Function callee() const;
    Node next() const
    {
        return find<Node>(onnxsurg_node_next);
    }
    Node previous() const
    {
        return find<Node>(onnxsurg_node_previous);
    }

    Tensor input(size_t index) const
    {
        return find<Tensor>(onnxsurg_node_input, index);
    }
    Tensor output(size_t index = 0) const
    {
        return find<Tensor>(onnxsurg_node_output, index);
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
    void set_output(size_t index, const Tensor &tensor) const
    {
        call(onnxsurg_node_set_output, index, tensor.handle());
    }
    void resize_inputs(size_t count) const
    {
        call(onnxsurg_node_set_input_count, count);
    }
    void resize_outputs(size_t count) const
    {
        call(onnxsurg_node_set_output_count, count);
    }

    std::vector<std::string> attribute_names() const
    {
        std::vector<std::string> names(read<size_t>(onnxsurg_attribute_count));
        for (size_t i = 0; i < names.size(); i++) {
            names[i] = read<const char *>(onnxsurg_attribute_name, i);
        }
        return names;
    }

    /* Its kind and the number of its values. These and the getters fall back on the op's default.
     */
    std::pair<onnxsurg_attribute_kind, size_t> describe(const char *attribute) const
    {
        std::pair<onnxsurg_attribute_kind, size_t> found;
        call(onnxsurg_attribute_describe, attribute, &found.first, &found.second);
        return found;
    }

    int64_t get_int(const char *attribute) const
    {
        return read<int64_t>(onnxsurg_attribute_int, attribute);
    }
    float get_float(const char *attribute) const
    {
        return read<float>(onnxsurg_attribute_float, attribute);
    }
    std::vector<int64_t> get_ints(const char *attribute) const
    {
        return numbers<int64_t>(onnxsurg_attribute_ints, attribute);
    }
    std::vector<float> get_floats(const char *attribute) const
    {
        return numbers<float>(onnxsurg_attribute_floats, attribute);
    }
    std::string get_string(const char *attribute, size_t index = 0) const
    {
        return detail::text_of(read<onnxsurg_bytes>(onnxsurg_attribute_string, attribute, index));
    }
    Data get_data(const char *attribute, size_t index = 0) const
    {
        return Data(detail::owned(onnxsurg_data_free, onnxsurg_attribute_tensor, model_.get(),
                                  handle(), attribute, index));
    }
    Type get_type(const char *attribute, size_t index = 0) const
    {
        return Type(model_, read<const onnxsurg_type *>(onnxsurg_attribute_type, attribute, index));
    }
    std::string get_sparse_tensor(const char *attribute, size_t index = 0) const
    {
        return detail::text_of(
            read<onnxsurg_bytes>(onnxsurg_attribute_sparse_tensor, attribute, index));
    }
    std::string get_reference(const char *attribute) const
    {
        return detail::text_of(read<const char *>(onnxsurg_attribute_reference, attribute));
    }
    Graph get_graph(const char *attribute, size_t index = 0) const;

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
    void set_floats(const char *attribute, const std::vector<float> &values) const
    {
        call(onnxsurg_attribute_set_floats, attribute, values.data(), values.size());
    }
    void set_strings(const char *attribute, const std::vector<std::string> &values) const
    {
        call(onnxsurg_attribute_set_strings, attribute, views(values).data(), values.size());
    }
    void set_data(const char *attribute, const Data &value) const
    {
        call(onnxsurg_attribute_set_tensor, attribute, value.get());
    }
    void set_data_list(const char *attribute, const std::vector<Data> &values) const
    {
        call(onnxsurg_attribute_set_tensors, attribute, pointers<onnxsurg_data>(values).data(),
             values.size());
    }
    void set_type(const char *attribute, const Type &value) const
    {
        call(onnxsurg_attribute_set_type, attribute, value.get());
    }
    void set_types(const char *attribute, const std::vector<Type> &values) const
    {
        call(onnxsurg_attribute_set_types, attribute, pointers<onnxsurg_type>(values).data(),
             values.size());
    }
    void set_sparse_tensor(const char *attribute, const std::string &message) const
    {
        call(onnxsurg_attribute_set_sparse_tensor, attribute,
             onnxsurg_bytes{message.data(), message.size()});
    }
    void set_sparse_tensors(const char *attribute, const std::vector<std::string> &messages) const
    {
        call(onnxsurg_attribute_set_sparse_tensors, attribute, views(messages).data(),
             messages.size());
    }
    void set_reference(const char *attribute, onnxsurg_attribute_kind kind,
                       const char *parameter) const
    {
        call(onnxsurg_attribute_set_reference, attribute, kind, parameter);
    }
    void remove_attribute(const char *attribute) const
    {
        call(onnxsurg_attribute_remove, attribute);
    }

    /* These set the attribute to new, empty graphs. */
    Graph add_subgraph(const char *attribute) const;
    std::vector<Graph> add_subgraphs(const char *attribute, size_t count) const;

    /* Throws if its op, operands or attributes are invalid in the model's opset. */
    void check() const
    {
        call(onnxsurg_node_check);
    }
    void move(const Graph &to, const Node &before = Node()) const;
    void remove() const
    {
        call(onnxsurg_node_remove);
    }

  private:
    template <class Number, class Getter>
    std::vector<Number> numbers(Getter getter, const char *attribute) const
    {
        const Number *first = nullptr;
        size_t count = read<size_t>(getter, attribute, &first);
        return std::vector<Number>(first, first + count);
    }

    static std::vector<onnxsurg_bytes> views(const std::vector<std::string> &texts)
    {
        std::vector<onnxsurg_bytes> all;
        for (const std::string &text : texts) {
            all.push_back({text.data(), text.size()});
        }
        return all;
    }

    template <class Native, class Item>
    static std::vector<const Native *> pointers(const std::vector<Item> &items)
    {
        std::vector<const Native *> all;
        for (const Item &item : items) {
            all.push_back(item.get());
        }
        return all;
    }
};

class Graph : public detail::Handle<onnxsurg_graph>
{
  public:
    using Handle::Handle;

    std::string name() const
    {
        return read<const char *>(onnxsurg_graph_name);
    }
    void rename(const std::string &text) const
    {
        call(onnxsurg_graph_rename, text.c_str());
    }
    Node owner() const
    {
        return find<Node>(onnxsurg_graph_owner);
    }

    std::vector<Node> nodes() const
    {
        return wrap<Node>(filled<onnxsurg_node>(onnxsurg_graph_nodes));
    }

    /* Those that have all of these onnxsurg_role bits. */
    std::vector<Tensor> tensors(unsigned roles = 0) const
    {
        return wrap<Tensor>(filled<onnxsurg_tensor>(onnxsurg_graph_tensors, roles));
    }
    std::vector<Tensor> initializers() const
    {
        return tensors(ONNXSURG_ROLE_INITIALIZER);
    }
    std::vector<Tensor> inputs() const
    {
        return list<Tensor>(onnxsurg_graph_input_count, onnxsurg_graph_input);
    }
    std::vector<Tensor> outputs() const
    {
        return list<Tensor>(onnxsurg_graph_output_count, onnxsurg_graph_output);
    }
    Tensor find_tensor(const std::string &tensor_name) const
    {
        return find<Tensor>(onnxsurg_graph_find_tensor, tensor_name.c_str());
    }

    std::map<std::string, int64_t> opsets() const
    {
        std::map<std::string, int64_t> imports;
        size_t count = read<size_t>(onnxsurg_graph_opset_count);
        for (size_t i = 0; i < count; i++) {
            const char *domain = nullptr;
            int64_t number = read<int64_t>(onnxsurg_graph_opset, i, &domain);
            imports[domain] = number;
        }
        return imports;
    }
    void set_opset(const std::string &domain, int64_t number) const
    {
        call(onnxsurg_graph_set_opset, domain.c_str(), number);
    }

    /* A tensor that nothing makes yet. */
    Tensor add_tensor(const char *tensor_name = nullptr, const Type &type = Type()) const
    {
        return find<Tensor>(onnxsurg_tensor_new, tensor_name, type.get());
    }
    Tensor add_initializer(const std::string &hint, const Data &data) const
    {
        return find<Tensor>(onnxsurg_tensor_new_initializer, hint.c_str(), data.get());
    }

    Tensor add_input(const Tensor &tensor) const
    {
        call(onnxsurg_graph_add_input, tensor.handle());
        return tensor;
    }
    Tensor add_input(const std::string &input_name, const Type &type = Type()) const
    {
        return add_input(add_tensor(input_name.c_str(), type));
    }
    Tensor add_input(const std::string &input_name, onnxsurg_dtype dtype, const Shape &shape) const
    {
        return add_input(input_name, detail::make_type(model_, dtype, shape));
    }

    /* A tensor that states no type gets the inferred one. */
    Tensor add_output(const Tensor &tensor, const std::string &output_name = "") const
    {
        bool is_function = !owner() && id_ != onnxsurg_model_graph(model_.get()).id;
        if (!output_name.empty()) {
            tensor.rename(output_name);
        }
        if (!is_function && !tensor.stated_type().get()) {
            tensor.set_type(tensor.type());
        }
        call(onnxsurg_graph_add_output, tensor.handle());
        return tensor;
    }

    void set_output(size_t index, const Tensor &tensor) const
    {
        call(onnxsurg_graph_set_output, index, tensor.handle());
    }
    void remove_input(size_t index) const
    {
        call(onnxsurg_graph_remove_input, index);
    }
    void remove_output(size_t index) const
    {
        call(onnxsurg_graph_remove_output, index);
    }
    void move_input(size_t from, size_t to) const
    {
        call(onnxsurg_graph_move_input, from, to);
    }
    void move_output(size_t from, size_t to) const
    {
        call(onnxsurg_graph_move_output, from, to);
    }

    /* Adds a node as it is given, and checks nothing. */
    Node add_node(const std::string &node_op, const std::vector<Tensor> &operands,
                  const onnxsurg_node_options *chosen = nullptr) const
    {
        auto handles = detail::handles_of(operands);
        return find<Node>(onnxsurg_node_new, node_op.c_str(), handles.data(), handles.size(),
                          chosen);
    }

    /*
     * The builder: `graph.op("ReduceSum", {graph.op("Mul", {x, 2})}, {{"axes", {1}}})`. Numbers
     * take the type that the op needs, and a keyword is an attribute or an input, whichever the
     * model's opset has. An invalid node throws, and leaves the graph as it was. build() gives the
     * node, and op() its first output.
     */
    Node build(const std::string &node_op, const std::vector<Value> &operands,
               const std::vector<Keyword> &keywords,
               const onnxsurg_node_options *chosen = nullptr) const;
    Tensor op(const std::string &node_op, const std::vector<Value> &operands,
              const std::vector<Keyword> &keywords) const
    {
        return build(node_op, operands, keywords).output();
    }
    Tensor op(const std::string &node_op, const std::vector<Value> &operands) const;

    /* Replaces the nodes by a plugin's node, or by the call of a new function. */
    Node fuse(const std::vector<Node> &members, const std::string &fused_op,
              const onnxsurg_fuse_options *chosen = nullptr) const
    {
        auto handles = detail::handles_of(members);
        return Node(model_, detail::result_of<onnxsurg_node>(onnxsurg_fuse_nodes, model_.get(),
                                                             handles.data(), handles.size(),
                                                             fused_op.c_str(), chosen));
    }
};

/* A local function, which is edited as the graph that is its body. */
class Function : public Graph
{
  public:
    using Graph::Graph;

    /* What a node must say to call it. */
    struct Identity {
        std::string domain;
        std::string op;
        std::string overload;
    };

    Identity identity() const
    {
        const char *parts[3] = {};
        call(onnxsurg_function_identity, &parts[0], &parts[1], &parts[2]);
        return Identity{parts[0], parts[1], parts[2]};
    }

    /* Every call of it follows. */
    void set_identity(const Identity &names) const
    {
        call(onnxsurg_function_rename, names.domain.c_str(), names.op.c_str(),
             names.overload.c_str());
    }

    std::vector<std::string> parameters() const
    {
        std::vector<std::string> names(read<size_t>(onnxsurg_function_parameter_count));
        for (size_t i = 0; i < names.size(); i++) {
            names[i] = read<const char *>(onnxsurg_function_parameter, i);
        }
        return names;
    }
    void add_parameter(const std::string &parameter) const
    {
        call(onnxsurg_function_add_parameter, parameter.c_str());
    }

    /* Only its attributes may be used: they are the parameters that have a default. */
    Node defaults() const
    {
        return find<Node>(onnxsurg_function_defaults);
    }
    void remove() const
    {
        call(onnxsurg_function_remove);
    }
};

inline Graph Tensor::graph() const
{
    return find<Graph>(onnxsurg_tensor_graph);
}

inline Node Tensor::producer() const
{
    onnxsurg_node node{};
    call(onnxsurg_tensor_producer, &node, nullptr);
    return Node(model_, node);
}

inline std::vector<Node> Tensor::consumers() const
{
    std::vector<Node> nodes;
    for (const onnxsurg_use &use : uses()) {
        if (use.node.id != 0) {
            nodes.emplace_back(model_, use.node);
        }
    }
    return nodes;
}

inline Node Tensor::dim_origin(int axis) const
{
    return find<Node>(onnxsurg_tensor_dim_origin, axis);
}

inline Graph Node::graph() const
{
    return find<Graph>(onnxsurg_node_graph);
}

inline Function Node::callee() const
{
    return find<Function>(onnxsurg_node_callee);
}

inline Graph Node::get_graph(const char *attribute, size_t index) const
{
    return find<Graph>(onnxsurg_attribute_graph, attribute, index);
}

inline Graph Node::add_subgraph(const char *attribute) const
{
    return find<Graph>(onnxsurg_attribute_set_graph, attribute);
}

inline std::vector<Graph> Node::add_subgraphs(const char *attribute, size_t count) const
{
    std::vector<onnxsurg_graph> graphs(count);
    call(onnxsurg_attribute_set_graphs, attribute, count, graphs.data());
    return wrap<Graph>(graphs);
}

inline void Node::move(const Graph &to, const Node &before) const
{
    call(onnxsurg_node_move, to.handle(), before.handle());
}

} // namespace onnxsurg

#endif
