/* Loop, Scan and SequenceMap: a body that runs any number of times. */
#include "ir/graph.h"
#include "ir/node.h"
#include "ir/tensor.h"
#include "ops/control/join.h"
#include "ops/control/lists.h"
#include "ops/draft.h"
#include "ops/families.h"
#include "tensor/view.h"

/* A body and the values of its inputs, some of which it carries from one turn to the next. */
typedef struct Body {
    Graph *graph;
    Value *inputs;
    size_t input_count;
    size_t first_state_input;
    size_t first_state_output;
    size_t state_count;
} Body;

static const Value *body_output(const Body *body, size_t index)
{
    return &graph_output(body->graph, index)->value;
}

static bool start_body(Inference *call, Body *body, size_t input_count, size_t output_count)
{
    body->graph = node_graph(call->node, "body");
    if (!body->graph || body->graph->inputs.count < input_count ||
        body->graph->outputs.count != output_count) {
        infer_contradiction(call, "it needs a body with %zu inputs and %zu outputs", input_count,
                            output_count);
        return false;
    }
    body->inputs = arena_new(call->scratch, input_count, sizeof *body->inputs);
    body->input_count = input_count;
    return body->inputs != NULL;
}

/* Drops from each state what the body does not keep. Returns whether all of it was kept. */
static bool widen_states(Inference *call, Body *body)
{
    bool settled = true;
    for (size_t i = 0; i < body->state_count; i++) {
        Value *state = &body->inputs[body->first_state_input + i];
        const Value *next = body_output(body, body->first_state_output + i);
        if (!type_covers(state, next)) {
            /* A size that one turn makes says nothing about the next turn's. */
            Value kept = outer_type(call, next);
            *state = join_values(call, state, &kept);
            settled = false;
        }
    }
    return settled;
}

/* Guesses that the states keep the shapes they start with, and gives up what proves wrong. */
static void infer_body(Inference *call, Body *body, size_t first_initial)
{
    Value *states = &body->inputs[body->first_state_input];
    const Value nothing = {0};
    for (size_t i = 0; i < body->state_count; i++) {
        const Value *initial = infer_input(call, first_initial + i);
        states[i] = outer_type(call, initial ? initial : &nothing);
        states[i].from_data = true;
        states[i].has_items = initial && initial->kind == TYPE_SEQUENCE && initial->has_items &&
                              initial->item_count == 0;
    }
    /* Each try infers the whole body, and loops nest, so both are bounded. */
    int tries = graph_depth(body->graph) <= LIMIT_LOOP_DEPTH ? LIMIT_LOOP_TRIES : 0;
    for (; tries > 0; tries--) {
        call->host->subgraph(call, body->graph, body->inputs, body->input_count);
        if (widen_states(call, body)) {
            return;
        }
    }
    for (size_t i = 0; i < body->state_count; i++) {
        states[i] = bare_type(call, &states[i]);
    }
    call->host->subgraph(call, body->graph, body->inputs, body->input_count);
}

static void set_final_states(Inference *call, const Body *body, size_t first_initial)
{
    for (size_t i = 0; i < body->state_count; i++) {
        const Value *initial = infer_input(call, first_initial + i);
        Value last = outer_type(call, body_output(body, body->first_state_output + i));
        if (initial && initial->kind == TYPE_OPTIONAL && last.kind != TYPE_OPTIONAL) {
            call->outputs[i] = bare_type(call, &last);
        } else {
            call->outputs[i] = initial ? join_values(call, initial, &last) : last;
        }
    }
}

/* An output that holds `length` of the body's results along a new axis. */
static void set_stacked(Inference *call, size_t output, const Value *each, int64_t axis,
                        const Expr *length)
{
    Value item = outer_type(call, each);
    int place = 0;
    infer_set_dtype(call, output, item.dtype);
    call->outputs[output].from_data = item.from_data;
    if (!item.has_shape || !infer_axis(call, axis, item.rank + 1, &place)) {
        return;
    }
    const Expr **dims = infer_shape(call, output, item.rank + 1);
    for (int i = 0; dims && i <= item.rank; i++) {
        dims[i] = i == place ? length : item.dims[i - (i > place)];
    }
}

