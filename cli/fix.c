#include <stdlib.h>
#include <string.h>

#include "explain.h"
#include "models.h"
#include "numbers.h"
#include "target_options.h"
#include "terminal.h"

static ExitStatus read_counts(const Invocation *call, onnxsurg_node_count *counts, size_t *count)
{
    for (size_t i = 0; i < call->setting_count; i++) {
        const Setting *setting = &call->settings[i];
        if (strcmp(setting->option->name, "--count") != 0) {
            continue;
        }
        onnxsurg_node_count *stated = &counts[(*count)++];
        stated->node = setting->key;
        if (!setting->key || !parse_count(setting->value, &stated->count)) {
            return fail("--count takes NODE=N, where N is a whole number; got '%s'",
                        setting->value);
        }
    }
    return EXIT_CLEAN;
}

ExitStatus fix_for(const Invocation *call, onnxsurg_model *model, const char *target,
                   onnxsurg_report **report)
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
        .target_file = option_text(call, "--target-file", NULL),
    };
    onnxsurg_node_count *counts = calloc(call->setting_count + 1, sizeof *counts);
    options.counts = counts;
    ExitStatus status =
        counts ? read_counts(call, counts, &options.count_count) : fail("out of memory");
    if (status == EXIT_CLEAN) {
        status = outcome(onnxsurg_fix(model, target, &options, report));
    }
    free(counts);
    return status == EXIT_CLEAN ? announce_release(call) : status;
}

static ExitStatus announce_target(const Invocation *call, const char *log,
                                  const onnxsurg_explanation *explanation)
{
    if (!*explanation->target && *explanation->source) {
        return fail("%s comes from %s, not from a runtime: see onnxsurg explain", log,
                    explanation->source);
    }
    if (!*explanation->target) {
        return fail("%s does not show which runtime wrote it: give --target", log);
    }
    if (!option_given(call, "--quiet") && !option_given(call, "--target")) {
        /* It goes to stderr, where it cannot spoil --json. A target's name needs no escaping. */
        fprintf(stderr, "target %s, %s the log\n", explanation->target,
                explanation->target_assumed ? "assumed as the best fit for" : "as stated in");
    }
    return EXIT_CLEAN;
}

static ExitStatus fix(const Invocation *call, onnxsurg_model *model, onnxsurg_report **report)
{
    const char *log = option_text(call, "--from-log", NULL);
    if (!log) {
        return fix_for(call, model, option_text(call, "--target", NULL), report);
    }
    onnxsurg_explanation *explanation = NULL;
    ExitStatus status = explain_log(call, log, model, &explanation);
    if (status == EXIT_CLEAN) {
        status = announce_target(call, log, explanation);
    }
    if (status == EXIT_CLEAN) {
        status = fix_for(call, model, explanation->target, report);
    }
    onnxsurg_explanation_free(explanation);
    return status;
}

static ExitStatus run(const Invocation *call)
{
    return run_transform(call, fix);
}

static const Option options[] = {
    TARGET_OPTION,
    TARGET_FILE_OPTION,
    {"--from-log", OPTION_TEXT, "LOG", "take the target from an error log (- is stdin)"},
    PLUGIN_OPTION,
    {"--enable", OPTION_LIST, "NAME,...", "also use these inexact repairs, as check suggests"},
    {"--count", OPTION_REPEATED, "NODE=N",
     "a NonZero or NonMaxSuppression always finds N elements"},
    {"--skip", OPTION_LIST, "NAME,...", "leave these repairs out"},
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
                "onnxsurg fix model.onnx fixed.onnx --target-file my_npu.target\n"
                "onnxsurg fix model.onnx fixed.onnx --from-log trtexec.log\n"
                "onnxsurg fix bert.onnx fixed.onnx --target trt8.6 --enable int32_inputs\n",
    .options = options,
    .traits = READS_MODEL | WRITES_MODEL | HAS_FINDINGS,
    .run = run,
};
