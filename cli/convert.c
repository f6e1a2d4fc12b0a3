#include "models.h"
#include "report.h"
#include "terminal.h"

static const Option options[] = {
    {"--opset", OPTION_NUMBER, "N", "convert to this opset, up or down", "--opset-version"},
    {"--ir-version", OPTION_NUMBER, "N",
     "set the IR version; with --opset, the default is the lowest that fits"},
    {"--fp16", OPTION_FLAG, NULL, "compute in float16 in place of float32", "--fp-to-fp16"},
    {"--fp32", OPTION_FLAG, NULL, "compute in float32 in place of float16 and bfloat16"},
    {"--int32", OPTION_FLAG, NULL, "use int32 in place of int64 where the values allow"},
    {"--convert-io", OPTION_FLAG, NULL, "change the types of the inputs and outputs too"},
    {"--keep-ops", OPTION_LIST, "OP,...", "operators that keep their precision"},
    {"--keep-nodes", OPTION_LIST, "NAME,...", "nodes that keep their precision"},
    {0},
};

static ExitStatus change_precision(const Invocation *call, onnxsurg_model *model,
                                   onnxsurg_dtype dtype, onnxsurg_report **report)
{
    Strings ops = option_values(call, "--keep-ops");
    Strings nodes = option_values(call, "--keep-nodes");
    onnxsurg_precision_options settings = {
        .size = sizeof settings,
        .keep_ops = ops.items,
        .keep_op_count = ops.count,
        .keep_nodes = nodes.items,
        .keep_node_count = nodes.count,
        .convert_io = option_given(call, "--convert-io"),
    };
    onnxsurg_report *step = NULL;
    ExitStatus status = outcome(onnxsurg_convert_precision(model, dtype, &settings, &step));
    return status == EXIT_CLEAN ? gather_report(report, step) : status;
}

static ExitStatus convert(const Invocation *call, onnxsurg_model *model, onnxsurg_report **report)
{
    onnxsurg_convert_options versions = {
        .size = sizeof versions,
        .opset = option_number(call, "--opset", 0),
        .ir_version = option_number(call, "--ir-version", 0),
    };
    ExitStatus status = outcome(onnxsurg_convert(model, &versions, report));
    if (status == EXIT_CLEAN && (option_given(call, "--fp16") || option_given(call, "--fp32"))) {
        onnxsurg_dtype dtype = option_given(call, "--fp16") ? ONNXSURG_FLOAT16 : ONNXSURG_FLOAT;
        status = change_precision(call, model, dtype, report);
    }
    if (status == EXIT_CLEAN && option_given(call, "--int32")) {
        status = change_precision(call, model, ONNXSURG_INT32, report);
    }
    return status;
}

static ExitStatus run(const Invocation *call)
{
    static const char *const qualifiers[] = {"--convert-io", "--keep-ops", "--keep-nodes"};
    int precisions = option_given(call, "--fp16") + option_given(call, "--fp32");
    if (option_number(call, "--opset", 1) == 0 || option_number(call, "--ir-version", 1) == 0) {
        return fail("there is no opset or IR version 0");
    }
    if (precisions > 1) {
        return fail("give --fp16 or --fp32, not both");
    }
    for (size_t i = 0; i < sizeof qualifiers / sizeof qualifiers[0]; i++) {
        if (option_given(call, qualifiers[i]) && !precisions && !option_given(call, "--int32")) {
            return fail("%s needs --fp16, --fp32 or --int32", qualifiers[i]);
        }
    }
    return run_transform(call, convert);
}

const Command convert_command = {
    .name = "convert",
    .operands = "IN OUT",
    .summary = "write a model in another form",
    .description = "Loads IN and saves it as OUT, which may be the same file. Weights stay "
                   "inside or beside the model as they were, unless an option says otherwise.",
    .examples = "onnxsurg convert model.onnx copy.onnx\n"
                "onnxsurg convert model.onnx older.onnx --opset 13\n"
                "onnxsurg convert model.onnx half.onnx --fp16 --keep-ops Softmax\n"
                "onnxsurg convert model.onnx split.onnx --external-data\n"
                "onnxsurg convert split.onnx whole.onnx --single-file\n",
    .options = options,
    .traits = READS_MODEL | WRITES_MODEL,
    .run = run,
};
