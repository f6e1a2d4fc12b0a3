/* The contents of a node's outputs: constants from kernels, and elements that are expressions. */
#include "analysis/state.h"
#include "ops/evaluation.h"
#include "tensor/scaled.h"

enum {
    /* Room for a kernel's temporaries, which are wider than its operands. */
    ROUTINE_BYTES = 16 * LIMIT_ROUTINE_INPUT_ELEMENTS
};

static bool has_contradiction(const Visit *visit)
{
    return visit->remark.message && visit->remark.kind != REMARK_FORCED_SIZE;
}

static bool all_inputs_constant(const Inference *call)
{
    for (size_t i = 0; i < call->input_count; i++) {
        if (call->inputs[i] && !call->inputs[i]->data) {
            return false;
        }
    }
    return true;
}

static bool all_outputs_constant(const Inference *call)
{
    for (size_t i = 0; i < call->output_count; i++) {
        if (node_output(call->node, i) && !call->outputs[i].data) {
            return false;
        }
    }
    return true;
}

/* Worth computing although nobody has asked: it may be a shape, an index or a mask. */
static bool is_routine(const Inference *call)
{
    for (size_t i = 0; i < call->input_count; i++) {
        const Data *data = call->inputs[i] ? call->inputs[i]->data : NULL;
        if (data && data->count > LIMIT_ROUTINE_INPUT_ELEMENTS) {
            return false;
        }
    }
    for (size_t i = 0; i < call->output_count; i++) {
        size_t count = 0;
        if (value_static_shape(&call->outputs[i], NULL, &count) &&
            count > LIMIT_ROUTINE_OUTPUT_ELEMENTS) {
            return false;
        }
    }
    return true;
}

static void pass_on_reshaped(Inference *call)
{
    const Value *input = infer_input(call, 0);
    int64_t dims[LIMIT_RANK];
    size_t count = 0;
    size_t input_count = 0;
    if (!input || (!input->data && !input->elements) || call->outputs[0].data ||
        input->dtype != call->outputs[0].dtype ||
        !value_static_shape(&call->outputs[0], dims, &count) ||
        !value_static_shape(input, NULL, &input_count) || count != input_count) {
        return;
    }
    if (input->data) {
        int rank = call->outputs[0].rank;
        infer_set_data(call, 0, data_reshape(call->context, input->data, rank, dims));
    } else {
        call->outputs[0].elements = input->elements;
    }
}

static bool view_elements(Inference *call, size_t index, View *view)
{
    const Value *input = call->inputs[index];
    int64_t *dims = arena_new(call->scratch, (size_t)input->rank, sizeof *dims);
    *view = (View){input->dtype, sizeof(Element), input->rank, dims};
    view->elements = dims ? infer_elements(call, index, &view->count) : NULL;
    return view->elements && value_static_shape(input, dims, NULL);
}

static bool start_evaluation(Inference *call, bool symbolic, Evaluation *evaluation)
{
    const View **inputs = arena_new(call->scratch, call->input_count, sizeof *inputs);
    View *views = arena_new(call->scratch, call->input_count, sizeof *views);
    uint64_t asked = visit_of(call)->byte_limit;
    *evaluation = (Evaluation){
        .node = call->node,
        .op = call->op,
        .schema = call->schema,
        .version = call->version,
        .context = call->context,
        .scratch = call->scratch,
        .inputs = inputs,
        .input_count = call->input_count,
        .expected = call->outputs,
        .output_count = call->output_count,
        .symbolic = symbolic,
        .byte_limit = asked > ROUTINE_BYTES && !symbolic ? asked : ROUTINE_BYTES,
        .results = arena_new(call->scratch, call->output_count, sizeof(Data *)),
        .symbolic_results = arena_new(call->scratch, call->output_count, sizeof(Element *)),
    };
    bool ready = inputs && views && evaluation->results && evaluation->symbolic_results;
    for (size_t i = 0; ready && i < call->input_count; i++) {
        if (call->inputs[i]) {
            inputs[i] = &views[i];
            ready = symbolic && op_moves_input(call->op, i)
                        ? view_elements(call, i, &views[i])
                        : view_of(call->context, call->inputs[i]->data, &views[i]);
        }
    }
    return ready;
}

