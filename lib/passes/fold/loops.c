/* Loop and Scan over constants are run, step by step. */
#include "ops/math/reals.h"
#include "passes/fold/internal.h"

/*
 * The body's first `state_count` results come back as inputs, from `first_state` on. Each of the
 * others is stacked into an output.
 */
typedef struct Run {
    Edit *edit;
    Context *context;
    Graph *body;
    Folding folding;
    uint64_t steps_left;
    uint64_t bytes_left;
    size_t first_state;
    size_t state_count;
    Binding *inputs; /* These own their data, as do the stacks. */
    Tensor **wanted;
    Data **results;
    List *stacks; /* By result; empty for a state. */
} Run;

static bool run_start(Run *run, Edit *edit, Node *node)
{
    Graph *body = node_graph(node, "body");
    *run = (Run){edit, &edit_model(edit)->context, body, *(const Folding *)edit_data(edit)};
    for (size_t i = 0; i < node->input_count; i++) {
        if (node->inputs[i].tensor && !node->inputs[i].tensor->value.data) {
            return false;
        }
    }
    if (!body || body->inputs.count != node->input_count) {
        return false;
    }
    run->steps_left = LIMIT_FOLD_STEPS;
    run->bytes_left = fold_allowance(&run->folding, node);
    if (!run->folding.steps_left) {
        run->folding.steps_left = &run->steps_left;
    }
    run->inputs = edit_scratch(edit, body->inputs.count, sizeof *run->inputs);
    run->wanted = edit_scratch(edit, body->outputs.count, sizeof *run->wanted);
    run->results = edit_scratch(edit, body->outputs.count, sizeof *run->results);
    run->stacks = edit_scratch(edit, body->outputs.count, sizeof *run->stacks);
    if (edit_failed(edit)) {
        return false;
    }
    for (size_t i = 0; i < body->inputs.count; i++) {
        const Tensor *input = node->inputs[i].tensor;
        run->inputs[i] =
            (Binding){graph_input(body, i), input ? data_retain(input->value.data) : NULL};
    }
    for (size_t i = 0; i < body->outputs.count; i++) {
        run->wanted[i] = graph_output(body, i);
    }
    return true;
}

static void run_end(Run *run)
{
    for (size_t i = 0; i < run->body->inputs.count; i++) {
        data_release((Data *)run->inputs[i].data);
    }
    for (size_t i = 0; i < run->body->outputs.count; i++) {
        for (size_t k = 0; k < run->stacks[i].count; k++) {
            data_release(run->stacks[i].items[k]);
        }
        list_free(run->context, &run->stacks[i]);
    }
}

/* Takes over the reference, and takes NULL. */
static void set_input(Run *run, size_t index, Data *data)
{
    data_release((Data *)run->inputs[index].data);
    run->inputs[index].data = data;
}

static bool charge(Run *run, const Data *data)
{
    uint64_t size = data_file_size(data);
    bool affordable = size <= run->bytes_left;
    run->bytes_left -= affordable ? size : 0;
    return affordable;
}

static bool run_step(Run *run)
{
    Query query = {run->inputs, run->body->inputs.count, run->wanted, run->body->outputs.count};
    for (size_t i = 0; i < query.given_count; i++) {
        if (!run->inputs[i].data) {
            return false;
        }
    }
    if (!evaluate_query(&run->folding, &query, run->results)) {
        return false;
    }
    bool kept = true;
    for (size_t i = 0; i < query.wanted_count; i++) {
        Data *result = run->results[i];
        /* Large states would make each step slow, however few its nodes. */
        uint64_t cost = result->count / LIMIT_FOLD_STEP_ELEMENTS;
        *run->folding.steps_left -=
            cost < *run->folding.steps_left ? cost : *run->folding.steps_left;
        if (i < run->state_count) {
            set_input(run, run->first_state + i, result);
        } else if (!charge(run, result) || !list_push(run->context, &run->stacks[i], result)) {
            data_release(result);
            kept = false;
        }
    }
    return kept;
}

/* Copies `count` pieces of `size` bytes, which lie so many pieces apart on each side. */
static void copy_pieces(char *to, size_t to_step, const char *from, size_t from_step, size_t count,
                        size_t size)
{
    for (size_t i = 0; i < count; i++) {
        memcpy(to + i * to_step * size, from + i * from_step * size, size);
    }
}

/* NULL for an empty stack, whose shape only the runtime decides. */
static Data *stack_items(Context *context, const List *items, int64_t given_axis, bool reversed)
{
    const Data *first = items->count > 0 ? items->items[0] : NULL;
    int64_t dims[LIMIT_RANK];
    int axis;
    if (!first || first->dtype == ONNXSURG_STRING || first->rank >= LIMIT_RANK ||
        !normalize_axis(given_axis, first->rank + 1, &axis)) {
        return NULL;
    }
    for (int i = 0; i <= first->rank; i++) {
        dims[i] = i == axis ? (int64_t)items->count : first->dims[i < axis ? i : i - 1];
    }
    Data *stacked = data_new(context, first->dtype, first->rank + 1, dims);
    for (size_t i = 0; stacked && i < items->count; i++) {
        const Data *item = items->items[reversed ? items->count - 1 - i : i];
        View view;
        if (item->dtype != first->dtype || !data_same_shape(item, first) ||
            !view_of(context, item, &view)) {
            data_release(stacked);
            return NULL;
        }
        Lanes lanes = lanes_of(&view, axis, axis);
        size_t size = lanes.inner * view.item_size;
        copy_pieces((char *)data_fill_pointer(stacked) + i * size, items->count, view.elements, 1,
                    lanes.outer, size);
    }
    return stacked;
}

