#include <onnxsurg/explain.h>

#include "api/call.h"
#include "api/check.h"
#include "base/encoding.h"
#include "base/limits.h"
#include "explain/explain.h"

void onnxsurg_explain_options_init(onnxsurg_explain_options *options, size_t size)
{
    options_init(options, size);
}

/* The result lives in its report's arena, so that freeing the report frees all of it. */
static onnxsurg_explanation *publish(Context *context, const Explanation *found)
{
    Arena *arena = &found->report->strings;
    onnxsurg_explanation *result = arena_new(arena, 1, sizeof *result);
    const char **notes = arena_copy(arena, found->notes.items, found->notes.count, sizeof *notes);
    if (!result || !notes) {
        context_out_of_memory(context);
        return NULL;
    }
    *result = (onnxsurg_explanation){
        .report = found->report,
        .source = found->source,
        .version = found->version,
        .target = found->target,
        .target_assumed = found->target_assumed,
        .unknown_error = found->unknown_error,
        .notes = notes,
        .note_count = found->notes.count,
        .fault = found->fault,
    };
    return result;
}

/* Explains the file at `path` if that is given, and else `log`. */
static Status explain(Model *model, const char *path, Bytes log,
                      const onnxsurg_explain_options *given, onnxsurg_explanation **explanation)
{
    onnxsurg_explain_options options;
    Target target = {0};
    TRY(options_read(given, &options, sizeof options));

    Context own_context;
    context_init(&own_context, options.allocator);
    Context *context = model ? &model->context : &own_context;
    Explanation found = {.report = report_new(context)};
    Status status = context->failure;
    if (status == ONNXSURG_OK) {
        status = open_target(context, options.target, options.target_file, options.plugins,
                             options.plugin_count, &target);
    }
    Text file = {.context = context};
    if (status == ONNXSURG_OK && path) {
        status = text_read_bytes(&file, path, LIMIT_LOG_BYTES);
        log = (Bytes){text_string(&file), file.size};
    }
    if (status == ONNXSURG_OK) {
        bool is_named = options.target || options.target_file;
        status = log_explain(context, log, model, &target, is_named, &found);
    }
    onnxsurg_explanation *result = status == ONNXSURG_OK ? publish(context, &found) : NULL;
    list_free(context, &found.notes);
    text_free(&file);
    target_close(&target);

    status = context_finish(context, status);
    if (status == ONNXSURG_OK) {
        *explanation = result;
    } else {
        report_free(found.report);
    }
    return status;
}

onnxsurg_status onnxsurg_explain(onnxsurg_model *model, const void *log, size_t size,
                                 const onnxsurg_explain_options *options,
                                 onnxsurg_explanation **explanation)
{
    REQUIRE(explanation);
    REQUIRE_ARRAY(log, size);
    return explain(model, NULL, (Bytes){size > 0 ? log : "", size}, options, explanation);
}

onnxsurg_status onnxsurg_explain_file(onnxsurg_model *model, const char *path,
                                      const onnxsurg_explain_options *options,
                                      onnxsurg_explanation **explanation)
{
    REQUIRE(path);
    REQUIRE(explanation);
    return explain(model, path, (Bytes){"", 0}, options, explanation);
}

void onnxsurg_explanation_free(onnxsurg_explanation *explanation)
{
    if (explanation) {
        report_free((Report *)explanation->report);
    }
}