static bool own_strings(Context *context, Data *data)
{
    const Bytes *strings = data_fill_pointer(data);
    for (size_t i = 0; data->dtype == ONNXSURG_STRING && i < data->count; i++) {
        if (!data_set_string(context, data, i, strings[i])) {
            return false;
        }
    }
    return true;
}

static bool is_as_inferred(const Value *expected, const Data *data)
{
    if ((expected->dtype && expected->dtype != data->dtype) ||
        (expected->has_shape && expected->rank != data->rank)) {
        return false;
    }
    for (int i = 0; i < value_rank(expected); i++) {
        int64_t size = value_static_dim(expected, i);
        if (size >= 0 && size != data->dims[i]) {
            return false;
        }
    }
    return true;
}

/* Takes all results or none, and releases the rest. An output without a result stays unknown. */
static void take_results(Inference *call, Data **results, bool usable)
{
    for (size_t i = 0; i < call->output_count; i++) {
        if (node_output(call->node, i) && results[i]) {
            usable = usable && is_as_inferred(&call->outputs[i], results[i]);
        }
    }
    for (size_t i = 0; i < call->output_count; i++) {
        if (usable && results[i] && call->context->failure == ONNXSURG_OK) {
            infer_set_data(call, i, results[i]);
        } else {
            data_release(results[i]);
        }
    }
}

/* Checked before the inputs are read: they may be large too. */
static bool results_fit(const Inference *call)
{
    uint64_t limit = visit_of(call)->byte_limit;
    for (size_t i = 0; limit > 0 && i < call->output_count; i++) {
        size_t count = 0;
        if (value_static_shape(&call->outputs[i], NULL, &count) &&
            count > LIMIT_ROUTINE_OUTPUT_ELEMENTS &&
            (uint64_t)count * dtype_size(call->outputs[i].dtype) > limit) {
            return false;
        }
    }
    return true;
}

/* Otherwise a model with a norm after each Conv would have all its weights in memory. */
static bool scale_in_file(Inference *call)
{
    if (!node_is(call->node, "Mul") || call->version < 7 || call->input_count != 2 ||
        call->output_count != 1 || !call->inputs[0] || !call->inputs[1] || is_routine(call)) {
        return false;
    }
    Data *product = data_scaled(call->context, call->inputs[0]->data, call->inputs[1]->data);
    if (!product) {
        return false;
    }
    take_results(call, &product, true);
    return true;
}

static void run_kernel(Inference *call)
{
    Evaluation evaluation;
    if (scale_in_file(call) || !start_evaluation(call, false, &evaluation)) {
        return;
    }
    bool done = call->op->evaluate(&evaluation);
    for (size_t i = 0; done && i < call->output_count; i++) {
        done = !evaluation.results[i] || own_strings(call->context, evaluation.results[i]);
    }
    take_results(call, evaluation.results, done);
}

static void run_host_kernel(Inference *call, const CustomOp *kernel)
{
    const Data **inputs = arena_new(call->scratch, call->input_count, sizeof *inputs);
    Data **results = arena_new(call->scratch, call->output_count, sizeof *results);
    if (!inputs || !results) {
        return;
    }
    for (size_t i = 0; i < call->input_count; i++) {
        inputs[i] = call->inputs[i] ? call->inputs[i]->data : NULL;
    }
    bool done = kernel->evaluate(kernel->user, call->node, inputs, results);
    for (size_t i = 0; i < call->output_count; i++) {
        done = done && (results[i] || !node_output(call->node, i));
    }
    take_results(call, results, done);
}

static void compute_constants(Inference *call)
{
    const Visit *visit = visit_of(call);
    const Op *op = call->op;
    bool asked = visit->byte_limit > 0;
    if (asked ? !results_fit(call) : !is_routine(call) || (op && (op->traits & OP_QUANTIZES))) {
        return;
    }
    const CustomOp *host = find_custom_kernel(visit->analysis, visit->node);
    bool has_kernel = op && op->evaluate;
    if (!host && !has_kernel && asked) {
        host = find_outside_evaluator(visit->analysis);
    }
    if (host) {
        run_host_kernel(call, host);
    } else if (has_kernel && visit->well_typed && (!call->schema || node_schema(visit->node))) {
        /* An op from a later opset, or with types that it does not take, has no defined result. */
        run_kernel(call);
    }
}

