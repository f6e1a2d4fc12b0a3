#include "feeds.h"
#include "models.h"
#include "report.h"
#include "terminal.h"

static const Option options[] = {
    {"--inputs", OPTION_REPEATED, "FILE", "run on these: FILE.npz, or NAME:FILE.npy",
     "--calibrate"},
    {"--bf16", OPTION_FLAG, NULL, "judge a float32 model for bfloat16, and not for float16"},
    {0},
};

static void print_diagnosis(const Invocation *call, const onnxsurg_report *report)
{
    if (option_given(call, "--json")) {
        Json json = {0};
        json_begin_object(&json, NULL);
        json_findings(&json, report);
        json_end_object(&json);
        return;
    }
    print_findings(call, report, NULL);
    print("%s on %s inputs",
          onnxsurg_report_error_count(report) > 0 ? "it overflows" : "no overflow was seen",
          option_given(call, "--inputs") ? "these" : "made-up");
    if (onnxsurg_report_finding_count(report) > 0) {
        print(": ");
        print_finding_counts(report);
    }
    end_line();
}

static ExitStatus run(const Invocation *call)
{
    onnxsurg_model *model = NULL;
    onnxsurg_report *report = NULL;
    Feeds feeds = {0};
    ExitStatus status = load_model(call, call->operands[0], &model);
    if (status == EXIT_CLEAN) {
        status = read_feeds(option_values(call, "--inputs"), model, &feeds);
    }
    if (status == EXIT_CLEAN) {
        onnxsurg_precision_options settings = {
            .size = sizeof settings,
            .calibration = (const onnxsurg_arrays *const *)feeds.runs,
            .calibration_count = feeds.count,
        };
        onnxsurg_dtype dtype = option_given(call, "--bf16") ? ONNXSURG_BFLOAT16 : ONNXSURG_FLOAT16;
        status = outcome(onnxsurg_diagnose(model, dtype, &settings, &report));
    }
    if (status == EXIT_CLEAN) {
        print_diagnosis(call, report);
        status = report_exit_status(call, report);
    }
    onnxsurg_report_free(report);
    free_feeds(&feeds);
    onnxsurg_model_free(model);
    return status;
}

const Command diagnose_command = {
    .name = "diagnose",
    .operands = "MODEL",
    .summary = "find where half precision overflows, and what to keep in float32",
    .description =
        "Runs MODEL and names the first tensor that overflows, and the nodes that should "
        "stay in float32. MODEL may be in half precision already, or in float32 for a "
        "runtime that will run it in half. It exits with 1 when a tensor overflows.",
    .examples = "onnxsurg diagnose model.onnx\n"
                "onnxsurg diagnose half.onnx --inputs sample.npz --verbose\n",
    .options = options,
    .traits = READS_MODEL | HAS_FINDINGS | PRINTS_JSON,
    .run = run,
};
