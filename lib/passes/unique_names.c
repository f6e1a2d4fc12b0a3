/* Gives tensors and nodes that share a name, within the main graph or one function, their own. */
#include "ir/model.h"
#include "passes/housekeeping.h"

/* True when an earlier object in the same main graph or function has claimed the name. */
static bool is_claimed(Map *claims, const Graph *graph, Name name, Object *object)
{
    uint64_t key = (uint64_t)graph_root(graph)->object.id << 33 | (uint64_t)name_id(name) << 1 |
                   (object->kind == OBJECT_NODE);
    const Object *holder = map_get(claims, key);
    if (!holder) {
        map_put(&graph->model->context, claims, key, object);
    }
    return holder && holder != object;
}

static bool keeps_its_name(const Tensor *tensor)
{
    return tensor_name_is_public(tensor) || tensor->sparse.size > 0 || !tensor_is_defined(tensor);
}

static Status name_tensor(Rewriter *rewriter, Map *claims, Tensor *tensor)
{
    Model *model = rewriter_model(rewriter);
    if (!is_claimed(claims, tensor->graph, tensor->name, &tensor->object) ||
        keeps_its_name(tensor) || !rewriter_record_named(rewriter, tensor->name, NULL)) {
        return ONNXSURG_OK;
    }
    return tensor_rename(tensor, model_fresh_tensor_name(model, tensor->name));
}

static Status name_node(Rewriter *rewriter, Map *claims, Node *node)
{
    if (node->name[0] == '\0' || !(node->next_namesake || node->previous_namesake) ||
        !is_claimed(claims, node->graph, node->name, &node->object) ||
        !rewriter_record(rewriter, node, NULL)) {
        return ONNXSURG_OK;
    }
    return node_rename(node, model_fresh_node_name(node_model(node), node->name));
}

/* Who may keep a name: first what the outside knows, then the outermost graph, then the rest. */
static int precedence(const Tensor *tensor)
{
    if (keeps_its_name(tensor)) {
        return 0;
    }
    return tensor->graph->owner ? 2 : 1;
}

static Status name_all(Rewriter *rewriter, Map *claims, List *clashing)
{
    Model *model = rewriter_model(rewriter);
    for (Graph *graph = NULL; (graph = model_next_graph(model, graph));) {
        for (Tensor *tensor = graph->first_tensor; tensor; tensor = tensor->next) {
            if (tensor->next_namesake || tensor->previous_namesake) {
                list_push(&model->context, clashing, tensor);
            }
        }
    }
    for (int turn = 0; turn <= 2; turn++) {
        for (size_t i = 0; i < clashing->count; i++) {
            if (precedence(clashing->items[i]) == turn) {
                TRY(name_tensor(rewriter, claims, clashing->items[i]));
            }
        }
    }
    for (Node *node = model_first_node(model); node; node = model_next_node(node)) {
        TRY(name_node(rewriter, claims, node));
    }
    return ONNXSURG_OK;
}

static Status unique_names(Rewriter *rewriter)
{
    if (!rewriter_model(rewriter)->has_had_namesakes) {
        return ONNXSURG_OK;
    }
    Context *context = &rewriter_model(rewriter)->context;
    Map claims = {0};
    List clashing = {0};
    Status status = name_all(rewriter, &claims, &clashing);
    map_free(context, &claims);
    list_free(context, &clashing);
    return status;
}

const Rewrite pass_unique_names = {
    .name = "unique_names",
    .summary = "Rename a tensor or node that has the name of another",
    .on_model = unique_names,
    .flags = REWRITE_STRUCTURAL | REWRITE_ONCE,
};
