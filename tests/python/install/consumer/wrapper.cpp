// Uses each part of the C++ wrapper, and exits with 0 when all is as expected.
#undef NDEBUG
#include <cassert>
#include <cstring>

#include <onnxsurg/onnxsurg.hpp>

static onnxsurg::Model load_chain()
{
    std::string text = "<ir_version: 8, opset_import: [\"\": 17]>"
                       "g (float[N,2] x) => (float[N,2] y) { a = Identity(x)  y = Softmax(a) }";
    return onnxsurg::Model::load_memory(text.data(), text.size());
}

static void edits_during_a_loop()
{
    auto model = load_chain();
    auto untouched = model.clone();
    for (const auto &node : model.nodes()) {
        if (node.is("Identity")) {
            auto data = model.make_data<float>(ONNXSURG_FLOAT, {2}, {1.5F, 2.5F});
            auto graph = model.graph_of(node);
            auto sum = graph.add_node("Add", {node.input(0), graph.add_initializer("w", data)});
            node.output().replace_uses(sum.output());
            node.remove();
        }
    }

    std::string file = model.bytes();
    model = onnxsurg::Model::load_memory(file.data(), file.size());
    auto sum = model.graph().nodes().front();
    assert(sum.op() == "Add" && sum.inputs()[1].data().real(1) == 2.5);
    assert(sum.input(1).data().dims() == std::vector<int64_t>{2} && !sum.input(0).data());
    assert(sum.output().consumers() == std::vector<onnxsurg::Node>{model.node("y")});
    assert(sum.output().type_text() == "float[N,2]" && !sum.input(2));
    assert(model.check("ort").ok() && untouched.nodes().front().op() == "Identity");

    auto report = untouched.simplify();
    assert(report.changes().size() == 1 && untouched.nodes().size() == 1);
}

static void handles_keep_their_model_and_failures_throw()
{
    auto node = load_chain().tensor("y").producer();
    assert(node.get_int("axis") == -1);
    node.set_int("axis", 1);
    assert(node.get_int("axis") == 1);
    try {
        node.remove();
        assert(false);
    } catch (const onnxsurg::Error &error) {
        assert(error.status() == ONNXSURG_ERROR_GRAPH && std::strstr(error.what(), "'y'"));
    }
}

int main()
{
    edits_during_a_loop();
    handles_keep_their_model_and_failures_throw();
}
