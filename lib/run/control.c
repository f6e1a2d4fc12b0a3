/* If and Loop. */
#include "ir/attribute.h"
#include "run/state.h"
#include "tensor/view.h"

enum {
    ROUND_WORK = 20000000 /* So that a limit on work also ends a loop with an empty body. */
};

typedef struct LoopState {
    Runner *runner;
    const Node *node;
    const Graph *body;
    size_t carried_count;
    Data **carried; /* The condition, and then the values. */
    List rows;      /* Data: the scan outputs of each round in turn. */
} LoopState;

static bool read_scalar(Runner *runner, const Data *data, int64_t *value)
{
    View view;
    if (!data || data->count != 1 || data->dtype == ONNXSURG_STRING ||
        !view_of(runner->context, data, &view)) {
        return false;
    }
    *value = view_int(&view, 0);
    return true;
}

static Status run_body(Runner *runner, const Node *node, const Graph *body)
{
    TRY(run_graph(runner, body));
    for (size_t i = 0; i < body->outputs.count; i++) {
        if (!runner_value(runner, graph_output(body, i))) {
            return fail_at(node, ONNXSURG_ERROR_GRAPH, "nothing makes an output of its subgraph");
        }
    }
    return ONNXSURG_OK;
}

static Data *body_result(Runner *runner, const Graph *body, size_t index)
{
    return data_retain(runner_value(runner, graph_output(body, index)));
}

Status run_if(Runner *runner, const Node *node)
{
    int64_t condition = 0;
    if (!read_scalar(runner, runner_operand(runner, node, 0), &condition)) {
        return fail_at(node, ONNXSURG_ERROR_GRAPH, "the condition is not one element");
    }
    const Graph *branch = node_graph(node, condition ? "then_branch" : "else_branch");
    if (!branch || branch->outputs.count != node->output_count) {
        return fail_at(node, ONNXSURG_ERROR_GRAPH, "a branch lacks some of its outputs");
    }
    TRY(run_body(runner, node, branch));
    for (size_t i = 0; i < node->output_count; i++) {
        runner_store(runner, node->outputs[i], body_result(runner, branch, i));
    }
    return ONNXSURG_OK;
}

static Status run_round(LoopState *loop, int64_t round)
{
    Runner *runner = loop->runner;
    const Graph *body = loop->body;
    runner_store(runner, graph_input(body, 0),
                 data_from_ints(runner->context, ONNXSURG_INT64, 0, NULL, &round));
    for (size_t i = 0; i < loop->carried_count; i++) {
        runner_store(runner, graph_input(body, i + 1), data_retain(loop->carried[i]));
    }
    runner->work += ROUND_WORK;
    TRY(runner_progress(runner));
    TRY(run_body(runner, loop->node, body));
    for (size_t i = 0; i < body->outputs.count; i++) {
        Data *result = body_result(runner, body, i);
        if (i < loop->carried_count) {
            data_release(loop->carried[i]);
            loop->carried[i] = result;
        } else if (!list_push(runner->context, &loop->rows, result)) {
            data_release(result);
        }
    }
    return runner->context->failure;
}

/* Without a round, only analysis can tell the type of a scan output. */
static Data *no_rows(const LoopState *loop, size_t scan)
{
    const Value *row = &graph_output(loop->body, loop->carried_count + scan)->value;
    int64_t dims[LIMIT_RANK + 1] = {0};
    if (!dtype_is_known(row->dtype) || !value_static_shape(row, dims + 1, NULL)) {
        return NULL;
    }
    return data_new(loop->runner->context, row->dtype, row->rank + 1, dims);
}

static Data *stack_rows(const LoopState *loop, size_t scan, size_t scan_count)
{
    Context *context = loop->runner->context;
    size_t rounds = loop->rows.count / scan_count;
    const Data *first = rounds > 0 ? loop->rows.items[scan] : NULL;
    if (!first || first->rank >= LIMIT_RANK || first->dtype == ONNXSURG_STRING) {
        return first ? NULL : no_rows(loop, scan);
    }
    int64_t dims[LIMIT_RANK] = {(int64_t)rounds};
    memcpy(dims + 1, first->dims, (size_t)first->rank * sizeof *dims);
    Data *stack = data_new(context, first->dtype, first->rank + 1, dims);
    size_t size = first->count * dtype_size(first->dtype);
    for (size_t round = 0; stack && round < rounds; round++) {
        const Data *row = loop->rows.items[round * scan_count + scan];
        const void *elements = data_elements(context, row);
        if (!elements || row->dtype != first->dtype || !data_same_shape(row, first)) {
            data_release(stack);
            return NULL;
        }
        memcpy((char *)data_fill_pointer(stack) + round * size, elements, size);
    }
    return stack;
}

static Status store_results(LoopState *loop)
{
    size_t value_count = loop->carried_count - 1;
    size_t scan_count = loop->body->outputs.count - loop->carried_count;
    for (size_t i = 0; i < loop->node->output_count; i++) {
        Data *result = i < value_count ? data_retain(loop->carried[i + 1])
                                       : stack_rows(loop, i - value_count, scan_count);
        if (!result) {
            return fail_at(loop->node, ONNXSURG_ERROR_UNSUPPORTED, "its results cannot be stacked");
        }
        runner_store(loop->runner, loop->node->outputs[i], result);
    }
    return ONNXSURG_OK;
}

static Status run_rounds(LoopState *loop)
{
    Runner *runner = loop->runner;
    const Node *node = loop->node;
    int64_t most = INT64_MAX;
    int64_t goes_on = 1;
    for (size_t i = 0; i < loop->carried_count; i++) {
        loop->carried[i] = data_retain(runner_operand(runner, node, i + 1));
    }
    if (!loop->carried[0]) {
        loop->carried[0] = data_from_ints(runner->context, ONNXSURG_BOOL, 0, NULL, &goes_on);
    }
    if (node_input(node, 0) && !read_scalar(runner, runner_operand(runner, node, 0), &most)) {
        return fail_at(node, ONNXSURG_ERROR_GRAPH, "the trip count is not one element");
    }
    for (int64_t round = 0; round < most; round++) {
        if (!read_scalar(runner, loop->carried[0], &goes_on)) {
            return fail_at(node, ONNXSURG_ERROR_GRAPH, "the condition is not one element");
        }
        if (!goes_on) {
            break;
        }
        if (runner->options.work_limit > 0 && runner->work > runner->options.work_limit) {
            return fail_at(node, ONNXSURG_ERROR_LIMIT, "it runs for too long");
        }
        TRY(run_round(loop, round));
    }
    return store_results(loop);
}

Status run_loop(Runner *runner, const Node *node)
{
    LoopState loop = {runner, node, node_graph(node, "body")};
    loop.carried_count = node->input_count > 2 ? node->input_count - 1 : 1;
    if (!loop.body || loop.body->inputs.count != loop.carried_count + 1 ||
        loop.body->outputs.count < loop.carried_count ||
        loop.body->outputs.count <= node->output_count) {
        return fail_at(node, ONNXSURG_ERROR_GRAPH, "its body has other inputs or outputs");
    }
    loop.carried = memory_new(runner->context, loop.carried_count, sizeof *loop.carried);
    Status status = loop.carried ? run_rounds(&loop) : ONNXSURG_ERROR_MEMORY;
    for (size_t i = 0; loop.carried && i < loop.carried_count; i++) {
        data_release(loop.carried[i]);
    }
    for (Data *row; (row = list_pop(&loop.rows));) {
        data_release(row);
    }
    list_free(runner->context, &loop.rows);
    memory_free(runner->context, loop.carried);
    return status;
}
