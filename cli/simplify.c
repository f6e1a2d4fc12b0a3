#include "models.h"
#include "op_table.h"
#include "rewriting.h"
#include "target_options.h"
#include "terminal.h"

/* The end of the process frees a large model far sooner. Leak checkers still reach it here. */
static onnxsurg_model *volatile left_to_exit;

static ExitStatus simplify(const Invocation *call, onnxsurg_model *model,
                           const onnxsurg_rules *rules, onnxsurg_report **report)
{
    onnxsurg_rewrite_options choice = read_rewrite_options(call);
    onnxsurg_simplify_options options = {
        .size = sizeof options,
        .target = choice.target,
        .target_file = choice.target_file,
        .plugins = choice.plugins,
        .plugin_count = choice.plugin_count,
        .skip = choice.skip,
        .skip_count = choice.skip_count,
        .only = choice.only,
        .only_count = choice.only_count,
        .enable = choice.enable,
        .enable_count = choice.enable_count,
        .stop_before = choice.stop_before,
        .freeze_initializers = option_given(call, "--freeze-initializers"),
        .rules = rules,
        .opset = option_number(call, "--opset", 0),
    };
    if (option_given(call, "--size-limit")) {
        /* To the library, 0 means the default. */
        int64_t limit = option_number(call, "--size-limit", 0);
        options.size_limit = limit > 0 ? (uint64_t)limit : 1;
    }
    ExitStatus status = outcome(onnxsurg_simplify(model, &options, report));
    return status == EXIT_CLEAN ? announce_release(call) : status;
}

static ExitStatus simplify_file(const Invocation *call, const onnxsurg_rules *rules)
{
    onnxsurg_model *model = NULL;
    onnxsurg_report *report = NULL;
    onnxsurg_summary *before = NULL;
    onnxsurg_summary *after = NULL;
    bool has_table = !option_given(call, "--json") && !option_given(call, "--quiet");
    ExitStatus status = load_model(call, call->operands[0], &model);
    size_t nodes_before = onnxsurg_model_node_count(model);
    if (status == EXIT_CLEAN && has_table) {
        status = count_ops(model, &before);
    }
    if (status == EXIT_CLEAN) {
        status = simplify(call, model, rules, &report);
    }
    if (status == EXIT_CLEAN && has_table) {
        status = count_ops(model, &after);
    }
    if (status == EXIT_CLEAN) {
        status = save_and_report(call, model, nodes_before, report);
    }
    if (status != EXIT_TROUBLE && has_table) {
        end_line();
        print_op_table(before, after, option_given(call, "--verbose"));
    }
    onnxsurg_summary_free(before);
    onnxsurg_summary_free(after);
    onnxsurg_report_free(report);
    left_to_exit = model;
    return status;
}

static ExitStatus list_rewrites(const Invocation *call, onnxsurg_rules *rules)
{
    ExitStatus status = outcome(onnxsurg_rules_add_simplify(rules));
    if (status == EXIT_CLEAN) {
        print_rules(call, rules);
    }
    return status;
}

static ExitStatus run(const Invocation *call)
{
    onnxsurg_rules *rules = NULL;
    ExitStatus status = load_rules(call, &rules);
    if (status == EXIT_CLEAN) {
        status =
            option_given(call, "--list") ? list_rewrites(call, rules) : simplify_file(call, rules);
    }
    onnxsurg_rules_free(rules);
    return status;
}

static const Option options[] = {
    TARGET_OPTION,
    TARGET_FILE_OPTION,
    PLUGIN_OPTION,
    {"--list", OPTION_FLAG, NULL, "list the rewrites", "--print-all-passes", .spares = 2},
    {"--skip", OPTION_LIST, "NAME,...", "leave these out; `rounding` is all that round",
     "--skip-optimization --skip-optimizations --skip-fusion-patterns"},
    {"--only", OPTION_LIST, "NAME,...", "run these rewrites alone"},
    {"--enable", OPTION_LIST, "NAME,...", "also run these opt-in rewrites",
     "--enable-optimization"},
    {"--opset", OPTION_NUMBER, "N", "convert to this opset first, to fuse into its operators"},
    {"--stop-after", OPTION_NUMBER, "N", "make no change after number N, to bisect"},
    {"--rules", OPTION_REPEATED, "FILE", "a file of your own rules to run too", "-r"},
    {"--size-limit", OPTION_SIZE, "BYTES", "how much one fold may add to the file, such as 2MB",
     "--fold-size-threshold --size-threshold"},
    {"--freeze-initializers", OPTION_FLAG, NULL,
     "take initializers off the list of inputs, so that they are constants"},
    {0},
};

const Command simplify_command = {
    .name = "simplify",
    .operands = "IN OUT",
    .summary = "make a model smaller and plainer, with the same results",
    .description = "Infers shapes, folds constants, removes what does nothing and merges ops, "
                   "until nothing changes. Inputs, outputs, dynamic dimensions and the opset "
                   "stay as they are, and so do the results, up to float rounding.",
    .examples = "onnxsurg simplify model.onnx slim.onnx\n"
                "onnxsurg simplify model.onnx slim.onnx --target trt8.4\n"
                "onnxsurg simplify model.onnx slim.onnx --input-shape images:1,3,640,640\n"
                "onnxsurg simplify llm.onnx fused.onnx --opset 23 --enable fuse_attention\n"
                "onnxsurg simplify model.onnx slim.onnx --stop-after 120 --verbose\n",
    .options = options,
    .traits = READS_MODEL | WRITES_MODEL,
    .run = run,
};
