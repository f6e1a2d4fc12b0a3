#include "passes/opset/obstacles.h"

#include <inttypes.h>

#include "base/map.h"
#include "base/words.h"
#include "passes/fold/fold.h"
#include "passes/housekeeping.h"
#include "passes/lower/lower.h"
#include "passes/opset/versions.h"
#include "passes/opset/widen.h"
#include "rewrite/queries.h"

/* The user's node that a new one came from. It is labelled early, for it loses its outputs. */
typedef struct OriginalNode {
    const char *label;
    const char *op;
} OriginalNode;

typedef struct Legalizer {
    Rewriter *rewriter;
    Model *model;
    int64_t goal;
    Draft draft;
    RewriteSet general;   /* Tried at any obstacle that names no remedy. */
    RewriteSet lowerings; /* Likewise, once the op cannot be kept. */
    RewriteSet special;   /* Tried only where a step names them. */
    Rewrite widen;
    Map ancestors; /* OriginalNode, by the id of a new node. */
    bool inlined;
} Legalizer;

static bool is_obstacle(Draft *draft, const Node *node, int64_t goal)
{
    return node->standard && draft_node(draft, node, goal) && draft->obstacle;
}

static Node *first_obstacle(Draft *draft, const Model *model, int64_t goal)
{
    Node *node = model_first_node(model);
    while (node && !is_obstacle(draft, node, goal)) {
        node = model_next_node(node);
    }
    return node;
}

static void reshape_without_zero(Edit *edit, Node *node)
{
    edit_replace(edit, node->outputs[0],
                 edit_reshape_without_allowzero(edit, node_input(node, 0), node_input(node, 1)));
}

static const Rewrite without_allowzero = {"reshape_without_zero",
                                          "Reshape to a target that may hold 0 without allowzero",
                                          "Reshape", reshape_without_zero};

static Status load_rewrites(Legalizer *work)
{
    work->widen = (Rewrite){"widen_types", "Compute in a wider type that the opset takes",
                            .at_node = widen_types, .data = &work->goal};
    TRY(fold_add_rewrites(&work->general, NULL));
    TRY(rewrite_set_add_builtin(&work->general, "older_forms"));
    TRY(rewrite_set_add(&work->general, &work->widen, 1));
    TRY(lowerings_add(&work->lowerings));
    TRY(rewrite_set_add(&work->special, &without_allowzero, 1));
    return rewrite_set_add_builtin(&work->special, "changed_meanings");
}

/* Tries the rewrites of those names, or with NULL all, until one applies. */
static Status try_rewrites(Legalizer *work, const RewriteSet *set, const char *names, Node *node,
                           bool *applied)
{
    const char *tried = "";
    for (size_t i = 0; i < set->rewrites.count && !*applied; i++) {
        const Rewrite *rewrite = set->rewrites.items[i];
        if (rewrite->at_node && strcmp(rewrite->name, tried) != 0 &&
            (!rewrite->ops || words_contain(rewrite->ops, node->op)) &&
            (!names || words_contain(names, rewrite->name))) {
            tried = rewrite->name;
            TRY(rewriter_apply(work->rewriter, set, rewrite->name, node, applied));
        }
    }
    return ONNXSURG_OK;
}

static OriginalNode ancestor_of(const Legalizer *work, const Node *node)
{
    const OriginalNode *known = map_get(&work->ancestors, node->object.id);
    return known ? *known : (OriginalNode){node_label(node), node->op};
}

