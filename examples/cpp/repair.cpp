// Repairs a model for a runtime, and shows what it did: repair IN OUT TARGET
#include <iostream>

#include <onnxsurg/onnxsurg.hpp>

int main(int argc, char **argv)
{
    if (argc != 4) {
        std::cerr << "usage: repair IN OUT TARGET\n";
        return 2;
    }

    try {
        auto model = onnxsurg::Model::load(argv[1]);
        auto report = model.fix(argv[3]);
        model.save(argv[2]);

        for (const auto &change : report.changes()) {
            std::cout << "changed " << change.node << ": " << change.rule << "\n";
        }
        for (const auto &finding : report.findings()) {
            std::cout << "left " << finding.node << ": " << finding.message << "\n";
        }
        for (const auto &output : model.graph().outputs()) {
            std::cout << output.name() << " is " << output.type_text() << "\n";
        }
        return report.ok() ? 0 : 1;
    } catch (const onnxsurg::Error &error) {
        std::cerr << error.what() << "\n";
        return 2;
    }
}