static const Expr *turn_count(Inference *call)
{
    const Expr *most = sym_max(call->sym, infer_scalar(call, 0), sym_int(call->sym, 0));
    bool starts = !infer_input(call, 1) || expr_is(infer_scalar(call, 1), 1);
    if (infer_input(call, 0) && starts && loop_never_breaks(call->node)) {
        return most;
    }
    return infer_data_dependent(call, 0, 0, most);
}

/* Exporters declare the counter and the condition as scalars or as one-element vectors. */
static Value loop_scalar(Inference *call, const Body *body, size_t index, DType dtype)
{
    const DeclaredType *declared = graph_input_port(body->graph, index)->declaration.type;
    const Expr *one = sym_int(call->sym, 1);
    Value value = {.kind = TYPE_TENSOR, .dtype = dtype};
    value.dims = arena_copy(call->scratch, &one, 1, sizeof one);
    value.rank = declared && declared->rank == 1;
    value.has_shape = value.dims && declared && (declared->rank == 0 || declared->rank == 1);
    return value;
}

/*
 * After no turn at all, onnxruntime gives 0 for each size of a stack that it does not know as a
 * number. It is sure to know those that the body declares.
 */
static void forget_dynamic_sizes(Inference *call, const DeclaredType *declared, Value *each)
{
    if (value_rank(each) < 1) {
        return;
    }
    const Expr **dims = arena_new(call->scratch, (size_t)each->rank, sizeof *dims);
    for (int axis = 0; dims && axis < each->rank; axis++) {
        bool is_declared =
            declared && declared->rank == each->rank && declared->dims[axis].has_value;
        bool is_known = value_static_dim(each, axis) >= 0 && (is_declared || call->nonempty);
        dims[axis] = is_known ? each->dims[axis] : NULL;
    }
    each->dims = dims;
    each->has_shape = dims != NULL;
}

static void infer_loop(Inference *call)
{
    size_t states = call->input_count > 2 ? call->input_count - 2 : 0;
    Body body = {.first_state_input = 2, .first_state_output = 1, .state_count = states};
    if (call->output_count < states) {
        infer_contradiction(call, "it carries %zu values, but has %zu outputs", states,
                            call->output_count);
        return;
    }
    if (!start_body(call, &body, 2 + states, 1 + call->output_count)) {
        return;
    }
    body.inputs[0] = loop_scalar(call, &body, 0, ONNXSURG_INT64);
    body.inputs[1] = loop_scalar(call, &body, 1, ONNXSURG_BOOL);
    infer_body(call, &body, 2);
    set_final_states(call, &body, 2);
    const Expr *turns = turn_count(call);
    for (size_t i = 0; i < states; i++) {
        const Value *initial = infer_input(call, FIRST_CARRIED_INPUT + i);
        if (initial && initial->has_items && loop_list_insert(call->node, i)) {
            call->outputs[i].length = sym_add_int(call->sym, turns, (int64_t)initial->item_count);
        }
    }
    for (size_t i = states; i < call->output_count; i++) {
        Value each = *body_output(&body, 1 + i);
        if (expr_lower_bound(turns) < 1) {
            forget_dynamic_sizes(call, graph_output_port(body.graph, 1 + i)->declaration.type,
                                 &each);
        }
        set_stacked(call, i, &each, 0, turns);
    }
}

static int64_t listed_axis(Inference *call, const char *name, size_t index)
{
    Ints axes = infer_ints(call, name);
    return axes.state == OPERAND_KNOWN && index < axes.count ? axes.values[index] : 0;
}

