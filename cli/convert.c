#include <stdlib.h>

#include "feeds.h"
#include "models.h"
#include "progress.h"
#include "report.h"
#include "terminal.h"

static const Option options[] = {
    {"--opset", OPTION_NUMBER, "N", "convert to this opset, up or down", "--opset-version"},
    {"--ir-version", OPTION_NUMBER, "N",
     "set the IR version; with --opset, the default is the lowest that fits"},
    {"--fp16", OPTION_FLAG, NULL, "compute in float16 in place of float32", "--fp-to-fp16"},
    {"--bf16", OPTION_FLAG, NULL, "the same in bfloat16; the opset rises if a layer needs that"},
    {"--fp32", OPTION_FLAG, NULL, "compute in float32 in place of float16 and bfloat16"},
    {"--int32", OPTION_FLAG, NULL, "use int32 in place of int64 where the values allow"},
    {"--convert-io", OPTION_FLAG, NULL, "change the types of the inputs and outputs too"},
    {"--keep-ops", OPTION_LIST, "OP,...", "operators that keep their precision"},
    {"--keep-nodes", OPTION_LIST, "NAME,...",
     "nodes that keep their precision; * stands for any text"},
    {"--calibrate", OPTION_REPEATED, "FILE",
     "measure on FILE.npz or NAME:FILE.npy, and not on made-up inputs"},
    {"--max-error", OPTION_REAL, "E",
     "keep enough in float32 that no output is off by more than E of its scale"},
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
        .keep_opset = option_given(call, "--opset"),
    };
    Feeds feeds = {0};
    ExitStatus status = EXIT_CLEAN;
    if (dtype == ONNXSURG_FLOAT16 || dtype == ONNXSURG_BFLOAT16) {
        status = read_feeds(option_values(call, "--calibrate"), model, &feeds);
        settings.calibration = (const onnxsurg_arrays *const *)feeds.runs;
        settings.calibration_count = feeds.count;
        settings.max_error = strtod(option_text(call, "--max-error", "0"), NULL);
    }
    onnxsurg_report *step = NULL;
    if (status == EXIT_CLEAN) {
        Progress progress;
        progress_begin(&progress, model, !option_given(call, "--quiet"));
        onnxsurg_status converted = onnxsurg_convert_precision(model, dtype, &settings, &step);
        progress_end(&progress, model);
        status = outcome(converted);
    }
    free_feeds(&feeds);
    return status == EXIT_CLEAN ? gather_report(report, step) : status;
}

static onnxsurg_dtype float_type(const Invocation *call)
{
    return option_given(call, "--fp16")   ? ONNXSURG_FLOAT16
           : option_given(call, "--bf16") ? ONNXSURG_BFLOAT16
           : option_given(call, "--fp32") ? ONNXSURG_FLOAT
                                          : ONNXSURG_UNDEFINED;
}

static ExitStatus convert(const Invocation *call, onnxsurg_model *model, onnxsurg_report **report)
{
    onnxsurg_convert_options versions = {
        .size = sizeof versions,
        .opset = option_number(call, "--opset", 0),
        .ir_version = option_number(call, "--ir-version", 0),
    };
    ExitStatus status = outcome(onnxsurg_convert(model, &versions, report));
    if (status == EXIT_CLEAN && float_type(call) != ONNXSURG_UNDEFINED) {
        status = change_precision(call, model, float_type(call), report);
    }
    if (status == EXIT_CLEAN && option_given(call, "--int32")) {
        status = change_precision(call, model, ONNXSURG_INT32, report);
    }
    return status;
}

static ExitStatus run(const Invocation *call)
{
    static const char *const qualifiers[] = {"--convert-io", "--keep-ops", "--keep-nodes"};
    int halves = option_given(call, "--fp16") + option_given(call, "--bf16");
    int precisions = halves + option_given(call, "--fp32");
    if (option_number(call, "--opset", 1) == 0 || option_number(call, "--ir-version", 1) == 0) {
        return fail("there is no opset or IR version 0");
    }
    if (precisions > 1) {
        return fail("give only one of --fp16, --bf16 and --fp32");
    }
    if (!halves && (option_given(call, "--calibrate") || option_given(call, "--max-error"))) {
        return fail("--calibrate and --max-error need --fp16 or --bf16");
    }
    if (strtod(option_text(call, "--max-error", "1"), NULL) == 0) {
        return fail("--max-error must be above 0");
    }
    for (size_t i = 0; i < sizeof qualifiers / sizeof qualifiers[0]; i++) {
        if (option_given(call, qualifiers[i]) && !precisions && !option_given(call, "--int32")) {
            return fail("%s needs --fp16, --bf16, --fp32 or --int32", qualifiers[i]);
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
    .examples =
        "onnxsurg convert model.onnx copy.onnx\n"
        "onnxsurg convert model.onnx older.onnx --opset 13\n"
        "onnxsurg convert model.onnx half.onnx --fp16 --keep-ops Softmax\n"
        "onnxsurg convert model.onnx half.onnx --bf16 --calibrate sample.npz --max-error 0.01\n"
        "onnxsurg convert model.onnx split.onnx --external-data\n"
        "onnxsurg convert split.onnx whole.onnx --single-file\n",
    .options = options,
    .traits = READS_MODEL | WRITES_MODEL,
    .run = run,
};
