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

template <class Thrown, class Action> static std::string message_of(Action action)
{
    try {
        action();
    } catch (const Thrown &error) {
        return error.what();
    }
    return "";
}

static double first_result(const onnxsurg::Model &model)
{
    onnxsurg::Arrays inputs(model);
    inputs.set("x", model.make_data<float>(ONNXSURG_FLOAT, {1, 2}, {1, 3}));
    return onnxsurg::run(model, inputs).items().at("y").real(0);
}

static void the_builder_follows_the_opset(int64_t opset)
{
    auto model = onnxsurg::Model::create(opset);
    auto graph = model.graph();
    auto x = graph.add_input("x", ONNXSURG_FLOAT, {"N", 2});
    auto sum = graph.op("ReduceSum", {graph.op("Mul", {2, x})}, {{"axes", {1}}, {"keepdims", 0}});
    assert(sum.dtype() == ONNXSURG_FLOAT && sum.shape() == onnxsurg::Shape{"N"});

    onnxsurg::Body same = [&](const onnxsurg::Graph &) {
        return std::vector<onnxsurg::Tensor>{sum};
    };
    auto chosen = graph.op("If", {true}, {{"then_branch", same}, {"else_branch", same}});
    graph.add_output(graph.op("Clip", {chosen}, {{"max", 7.5}}), "y");
    assert(model.check("onnx").ok() && first_result(model) == 7.5);

    std::string before = model.bytes();
    auto misspelt = [&] { graph.op("Softmax", {"x"}, {{"dim", 1}}); };
    assert(message_of<onnxsurg::Error>(misspelt).find("'dim'") != std::string::npos);
    assert(model.bytes() == before);
}

static void rules_call_back_and_pass_exceptions_on()
{
    auto model = load_chain();
    onnxsurg::Rules rules;
    rules.replace("double", "y = Identity(x)", [](const onnxsurg::Match &match) {
        return match.graph().op("Mul", {match["x"], 2});
    });
    rules.set_condition(
        "double", [](const onnxsurg::Match &match) { return match["x"].shape().size() == 2; });
    rules.add_pass("sign", [](const onnxsurg::Model &lent) { lent.set_metadata("by", "test"); });
    rules.apply(model);
    assert(model.nodes().front().is("Mul") && model.metadata().at("by") == "test");

    auto original = model.clone();
    auto call =
        onnxsurg::find(model, "y = Softmax(Mul(x, 2))").at(0).fuse("Sharpen", "local", true);
    assert(call.callee().identity().op == "Sharpen" && call.inputs().size() == 1);
    assert(onnxsurg::verify(original, model)->same && !onnxsurg::diff(original, model).empty());

    rules.add_pass("fail", [](const onnxsurg::Model &) { throw std::range_error("mine"); });
    assert(message_of<std::range_error>([&] { rules.apply(model); }) == "mine");
}

static void custom_ops_outlive_the_model_object()
{
    onnxsurg::Tensor twice;
    {
        auto model = onnxsurg::Model::create();
        model.register_shape_rule("my", "Twice",
                                  [](const onnxsurg::Node &, const onnxsurg::Inference &call) {
                                      call.set_output(0, call.dtype(0), {call.dim(0, 0) * 2});
                                  });
        model.register_kernel(
            "my", "Twice",
            [](const onnxsurg::Node &node, const std::vector<onnxsurg::Data> &inputs) {
                auto lent = onnxsurg::Model::lent(node.pointer().get());
                std::vector<int64_t> both(2, inputs[0].integer(0));
                return std::vector<onnxsurg::Data>{lent.make_data(ONNXSURG_INT64, {2}, both)};
            });
        auto chosen = onnxsurg::options<onnxsurg_node_options>();
        chosen.domain = "my";
        twice = model.graph().build("Twice", {std::vector<int>{7}}, {}, &chosen).output();
    }
    assert(twice.type_text() == "int64[2]" && twice.evaluate().integer(1) == 7);
}

static void tools_make_new_models()
{
    auto model = load_chain();
    onnxsurg::Editor(model).rename("a", "copy").rename_dim("N", "batch");
    auto stages = onnxsurg::split(model, {model.node("y")});
    assert(stages.before && !stages.after);
    assert(first_result(onnxsurg::merge(stages.before, stages.middle).model) ==
           first_result(model));
    assert(onnxsurg::info(onnxsurg::extract(model, {model.tensor("copy")}, {}))->op_count == 1);
    assert(onnxsurg::print(model).find("batch") != std::string::npos &&
           !onnxsurg::targets().empty());

    auto reduction =
        onnxsurg::reduce(model, [](const onnxsurg::Model &candidate, const onnxsurg::Arrays &) {
            bool fails = !onnxsurg::find(candidate, "y = Softmax(x)").empty();
            return fails ? ONNXSURG_OUTCOME_FAILS : ONNXSURG_OUTCOME_PASSES;
        });
    assert(reduction.model.nodes().size() == 1);
}

int main()
{
    edits_during_a_loop();
    handles_keep_their_model_and_failures_throw();
    the_builder_follows_the_opset(10);
    the_builder_follows_the_opset(18);
    rules_call_back_and_pass_exceptions_on();
    custom_ops_outlive_the_model_object();
    tools_make_new_models();
}