static Status clear_node(Legalizer *work, Node *node, bool *applied)
{
    Model *model = work->model;
    if (node_is_dead(node)) {
        node_remove(node);
        *applied = true;
        return analysis_update(model);
    }
    size_t first_new = model->objects.count;
    OriginalNode ancestor = ancestor_of(work, node);
    const char *remedies = work->draft.remedies;
    if (remedies) {
        TRY(try_rewrites(work, &work->special, remedies, node, applied));
    }
    /* These integers would widen to double, which many runtimes lack. */
    DType dtype = known_dtype(node_input(node, 0));
    bool lowers_first = dtype_is_integer(dtype) && dtype_bits(dtype) >= 32;
    RewriteSet *first = lowers_first ? &work->lowerings : &work->general;
    RewriteSet *second = lowers_first ? &work->general : &work->lowerings;
    TRY(try_rewrites(work, first, remedies, node, applied));
    TRY(try_rewrites(work, second, remedies, node, applied));
    TRY(try_rewrites(work, &work->general, "fold_constants", node, applied));
    for (size_t id = first_new; *applied && id < model->objects.count; id++) {
        const Object *object = model->objects.items[id];
        if (object->kind == OBJECT_NODE && !object->removed) {
            map_put(&model->context, &work->ancestors, id,
                    arena_copy(&model->arena, &ancestor, 1, sizeof ancestor));
        }
    }
    return analysis_update(model);
}

/* Visits the nodes that are there now; those that it makes wait for the next round. */
static Status clear_round(Legalizer *work, bool *progressed)
{
    Model *model = work->model;
    bool stuck_in_function = false;
    for (size_t id = 0, end = model->objects.count; id < end; id++) {
        Object *object = model->objects.items[id];
        Node *node = object->kind == OBJECT_NODE && !object->removed ? (Node *)object : NULL;
        if (node && node->graph && is_obstacle(&work->draft, node, work->goal)) {
            bool applied = false;
            bool in_function = graph_function(node->graph) != NULL;
            TRY(clear_node(work, node, &applied));
            *progressed |= applied;
            stuck_in_function |= in_function && !applied;
        }
    }
    /* Within a function, types, shapes and attributes depend on the call. Inlined, they are known.
     */
    if (stuck_in_function && !work->inlined) {
        work->inlined = true;
        *progressed = true;
        TRY(rewriter_run_table(work->rewriter, &pass_inline_functions, 1));
    }
    return analysis_update(model);
}

static Status refuse(const Legalizer *work, const Node *node, bool out_of_rounds)
{
    OriginalNode ancestor = ancestor_of(work, node);
    if (out_of_rounds) {
        return FAIL(ONNXSURG_ERROR_UNSUPPORTED,
                    "cannot convert node '%s' (%s) to opset %" PRId64
                    ": its plainer form takes more than the limit of %d steps",
                    ancestor.label, ancestor.op, work->goal, LIMIT_CONVERSION_ROUNDS);
    }
    if (strcmp(ancestor.op, node->op) == 0) {
        return FAIL(ONNXSURG_ERROR_UNSUPPORTED,
                    "cannot convert node '%s' (%s) to opset %" PRId64 ": %s", ancestor.label,
                    ancestor.op, work->goal, work->draft.obstacle);
    }
    return FAIL(ONNXSURG_ERROR_UNSUPPORTED,
                "cannot convert node '%s' (%s) to opset %" PRId64
                ": its plainer form needs %s, and %s",
                ancestor.label, ancestor.op, work->goal, node->op, work->draft.obstacle);
}

static Status clear_all(Legalizer *work)
{
    TRY(analysis_update(work->model));
    bool progressed = true;
    for (int round = 0;; round++) {
        const Node *node = first_obstacle(&work->draft, work->model, work->goal);
        TRY(work->model->context.failure);
        if (!node) {
            return ONNXSURG_OK;
        }
        if (!progressed || round == LIMIT_CONVERSION_ROUNDS) {
            return refuse(work, node, progressed);
        }
        if (round == 0) {
            TRY(load_rewrites(work));
        }
        progressed = false;
        TRY(clear_round(work, &progressed));
    }
}

Status remove_obstacles(Rewriter *rewriter, int64_t goal)
{
    Model *model = rewriter_model(rewriter);
    Legalizer work = {.rewriter = rewriter, .model = model, .goal = goal};
    draft_init(&work.draft, &model->context);
    rewrite_set_init(&work.general, &model->context);
    rewrite_set_init(&work.lowerings, &model->context);
    rewrite_set_init(&work.special, &model->context);
    Status status = clear_all(&work);
    map_free(&model->context, &work.ancestors);
    rewrite_set_free(&work.special);
    rewrite_set_free(&work.lowerings);
    rewrite_set_free(&work.general);
    draft_free(&work.draft);
    return status;
}
