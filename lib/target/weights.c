#include "target/weights.h"

#include "target/predicates.h"

typedef enum Mark {
    MARK_WEIGHTS = 1 << 0,
    MARK_TENSOR = 1 << 1,
    MARK_UINT8 = 1 << 2,
    MARK_SKIPPED = 1 << 3,
    MARK_FROM_ELEMENTS = 1 << 4, /* Of an input that cannot serve as a shape. */
    MARK_FROM_LOOP = 1 << 5
} Mark;

struct WeightView {
    Arena *arena;
    const Target *target;
    size_t count;   /* Of objects. Later ones, which repairs make, have no marks. */
    uint8_t *marks; /* By object id, as the next. */
    Dependents **reaches;
};

static bool is_marked(const WeightView *view, const Object *object, Mark mark)
{
    return object->id < view->count && (view->marks[object->id] & mark) != 0;
}

bool view_skips(const WeightView *view, const Graph *graph)
{
    return is_marked(view, &graph->object, MARK_SKIPPED);
}

bool view_has_weights(const WeightView *view, const Tensor *tensor)
{
    return tensor && (tensor->is_initializer || is_marked(view, &tensor->object, MARK_WEIGHTS));
}

bool view_has_tensor(const WeightView *view, const Tensor *tensor)
{
    if (!tensor || tensor->is_initializer) {
        return false;
    }
    return tensor->input ? !tensor->graph->function : is_marked(view, &tensor->object, MARK_TENSOR);
}

bool view_has_uint8(const WeightView *view, const Tensor *tensor)
{
    return view_has_tensor(view, tensor) && tensor->value.dtype == ONNXSURG_UINT8 &&
           (tensor->input || is_marked(view, &tensor->object, MARK_UINT8));
}

/* The ops of the list `weights` hand them on, if they leave them as they are. */
static bool keeps_weights(const WeightView *view, const Node *node)
{
    if (node_is(node, "Constant")) {
        return true;
    }
    const Tensor *input = node_input(node, 0);
    if (!view_has_weights(view, input) || node->output_count != 1 ||
        !target_lists_op(view->target, "weights", node->domain, node->op)) {
        return false;
    }
    if (node_is(node, "Pad")) {
        double amount;
        return view_has_weights(view, node_input(node, 1)) &&
               tensor_uniform(node_input(node, 1), &amount) && amount == 0;
    }
    return !node_is(node, "Flatten") ||
           (value_rank(&input->value) == 2 && node_int(node, "axis", 1) == 1);
}

/* Marks the subgraphs that are never parsed. True for an If that is decided while parsing. */
static bool mark_skipped(WeightView *view, const Node *node)
{
    double condition = 0;
    bool decided = node_is(node, "If") && view_has_weights(view, node_input(node, 0)) &&
                   tensor_uniform(node_input(node, 0), &condition);
    const Graph *untaken =
        decided ? node_graph(node, condition != 0 ? "else_branch" : "then_branch") : NULL;
    for (Graph *body = NULL; (body = node_next_subgraph(node, body));) {
        if (body == untaken || view_skips(view, node->graph)) {
            view->marks[body->object.id] |= MARK_SKIPPED;
        }
    }
    return decided;
}

/* What the elements of the tensor are computed from, as marks. */
static uint8_t sources_of(const WeightView *view, const Tensor *tensor)
{
    if (!tensor || tensor->is_initializer || tensor->object.id >= view->count) {
        return 0;
    }
    if (!tensor->input) {
        return view->marks[tensor->object.id] & (MARK_FROM_ELEMENTS | MARK_FROM_LOOP);
    }
    if (tensor->graph->owner) {
        return MARK_FROM_LOOP;
    }
    DType dtype = tensor->value.dtype;
    bool may_be_shape = dtype == ONNXSURG_INT32 || dtype == ONNXSURG_INT64;
    return may_be_shape || tensor->graph->function ? 0 : MARK_FROM_ELEMENTS;
}

static void mark_outputs(WeightView *view, const Node *node)
{
    if ((node->has_subgraphs && mark_skipped(view, node)) || node_callee(node)) {
        return;
    }
    uint8_t marks = keeps_weights(view, node) ? MARK_WEIGHTS : MARK_TENSOR;
    if (node_has_trait(node, OP_CONVERTS)) {
        marks |= MARK_UINT8;
    }
    /* CastLike and its like read only the type or the shape of an operand. */
    const Tensor *result = node_output(node, 0);
    uint8_t passed_on =
        MARK_FROM_LOOP | (result && result->value.from_data ? MARK_FROM_ELEMENTS : 0);
    if (node_has_trait(node, OP_READS_SHAPE | OP_DATA_DEPENDENT)) {
        passed_on = 0;
    }
    for (size_t i = 0; i < node->input_count; i++) {
        marks |= sources_of(view, node_input(node, i)) & passed_on;
        if (view_has_uint8(view, node_input(node, i))) {
            marks |= MARK_UINT8;
        }
    }
    for (size_t i = 0; i < node->output_count; i++) {
        if (node->outputs[i]) {
            view->marks[node->outputs[i]->object.id] = marks;
        }
    }
}