static Data *take_item(Context *context, const Data *whole, int axis, size_t index)
{
    int64_t dims[LIMIT_RANK];
    View view;
    if (whole->dtype == ONNXSURG_STRING || whole->rank > LIMIT_RANK ||
        !view_of(context, whole, &view)) {
        return NULL;
    }
    for (int i = 0; i < whole->rank - 1; i++) {
        dims[i] = whole->dims[i < axis ? i : i + 1];
    }
    Data *item = data_new(context, whole->dtype, whole->rank - 1, dims);
    Lanes lanes = lanes_of(&view, axis, axis + 1);
    size_t size = lanes.inner * view.item_size;
    if (item && item->count > 0) {
        copy_pieces(data_fill_pointer(item), 1, (const char *)view.elements + index * size,
                    lanes.length, lanes.outer, size);
    }
    return item;
}

/* `skipped` results of the body are not outputs of the node. */
static void replace_outputs(Run *run, Node *node, size_t skipped)
{
    for (size_t i = 0; i < node->output_count; i++) {
        size_t result = i + skipped;
        Data *data = NULL;
        if (!node->outputs[i] || node->outputs[i]->use_count == 0) {
            continue;
        }
        if (result >= run->state_count) {
            size_t scan = result - run->state_count;
            data = stack_items(run->context, &run->stacks[result],
                               node_ints_at(node, "scan_output_axes", scan, 0),
                               node_ints_at(node, "scan_output_directions", scan, 0) != 0);
        } else {
            const Data *state = run->inputs[run->first_state + result].data;
            data = state && charge(run, state) ? data_retain(state) : NULL;
        }
        edit_replace(run->edit, node->outputs[i], edit_constant_owned(run->edit, data));
    }
}

Data *loop_scalar(const Tensor *body_input, DType dtype, int64_t value)
{
    const DeclaredType *declared = tensor_declared_type(body_input);
    int64_t one = 1;
    int rank = declared && declared->rank == 1 ? 1 : 0;
    return data_from_ints(&body_input->graph->model->context, dtype, rank, &one, &value);
}

static bool run_loop(Run *run, const Node *node)
{
    int64_t trips = INT64_MAX;
    int64_t going = 1;
    if ((node_input(node, 0) && !tensor_scalar_int(node_input(node, 0), &trips)) ||
        (node_input(node, 1) && !tensor_scalar_int(node_input(node, 1), &going))) {
        return false;
    }
    set_input(run, 1, loop_scalar(run->inputs[1].tensor, ONNXSURG_BOOL, 1));
    for (int64_t trip = 0; going && trip < trips; trip++) {
        View condition;
        set_input(run, 0, loop_scalar(run->inputs[0].tensor, ONNXSURG_INT64, trip));
        if (!run_step(run) || run->inputs[1].data->count != 1 ||
            !view_of(run->context, run->inputs[1].data, &condition)) {
            return false;
        }
        going = view_int(&condition, 0);
        /* Without a first condition the standard ignores the body's, and onnxruntime does not. */
        if (!going && !node_input(node, 1) && trip + 1 < trips) {
            return false;
        }
    }
    return true;
}

void fold_loop(Edit *edit, Node *node)
{
    Run run;
    if (node->input_count < 2 || !run_start(&run, edit, node)) {
        return;
    }
    run.first_state = 1;
    run.state_count = node->input_count - 1;
    size_t result_count = run.body->outputs.count;
    if (result_count >= run.state_count && result_count > node->output_count &&
        run_loop(&run, node)) {
        replace_outputs(&run, node, 1);
    }
    run_end(&run);
}

/* Gives the body the items of one step. False when the inputs are not all `*length` long. */
static bool feed_items(Run *run, const Node *node, int64_t step, int64_t *length)
{
    for (size_t i = run->state_count; i < node->input_count; i++) {
        const Data *whole = node_input(node, i) ? node_input(node, i)->value.data : NULL;
        size_t scan = i - run->state_count;
        int axis;
        if (!whole ||
            !normalize_axis(node_ints_at(node, "scan_input_axes", scan, 0), whole->rank, &axis) ||
            whole->dims[axis] == 0 || (*length > 0 && whole->dims[axis] != *length)) {
            return false;
        }
        *length = whole->dims[axis];
        int64_t index =
            node_ints_at(node, "scan_input_directions", scan, 0) ? *length - 1 - step : step;
        set_input(run, i, take_item(run->context, whole, axis, (size_t)index));
    }
    return true;
}

void fold_scan(Edit *edit, Node *node)
{
    int64_t scanned = node_int(node, "num_scan_inputs", 0);
    Run run;
    /* Version 8 has a batch axis and sequence lengths. */
    if (edit_opset(edit) < 9 || scanned < 1 || (uint64_t)scanned > node->input_count ||
        !run_start(&run, edit, node)) {
        return;
    }
    run.state_count = node->input_count - (size_t)scanned;
    size_t result_count = run.body->outputs.count;
    bool going = result_count >= run.state_count && result_count >= node->output_count;
    int64_t length = 0;
    for (int64_t step = 0; going && (step == 0 || step < length); step++) {
        going = feed_items(&run, node, step, &length) && run_step(&run);
    }
    if (going) {
        replace_outputs(&run, node, 0);
    }
    run_end(&run);
}
