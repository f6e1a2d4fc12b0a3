#include "explain.h"

#include <string.h>

#include "models.h"
#include "report.h"
#include "target_options.h"
#include "terminal.h"

ExitStatus explain_log(const Invocation *call, const char *path, onnxsurg_model *model,
                       onnxsurg_explanation **explanation)
{
    Strings plugins = option_values(call, "--plugin");
    onnxsurg_explain_options options = {
        .size = sizeof options,
        .target = option_text(call, "--target", NULL),
        .target_file = option_text(call, "--target-file", NULL),
        .plugins = plugins.items,
        .plugin_count = plugins.count,
    };
    const char *file = strcmp(path, "-") == 0 ? "/dev/stdin" : path;
    return outcome(onnxsurg_explain_file(model, file, &options, explanation));
}

static void print_json(const onnxsurg_explanation *explanation)
{
    Json json = {0};
    json_begin_object(&json, NULL);
    json_string(&json, "source", explanation->source);
    json_string(&json, "version", explanation->version);
    json_string(&json, "target", explanation->target);
    json_bool(&json, "target_assumed", explanation->target_assumed);
    json_string(&json, "fault", explanation->fault);
    json_findings(&json, explanation->report);
    json_string(&json, "unknown_error", explanation->unknown_error);
    json_begin_array(&json, "notes");
    for (size_t i = 0; i < explanation->note_count; i++) {
        json_string(&json, NULL, explanation->notes[i]);
    }
    json_end_array(&json);
    json_end_object(&json);
}

static void print_next_step(const Invocation *call, const onnxsurg_explanation *explanation,
                            const char *model)
{
    print_styled(STYLE_CYAN, "next");
    print(": onnxsurg check ");
    print_shell_word(model);
    if (option_given(call, "--target-file")) {
        print(" --target-file ");
        print_shell_word(option_text(call, "--target-file", NULL));
    }
    print_line(" --target %s", explanation->target);
}

static void print_text(const Invocation *call, const onnxsurg_explanation *explanation)
{
    const char *model = call->operands[1] ? call->operands[1] : "MODEL.onnx";
    print_findings(call, explanation->report, &(FixHint){model, explanation->target});

    bool is_unknown = *explanation->unknown_error;
    bool has_errors = onnxsurg_report_error_count(explanation->report) > 0;
    if (is_unknown) {
        print_styled(STYLE_RED, "unknown error");
        print_line(": %s", explanation->unknown_error);
    } else if (!has_errors) {
        print_line("The log shows no error.");
    }
    for (size_t i = 0; i < explanation->note_count; i++) {
        print_styled(STYLE_CYAN, "note");
        print_line(": %s", explanation->notes[i]);
    }
    bool blames_model = !*explanation->fault || strcmp(explanation->fault, "model") == 0;
    if (*explanation->target &&
        (is_unknown || (has_errors && blames_model && !call->operands[1]))) {
        print_next_step(call, explanation, model);
    }
}

static ExitStatus run(const Invocation *call)
{
    onnxsurg_model *model = NULL;
    onnxsurg_explanation *explanation = NULL;

    ExitStatus status = EXIT_CLEAN;
    if (call->operands[1]) {
        status = load_model(call, call->operands[1], &model);
    }
    if (status == EXIT_CLEAN) {
        status = explain_log(call, call->operands[0], model, &explanation);
    }
    if (status == EXIT_CLEAN) {
        if (option_given(call, "--json")) {
            print_json(explanation);
        } else {
            print_text(call, explanation);
        }
        status = *explanation->unknown_error ? EXIT_FINDINGS
                                             : report_exit_status(call, explanation->report);
    }
    onnxsurg_explanation_free(explanation);
    onnxsurg_model_free(model);
    return status;
}

static const Option options[] = {
    {"--target", OPTION_TEXT, "TARGET", "the runtime that wrote the log, if the log does not say",
     "-t"},
    TARGET_FILE_OPTION,
    PLUGIN_OPTION,
    {0},
};

const Command explain_command = {
    .name = "explain",
    .operands = "LOG [MODEL]",
    .summary = "go from an error log to its cause and the command to run",
    .description =
        "Reads a log from TensorRT, onnxruntime, OpenCV, OpenVINO, onnx's checker or "
        "torch.onnx.export; - is stdin. The last line alone often does, and so does a "
        "whole forum post. "
        "With MODEL, it lists every node that has the log's fault, and knows whether "
        "fix can repair them.\n"
        "It exits with 1 when the log shows an error, known or not, and with 0 when it shows none.",
    .examples = "onnxsurg explain trtexec.log model.onnx\n"
                "trtexec --onnx=model.onnx 2>&1 | onnxsurg explain - model.onnx\n"
                "onnxsurg explain error.txt --target trt8.6 --json\n",
    .options = options,
    .traits = READS_MODEL | HAS_FINDINGS | PRINTS_JSON,
    .run = run,
};
