/* The walk over a graph, which frees each tensor after its last reader. */
#include "analysis/concrete.h"
#include "ir/declared.h"
#include "run/kernels/kernels.h"
#include "run/state.h"
#include "tensor/cast.h"

const Data *runner_value(const Runner *runner, const Tensor *tensor)
{
    const Data *data = runner->slots[tensor->object.id].data;
    return data ? data : tensor->initializer.data;
}

const Data *runner_operand(const Runner *runner, const Node *node, size_t index)
{
    return node_input(node, index) ? runner_value(runner, node_input(node, index)) : NULL;
}

void runner_store(Runner *runner, const Tensor *tensor, Data *data)
{
    if (!tensor) {
        data_release(data);
        return;
    }
    Slot *slot = &runner->slots[tensor->object.id];
    data_release(slot->data);
    slot->data = data;
    if (data && runner->options.observe && tensor->value.kind != TYPE_SEQUENCE) {
        runner->options.observe(runner->options.user, tensor, data);
    }
}

Status runner_progress(Runner *runner)
{
    return context_progress(runner->context, "running", runner->nodes_done,
                            runner->model->graph->node_count);
}

Status fail_at(const Node *node, Status status, const char *reason)
{
    TRY(node_model(node)->context.failure);
    return FAIL(status, "at '%s' (%s): %s", node_label(node), node->op, reason);
}

bool run_knows(const Node *node)
{
    const Op *op = analysis_op(node);
    if (analysis_custom_kernel(node) || node_is(node, "If") || node_is(node, "Loop") ||
        node_is(node, "Constant") || node_has_trait(node, OP_ON_SEQUENCES)) {
        return true;
    }
    return op && (op->evaluate || (op->traits & OP_RESHAPES) || kernel_for(node));
}

/* The node of the tensor's own graph that reads it last. NULL when that graph returns it. */
static const Node *last_reader(const Tensor *tensor)
{
    const Node *last = tensor->producer;
    for (const Use *use = tensor->first_use; use; use = use->next) {
        const Graph *graph = use_graph(use);
        const Node *reader = use->node ? use->node : graph->owner;
        if (!use->node && graph == tensor->graph) {
            return NULL;
        }
        reader = reader ? node_within(reader, tensor->graph) : NULL;
        if (reader && (!last || reader->position > last->position)) {
            last = reader;
        }
    }
    return last;
}

static void plan_releases(Runner *runner)
{
    const List *objects = &runner->model->objects;
    for (size_t id = 0; id < objects->count; id++) {
        const Object *object = objects->items[id];
        const Tensor *tensor = objects->items[id];
        const Node *reader =
            object->kind == OBJECT_TENSOR && !object->removed ? last_reader(tensor) : NULL;
        if (reader) {
            runner->slots[id].expiring = runner->slots[reader->object.id].expiring;
            runner->slots[reader->object.id].expiring = tensor;
        }
    }
}

static Status run_node(Runner *runner, const Node *node)
{
    if (!run_knows(node)) {
        return fail_at(node, ONNXSURG_ERROR_UNSUPPORTED, "the evaluator lacks this operator");
    }
    for (size_t i = 0; i < node->input_count; i++) {
        if (node_input(node, i) && !runner_value(runner, node_input(node, i))) {
            bool exists = tensor_is_defined(node_input(node, i));
            return fail_at(node, exists ? ONNXSURG_ERROR_UNSUPPORTED : ONNXSURG_ERROR_GRAPH,
                           "an operand has no value");
        }
    }
    if (node_is(node, "Constant")) {
        Data *data = constant_node_data(node);
        runner_store(runner, node_output(node, 0), data);
        return data ? ONNXSURG_OK
                    : fail_at(node, ONNXSURG_ERROR_UNSUPPORTED, "it holds no dense tensor");
    }
    if (node_has_trait(node, OP_ON_SEQUENCES)) {
        return run_sequence_op(runner, node);
    }
    if (node_is(node, "If")) {
        return run_if(runner, node);
    }
    return node_is(node, "Loop") ? run_loop(runner, node) : run_kernel(runner, node);
}

