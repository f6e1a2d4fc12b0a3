#include <stdlib.h>
#include <string.h>

#include "models.h"
#include "terminal.h"

static ExitStatus merge(const Invocation *call, onnxsurg_model *first, onnxsurg_model *second)
{
    onnxsurg_connection *connections = calloc(call->setting_count + 1, sizeof *connections);
    if (!connections) {
        return fail("out of memory");
    }
    size_t count = 0;
    for (size_t i = 0; i < call->setting_count; i++) {
        const Setting *pair = &call->settings[i];
        if (strcmp(pair->option->name, "--connect") == 0) {
            connections[count++] =
                (onnxsurg_connection){pair->key ? pair->key : pair->value, pair->value};
        }
    }
    onnxsurg_merge_options options = {
        .size = sizeof options,
        .connections = connections,
        .connection_count = count,
        .keep_outputs = option_given(call, "--keep-outputs"),
        .separate_inputs = option_given(call, "--separate-inputs"),
    };
    onnxsurg_model *merged = NULL;
    onnxsurg_report *report = NULL;
    ExitStatus status = outcome(onnxsurg_merge(first, second, &options, &merged, &report));
    if (status == EXIT_CLEAN) {
        size_t nodes = onnxsurg_model_node_count(first) + onnxsurg_model_node_count(second);
        status = save_and_report(call, merged, nodes, report);
    }
    free(connections);
    onnxsurg_report_free(report);
    onnxsurg_model_free(merged);
    return status;
}

static ExitStatus run(const Invocation *call)
{
    return run_on_two(call, false, merge);
}

static const Option options[] = {
    {"--connect", OPTION_LIST, "OUTPUT=INPUT", "an output of A and the input of B that it feeds",
     "--io-map"},
    {"--keep-outputs", OPTION_FLAG, NULL, "connected outputs of A stay outputs"},
    {"--separate-inputs", OPTION_FLAG, NULL, "do not share inputs of A and B that have one name"},
    {0},
};

const Command merge_command = {
    .name = "merge",
    .operands = "A B OUT",
    .summary = "join two models into one",
    .description = "Writes a model that runs A and then B, at the higher of their opsets. Without "
                   "--connect, outputs of A feed the inputs of B that have their names, or else "
                   "the only output feeds the only input. Names that clash are changed. "
                   "--input-shape speaks of A.",
    .examples = "onnxsurg merge preprocess.onnx network.onnx whole.onnx\n"
                "onnxsurg merge network.onnx nms.onnx whole.onnx --connect boxes=b,scores=s\n",
    .options = options,
    .traits = READS_MODEL | WRITES_MODEL | MAKES_NEW_MODEL,
    .run = run,
};
