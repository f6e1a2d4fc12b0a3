#include "target/tensorrt/parser.h"

typedef enum Mark {
    MARK_WEIGHTS = 1 << 0,
    MARK_TENSOR = 1 << 1,
    MARK_UINT8 = 1 << 2,
    MARK_SKIPPED = 1 << 3
} Mark;

struct ParserView {
    Arena *arena;
    int release;
    size_t count;   /* Of objects. Later ones, which repairs make, have no marks. */
    uint8_t *marks; /* By object id, as the next. */
    Reach **reaches;
};

static bool is_marked(const ParserView *view, const Object *object, Mark mark)
{
    return object->id < view->count && (view->marks[object->id] & mark) != 0;
}

bool parser_skips(const ParserView *view, const Graph *graph)
{
    return is_marked(view, &graph->object, MARK_SKIPPED);
}

bool parser_has_weights(const ParserView *view, const Tensor *tensor)
{
    return tensor && (tensor->is_initializer || is_marked(view, &tensor->object, MARK_WEIGHTS));
}

bool parser_has_tensor(const ParserView *view, const Tensor *tensor)
{
    if (!tensor || tensor->is_initializer) {
        return false;
    }
    return tensor->input ? !tensor->graph->function : is_marked(view, &tensor->object, MARK_TENSOR);
}

bool parser_has_uint8(const ParserView *view, const Tensor *tensor)
{
    return parser_has_tensor(view, tensor) && tensor->value.dtype == ONNXSURG_UINT8 &&
           (tensor->input || is_marked(view, &tensor->object, MARK_UINT8));
}

/* The few ops that hand weights on as weights. */
static bool keeps_weights(const ParserView *view, const Node *node)
{
    if (node_is(node, "Constant")) {
        return true;
    }
    const Tensor *input = node_input(node, 0);
    if (!parser_has_weights(view, input) || node->output_count != 1) {
        return false;
    }
    if (node_is(node, "Pad")) {
        double amount;
        return parser_has_weights(view, node_input(node, 1)) &&
               tensor_uniform(node_input(node, 1), &amount) && amount == 0;
    }
    if (node_is(node, "Flatten")) {
        return view->release >= RELEASE(8, 4) && value_rank(&input->value) == 2 &&
               node_int(node, "axis", 1) == 1;
    }
    return node_is(node, "Dropout") ||
           (node_is(node, "Transpose") && view->release == RELEASE(8, 2));
}

/* Marks the subgraphs that are never parsed. True for an If that is decided while parsing. */
static bool mark_skipped(ParserView *view, const Node *node)
{
    double condition = 0;
    bool decided = node_is(node, "If") && parser_has_weights(view, node_input(node, 0)) &&
                   tensor_uniform(node_input(node, 0), &condition);
    const Graph *untaken =
        decided ? node_graph(node, condition != 0 ? "else_branch" : "then_branch") : NULL;
    for (Graph *body = node_next_subgraph(node, NULL); body;
         body = node_next_subgraph(node, body)) {
        if (body == untaken || parser_skips(view, node->graph)) {
            view->marks[body->object.id] |= MARK_SKIPPED;
        }
    }
    return decided;
}

static void mark_outputs(ParserView *view, const Node *node)
{
    if ((node->has_subgraphs && mark_skipped(view, node)) || node_callee(node)) {
        return;
    }
    uint8_t marks = keeps_weights(view, node) ? MARK_WEIGHTS : MARK_TENSOR;
    if (node_is(node, "Cast") || node_is(node, "CastLike")) {
        marks |= MARK_UINT8;
    }
    for (size_t i = 0; i < node->input_count; i++) {
        if (parser_has_uint8(view, node_input(node, i))) {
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

static Reach *reach_of(ParserView *view, const Node *source)
{
    Reach **reach = &view->reaches[source->object.id];
    if (!*reach) {
        *reach = arena_new(view->arena, 1, sizeof **reach);
    }
    return *reach;
}

static void trace_sizes(ParserView *view, const Node *node)
{
    const Tensor *output = node_output(node, 0);
    const Node *source = output ? source_of_size(&output->value) : NULL;
    Reach *reach = source ? reach_of(view, source) : NULL;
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

Reach parser_reach(const ParserView *view, const Node *source)
{
    const Reach *reach = source->object.id < view->count ? view->reaches[source->object.id] : NULL;
    return reach ? *reach : (Reach){0};
}

ParserView *parser_view_new(Arena *arena, Model *model, int release)
{
    ParserView *view = arena_new(arena, 1, sizeof *view);
    uint8_t *marks = arena_new(arena, model->objects.count, sizeof *marks);
    Reach **reaches = arena_new(arena, model->objects.count, sizeof *reaches);
    if (!view || !marks || !reaches) {
        return NULL;
    }
    *view = (ParserView){arena, release, model->objects.count, marks, reaches};
    for (const Node *node = model_first_node(model); node; node = model_next_node(node)) {
        mark_outputs(view, node);
        trace_sizes(view, node);
    }
    return view;
}

static bool blame_computed(Site *site, const Condition *condition, Tensor *input)
{
    (void)condition;
    if (!parser_has_tensor(site->survey->parser, input)) {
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

bool is_computed(Site *site, const Condition *condition)
{
    return site_any_input(site, condition, blame_computed);
}

static bool has_weights(Site *site, const Condition *condition, Tensor *input)
{
    (void)condition;
    return parser_has_weights(site->survey->parser, input);
}

bool is_weights(Site *site, const Condition *condition)
{
    return site_any_input(site, condition, has_weights);
}
