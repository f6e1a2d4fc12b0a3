/* Replaces each call of a local function by the function's body. */
#include "ir/clone.h"
#include "ir/model.h"
#include "ir/prune.h"
#include "passes/housekeeping.h"

typedef enum Verdict {
    VERDICT_NONE,
    VERDICT_PENDING,
    VERDICT_INLINE,
    VERDICT_KEEP
} Verdict;

typedef struct Survey {
    Verdict verdict;
    uint64_t nodes; /* With its own calls inlined. It saturates past the limit. */
} Survey;

/* A standard op wins over a function of the same name, as it does in runtimes. */
static Function *called_function(const Node *node)
{
    return node_schema(node) ? NULL : node_callee(node);
}

/* Whether the node means the same under the model's opsets as under its function's. */
static bool fits_model(const Model *model, const Node *node)
{
    int64_t outer = opsets_version(&model->opsets, node->domain);
    int64_t inner = graph_opset(node->graph, node->domain);
    if (outer == 0 || inner == 0 || outer == inner || called_function(node)) {
        return true;
    }
    return node_schema(node) && node_schema(node) == schema_find(node->domain, node->op, outer);
}

static const Survey *survey(const Model *model, Survey *surveys, const Function *function,
                            int depth)
{
    Survey *result = &surveys[function->index];
    if (result->verdict != VERDICT_NONE || depth > LIMIT_NESTING) {
        return result;
    }
    result->verdict = VERDICT_PENDING;
    bool fits = true;
    for (const Node *node = function->body->first_node; node && fits;
         node = walk_next(node, function->body)) {
        const Function *callee = called_function(node);
        const Survey *inner = callee ? survey(model, surveys, callee, depth + 1) : NULL;
        fits = fits_model(model, node) && (!inner || inner->verdict == VERDICT_INLINE);
        result->nodes += 1 + (inner ? inner->nodes : 0);
        result->nodes =
            result->nodes > LIMIT_INLINED_NODES ? LIMIT_INLINED_NODES + 1 : result->nodes;
    }
    result->verdict = fits ? VERDICT_INLINE : VERDICT_KEEP;
    return result;
}

static bool may_inline(const Model *model, Survey *surveys, const Node *call)
{
    const Function *callee = called_function(call);
    if (!callee || survey(model, surveys, callee, 0)->verdict != VERDICT_INLINE ||
        call->input_count > callee->body->inputs.count ||
        call->output_count > callee->body->outputs.count) {
        return false;
    }
    for (size_t i = 0; i < call->output_count; i++) {
        const Tensor *result = graph_output(callee->body, i);
        if (call->outputs[i] && result->input && !node_input(call, result->input->use.index)) {
            return false;
        }
    }
    return true;
}

static Status import_opsets(Model *model, const Function *callee)
{
    const Opset *opsets = callee->opsets.items;
    for (size_t i = 0; i < callee->opsets.count; i++) {
        if (opsets_version(&model->opsets, opsets[i].domain) == 0) {
            TRY(opsets_set(model, &model->opsets, opsets[i].domain, opsets[i].version));
        }
    }
    return ONNXSURG_OK;
}

/* The copy of a result, made by a node of the body that gives no other result of the call. */
static Tensor *own_result(Node *call, Tensor *copy, size_t mark, Map *taken)
{
    Model *model = node_model(call);
    if (copy->object.id >= mark && copy->producer && !map_get(taken, copy->object.id)) {
        return map_put(&model->context, taken, copy->object.id, copy) ? copy : NULL;
    }
    return node_build(call->graph, call, "Identity", &copy, 1, model->empty_name);
}