/* True when all that the op moves is small, some of it is known, and the rest is constant. */
static bool can_move_elements(const Inference *call)
{
    bool knows_some = false;
    size_t count = 0;
    for (size_t i = 0; i < call->input_count; i++) {
        const Value *input = call->inputs[i];
        if (input && !op_moves_input(call->op, i) && !input->data) {
            return false;
        }
        if (input && op_moves_input(call->op, i)) {
            if (!value_static_shape(input, NULL, &count) || count > LIMIT_SYMBOLIC_ELEMENTS) {
                return false;
            }
            knows_some = knows_some || input->elements || input->data;
        }
    }
    for (size_t i = 0; knows_some && i < call->output_count; i++) {
        knows_some =
            value_static_shape(&call->outputs[i], NULL, &count) && count <= LIMIT_SYMBOLIC_ELEMENTS;
    }
    return knows_some && is_routine(call);
}

static void move_elements(Inference *call)
{
    Evaluation evaluation;
    if (start_evaluation(call, true, &evaluation) && call->op->evaluate(&evaluation)) {
        for (size_t i = 0; i < call->output_count; i++) {
            call->outputs[i].elements = evaluation.symbolic_results[i];
        }
    }
}

static bool is_number(const Element *element)
{
    return element->value && expr_kind(element->value) == EXPR_INT &&
           (!element->divisor ||
            (expr_kind(element->divisor) == EXPR_INT && !expr_is(element->divisor, 0)));
}

static Data *data_from_numbers(Context *context, const Value *value, const int64_t *dims)
{
    Data *data = data_new(context, value->dtype, value->rank, dims);
    for (size_t i = 0; data && i < data->count; i++) {
        const Element *element = &value->elements[i];
        int64_t number = expr_constant(element->value);
        if (element->divisor) {
            double real = (double)number / (double)expr_constant(element->divisor);
            element_set_real(data->dtype, data_fill_pointer(data), i, real);
        } else {
            element_set_int(data->dtype, data_fill_pointer(data), i, number);
        }
    }
    return data;
}

/* Elements that are all numbers make a constant; elements that are all unknown say nothing. */
static void condense_elements(Inference *call, size_t output)
{
    Value *value = &call->outputs[output];
    int64_t dims[LIMIT_RANK];
    size_t count = 0;
    bool is_numeric = dtype_is_float(value->dtype) || dtype_is_integer(value->dtype) ||
                      value->dtype == ONNXSURG_BOOL;
    if (value->data || !is_numeric || !value_static_shape(value, dims, &count)) {
        value->elements = NULL;
        return;
    }
    size_t known = 0;
    size_t numbers = 0;
    for (size_t i = 0; i < count; i++) {
        known += value->elements[i].value != NULL;
        numbers += is_number(&value->elements[i]);
    }
    if (numbers == count) {
        infer_set_data(call, output, data_from_numbers(call->context, value, dims));
    } else if (known == 0) {
        value->elements = NULL;
    }
}

void infer_contents(Inference *call)
{
    const Visit *visit = visit_of(call);
    const Op *op = call->op;
    bool sound = !has_contradiction(visit) && call->output_count > 0;
    if (sound && op && (op->traits & OP_RESHAPES)) {
        pass_on_reshaped(call);
    }
    if (sound && !all_outputs_constant(call) && !call->node->has_subgraphs &&
        !op_is_random(op, call->node)) {
        if (all_inputs_constant(call)) {
            compute_constants(call);
        } else if (op && op->moves && op->evaluate && visit->well_typed &&
                   !call->outputs[0].elements && can_move_elements(call)) {
            move_elements(call);
        }
    }
    for (size_t i = 0; i < call->output_count; i++) {
        if (!sound) {
            call->outputs[i].elements = NULL;
        } else if (call->outputs[i].elements) {
            condense_elements(call, i);
        }
    }
}
