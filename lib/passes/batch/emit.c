/* New nodes, made without inference: the graph does not add up until all of them are wired in. */
#include "ir/model.h"
#include "passes/batch/tracker.h"

Tensor *emit_node(Tracker *tracker, const char *op, Tensor *const *inputs, size_t count)
{
    Model *model = tracker->model;
    Name name = model_fresh_tensor_name(model, arena_format(&tracker->arena, "batch/%s", op));
    if (model->context.failure != ONNXSURG_OK) {
        return NULL;
    }
    return node_build(tracker->at->graph, tracker->at, op, inputs, count, name);
}

Tensor *emit_op(Tracker *tracker, const char *op, Tensor *a, Tensor *b)
{
    Tensor *inputs[] = {a, b};
    return emit_node(tracker, op, inputs, b ? 2 : 1);
}

Tensor *emit_ints(Tracker *tracker, const int64_t *values, size_t count)
{
    int64_t length = (int64_t)count;
    Data *data = data_from_elements(&tracker->model->context, ONNXSURG_INT64, 1, &length, values);
    Tensor *tensor = tensor_new_constant(tracker->at->graph, "batch/sizes", data);
    data_release(data);
    return tensor;
}

Tensor *emit_int(Tracker *tracker, int64_t value)
{
    return emit_ints(tracker, &value, 1);
}

Tensor *emit_item(Tracker *tracker, Tensor *vector, int64_t index)
{
    return emit_op(tracker, "Gather", vector, emit_ints(tracker, &index, 1));
}

Tensor *emit_concat(Tracker *tracker, Tensor *const *parts, size_t count)
{
    Tensor *joined = count == 1 ? parts[0] : emit_node(tracker, "Concat", parts, count);
    if (joined && count > 1 && node_set_int(joined->producer, "axis", 0) != ONNXSURG_OK) {
        return NULL;
    }
    return joined;
}

Tensor *emit_ones_but(Tracker *tracker, int rank, int axis, Tensor *entry)
{
    int64_t ones[LIMIT_RANK];
    for (int i = 0; i < rank; i++) {
        ones[i] = 1;
    }
    Tensor *parts[3];
    size_t count = 0;
    if (axis > 0) {
        parts[count++] = emit_ints(tracker, ones, (size_t)axis);
    }
    parts[count++] = entry;
    if (axis + 1 < rank) {
        parts[count++] = emit_ints(tracker, ones, (size_t)(rank - axis - 1));
    }
    return emit_concat(tracker, parts, count);
}

static Status plan(Tracker *tracker, Rewiring rewiring)
{
    Context *context = &tracker->model->context;
    TRY(context->failure);
    rewiring.cause = tracker->at;
    bool kept = array_append(context, &tracker->rewirings, &rewiring, sizeof rewiring);
    return kept ? ONNXSURG_OK : context_out_of_memory(context);
}

Status plan_input(Tracker *tracker, Node *node, size_t index, Tensor *tensor)
{
    return plan(tracker, (Rewiring){.node = node, .index = index, .tensor = tensor});
}

Status plan_output(Tracker *tracker, Port *port, Tensor *tensor)
{
    return plan(tracker, (Rewiring){.port = port, .tensor = tensor});
}

Status plan_replacement(Tracker *tracker, Tensor *original, Tensor *tensor)
{
    return plan(tracker, (Rewiring){.original = original, .tensor = tensor});
}
