/* Rounds of passes and sweeps, to a fixed point. */
#include "ir/invariants.h"
#include "rewrite/op_index.h"
#include "rewrite/state.h"

enum {
    NODES_BETWEEN_PROGRESS = 4096
};

/* Whether a rewrite can rely on the node's required operands and on its attributes' values. */
static bool is_workable(const Node *node)
{
    if (node->object.removed || node_is_dead(node) || node_has_references(node)) {
        return false;
    }
    const Schema *schema = node_schema(node);
    if (!schema) {
        /* A repair or a conversion may still know an op that this opset lacks. */
        size_t count = 0;
        schema = schema_versions(node->domain, node->op, &count);
        if (count == 0) {
            return true;
        }
    }
    if (node->input_count < (size_t)schema->min_inputs) {
        return false;
    }
    for (size_t i = 0; i < node->input_count && !node->has_subgraphs; i++) {
        const SchemaParameter *parameter = node->inputs[i].tensor ? NULL : schema_input(schema, i);
        if (parameter && parameter->arity != ARITY_OPTIONAL) {
            return false;
        }
    }
    for (size_t i = 0; i < (size_t)schema->min_outputs; i++) {
        const SchemaParameter *parameter = node_output(node, i) ? NULL : schema_output(schema, i);
        if (parameter && parameter->arity != ARITY_OPTIONAL) {
            return false;
        }
    }
    return true;
}

/* True when the rewrite applied, or would have in a dry run. */
static bool try_at(Rewriter *rewriter, const Rewrite *rewrite, Node *node)
{
    Edit *edit = &rewriter->edit;
    uint64_t before = rewriter->change_count;
    rewriter->current = rewrite;
    edit_start(edit, node);
    rewrite->at_node(edit, node);
    if (edit->model->objects.count > edit->first_id || edit->replacements.count > 0 ||
        edit->rewirings.count > 0) {
        edit_commit(edit);
    }
    return rewriter->change_count != before;
}

static void visit(Rewriter *rewriter, const OpIndex *index, Node *node)
{
    const Candidate *candidate = node->object.removed ? NULL : op_index_first(index, node);
    if (!candidate || !is_workable(node)) {
        return;
    }
    Edit *edit = &rewriter->edit;
    if (rewriter->swept_graph != node->graph) {
        edit->anchor = node;
        rewriter->swept_graph = node->graph;
        rewriter->swept_opset = edit_goal_opset(edit);
    }
    uint64_t feeder_bits = node_feeder_bits(node);
    for (; candidate; candidate = candidate->next) {
        if (!candidate_fits(candidate, node, feeder_bits, rewriter->swept_opset)) {
            continue;
        }
        edit->explains = false;
        if (try_at(rewriter, candidate->rewrite, node)) {
            return;
        }
        if (edit->is_wanted && edit->refusal.size > 0) {
            refusals_note(rewriter, node);
        }
    }
}

static Status sweep(Rewriter *rewriter, const OpIndex *index)
{
    Model *model = rewriter->model;
    Worklist *worklist = &rewriter->worklist;
    TRY(analysis_update(model));
    rewriter->knows_fragile = false;
    rewriter->swept_graph = NULL;
    worklist_fill(worklist, model);
    for (uint64_t done = 0; worklist->stack.count > 0 && !rewriter_stopped(rewriter); done++) {
        if (done % NODES_BETWEEN_PROGRESS == 0) {
            context_progress(&model->context, "rewriting", done, done + worklist->stack.count);
        }
        visit(rewriter, index, worklist_next(worklist));
    }
    rewriter->edit.explains = true;
    worklist->active = false;
    TRY(model->context.failure);
    return model_check_after_pass(model, "the rewrites at nodes");
}

static Status run_pass(Rewriter *rewriter, const Rewrite *pass)
{
    Model *model = rewriter->model;
    TRY(context_progress(&model->context, pass->name, 0, 0));
    if (!(pass->flags & REWRITE_STRUCTURAL)) {
        TRY(analysis_update(model));
    }
    rewriter->current = pass;
    TRY(pass->on_model(rewriter));
    TRY(model->context.failure);
    return model_check_after_pass(model, pass->name);
}

/* Inlining, say, may add far more than the model had at first. */
static void extend_budget(Rewriter *rewriter)
{
    rewriter->budget_end = rewriter->change_count + LIMIT_REWRITES_BASE +
                           (uint64_t)LIMIT_REWRITES_PER_OBJECT * rewriter->model->objects.count;
    rewriter->first_new_id = rewriter->counted_ids = rewriter->model->objects.count;
    rewriter->growth = 0;
}

