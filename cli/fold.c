#include "models.h"
#include "terminal.h"

static const Option options[] = {
    {"--size-limit", OPTION_SIZE, "BYTES",
     "how much one fold may add to the file, such as 100KB or 2MB (default 256KiB)",
     "--fold-size-threshold --size-threshold"},
    {"--all", OPTION_FLAG, NULL, "raise that limit to 1GiB, and fold quantisation too"},
    {"--freeze-initializers", OPTION_FLAG, NULL,
     "take initializers off the list of inputs, so that they are constants"},
    {0},
};

static ExitStatus fold(const Invocation *call, onnxsurg_model *model, onnxsurg_report **report)
{
    onnxsurg_fold_options settings;
    onnxsurg_fold_options_init(&settings, sizeof settings);
    if (option_given(call, "--size-limit")) {
        /* To the library, 0 means the default. */
        int64_t limit = option_number(call, "--size-limit", 0);
        settings.size_limit = limit > 0 ? (uint64_t)limit : 1;
    }
    settings.all = option_given(call, "--all");
    settings.freeze_initializers = option_given(call, "--freeze-initializers");
    return outcome(onnxsurg_fold(model, &settings, report));
}

static ExitStatus run(const Invocation *call)
{
    return run_transform(call, fold);
}

const Command fold_command = {
    .name = "fold",
    .operands = "IN OUT",
    .summary = "compute what does not depend on the inputs",
    .description = "Replaces every node whose result is known beforehand by a constant, inlines "
                   "an If whose condition is known, and removes what is then unused. Random "
                   "operators, quantisation and results that would swell the file stay.",
    .examples = "onnxsurg fold model.onnx folded.onnx\n"
                "onnxsurg fold model.onnx folded.onnx --input-shape images:1,3,640,640\n"
                "onnxsurg fold model.onnx folded.onnx --size-limit 4MB\n",
    .options = options,
    .traits = READS_MODEL | WRITES_MODEL,
    .run = run,
};
