/* The worklist: which nodes are inferred, and when. */
#include "analysis/state.h"
#include "ir/order.h"

/* Graph order, with a subgraph's nodes ahead of its owner. */
static bool comes_before(const Node *a, const Node *b)
{
    if (a->graph == b->graph) {
        return a->position < b->position;
    }
    for (const Node *outer = a; outer; outer = outer->graph->owner) {
        const Node *other = node_within(b, outer->graph);
        if (other) {
            return outer == other ? outer != a : outer->position < other->position;
        }
    }
    return a->object.id < b->object.id;
}

static void queue_push(Analysis *analysis, Node *node)
{
    List *heap = &analysis->queue;
    if (!list_push(analysis->context, heap, node)) {
        node->queued_for_analysis = false;
        return;
    }
    size_t place = heap->count - 1;
    for (; place > 0 && comes_before(node, heap->items[(place - 1) / 2]); place = (place - 1) / 2) {
        heap->items[place] = heap->items[(place - 1) / 2];
    }
    heap->items[place] = node;
}

static Node *queue_pop(Analysis *analysis)
{
    List *heap = &analysis->queue;
    Node *first = heap->items[0];
    Node *last = list_pop(heap);
    size_t place = 0;
    for (size_t child = 1; child < heap->count; child = 2 * place + 1) {
        if (child + 1 < heap->count && comes_before(heap->items[child + 1], heap->items[child])) {
            child++;
        }
        if (!comes_before(heap->items[child], last)) {
            break;
        }
        heap->items[place] = heap->items[child];
        place = child;
    }
    heap->items[place] = last;
    first->queued_for_analysis = false;
    return first;
}

void queue_readers(Analysis *analysis, const Tensor *tensor)
{
    /* Reaching a node is no edit. */
    Model *model = analysis->model;
    uint64_t edit_count = model->edit_count;
    for (const Use *use = tensor->first_use; use; use = use->next) {
        Node *reader = use->node ? use->node : use_graph(use)->owner;
        if (reader) {
            node_invalidate(reader);
        }
    }
    model->edit_count = edit_count;
}

/* Exact rewrites keep the model's results, so what was learnt from it stays true. */
static bool needs_whole_run(const Model *model)
{
    return model->all_stale || (model->binder_changed && model->rewriting == 0);
}

static void take_stale_tensors(Analysis *analysis)
{
    Model *model = analysis->model;
    while (model->first_stale_tensor) {
        Tensor *tensor = model->first_stale_tensor;
        model->first_stale_tensor = tensor->next_stale;
        tensor->queued_for_analysis = false;
        if (tensor->object.removed || needs_whole_run(model)) {
            continue;
        }
        if (tensor->producer) {
            /* Its declaration has changed, which counts only where inference has nothing. */
            if (tensor->value.past_unknown_op || !tensor->value.has_shape) {
                node_invalidate(tensor->producer);
            }
        } else if (tensor->input) {
            model_invalidate(model);
        } else {
            ArenaMark mark = arena_mark(&analysis->scratch);
            Value value = source_value(analysis, tensor);
            if (store_value(analysis, tensor, &value)) {
                queue_readers(analysis, tensor);
            }
            arena_rewind(&analysis->scratch, mark);
        }
    }
}

static void take_stale_nodes(Analysis *analysis)
{
    Model *model = analysis->model;
    while (model->first_stale) {
        Node *node = model->first_stale;
        model->first_stale = node->next_stale;
        if (model->rewriting == 0 && graph_function(node->graph)) {
            /* Any caller may be affected. */
            model->all_stale = true;
        }
        if (node->object.removed || needs_whole_run(model)) {
            node->queued_for_analysis = false;
        } else {
            queue_push(analysis, node);
        }
    }
}

static void run_worklist(Analysis *analysis)
{
    Model *model = analysis->model;

    /* In order, each node is visited once. More means that the order is stale, or has a cycle. */
    size_t visits_left = 2 * model->objects.count;
    take_stale_tensors(analysis);
    take_stale_nodes(analysis);
    while (analysis->queue.count > 0) {
        Node *node = queue_pop(analysis);
        if (visits_left == 0 || analysis->context->failure != ONNXSURG_OK) {
            model->all_stale = true;
        }
        if (node->stale && !needs_whole_run(model) && graph_in_use(node->graph)) {
            visits_left--;
            visit_node(analysis, node, 0);
            take_stale_nodes(analysis);
        }
    }
}

