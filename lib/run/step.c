/* Running one node: its shape rule on the real sizes, and then a kernel. */
#include "analysis/concrete.h"
#include "run/kernels/kernels.h"
#include "run/random.h"
#include "run/state.h"
#include "tensor/cast.h"
#include "tensor/extent.h"

enum {
    /* A larger weight is read from its file for each use, and does not stay in memory. */
    KEPT_WEIGHT_ELEMENTS = 1 << 14,
    /* What a node costs beside its elements, and an element beside a multiply-add. */
    NODE_WORK = 20000,
    ELEMENT_WORK = 20
};

typedef struct Step {
    Runner *runner;
    const Node *node;
    const Data **operands;
    Data **loaded; /* The operands in memory, and in the type that the kernel works in. */
    Data **results;
    Inference inference;
} Step;

static const Value *describe(Runner *runner, const Data *data)
{
    Value *value = arena_new(&runner->scratch, 1, sizeof *value);
    const Expr **dims = value ? value_start_shape(value, &runner->scratch, data->rank) : NULL;
    if (!dims) {
        return NULL;
    }
    for (int axis = 0; axis < data->rank; axis++) {
        dims[axis] = sym_int(runner->sym, data->dims[axis]);
    }
    value->kind = TYPE_TENSOR;
    value->dtype = data->dtype;
    value->data = (Data *)data;
    return value;
}

static Status infer_step(Step *step)
{
    Runner *runner = step->runner;
    const Node *node = step->node;
    const Value **inputs = arena_new(&runner->scratch, node->input_count, sizeof *inputs);
    for (size_t i = 0; inputs && i < node->input_count; i++) {
        inputs[i] = step->operands[i] ? describe(runner, step->operands[i]) : NULL;
    }
    step->inference = (Inference){
        .node = node,
        .context = runner->context,
        .sym = runner->sym,
        .scratch = &runner->scratch,
        .inputs = inputs,
        .input_count = node->input_count,
        .outputs = arena_new(&runner->scratch, node->output_count, sizeof(Value)),
        .output_count = node->output_count,
    };
    TRY(runner->context->failure);
    const char *contradiction = analysis_infer_concrete(&step->inference);
    return contradiction ? fail_at(node, ONNXSURG_ERROR_GRAPH, contradiction) : ONNXSURG_OK;
}

static Data *load_operand(Context *context, const Data *data, bool widens)
{
    if (widens && dtype_is_half(data->dtype)) {
        return data_cast(context, data, ONNXSURG_FLOAT);
    }
    return data->count <= KEPT_WEIGHT_ELEMENTS ? data_retain(data)
                                               : data_for_one_use(context, data);
}

/* Whether the kernel computes with the node's 16-bit floats, and so should see them as floats. */
static bool computes_in_half(const Step *step)
{
    const Op *op = step->inference.op;
    bool has_half = false;
    for (size_t i = 0; i < step->node->input_count; i++) {
        has_half |= step->operands[i] && dtype_is_half(step->operands[i]->dtype);
    }
    return has_half && !op->moves && !op_has(op, OP_CONVERTS);
}

static bool start_evaluation(Step *step, Evaluation *call)
{
    const Inference *inference = &step->inference;
    Arena *scratch = inference->scratch;
    bool widens = computes_in_half(step);
    const View **inputs = arena_new(scratch, inference->input_count, sizeof *inputs);
    View *views = arena_new(scratch, inference->input_count, sizeof *views);
    Value *expected =
        arena_copy(scratch, inference->outputs, inference->output_count, sizeof(Value));
    if (!inputs || !views || !expected) {
        return false;
    }
    for (size_t i = 0; i < inference->input_count; i++) {
        const Data *operand = step->operands[i];
        if (operand && !(inference->op->traits & OP_READS_SHAPE)) {
            step->loaded[i] = load_operand(inference->context, operand, widens);
            if (!step->loaded[i] || !view_of(inference->context, step->loaded[i], &views[i])) {
                return false;
            }
            inputs[i] = &views[i];
        }
    }
    for (size_t i = 0; widens && i < inference->output_count; i++) {
        expected[i].dtype = dtype_is_half(expected[i].dtype) ? ONNXSURG_FLOAT : expected[i].dtype;
    }
    *call = (Evaluation){
        .node = step->node,
        .op = inference->op,
        .schema = inference->schema,
        .version = inference->version,
        .context = inference->context,
        .scratch = scratch,
        .inputs = inputs,
        .input_count = inference->input_count,
        .expected = expected,
        .output_count = inference->output_count,
        .must_answer = true,
        .byte_limit =
            step->runner->options.byte_limit ? step->runner->options.byte_limit : UINT64_MAX,
        .results = step->results,
    };
    return inference->context->failure == ONNXSURG_OK;
}

/* Rounds a result to its tensor's type, and gives it its own copies of its strings. */
static void finish_result(Step *step, size_t index)
{
    Context *context = step->runner->context;
    Data *result = step->results[index];
    DType dtype = step->inference.outputs[index].dtype;
    if (result && dtype_is_half(dtype)) {
        step->results[index] = data_cast(context, result, dtype);
        data_release(result);
    }
    for (size_t i = 0; result && dtype == ONNXSURG_STRING && i < result->count; i++) {
        data_set_string(context, result, i, ((const Bytes *)data_fill_pointer(result))[i]);
    }
}