Status run_graph(Runner *runner, const Graph *graph)
{
    const RunOptions *options = &runner->options;
    for (const Node *node = graph->first_node; node; node = node->next) {
        Status status = node_is_dead(node) ? ONNXSURG_OK : run_node(runner, node);
        runner->nodes_done += !graph->owner;
        TRY(runner_progress(runner));
        if (options->work_limit > 0 && runner->work > options->work_limit) {
            return FAIL(ONNXSURG_ERROR_LIMIT, "the model is too large to run in passing");
        }
        if (status != ONNXSURG_OK && (!options->keeps_going || graph->owner)) {
            return status;
        }
        context_latch(&runner->first_failure, status);
        if (status == ONNXSURG_ERROR_UNSUPPORTED && !run_knows(node)) {
            run_stand_in(runner, node);
        }
        for (const Tensor *tensor = runner->slots[node->object.id].expiring; tensor;
             tensor = runner->slots[tensor->object.id].expiring) {
            runner_store(runner, tensor, NULL);
        }
    }
    return ONNXSURG_OK;
}

static Status feed_input(Runner *runner, const Tensor *input, const Data *data)
{
    const DeclaredType *type = input->input->declaration.type;
    if (type && type->kind != TYPE_TENSOR) {
        return FAIL(ONNXSURG_ERROR_UNSUPPORTED, "the input '%s' is not a tensor", input->name);
    }
    if (!data) {
        return input->is_initializer
                   ? ONNXSURG_OK
                   : FAIL(ONNXSURG_ERROR_ARGUMENT, "the input '%s' is not given", input->name);
    }
    TRY(check_input_shape(input, data));
    DType dtype = type && type->dtype ? type->dtype : data->dtype;
    Data *cast = data_cast(runner->context, data, dtype);
    if (!cast) {
        TRY(runner->context->failure);
        return FAIL(ONNXSURG_ERROR_ARGUMENT, "the values for the input '%s' do not fit %s",
                    input->name, dtype_name(dtype));
    }
    runner_store(runner, input, cast);
    return ONNXSURG_OK;
}

static Status feed_inputs(Runner *runner, const Arrays *inputs)
{
    const Graph *graph = runner->model->graph;
    for (size_t i = 0; inputs && i < inputs->items.count; i++) {
        const char *name = arrays_at(inputs, i)->name;
        if (!model_find_port(runner->model, (Bytes){name, strlen(name)}, true)) {
            return FAIL(ONNXSURG_ERROR_NOT_FOUND, "'%s' is not one of the inputs", name);
        }
    }
    for (size_t i = 0; i < graph->inputs.count; i++) {
        const Tensor *input = graph_input(graph, i);
        TRY(feed_input(runner, input, arrays_find(inputs, input->name)));
    }
    return ONNXSURG_OK;
}

static Status collect_outputs(Runner *runner, Arrays *outputs)
{
    const Graph *graph = runner->model->graph;
    for (size_t i = 0; i < graph->outputs.count; i++) {
        const Tensor *output = graph_output(graph, i);
        const Data *data = runner_value(runner, output);
        if (output->value.kind == TYPE_SEQUENCE) {
            context_latch(
                &runner->first_failure,
                FAIL(ONNXSURG_ERROR_UNSUPPORTED, "the output '%s' is not a tensor", output->name));
        } else if (!data) {
            context_latch(
                &runner->first_failure,
                FAIL(ONNXSURG_ERROR_GRAPH, "nothing makes the output '%s'", output->name));
        } else if (outputs && data_elements(runner->context, data)) {
            arrays_set(runner->context, outputs, output->name, data);
        }
    }
    return runner->context->failure;
}

static Status run_main_graph(Runner *runner, const Arrays *inputs, Arrays *outputs)
{
    TRY(runner->context->failure);
    plan_releases(runner);
    TRY(feed_inputs(runner, inputs));
    TRY(run_graph(runner, runner->model->graph));
    TRY(collect_outputs(runner, outputs));
    return context_finish(&runner->first_failure, ONNXSURG_OK);
}

Status run_model(Model *model, const Arrays *inputs, const RunOptions *options, Arrays *outputs)
{
    /* That sorts the nodes. */
    TRY(analysis_update(model));
    Context *context = &model->context;
    size_t slot_count = model->objects.count;
    Runner runner = {
        .model = model,
        .context = context,
        .options = options ? *options : (RunOptions){0},
        .slots = memory_new(context, slot_count, sizeof(Slot)),
        .sym = sym_new(context),
    };
    arena_init(&runner.scratch, context);
    Status status = run_main_graph(&runner, inputs, outputs);
    if (runner.options.work_done) {
        *runner.options.work_done = runner.work;
    }
    for (size_t id = 0; runner.slots && id < slot_count; id++) {
        data_release(runner.slots[id].data);
    }
    for (Data *item; (item = list_pop(&runner.items));) {
        data_release(item);
    }
    list_free(context, &runner.items);
    arena_free(&runner.scratch);
    sym_free(runner.sym);
    memory_free(context, runner.slots);
    return status;
}
