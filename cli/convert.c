#include "models.h"

static ExitStatus convert(const Invocation *call, onnxsurg_model *model, onnxsurg_report **report)
{
    (void)call;
    (void)model;
    (void)report;
    return EXIT_CLEAN;
}

static ExitStatus run(const Invocation *call)
{
    return run_transform(call, convert);
}

const Command convert_command = {
    .name = "convert",
    .operands = "IN OUT",
    .summary = "write a model in another form",
    .description = "Loads IN and saves it as OUT, which may be the same file. Weights stay "
                   "inside or beside the model as they were, unless an option says otherwise.",
    .examples = "onnxsurg convert model.onnx copy.onnx\n"
                "onnxsurg convert model.onnx split.onnx --external-data\n"
                "onnxsurg convert split.onnx whole.onnx --single-file\n",
    .traits = READS_MODEL | WRITES_MODEL,
    .run = run,
};
