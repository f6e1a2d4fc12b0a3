/* The rewriter's life, and its count of changes. */
#include "ir/model.h"
#include "rewrite/state.h"

static const Rewrite unnamed = {.name = "edit", .summary = "Edited"};

Rewriter *rewriter_new(Model *model, const RewriteOptions *options)
{
    /* Earlier edits need not have been exact, so what was learnt before them may not hold. */
    if (model->rewriting == 0 && (model->binder_changed || model->first_stale)) {
        model_invalidate(model);
    }
    Rewriter *rewriter = memory_new(&model->context, 1, sizeof *rewriter);
    if (rewriter) {
        rewriter->model = model;
        rewriter->options = options ? *options : (RewriteOptions){0};
        rewriter->current = &unnamed;
        model->rewriting++;
        edit_init(&rewriter->edit, rewriter);
    }
    return rewriter;
}

void rewriter_forget_inherited_types(Rewriter *rewriter)
{
    while (rewriter->heirs.count > 0) {
        Tensor *heir = list_pop(&rewriter->heirs);
        heir->inherits_type = false;
        if (!heir->object.removed && heir->producer) {
            node_invalidate(heir->producer);
        }
    }
}

void rewriter_free(Rewriter *rewriter)
{
    if (rewriter) {
        Context *context = &rewriter->model->context;
        rewriter->model->rewriting--;
        rewriter_forget_inherited_types(rewriter);
        if (rewriter->retyped) {
            model_invalidate(rewriter->model);
        }
        edit_free(&rewriter->edit);
        fragile_free(&rewriter->fragile, context);
        worklist_free(&rewriter->worklist, context);
        list_free(context, &rewriter->touched);
        list_free(context, &rewriter->heirs);
        memory_free(context, rewriter);
    }
}

Model *rewriter_model(const Rewriter *rewriter)
{
    return rewriter->model;
}

const RewriteOptions *rewriter_options(const Rewriter *rewriter)
{
    return &rewriter->options;
}

uint64_t rewriter_change_count(const Rewriter *rewriter)
{
    return rewriter->change_count;
}

const Rewrite *rewriter_last_change(const Rewriter *rewriter)
{
    return rewriter->recent[(rewriter->change_count - 1) % RECENT_CHANGES];
}

const char *rewriter_refusal(const Rewriter *rewriter)
{
    return text_string(&rewriter->edit.refusal);
}

const Rewrite *rewriter_current(const Rewriter *rewriter)
{
    return rewriter->current;
}

void rewriter_set_current(Rewriter *rewriter, const Rewrite *rewrite)
{
    rewriter->current = rewrite ? rewrite : &unnamed;
}

Edit *rewriter_begin(Rewriter *rewriter, Node *anchor)
{
    context_latch(&rewriter->model->context, analysis_update(rewriter->model));
    edit_start(&rewriter->edit, anchor);
    return &rewriter->edit;
}

bool rewriter_stopped(const Rewriter *rewriter)
{
    return rewriter->model->context.failure != ONNXSURG_OK ||
           (rewriter->options.stops && rewriter->change_count >= rewriter->options.stop_after);
}

static Status name_looping_rewrites(Rewriter *rewriter)
{
    Text names = {.context = &rewriter->model->context};
    for (size_t i = 0; i < RECENT_CHANGES && rewriter->recent[i]; i++) {
        const char *name = rewriter->recent[i]->name;
        if (!rewrite_is_named(name, text_string(&names))) {
            text_format(&names, "%s%s", names.size > 0 ? ", " : "", name);
        }
    }
    error_set("these rewrites apply to their own results, or undo each other, without end: %s",
              text_string(&names));
    text_free(&names);
    return ONNXSURG_ERROR_LIMIT;
}

static bool record(Rewriter *rewriter, const char *label, const char *op, const char *message)
{
    Context *context = &rewriter->model->context;
    if (rewriter_stopped(rewriter)) {
        return false;
    }
    if (rewriter->budget_end > 0 && rewriter->change_count >= rewriter->budget_end) {
        context_latch(context, name_looping_rewrites(rewriter));
        return false;
    }
    const Rewrite *rewrite = rewriter->current;
    Change change = {.number = rewriter->change_count + 1,
                     .rule = rewrite->name,
                     .node = label,
                     .op = op,
                     .message = message ? message : rewrite->summary};
    if (report_add_change(context, rewriter->options.report, &change) != ONNXSURG_OK) {
        return false;
    }
    rewriter->recent[rewriter->change_count++ % RECENT_CHANGES] = rewrite;
    return !rewriter->options.dry_run;
}

/* A rule that feeds on its own results may fill the memory in far fewer changes than its budget. */
static bool grows_without_end(Rewriter *rewriter, const Node *node)
{
    const List *objects = &rewriter->model->objects;
    bool counts = node && node->object.id >= rewriter->first_new_id;
    for (size_t id = rewriter->counted_ids; counts && id < objects->count; id++) {
        const Object *object = objects->items[id];
        if (!object->removed) {
            rewriter->growth +=
                1 + (object->kind == OBJECT_NODE ? ((const Node *)object)->input_count : 0);
        }
    }
    rewriter->counted_ids = objects->count;
    return rewriter->growth >
           LIMIT_GROWTH_BASE + (uint64_t)LIMIT_GROWTH_PER_OBJECT * rewriter->first_new_id;
}

bool rewriter_record(Rewriter *rewriter, const Node *node, const char *message)
{
    if (rewriter->budget_end > 0 && grows_without_end(rewriter, node)) {
        rewriter->budget_end = rewriter->change_count;
    }
    return record(rewriter, node ? node_label(node) : "", node ? node->op : "", message);
}

bool rewriter_record_named(Rewriter *rewriter, const char *name, const char *message)
{
    return record(rewriter, name, "", message);
}

Status model_run_pass(Model *model, const Rewrite *pass, Report *report)
{
    Rewriter *rewriter = rewriter_new(model, &(RewriteOptions){.report = report});
    Status status = rewriter ? rewriter_run_table(rewriter, pass, 1) : ONNXSURG_ERROR_MEMORY;
    rewriter_free(rewriter);
    return status;
}