static void forget_sizes(Analysis *analysis)
{
    map_free(analysis->context, &analysis->symbols);
    map_free(analysis->context, &analysis->broadcasts);
    analysis->bindings.count = 0;
    analysis->rebindings++;
}

static Status run_whole(Analysis *analysis)
{
    Model *model = analysis->model;
    TRY(model_sort(model));
    forget_sizes(analysis);
    forget_input_sizes(analysis);
    for (Node *node = model_first_node(model); node; node = model_next_node(node)) {
        node->binds_sizes = false;
    }
    model->all_stale = true;
    analysis->whole_run = true;
    analysis->met_unknown_op = false;
    /* A run is repeated when it learns something about sizes that it has already used. */
    for (int run = 1; run <= LIMIT_INFERENCE_RUNS; run++) {
        uint32_t rebindings = analysis->rebindings;
        analysis->repeats = run > 1;
        analysis->call_steps = 0;
        analysis->learnt_positive = false;
        analysis->may_start_over =
            run <= LIMIT_INFERENCE_RUNS / 2 && !assumptions_in_force(analysis).nonempty;
        visit_graph(analysis, model->graph, NULL, 0);
        if (run < LIMIT_INFERENCE_RUNS && found_empty_sizes(analysis)) {
            forget_sizes(analysis);
        } else if (analysis->rebindings == rebindings && !analysis->learnt_positive) {
            break;
        }
    }
    analysis->may_start_over = false;
    analysis->repeats = false;
    for (size_t i = 0; i < model->functions.count; i++) {
        const Function *function = model->functions.items[i];
        visit_graph(analysis, function->body, NULL, 0);
    }
    analysis->whole_run = false;
    model->all_stale = false;
    model->binder_changed = false;
    return ONNXSURG_OK;
}

static Status update(Model *model, bool describing, List *changed)
{
    TRY(model->context.failure);
    Analysis *analysis = analysis_of(model);
    if (!analysis) {
        return context_out_of_memory(&model->context);
    }
    if (analysis->graph_depth > 0) {
        return FAIL(ONNXSURG_ERROR_ARGUMENT, "a shape rule or kernel cannot start inference");
    }
    /* Where nothing was open to assumption, the two views are the same. */
    if (analysis->describing != describing &&
        (analysis->dynamic_sizes.count > 0 || analysis->met_unknown_op)) {
        model->all_stale = true;
    }
    analysis->describing = describing;
    analysis->changed = changed;
    analysis->call_steps = 0;
    run_worklist(analysis);
    Status status = needs_whole_run(model) ? run_whole(analysis) : ONNXSURG_OK;
    analysis->changed = NULL;
    status = status != ONNXSURG_OK ? status : model->context.failure;
    if (status != ONNXSURG_OK) {
        model->all_stale = true;
    }
    return status;
}

Status analysis_update_tracking(Model *model, List *changed)
{
    return update(model, false, changed);
}

Status analysis_update(Model *model)
{
    return update(model, false, NULL);
}

Status analysis_describe(Model *model)
{
    return update(model, model->rewriting == 0, NULL);
}

bool node_results_are_constant(const Node *node)
{
    for (size_t i = 0; i < node->output_count; i++) {
        if (node->outputs[i] && !node->outputs[i]->value.data) {
            return false;
        }
    }
    return true;
}

bool analysis_compute(Node *node, uint64_t byte_limit)
{
    Model *model = node_model(node);
    Analysis *analysis = analysis_of(model);
    if (!analysis || analysis->graph_depth > 0) {
        return false;
    }
    visit_node(analysis, node, byte_limit > 0 ? byte_limit : 1);
    if (model->context.failure != ONNXSURG_OK) {
        model->all_stale = true;
        return false;
    }
    return node_results_are_constant(node);
}
