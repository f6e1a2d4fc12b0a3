/* Calls of local functions. A body is inferred anew for each call, and then put back as it was. */
#include "analysis/state.h"

typedef struct SavedValue {
    Tensor *tensor;
    Value value;
} SavedValue;

const Node *resolve_references(Analysis *analysis, const Node *node)
{
    const Frame *frame = analysis->frame;
    if (!frame) {
        return NULL;
    }
    Node *copy = arena_copy(&analysis->scratch, node, 1, sizeof *node);
    Attribute *attributes =
        arena_new(&analysis->scratch, node->attribute_count, sizeof *attributes);
    if (!copy || !attributes) {
        return NULL;
    }
    copy->attributes = attributes;
    copy->attribute_count = 0;
    for (size_t i = 0; i < node->attribute_count; i++) {
        const Attribute *own = &node->attributes[i];
        const Attribute *value =
            own->reference ? call_attribute(frame->call, frame->callee, own->reference) : own;
        if (value) {
            attributes[copy->attribute_count] = *value;
            attributes[copy->attribute_count++].name = own->name;
        }
    }
    return copy;
}

static bool save_values(Context *context, const Graph *graph, Array *saved)
{
    for (Tensor *tensor = graph->first_tensor; tensor; tensor = tensor->next) {
        if (!array_append(context, saved, &(SavedValue){tensor, tensor->value},
                          sizeof(SavedValue))) {
            return false;
        }
        tensor->value = (Value){0};
    }
    for (const Node *node = graph->first_node; node; node = node->next) {
        for (const Graph *inner = NULL; (inner = node_next_subgraph(node, inner));) {
            if (!save_values(context, inner, saved)) {
                return false;
            }
        }
    }
    return true;
}

static void restore_values(Context *context, Array *saved)
{
    const SavedValue *values = saved->items;
    for (size_t i = 0; i < saved->count; i++) {
        value_clear(&values[i].tensor->value);
        values[i].tensor->value = values[i].value;
    }
    array_free(context, saved);
}

/* Keeps the data of a result alive after the body has been put back. */
static bool hold_data(Inference *call, const Value *value)
{
    if (value->data) {
        if (!list_push(call->context, &call->made, value->data)) {
            return false;
        }
        data_retain(value->data);
    }
    bool held = !value->inner || hold_data(call, value->inner);
    for (size_t i = 0; held && value->has_items && i < value->item_count; i++) {
        held = hold_data(call, &value->items[i]);
    }
    return held;
}

static bool may_enter(const Analysis *analysis, const Function *callee)
{
    for (const Frame *frame = analysis->frame; frame; frame = frame->caller) {
        if (frame->callee == callee) {
            return false;
        }
    }
    /* Each level of subgraph or call counts twice: once for its graph and once for its node. */
    return analysis->call_steps < LIMIT_CALL_STEPS && analysis->graph_depth < 4 * LIMIT_NESTING;
}

static Value *arguments_of(Inference *call, const Graph *body)
{
    Value *arguments = arena_new(call->scratch, body->inputs.count, sizeof *arguments);
    for (size_t i = 0; arguments && i < body->inputs.count; i++) {
        const Value *input = infer_input(call, i);
        arguments[i] = input ? *input : (Value){.omitted = true};
    }
    return arguments;
}

void infer_call(Inference *call, const Function *callee)
{
    Visit *visit = visit_of(call);
    Analysis *analysis = visit->analysis;
    Graph *body = callee->body;
    Value *arguments = may_enter(analysis, callee) ? arguments_of(call, body) : NULL;
    Array saved = {0};
    if (arguments && save_values(call->context, body, &saved)) {
        Frame frame = {.caller = analysis->frame, .call = call->node, .callee = callee};
        frame.site = visit->node;
        frame.path = hash_combine(frame.caller ? frame.caller->path : 0, visit->node->object.id);
        analysis->frame = &frame;
        visit_graph(analysis, body, arguments, body->inputs.count);
        analysis->frame = frame.caller;
        for (size_t i = 0; i < call->output_count && i < body->outputs.count; i++) {
            const Value *result = &graph_output(body, i)->value;
            call->outputs[i] = hold_data(call, result) && !result->omitted ? *result : (Value){0};
        }
        if (frame.remark.message) {
            add_remark(visit, frame.remark.kind, frame.remark.message);
        }
    }
    restore_values(call->context, &saved);
}