static const Node *source_of_size(const Value *value)
{
    for (int axis = 0; axis < value_rank(value); axis++) {
        const Expr *symbol = expr_find_symbol(value_dim(value, axis), SYMBOL_DATA_DEPENDENT);
        if (symbol) {
            return expr_symbol(symbol)->origin;
        }
    }
    return NULL;
}

static Dependents *reach_of(WeightView *view, const Node *source)
{
    Dependents **reach = &view->reaches[source->object.id];
    if (!*reach) {
        *reach = arena_new(view->arena, 1, sizeof **reach);
    }
    return *reach;
}

static void trace_sizes(WeightView *view, const Node *node)
{
    const Tensor *output = node_output(node, 0);
    const Node *source = output ? source_of_size(&output->value) : NULL;
    Dependents *reach = source ? reach_of(view, source) : NULL;
    if (!reach) {
        return;
    }
    if (node != source && reach->node_count++ == 0) {
        reach->first_node = node;
    }
    if (!reach->graph_output && tensor_is_interface(output)) {
        reach->graph_output = output;
    }
}

Dependents view_reach(const WeightView *view, const Node *source)
{
    const Dependents *reach =
        source->object.id < view->count ? view->reaches[source->object.id] : NULL;
    return reach ? *reach : (Dependents){0};
}

WeightView *weight_view_new(Arena *arena, Model *model, const Target *target)
{
    WeightView *view = arena_new(arena, 1, sizeof *view);
    uint8_t *marks = arena_new(arena, model->objects.count, sizeof *marks);
    Dependents **reaches = arena_new(arena, model->objects.count, sizeof *reaches);
    if (!view || !marks || !reaches) {
        return NULL;
    }
    *view = (WeightView){arena, target, model->objects.count, marks, reaches};
    for (const Node *node = model_first_node(model); node; node = model_next_node(node)) {
        mark_outputs(view, node);
        trace_sizes(view, node);
    }
    return view;
}

static bool blame_computed(Site *site, const Condition *condition, Tensor *input)
{
    (void)condition;
    if (!view_has_tensor(site->weights, input)) {
        return false;
    }
    const Node *producer = input->producer;
    if (!producer) {
        return site_blame(site, "%s is an input of the graph", input->name);
    }
    const Tensor *source = node_input(producer, 0);
    if (node_is(producer, "Identity") && source && source->is_initializer) {
        return site_blame(site, "%s comes from Identity(%s); the exporter merged equal weights",
                          input->name, source->name);
    }
    const char *remark = input->value.from_data ? ", and depends on the data" : "";
    if (input->value.data) {
        remark = ": it is constant, but not stored";
    }
    return site_blame(site, "%s comes from %s%s", input->name, producer->op, remark);
}

static bool is_computed(Site *site, const Condition *condition)
{
    return site_any_input(site, condition, blame_computed);
}

static bool has_weights(Site *site, const Condition *condition, Tensor *input)
{
    (void)condition;
    return view_has_weights(site->weights, input);
}

static bool is_weights(Site *site, const Condition *condition)
{
    return site_any_input(site, condition, has_weights);
}

static bool comes_from_elements(Site *site, const Condition *condition, Tensor *input)
{
    (void)condition;
    return (sources_of(site->weights, input) & MARK_FROM_ELEMENTS) &&
           site_blame(site, "%s is computed from elements, not from shapes", input->name);
}

static bool from_elements(Site *site, const Condition *condition)
{
    return site_any_input(site, condition, comes_from_elements);
}

static bool comes_from_loop(Site *site, const Condition *condition, Tensor *input)
{
    (void)condition;
    return (sources_of(site->weights, input) & MARK_FROM_LOOP) &&
           site_blame(site, "%s depends on an input of the loop's body", input->name);
}

static bool from_loop(Site *site, const Condition *condition)
{
    return site_any_input(site, condition, comes_from_loop);
}

static bool sized_by_earlier_node(Site *site, const Condition *condition)
{
    (void)condition;
    const Tensor *output = node_output(site->node, 0);
    const Node *source = output ? source_of_size(&output->value) : NULL;
    return source && source != site->node &&
           site_blame(site, "its length comes from %s", node_label(source));
}

const Predicate WEIGHT_PREDICATES[] = {
    {"from_elements", from_elements, SCOPE_NODE, NEEDS_WEIGHTS},
    {"from_loop", from_loop, SCOPE_NODE, NEEDS_WEIGHTS},
    {"is_computed", is_computed, SCOPE_NODE, NEEDS_WEIGHTS},
    {"is_weights", is_weights, SCOPE_NODE, NEEDS_WEIGHTS},
    {"sized_by_earlier_node", sized_by_earlier_node},
    {NULL},
};
