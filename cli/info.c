#include <inttypes.h>

#include "json.h"
#include "models.h"
#include "numbers.h"
#include "terminal.h"

static void print_json(const onnxsurg_model *model)
{
    Json json = {0};
    json_begin_object(&json, NULL);
    json_int(&json, "ir_version", onnxsurg_model_ir_version(model));
    json_int(&json, "opset", onnxsurg_model_opset(model, ""));
    json_count(&json, "nodes", onnxsurg_model_node_count(model));
    json_end_object(&json);
}

static ExitStatus run(const Invocation *call)
{
    onnxsurg_model *model = NULL;
    ExitStatus status = load_model(call, call->operands[0], &model);
    if (status != EXIT_CLEAN) {
        return status;
    }

    if (option_given(call, "--json")) {
        print_json(model);
    } else {
        print_line("IR version %" PRId64 ", opset %" PRId64 ", %s nodes",
                   onnxsurg_model_ir_version(model), onnxsurg_model_opset(model, ""),
                   format_count(onnxsurg_model_node_count(model)).text);
    }
    onnxsurg_model_free(model);
    return EXIT_CLEAN;
}

const Command info_command = {
    .name = "info",
    .operands = "MODEL",
    .summary = "describe a model",
    .description = "Shows the model's versions and size. It reads no weights.",
    .examples = "onnxsurg info model.onnx\n"
                "onnxsurg info model.onnx --json\n",
    .traits = READS_MODEL | PRINTS_JSON,
    .run = run,
};