static bool call_kernel(Step *step)
{
    const Op *op = step->inference.op;
    Kernel kernel = kernel_for(step->node);
    Evaluation call;
    bool done = start_evaluation(step, &call) &&
                ((kernel && kernel(&call)) || (op->evaluate && op->evaluate(&call)));
    for (size_t i = 0; done && i < step->node->output_count; i++) {
        finish_result(step, i);
    }
    return done;
}

/* A rule may have found the only result, or it may be the operand under another shape. */
static bool needs_no_kernel(Step *step)
{
    const Value *expected = &step->inference.outputs[0];
    int64_t dims[LIMIT_RANK];
    size_t count = 0;
    if (step->node->output_count != 1) {
        return false;
    }
    if (expected->data) {
        step->results[0] = data_retain(expected->data);
    } else if ((step->inference.op->traits & OP_RESHAPES) &&
               value_static_shape(expected, dims, &count) && count == step->operands[0]->count) {
        step->results[0] =
            data_reshape(step->runner->context, step->operands[0], expected->rank, dims);
    }
    return step->results[0] != NULL;
}

/* In multiply-adds. Each result of a layer takes one for each weight of its own. */
static double work_of(const Step *step)
{
    const Node *node = step->node;
    const Data *result = step->results[0];
    const Data *weights = node->input_count > 1 ? step->operands[1] : NULL;
    double per_result = ELEMENT_WORK;
    if (!result || result->count == 0) {
        return NODE_WORK;
    }
    if (node_is(node, "MatMul")) {
        per_result += (double)step->operands[0]->dims[step->operands[0]->rank - 1];
    } else if (weights && node_has_trait(node, OP_BILINEAR)) {
        per_result += (double)weights->count / (double)result->dims[result->rank > 1];
    }
    return NODE_WORK + per_result * (double)result->count +
           (weights ? ELEMENT_WORK * (double)weights->count : 0);
}

static Status compute(Step *step)
{
    const Node *node = step->node;
    const CustomOp *custom = analysis_custom_kernel(node);
    bool done = custom && custom->evaluate(custom->user, node, step->operands, step->results);
    if (!custom) {
        TRY(infer_step(step));
        done = needs_no_kernel(step) || call_kernel(step);
    }
    for (size_t i = 0; i < node->output_count; i++) {
        done = done && (step->results[i] || !node->outputs[i] || node->outputs[i]->use_count == 0);
    }
    if (!done) {
        return fail_at(
            node, ONNXSURG_ERROR_UNSUPPORTED,
            "an index is out of range, or the evaluator lacks this form of the operator");
    }
    step->runner->work += work_of(step);
    return step->runner->context->failure;
}

/* Gives each float result of known shape noise that is about as large as the first operand. */
static Status make_up_results(Step *step)
{
    Context *context = step->runner->context;
    const Node *node = step->node;
    uint64_t byte_limit = step->runner->options.byte_limit;
    if (node->has_subgraphs || node->input_count == 0 || !step->operands[0]) {
        return ONNXSURG_ERROR_UNSUPPORTED;
    }
    TRY(infer_step(step));
    double peak =
        dtype_is_float(step->operands[0]->dtype) ? data_extent(context, step->operands[0]).peak : 1;
    for (size_t i = 0; i < node->output_count; i++) {
        const Value *expected = &step->inference.outputs[i];
        int64_t dims[LIMIT_RANK];
        size_t count = 0;
        if (dtype_is_float(expected->dtype) && value_static_shape(expected, dims, &count) &&
            (byte_limit == 0 || count <= byte_limit / sizeof(float))) {
            step->results[i] = data_new(context, expected->dtype, expected->rank, dims);
        }
        uint64_t state = count;
        for (size_t j = 0; step->results[i] && j < count; j++) {
            element_set_real(expected->dtype, data_fill_pointer(step->results[i]), j,
                             peak * (2 * random_uniform(&state) - 1));
        }
    }
    return context->failure;
}

static Status take_step(Runner *runner, const Node *node, Status (*work)(Step *step))
{
    ArenaMark mark = arena_mark(&runner->scratch);
    Step step = {
        .runner = runner,
        .node = node,
        .operands = arena_new(&runner->scratch, node->input_count, sizeof(Data *)),
        .loaded = arena_new(&runner->scratch, node->input_count, sizeof(Data *)),
        .results = arena_new(&runner->scratch, node->output_count, sizeof(Data *)),
    };
    if (!step.operands || !step.loaded || !step.results) {
        return ONNXSURG_ERROR_MEMORY;
    }
    for (size_t i = 0; i < node->input_count; i++) {
        step.operands[i] = runner_operand(runner, node, i);
    }
    Status status = work(&step);
    for (size_t i = 0; i < node->input_count; i++) {
        data_release(step.loaded[i]);
    }
    for (size_t i = 0; i < node->output_count; i++) {
        runner_store(runner, status == ONNXSURG_OK ? node->outputs[i] : NULL, step.results[i]);
    }
    for (Data *data; (data = list_pop(&step.inference.made));) {
        data_release(data);
    }
    list_free(runner->context, &step.inference.made);
    arena_rewind(&runner->scratch, mark);
    return status;
}

Status run_kernel(Runner *runner, const Node *node)
{
    return take_step(runner, node, compute);
}

void run_stand_in(Runner *runner, const Node *node)
{
    take_step(runner, node, make_up_results);
}
