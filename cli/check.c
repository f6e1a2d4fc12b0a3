
#include "models.h"
#include "numbers.h"
#include "report.h"
#include "target_options.h"
#include "terminal.h"

static size_t fixable_count(const onnxsurg_report *report)
{
    size_t count = 0;
    for (size_t i = 0; i < onnxsurg_report_finding_count(report); i++) {
        count += onnxsurg_report_finding(report, i)->fixable;
    }
    return count;
}

static void print_json_report(const char *target, const onnxsurg_report *report)
{
    Json json = {0};
    json_begin_object(&json, NULL);
    json_string(&json, "target", target);
    json_findings(&json, report);
    json_end_object(&json);
}

static void print_report(const Invocation *call, const char *target, const onnxsurg_report *report)
{
    print_findings(call, report,
                   &(FixHint){call->operands[0], option_text(call, "--target", NULL)});
    print_styled(STYLE_BOLD, "%s", call->operands[0]);
    print(" for %s: ", target);
    print_finding_counts(report);

    size_t fixable = fixable_count(report);
    if (fixable > 0 && fixable == onnxsurg_report_finding_count(report)) {
        print("; fix repairs %s", fixable == 1 ? "it" : "them all");
    } else if (fixable > 0) {
        print("; fix repairs %s of them", format_count(fixable).text);
    }
    end_line();
}

static ExitStatus check(const Invocation *call, onnxsurg_model *model)
{
    const char *target = option_text(call, "--target", "onnx");
    Strings plugins = option_values(call, "--plugin");
    onnxsurg_check_options options = {
        .size = sizeof options,
        .plugins = plugins.items,
        .plugin_count = plugins.count,
    };
    onnxsurg_report *report = NULL;
    ExitStatus status = outcome(onnxsurg_check(model, target, &options, &report));
    if (status != EXIT_CLEAN) {
        return status;
    }
    if (option_given(call, "--json")) {
        print_json_report(target, report);
    } else {
        print_report(call, target, report);
    }
    status = report_exit_status(call, report);
    onnxsurg_report_free(report);
    return status;
}

static ExitStatus run(const Invocation *call)
{
    onnxsurg_model *model = NULL;
    ExitStatus status = load_model(call, call->operands[0], &model);
    if (status == EXIT_CLEAN) {
        status = check(call, model);
    }
    onnxsurg_model_free(model);
    return status;
}

static const Option options[] = {
    TARGET_OPTION,
    PLUGIN_OPTION,
    {0},
};

const Command check_command = {
    .name = "check",
    .operands = "MODEL",
    .summary = "say what a runtime would refuse, and why",
    .description = "Lists everything in MODEL that the target would refuse or silently misread, "
                   "with the node, the cause, and whether fix can repair it. It needs neither the "
                   "runtime nor a GPU.\n" TARGETS_HELP,
    .examples = "onnxsurg check model.onnx\n"
                "onnxsurg check model.onnx --target ort\n"
                "onnxsurg check model.onnx --target trt8.6 --plugin MyOp --json\n",
    .options = options,
    .traits = READS_MODEL | HAS_FINDINGS | PRINTS_JSON,
    .run = run,
};