static void copy_body(Cloner *cloner, Node *call, size_t mark, List *results)
{
    Context *context = &cloner->model->context;
    const Graph *body = cloner->callee->body;
    for (size_t i = 0; i < body->inputs.count; i++) {
        cloner_bind(cloner, graph_input(body, i), node_input(call, i));
    }
    clone_contents(cloner, body, call->graph, call);
    Map taken = {0};
    for (size_t i = 0; i < call->output_count && !context->failure; i++) {
        Tensor *copy = call->outputs[i] ? cloner_lookup(cloner, graph_output(body, i)) : NULL;
        list_push(context, results, copy ? own_result(call, copy, mark, &taken) : NULL);
    }
    map_free(context, &taken);
}

/* The body's nodes make the call's own outputs, which so keep their names and declarations. */
static void hand_over_outputs(Node *call, const List *results)
{
    for (size_t i = 0; i < results->count; i++) {
        Tensor *result = results->items[i];
        Tensor *output = call->outputs[i];
        if (result) {
            node_set_output(call, i, NULL);
            node_set_output(result->producer, result->output_index, output);
            context_latch(&node_model(call)->context, tensor_replace(result, output));
            tensor_remove(result);
        }
    }
    node_remove(call);
}

static Status inline_call(Node *call, Text *prefix)
{
    Model *model = node_model(call);
    const Function *callee = called_function(call);
    TRY(import_opsets(model, callee));
    text_clear(prefix);
    text_format(prefix, "%s/", call->name[0] != '\0' ? call->name : call->op);

    Cloner cloner;
    cloner_init(&cloner, model);
    cloner.prefix = text_string(prefix);
    cloner.call = call;
    cloner.callee = callee;
    List results = {0};
    size_t mark = model->objects.count;
    copy_body(&cloner, call, mark, &results);
    if (model->context.failure) {
        model_discard_since(model, mark);
    } else {
        hand_over_outputs(call, &results);
    }
    list_free(&model->context, &results);
    cloner_free(&cloner);
    return model->context.failure;
}

static Status check_growth(const Model *model, Survey *surveys)
{
    uint64_t nodes = 0;
    for (const Node *node = model->graph->first_node; node; node = walk_next(node, model->graph)) {
        nodes += may_inline(model, surveys, node) ? surveys[node_callee(node)->index].nodes : 0;
        if (nodes > LIMIT_INLINED_NODES) {
            return FAIL(ONNXSURG_ERROR_LIMIT,
                        "inlining the local functions would make more than %d nodes; skip "
                        "inline_functions to keep them",
                        LIMIT_INLINED_NODES);
        }
    }
    return ONNXSURG_OK;
}

static Status inline_calls(Rewriter *rewriter, Survey *surveys, Text *prefix)
{
    Model *model = rewriter_model(rewriter);
    TRY(check_growth(model, surveys));

    /* The copies are new objects, so the calls among them come up later in this loop. */
    for (size_t id = 0; id < model->objects.count; id++) {
        Object *object = model->objects.items[id];
        Node *node = object->kind == OBJECT_NODE && !object->removed ? (Node *)object : NULL;
        if (node && graph_root(node->graph) == model->graph && may_inline(model, surveys, node) &&
            graph_depth(node->graph) < LIMIT_NESTING / 2 && rewriter_record(rewriter, node, NULL)) {
            model_invalidate(model);
            TRY(inline_call(node, prefix));
        }
    }
    return ONNXSURG_OK;
}

static Status inline_functions(Rewriter *rewriter)
{
    Model *model = rewriter_model(rewriter);
    if (model->functions.count == 0) {
        return ONNXSURG_OK;
    }
    Survey *surveys = memory_new(&model->context, model->functions.count, sizeof *surveys);
    Text prefix = {.context = &model->context};
    Status status = surveys ? inline_calls(rewriter, surveys, &prefix) : ONNXSURG_ERROR_MEMORY;
    text_free(&prefix);
    memory_free(&model->context, surveys);
    return status != ONNXSURG_OK ? status : pass_unused_functions.on_model(rewriter);
}

const Rewrite pass_inline_functions = {
    .name = "inline_functions",
    .summary = "Replace a call of a local function by its body",
    .on_model = inline_functions,
    .flags = REWRITE_STRUCTURAL | REWRITE_ONCE,
};
