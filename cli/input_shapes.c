#include "input_shapes.h"

#include <stdlib.h>
#include <string.h>

#include "models.h"
#include "terminal.h"

/* These may cut off the nodes that have the old size, or give them other constants. */
static bool may_mend(const Invocation *call)
{
    static const char *const options[] = {"--add-input", "--bypass", "--dynamic-batch",
                                          "--remove-output", "--set-attribute"};
    bool mends = strcmp(call->command->name, "extract") == 0;
    for (size_t i = 0; i < sizeof options / sizeof options[0]; i++) {
        mends |= option_given(call, options[i]);
    }
    return mends;
}

/* All at once, since inputs that must agree would not in between. */
static onnxsurg_status resize(Strings shapes, onnxsurg_model *model)
{
    size_t size = 1;
    for (size_t i = 0; i < shapes.count; i++) {
        size += strlen(shapes.items[i]) + 1;
    }
    char *joined = calloc(size, 1);
    for (size_t i = 0, used = 0; joined && i < shapes.count; i++) {
        used +=
            (size_t)snprintf(joined + used, size - used, "%s%s", i > 0 ? " " : "", shapes.items[i]);
    }
    onnxsurg_status status = onnxsurg_model_resize_inputs(model, joined);
    free(joined);
    return status;
}

onnxsurg_status apply_input_shapes(const Invocation *call, onnxsurg_model *model)
{
    Strings shapes = option_values(call, "--input-shape");
    if (shapes.count > 0 && call->output) {
        onnxsurg_status status = resize(shapes, model);
        bool goes_on = may_mend(call) || (call->command->traits & HAS_FINDINGS);
        if (status != ONNXSURG_ERROR_GRAPH || !goes_on) {
            return status;
        }
    }
    onnxsurg_status status = ONNXSURG_OK;
    for (size_t i = 0; i < shapes.count && status == ONNXSURG_OK; i++) {
        status = onnxsurg_model_set_input_shapes(model, shapes.items[i]);
    }
    return status;
}

static const onnxsurg_finding *first_of(const onnxsurg_report *report, const char *rule)
{
    for (size_t i = 0; i < onnxsurg_report_finding_count(report); i++) {
        if (strcmp(onnxsurg_report_finding(report, i)->rule, rule) == 0) {
            return onnxsurg_report_finding(report, i);
        }
    }
    return NULL;
}

static ExitStatus refuse_if_new(const Invocation *call, const onnxsurg_finding *finding)
{
    onnxsurg_model *original = NULL;
    onnxsurg_report *before = NULL;
    ExitStatus status = load_model_as_is(call, call->operands[0], &original);
    status =
        status == EXIT_CLEAN ? outcome(onnxsurg_check(original, "onnx", NULL, &before)) : status;
    if (status == EXIT_CLEAN && !first_of(before, finding->rule)) {
        status =
            fail("the model has another input size baked in, at '%s' (%s): %s; export it again "
                 "at this size, or with dynamic axes",
                 finding->node, finding->op, finding->cause);
    }
    onnxsurg_report_free(before);
    onnxsurg_model_free(original);
    return status;
}

ExitStatus refuse_baked_sizes(const Invocation *call, onnxsurg_model *model)
{
    static const char *const rules[] = {"shape-mismatch", "dynamic-size-fixed"};
    bool is_unchecked =
        option_given(call, "--dim") || (option_given(call, "--input-shape") && may_mend(call));
    if (!is_unchecked || (call->command->traits & HAS_FINDINGS)) {
        return EXIT_CLEAN;
    }
    onnxsurg_report *report = NULL;
    ExitStatus status = outcome(onnxsurg_check(model, "onnx", NULL, &report));
    for (size_t i = 0; status == EXIT_CLEAN && i < sizeof rules / sizeof rules[0]; i++) {
        const onnxsurg_finding *finding = first_of(report, rules[i]);
        status = finding ? refuse_if_new(call, finding) : EXIT_CLEAN;
    }
    onnxsurg_report_free(report);
    return status;
}