/* `steps` holds the passes, and one rewrite at nodes that stands for the sweep. */
static Status run_rounds(Rewriter *rewriter, const List *steps, const OpIndex *index)
{
    size_t idle = 0;
    for (size_t turn = 0; idle < steps->count && !rewriter_stopped(rewriter); turn++) {
        const Rewrite *step = steps->items[turn % steps->count];
        bool first_round = turn < steps->count;
        if (!first_round && rewriter->options.dry_run) {
            break;
        }
        uint64_t before = rewriter->change_count;
        if (step->at_node) {
            if (first_round) {
                extend_budget(rewriter);
            }
            TRY(sweep(rewriter, index));
        } else if (first_round) {
            rewriter->budget_end = 0;
            TRY(run_pass(rewriter, step));
            extend_budget(rewriter);
        } else if (!(step->flags & REWRITE_ONCE)) {
            TRY(run_pass(rewriter, step));
        }
        idle = rewriter->change_count == before ? idle + 1 : 0;
    }
    return rewriter->model->context.failure;
}

bool rewriter_chooses(const Rewriter *rewriter, const Rewrite *rewrite)
{
    const RewriteOptions *options = &rewriter->options;
    if (rewrite_is_named(rewrite->name, options->skip)) {
        return false;
    }
    if (rewrite_is_named(rewrite->name, options->enable)) {
        return true;
    }
    if (options->only) {
        return rewrite_is_named(rewrite->name, options->only);
    }
    return rewrite_is_default(rewrite);
}

Status rewriter_run(Rewriter *rewriter, const RewriteSet *set)
{
    Context *context = &rewriter->model->context;
    List at_nodes = {0};
    List steps = {0};
    for (size_t i = 0; i < set->rewrites.count; i++) {
        Rewrite *rewrite = set->rewrites.items[i];
        if (!rewriter_chooses(rewriter, rewrite)) {
            continue;
        }
        if (!rewrite->at_node || at_nodes.count == 0) {
            list_push(context, &steps, rewrite);
        }
        if (rewrite->at_node) {
            list_push(context, &at_nodes, rewrite);
        }
    }
    OpIndex index;
    op_index_init(&index, rewriter->model, &at_nodes);
    const Rewrite *outer = rewriter->current;
    uint64_t outer_budget = rewriter->budget_end;
    Status status = run_rounds(rewriter, &steps, &index);
    rewriter->current = outer;
    rewriter->budget_end = outer_budget;
    op_index_free(&index);
    list_free(context, &at_nodes);
    list_free(context, &steps);
    Status reported = refusals_report(rewriter);
    return status != ONNXSURG_OK ? status : reported;
}

Status rewriter_run_table(Rewriter *rewriter, const Rewrite *rewrites, size_t count)
{
    RewriteSet set;
    rewrite_set_init(&set, &rewriter->model->context);
    Status status = rewrite_set_add(&set, rewrites, count);
    if (status == ONNXSURG_OK) {
        status = rewriter_run(rewriter, &set);
    }
    rewrite_set_free(&set);
    return status;
}

static Status apply_form(Rewriter *rewriter, const Rewrite *rewrite, Node *node)
{
    if (rewrite->on_model) {
        return run_pass(rewriter, rewrite);
    }
    if (node && !node->object.removed && rewrite_is_for(rewrite, node)) {
        Edit *edit = rewriter_begin(rewriter, node);
        if (!is_workable(node)) {
            edit_refuse(edit, "the node is unused, lacks an operand, or has an attribute that "
                              "the caller of its function gives");
        } else if (!edit_failed(edit) && !try_at(rewriter, rewrite, node)) {
            edit_refuse(edit, "its conditions do not hold");
        }
    }
    return rewriter->model->context.failure;
}

Status rewriter_apply(Rewriter *rewriter, const RewriteSet *set, const char *name, Node *node,
                      bool *applied)
{
    const Rewrite *outer = rewriter->current;
    uint64_t before = rewriter->change_count;
    Status status = ONNXSURG_OK;
    edit_start(&rewriter->edit, node);
    const Rewrite *first = rewrite_set_find(set, name);
    edit_refuse(&rewriter->edit, "it starts from %s, and this node is %s",
                first && first->ops ? first->ops : "any op", node ? node->op : "none");
    for (size_t i = 0; i < set->rewrites.count && !status && rewriter->change_count == before;
         i++) {
        const Rewrite *rewrite = set->rewrites.items[i];
        if (rewrite_is_named(rewrite->name, name)) {
            status = apply_form(rewriter, rewrite, node);
        }
    }
    rewriter->current = outer;
    *applied = rewriter->change_count != before;
    return first ? status : FAIL(ONNXSURG_ERROR_NOT_FOUND, "no rewrite is called %s", name);
}
