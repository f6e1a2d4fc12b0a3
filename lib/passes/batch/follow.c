/* The walk over a graph, and control flow. */
#include "base/words.h"
#include "passes/batch/tracker.h"

const Layout *layout_of(const Tracker *tracker, const Tensor *tensor)
{
    return tensor ? map_get(&tracker->layouts, tensor->object.id) : NULL;
}

Status refuse(const Tracker *tracker, const char *reason)
{
    return FAIL(ONNXSURG_ERROR_UNSUPPORTED, "cannot make the batch dynamic at node '%s' (%s): %s",
                node_label(tracker->at), tracker->at->op, reason);
}

Status set_layout(Tracker *tracker, const Tensor *tensor, const Layout *like, int axis)
{
    Context *context = &tracker->model->context;
    if (!tensor || !like) {
        return ONNXSURG_OK;
    }
    const Expr *per_sample = sym_mul(tracker->sym, like->slower, like->faster);
    const Expr *size = sym_mul_int(tracker->sym, per_sample, tracker->fixed);
    if (axis < 0 || !size || value_dim(&tensor->value, axis) != size) {
        return refuse(tracker, "the batch cannot be found in its result");
    }
    Layout *layout = arena_copy(&tracker->arena, like, 1, sizeof *like);
    if (!layout || !map_put(context, &tracker->layouts, tensor->object.id, layout)) {
        return context_out_of_memory(context);
    }
    layout->axis = axis;
    return ONNXSURG_OK;
}

bool same_layout(const Layout *a, const Layout *b, int axis_shift)
{
    if (!a || !b) {
        return a == b;
    }
    return a->axis + axis_shift == b->axis && a->slower == b->slower && a->faster == b->faster;
}

static Status follow_body(Tracker *tracker, Node *owner, Graph *body)
{
    Status status = follow_graph(tracker, body);
    tracker->at = owner;
    return status;
}

static Status copy_layout(Tracker *tracker, const Tensor *from, const Tensor *to, int axis_shift)
{
    const Layout *layout = layout_of(tracker, from);
    return layout ? set_layout(tracker, to, layout, layout->axis + axis_shift) : ONNXSURG_OK;
}

static Status follow_if(Tracker *tracker, Node *node)
{
    Graph *yes = node_graph(node, "then_branch");
    Graph *no = node_graph(node, "else_branch");
    if (layout_of(tracker, node_input(node, 0))) {
        return refuse(tracker, "its condition depends on the sample");
    }
    TRY(follow_body(tracker, node, yes));
    TRY(follow_body(tracker, node, no));
    for (size_t i = 0; i < node->output_count; i++) {
        const Tensor *result = graph_output(yes, i);
        if (!same_layout(layout_of(tracker, result), layout_of(tracker, graph_output(no, i)), 0)) {
            return refuse(tracker, "its branches hold the batch in different ways");
        }
        TRY(copy_layout(tracker, result, node->outputs[i], 0));
    }
    return ONNXSURG_OK;
}

static Status follow_loop(Tracker *tracker, Node *node)
{
    Graph *body = node_graph(node, "body");
    size_t states = node->input_count > 2 ? node->input_count - 2 : 0;
    for (size_t i = 0; i < states; i++) {
        TRY(copy_layout(tracker, node_input(node, 2 + i), graph_input(body, 2 + i), 0));
    }
    TRY(follow_body(tracker, node, body));
    if (layout_of(tracker, node_input(node, 0)) || layout_of(tracker, node_input(node, 1)) ||
        layout_of(tracker, graph_output(body, 0))) {
        return refuse(tracker, "the number of its turns depends on the sample");
    }
    for (size_t i = 0; i < node->output_count; i++) {
        const Tensor *result = graph_output(body, 1 + i);
        if (i < states && !same_layout(layout_of(tracker, node_input(node, 2 + i)),
                                       layout_of(tracker, result), 0)) {
            return refuse(tracker, "a value that it carries changes how it holds the batch");
        }
        TRY(copy_layout(tracker, result, node->outputs[i], i >= states));
    }
    return ONNXSURG_OK;
}

static bool reads_samples(const Tracker *tracker, const Node *node, List *reads)
{
    reads->count = 0;
    node_collect_reads(node, reads);
    for (size_t i = 0; i < reads->count; i++) {
        if (layout_of(tracker, reads->items[i])) {
            return true;
        }
    }
    return false;
}

/* The followers look for the samples only where a valid node can have them. */
static bool has_surplus(const Node *node)
{
    const Schema *schema = node_schema(node);
    if (schema && node->input_count > 0 && !schema_input(schema, node->input_count - 1)) {
        return true;
    }
    return node->has_subgraphs && !words_contain("If Loop Scan SequenceMap", node->op);
}

Status follow_node(Tracker *tracker, Node *node)
{
    /* The ops that name a size or an index along the batch axis, which must be rewritten. */
    static const struct {
        const char *ops;
        Status (*follow)(Tracker *tracker, Node *node);
    } followers[] = {
        {"Shape Size", follow_shape},
        {"Reshape Flatten Squeeze", follow_reshape},
        {"Expand", follow_expand},
        {"Resize", follow_resize},
        {"Slice", follow_slice},
        {"AffineGrid", follow_affine_grid},
        {"Gather", follow_gather},
        {"GatherND", follow_gather_nd},
        {"ScatterND", follow_scatter_nd},
        {"If", follow_if},
        {"Loop", follow_loop},
    };
    if (analysis_contradiction(node)) {
        return refuse(tracker, analysis_contradiction(node));
    }
    if (has_surplus(node)) {
        return refuse(tracker, "it has more inputs than its op takes, or a subgraph");
    }
    for (size_t i = 0; node->standard && node_output(node, 0) && i < COUNT_OF(followers); i++) {
        if (words_contain(followers[i].ops, node->op) && analysis_op(node)) {
            return followers[i].follow(tracker, node);
        }
    }
    return follow_axis_map(tracker, node);
}

static Status follow_somehow(Tracker *tracker, Node *node)
{
    size_t planned = tracker->rewirings.count;
    Status status = follow_node(tracker, node);
    if (status != ONNXSURG_ERROR_UNSUPPORTED || node->has_subgraphs) {
        return status;
    }
    tracker->rewirings.count = planned;

    /* Failing that, once more, for the reason that the first layout gives. */
    return follow_relaid(tracker, node) ? ONNXSURG_OK : follow_node(tracker, node);
}

Status follow_graph(Tracker *tracker, Graph *graph)
{
    Context *context = &tracker->model->context;
    Status status = ONNXSURG_OK;
    List reads = {0};
    for (Node *node = graph->first_node; node && status == ONNXSURG_OK; node = node->next) {
        tracker->at = node;

        /* The nodes made here have no values, and are right as they are. */
        if (node->stale) {
            continue;
        }
        if (reads_samples(tracker, node, &reads)) {
            status = follow_somehow(tracker, node);
        } else if (op_is_random(analysis_op(node), node)) {
            status = refuse(tracker, "all samples would share its random numbers");
        }
    }
    list_free(context, &reads);
    return status != ONNXSURG_OK ? status : context->failure;
}
