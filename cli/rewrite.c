#include "models.h"
#include "numbers.h"
#include "report.h"
#include "rewriting.h"
#include "target_options.h"
#include "terminal.h"

static void print_json_report(const onnxsurg_report *report)
{
    Json json = {0};
    json_begin_object(&json, NULL);
    json_changes(&json, report);
    json_findings(&json, report);
    json_end_object(&json);
}

static void print_reasons(const onnxsurg_report *report)
{
    const onnxsurg_change *change = NULL;
    const onnxsurg_finding *finding = NULL;
    for (size_t i = 0; (change = onnxsurg_report_change(report, i)); i++) {
        print_styled(STYLE_GREEN, "%s", change->rule);
        print_line(" applies");
    }
    for (size_t i = 0; (finding = onnxsurg_report_finding(report, i)); i++) {
        print_styled(STYLE_YELLOW, "%s", finding->rule);
        print_line(" does not apply: %s", finding->message);
    }
}

static ExitStatus why_not(const Invocation *call, onnxsurg_model *model,
                          const onnxsurg_rules *rules, const onnxsurg_rewrite_options *options)
{
    onnxsurg_node node;
    onnxsurg_report *report = NULL;
    ExitStatus status =
        outcome(onnxsurg_model_find_node(model, option_text(call, "--why-not", ""), &node));
    if (status == EXIT_CLEAN) {
        status = outcome(onnxsurg_why_not(model, node, rules, options, &report));
    }
    if (status == EXIT_CLEAN && option_given(call, "--json")) {
        print_json_report(report);
    } else {
        print_reasons(report);
    }
    onnxsurg_report_free(report);
    return status;
}

static void print_dry_run(const Invocation *call, const onnxsurg_report *report)
{
    if (option_given(call, "--json")) {
        print_json_report(report);
        return;
    }
    size_t count = onnxsurg_report_change_count(report);
    print_each_change(report);
    print_findings(call, report, NULL);
    print_line("%s change%s would be made; nothing was written", format_count(count).text,
               plural(count));
}

static ExitStatus apply(const Invocation *call, onnxsurg_model *model, const onnxsurg_rules *rules,
                        const onnxsurg_rewrite_options *options)
{
    onnxsurg_report *report = NULL;
    size_t nodes_before = onnxsurg_model_node_count(model);

    /* A dry run is a real one that is not saved, so it also lists what one change leads to. */
    ExitStatus status = outcome(onnxsurg_rewrite(model, rules, options, &report));
    if (status == EXIT_CLEAN && option_given(call, "--dry-run")) {
        print_dry_run(call, report);
    } else if (status == EXIT_CLEAN) {
        status = save_and_report(call, model, nodes_before, report);
    }
    if (status == EXIT_CLEAN && onnxsurg_report_change_count(report) == 0 &&
        onnxsurg_report_finding_count(report) == 0 && !option_given(call, "--json") &&
        !option_given(call, "--quiet")) {
        print_line("nothing matched; --why-not NODE says what stops each rule at a node");
    }
    onnxsurg_report_free(report);
    return status;
}

static ExitStatus rewrite_file(const Invocation *call, const onnxsurg_rules *rules)
{
    onnxsurg_model *model = NULL;
    onnxsurg_rewrite_options options = read_rewrite_options(call);
    ExitStatus status = load_model(call, call->operands[0], &model);
    if (status == EXIT_CLEAN) {
        status = (option_given(call, "--why-not") ? why_not : apply)(call, model, rules, &options);
    }
    onnxsurg_model_free(model);
    return status;
}

static ExitStatus run(const Invocation *call)
{
    bool lists = option_given(call, "--list");
    Strings passes = option_values(call, "--pass");
    bool names_none = passes.count == 0 && !option_given(call, "--rules");
    if (names_none && !lists) {
        return fail("rewrite needs --rules FILE or --pass NAME");
    }
    onnxsurg_rules *rules = NULL;
    ExitStatus status = load_rules(call, &rules);
    for (size_t i = 0; i < passes.count && status == EXIT_CLEAN; i++) {
        status = outcome(onnxsurg_rules_add_builtin(rules, passes.items[i]));
    }
    if (status == EXIT_CLEAN && names_none) {
        status = outcome(onnxsurg_rules_add_builtin(rules, NULL));
    }
    if (status == EXIT_CLEAN && lists) {
        print_rules(call, rules);
    } else if (status == EXIT_CLEAN) {
        status = rewrite_file(call, rules);
    }
    onnxsurg_rules_free(rules);
    return status;
}

static const Option options[] = {
    {"--rules", OPTION_REPEATED, "FILE", "a file of rules, or - for standard input", "-r"},
    {"--pass", OPTION_LIST, "NAME,...", "built-in rewrites to run, in this order", "-p --passes"},
    {"--dry-run", OPTION_FLAG, NULL, "list what would change, and write nothing", "-n",
     .spares = 1},
    {"--why-not", OPTION_TEXT, "NODE", "say what stops each rule at a node, named or by its output",
     .spares = 1},
    {"--list", OPTION_FLAG, NULL, "list the rules of the files, or else the built-in ones",
     .spares = 2},
    TARGET_OPTION,
    TARGET_FILE_OPTION,
    PLUGIN_OPTION,
    {"--skip", OPTION_LIST, "NAME,...", "leave these rules out"},
    {"--only", OPTION_LIST, "NAME,...", "run these rules alone"},
    {"--enable", OPTION_LIST, "NAME,...", "also run these opt-in rules"},
    {"--stop-after", OPTION_NUMBER, "N", "make no change after number N"},
    {0},
};

const Command rewrite_command = {
    .name = "rewrite",
    .operands = "IN OUT",
    .summary = "replace patterns of nodes, as a file of rules says",
    .description = "Applies rules until none matches, in subgraphs and functions too. A rule is "
                   "a few lines, such as: rule swap  match y = Relu(x)  emit y = "
                   "LeakyRelu<alpha = 0.1>(x). docs/rules.md describes the language.",
    .examples = "onnxsurg rewrite in.onnx out.onnx --rules my.rules\n"
                "onnxsurg rewrite in.onnx --rules my.rules --dry-run\n"
                "onnxsurg rewrite in.onnx --rules my.rules --why-not /layer1/Relu\n"
                "onnxsurg rewrite in.onnx out.onnx --pass inline_functions,dead_nodes\n",
    .options = options,
    .traits = READS_MODEL | WRITES_MODEL,
    .run = run,
};
