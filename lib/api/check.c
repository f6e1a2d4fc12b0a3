#include <onnxsurg/check.h>

#include "api/call.h"
#include "api/check.h"
#include "check/check.h"
#include "passes/padding/padding.h"

void onnxsurg_check_options_init(onnxsurg_check_options *options, size_t size)
{
    options_init(options, size);
}

void onnxsurg_fix_options_init(onnxsurg_fix_options *options, size_t size)
{
    options_init(options, size);
}

Status require_names(const char *const *names, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (!names || !names[i]) {
            return FAIL(ONNXSURG_ERROR_ARGUMENT, "a name in the options is NULL");
        }
    }
    return ONNXSURG_OK;
}

Status open_target(Context *context, const char *name, const char *path, const char *const *plugins,
                   size_t plugin_count, Target *target)
{
    TRY(require_names(plugins, plugin_count));
    TRY(target_open(context, name, path, target));
    target->plugins = plugins;
    target->plugin_count = plugin_count;
    return ONNXSURG_OK;
}

const char *join_names(Text *text, const char *const *names, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        text_format(text, "%s%s", i > 0 ? "," : "", names[i]);
    }
    return count > 0 ? text_string(text) : NULL;
}

static Status fix(Model *model, const char *name, const onnxsurg_fix_options *options,
                  Report *report)
{
    Target target;
    TRY(open_target(&model->context, name, options->target_file, options->plugins,
                    options->plugin_count, &target));
    Text enable = {.context = &model->context};
    Text skip = {.context = &model->context};
    FixOptions repairs = {
        .enable = join_names(&enable, options->enable, options->enable_count),
        .skip = join_names(&skip, options->skip, options->skip_count),
    };
    Status status = state_counts(model, options->counts, options->count_count, report);
    if (status == ONNXSURG_OK) {
        status = target_fix(model, &target, &repairs, report);
    }
    text_free(&enable);
    text_free(&skip);
    target_close(&target);
    return status;
}

static Status check(Model *model, const char *name, const onnxsurg_check_options *options,
                    Report *report)
{
    Target target;
    TRY(open_target(&model->context, name, options->target_file, options->plugins,
                    options->plugin_count, &target));
    Status status = ONNXSURG_OK;
    for (size_t i = 0; status == ONNXSURG_OK && i < options->ignore_count; i++) {
        status = target_ignore_check(&target, options->ignore[i]);
    }
    if (status == ONNXSURG_OK) {
        status = target_check(model, &target, report);
    }
    target_close(&target);
    return status;
}

onnxsurg_status onnxsurg_check(onnxsurg_model *model, const char *target,
                               const onnxsurg_check_options *options, onnxsurg_report **report)
{
    onnxsurg_check_options chosen;
    Report *result = NULL;

    REQUIRE(model);
    REQUIRE(report);
    TRY(options_read(options, &chosen, sizeof chosen));
    TRY(require_names(chosen.ignore, chosen.ignore_count));
    TRY(report_begin(model, report, &result));
    return finish_report(model, check(model, target, &chosen, result), result, report);
}

onnxsurg_status onnxsurg_fix(onnxsurg_model *model, const char *target,
                             const onnxsurg_fix_options *options, onnxsurg_report **report)
{
    onnxsurg_fix_options chosen;
    Report *result = NULL;

    REQUIRE(model);
    TRY(options_read(options, &chosen, sizeof chosen));
    TRY(require_names(chosen.enable, chosen.enable_count));
    TRY(require_names(chosen.skip, chosen.skip_count));
    TRY(report_begin(model, report, &result));
    return finish_report(model, fix(model, target, &chosen, result), result, report);
}
