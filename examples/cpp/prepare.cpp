// Readies an image model for a runtime: prepare IN OUT TARGET
#include <iostream>

#include <onnxsurg/onnxsurg.hpp>

int main(int argc, char **argv)
try {
    if (argc != 4) {
        throw std::invalid_argument("usage: prepare IN OUT TARGET");
    }
    auto model = onnxsurg::Model::load(argv[1]);
    auto graph = model.graph();

    // Take pixels from 0 to 255. The numbers get the input's type.
    auto pixels = graph.inputs().at(0);
    pixels.replace_with(graph.op("Sub", {graph.op("Div", {pixels, 255}), 0.5}));

    onnxsurg::Rules rules;
    rules.replace("square", "y = Pow(x, 2)", [](const onnxsurg::Match &match) {
        return match.graph().op("Mul", {match["x"], match["x"]});
    });
    rules.apply(model);

    model.simplify();
    auto report = model.fix(argv[3]);
    for (const auto &finding : report.findings()) {
        std::cerr << finding.node << ": " << finding.message << "\n";
    }
    model.save(argv[2]);
    return report.ok() ? 0 : 1;
} catch (const std::exception &error) {
    std::cerr << error.what() << "\n";
    return 2;
}