/* One slice of a scanned input. Its length joins `*length`. */
static Value scan_slice(Inference *call, size_t index, int64_t axis, const Expr **length)
{
    const Value *input = infer_input(call, index);
    Value slice = {.kind = TYPE_TENSOR, .dtype = infer_dtype(call, index), .from_data = true};
    int place = 0;
    if (!infer_axis(call, axis, value_rank(input), &place)) {
        return slice;
    }
    *length = infer_equal(call, *length, input->dims[place], "the lengths of the scanned inputs");
    const Expr **dims = arena_new(call->scratch, (size_t)input->rank, sizeof *dims);
    for (int i = 0; dims && i < input->rank - 1; i++) {
        dims[i] = input->dims[i + (i >= place)];
    }
    slice.has_shape = dims != NULL;
    slice.rank = input->rank - 1;
    slice.dims = dims;
    return slice;
}

/* Version 8 has a batch axis that the body does not see, and lengths as its first input. */
static void infer_batched_scan(Inference *call, size_t scanned)
{
    Body body = {0};
    if (!start_body(call, &body, call->input_count - 1, call->output_count)) {
        return;
    }
    size_t states = body.input_count - scanned;
    for (size_t i = 0; i < body.input_count; i++) {
        body.inputs[i] = (Value){.kind = TYPE_TENSOR, .dtype = infer_dtype(call, 1 + i)};
    }
    call->host->subgraph(call, body.graph, body.inputs, body.input_count);
    for (size_t i = 0; i < call->output_count; i++) {
        infer_set_dtype(call, i, body_output(&body, i)->dtype);
        if (i < states) {
            infer_shape_like(call, i, infer_input(call, 1 + i));
        }
    }
}

static void infer_scan(Inference *call)
{
    bool batched = call->version < 9;
    int64_t scanned = node_int(call->node, "num_scan_inputs", 0);
    size_t operands = call->input_count - batched;
    if (scanned < 1 || (uint64_t)scanned > operands ||
        operands - (size_t)scanned > call->output_count) {
        infer_contradiction(call, "num_scan_inputs does not fit its %zu inputs and %zu outputs",
                            operands, call->output_count);
        return;
    }
    if (batched) {
        infer_batched_scan(call, (size_t)scanned);
        return;
    }
    size_t states = operands - (size_t)scanned;
    Body body = {.state_count = states};
    if (!start_body(call, &body, operands, call->output_count)) {
        return;
    }
    const Expr *length = NULL;
    for (size_t i = states; i < operands; i++) {
        int64_t axis = listed_axis(call, "scan_input_axes", i - states);
        body.inputs[i] = scan_slice(call, i, axis, &length);
    }
    infer_body(call, &body, 0);
    set_final_states(call, &body, 0);
    for (size_t i = states; i < call->output_count; i++) {
        int64_t axis = listed_axis(call, "scan_output_axes", i - states);
        set_stacked(call, i, body_output(&body, i), axis, length);
    }
}

static void infer_sequence_map(Inference *call)
{
    Body body = {0};
    if (!start_body(call, &body, call->input_count, call->output_count)) {
        return;
    }
    for (size_t i = 0; i < call->input_count; i++) {
        const Value *input = infer_input(call, i);
        const Value *each = input && input->kind == TYPE_SEQUENCE ? input->inner : input;
        body.inputs[i] = each ? outer_type(call, each) : (Value){0};
        body.inputs[i].from_data = true;
    }
    call->host->subgraph(call, body.graph, body.inputs, body.input_count);
    for (size_t i = 0; i < call->output_count; i++) {
        Value item = outer_type(call, body_output(&body, i));
        call->outputs[i].kind = TYPE_SEQUENCE;
        call->outputs[i].inner = arena_copy(call->scratch, &item, 1, sizeof item);
    }
}

static void block_scan(Draft *draft)
{
    draft_block(draft, "", "Scan has a batch axis in opset 8, and none from opset 9");
}

static const OpChange scan_changes[] = {{9, block_scan, block_scan}, {0}};

static const Op ops[] = {
    {"Loop", infer_loop},
    {"Scan", infer_scan, .changes = scan_changes},
    {"SequenceMap", infer_sequence_map},
};

const OpFamily loop_family = {"", ops, COUNT_OF(ops)};
