#include "models.h"
#include "target_options.h"
#include "terminal.h"

static ExitStatus fix(const Invocation *call, onnxsurg_model *model, onnxsurg_report **report)
{
    Strings plugins = option_values(call, "--plugin");
    Strings enable = option_values(call, "--enable");
    Strings skip = option_values(call, "--skip");
    onnxsurg_fix_options options = {
        .size = sizeof options,
        .plugins = plugins.items,
        .plugin_count = plugins.count,
        .enable = enable.items,
        .enable_count = enable.count,
        .skip = skip.items,
        .skip_count = skip.count,
    };
    return outcome(onnxsurg_fix(model, option_text(call, "--target", NULL), &options, report));
}

static ExitStatus run(const Invocation *call)
{
    return run_transform(call, fix);
}

static const Option options[] = {
    TARGET_OPTION,
    PLUGIN_OPTION,
    {"--enable", OPTION_LIST, "NAME", "also use a repair that is not exact, as check suggests"},
    {"--skip", OPTION_LIST, "NAME", "do not use that repair"},
    {0},
};

const Command fix_command = {
    .name = "fix",
    .operands = "IN OUT",
    .summary = "repair a model for a runtime",
    .description = "Folds constants, drops dead nodes, and repairs what the target would refuse "
                   "without changing what the model computes. It lists each change, and what "
                   "cannot be repaired. OUT is written even when errors remain.\n" TARGETS_HELP,
    .examples = "onnxsurg fix yolo.onnx fixed.onnx --target trt8.4\n"
                "onnxsurg fix model.onnx fixed.onnx --target ort\n"
                "onnxsurg fix bert.onnx fixed.onnx --target trt8.6 --enable int32_inputs\n",
    .options = options,
    .traits = READS_MODEL | WRITES_MODEL | HAS_FINDINGS,
    .run = run,
};
