/* Carrying out a plan: new constants, new types, and casts where the two precisions meet. */
#include "ir/attribute.h"
#include "ir/declared.h"
#include "ir/model.h"
#include "ir/prune.h"
#include "passes/precision/plan.h"

enum {
    /* A constant that is needed in both types is stored twice up to this size, and else cast. */
    COPIED_ELEMENTS = 1024
};

/* What happens to one tensor of the old type. All are worked out before the graph changes. */
typedef struct Step {
    Tensor *tensor;
    bool retypes;
    Data *data;         /* In the new type: for the tensor, its copy or its ConstantOfShape. */
    size_t first_mover; /* The uses that need the other type, in the list of all such. */
    size_t mover_count;
} Step;

typedef struct Work {
    Plan *plan;
    Context *context;
    Array steps;
    List movers; /* Use */
    List casts;  /* Node: the model's own that may have nothing left to do. */
} Work;

static Data *convert_fill(Plan *plan, const Tensor *tensor)
{
    const Data *value = node_data(tensor->producer, "value");
    return value ? plan_convert_data(plan, tensor, value)
                 : data_from_ints(&plan->model->context, plan->to, 1, &(int64_t){1}, &(int64_t){0});
}

static void prepare(Work *work, Tensor *tensor)
{
    Plan *plan = work->plan;
    Step *step = array_push(work->context, &work->steps, sizeof *step);
    if (!step) {
        return;
    }
    *step = (Step){tensor, plan_makes_new(plan, tensor), .first_mover = work->movers.count};
    if (plan_has(plan, tensor, MARK_CONSTANT)) {
        unsigned demands = plan_demands(plan, tensor);
        step->retypes = demands == DEMAND_NEW;
        if (step->retypes ||
            ((demands & DEMAND_NEW) && tensor->value.data->count <= COPIED_ELEMENTS)) {
            step->data = plan_convert_data(plan, tensor, tensor->value.data);
        }
    } else if (step->retypes && tensor_made_by(tensor, "ConstantOfShape")) {
        step->data = convert_fill(plan, tensor);
    }
    for (Use *use = tensor->first_use; use; use = use->next) {
        if (plan_demand_of_use(plan, use) == (step->retypes ? DEMAND_OLD : DEMAND_NEW) &&
            !node_is(use->node, "Cast")) {
            step->mover_count += list_push(work->context, &work->movers, use);
        }
    }
}

static void declare_port(Model *model, Port *port, DType dtype)
{
    const DeclaredType *type = port->declaration.type;
    if (type && type->kind == TYPE_TENSOR && type->dtype != dtype) {
        type = declared_with_dtype(model, type, dtype);
        port_set_type(port, type ? type : port->declaration.type);
    }
}

static Status set_constant_value(Node *node, const Data *data)
{
    static const char *const other_forms[] = {"value_float", "value_floats", "value_int",
                                              "value_ints", "sparse_value"};
    TRY(node_set_data(node, "value", data));
    for (size_t i = 0; i < COUNT_OF(other_forms); i++) {
        node_remove_attribute(node, other_forms[i]);
    }
    return ONNXSURG_OK;
}

static Status retype(const Plan *plan, const Step *step)
{
    Tensor *tensor = step->tensor;
    if (tensor->input) {
        declare_port(plan->model, tensor->input, plan->to);
    }
    if (tensor->value_info && tensor->value_info->type) {
        TRY(tensor_set_value_info(
            tensor, declared_with_dtype(plan->model, tensor->value_info->type, plan->to)));
    }
    if (step->data && tensor->is_initializer) {
        tensor_set_initializer(tensor, step->data);
    } else if (step->data) {
        TRY(set_constant_value(tensor->producer, step->data));
    } else if (tensor_made_by(tensor, "Cast")) {
        TRY(node_set_int(tensor->producer, "to", plan->to));
    }
    return ONNXSURG_OK;
}

/* What the model's own Cast widened, where that is narrow still. */
static Tensor *narrow_source(const Plan *plan, const Step *step)
{
    const Node *cast = step->retypes ? NULL : tensor_made_by(step->tensor, "Cast");
    Tensor *source = cast ? node_input(cast, 0) : NULL;
    bool is_exact =
        source && source->value.dtype == plan->to && dtype_bits(plan->to) < dtype_bits(plan->from);
    return is_exact && step->tensor->output_count == 0 ? source : NULL;
}

/* The tensor in the type that it does not have. */
static Tensor *make_counterpart(const Plan *plan, const Step *step)
{
    Model *model = plan->model;
    Tensor *tensor = step->tensor;
    DType dtype = step->retypes ? plan->from : plan->to;
    Tensor *counterpart = narrow_source(plan, step);
    Text hint = {.context = &model->context};
    text_format(&hint, "%s_%s", tensor->name, dtype_name(plan->to));
    if (step->retypes && !tensor_is_interface(tensor)) {
        text_clear(&hint);
        text_format(&hint, "%s_%s", tensor->name, dtype_name(plan->from));
    }
    if (!counterpart && step->data && !step->retypes) {
        /* Before IR version 4 an initializer is an input too, which only the main graph can take.
         */
        Graph *graph = model->ir_version < 4 ? model->graph : tensor->graph;
        counterpart = tensor_new_constant(graph, text_string(&hint), step->data);
    } else if (!counterpart) {
        Node *before = tensor->producer ? tensor->producer->next : tensor->graph->first_node;
        counterpart = tensor_new_cast(tensor, dtype, before, text_string(&hint));
    }
    text_free(&hint);
    return counterpart;
}

static Status move_uses(const Work *work, const Step *step)
{
    Tensor *tensor = step->tensor;
    bool was_interface = tensor_is_interface(tensor);
    Tensor *counterpart = make_counterpart(work->plan, step);
    if (!counterpart) {
        return context_out_of_memory(work->context);
    }
    for (size_t i = 0; i < step->mover_count; i++) {
        Use *use = work->movers.items[step->first_mover + i];
        if (use->node) {
            node_set_input(use->node, use->index, counterpart);
        } else {
            graph_set_output(use_graph(use), use->index, counterpart);
        }
    }
    if (was_interface && !tensor_is_interface(tensor)) {
        Name name = tensor->name;
        TRY(tensor_rename(tensor, counterpart->name));
        TRY(tensor_rename(counterpart, name));
    }
    return ONNXSURG_OK;
}

static Status carry_out(Work *work, const Step *step)
{
    const Plan *plan = work->plan;
    Tensor *tensor = step->tensor;
    for (const Use *use = tensor->first_use; use; use = use->next) {
        if (!use->node && plan_demand_of_use(plan, use) == DEMAND_NEW) {
            declare_port(plan->model, use_port(use), plan->to);
        } else if (node_is(use->node, "Cast")) {
            list_push(work->context, &work->casts, use->node);
        }
    }
    if (tensor_made_by(tensor, "Cast")) {
        list_push(work->context, &work->casts, tensor->producer);
    }
    if (step->retypes) {
        TRY(retype(plan, step));
    }
    return step->mover_count > 0 ? move_uses(work, step) : work->context->failure;
}

/* onnxruntime refuses some models with a Cast from float16 to float16, so none may stay. */
static Status bypass(Node *cast)
{
    if (!tensor_replace_needs_identity(cast->outputs[0], node_input(cast, 0))) {
        return tensor_replace(cast->outputs[0], node_input(cast, 0));
    }
    Name identity = model_name(node_model(cast), "Identity");
    while (identity && cast->attribute_count > 0) {
        node_remove_attribute(cast, cast->attributes[0].name);
    }
    if (identity) {
        node_set_op(cast, cast->domain, identity);
    }
    return node_model(cast)->context.failure;
}

static Status remove_idle_casts(Work *work)
{
    TRY(analysis_update(work->plan->model));
    for (size_t i = 0; i < work->casts.count; i++) {
        Node *cast = work->casts.items[i];
        Tensor *input = cast->object.removed ? NULL : node_input(cast, 0);
        Tensor *output = input ? node_output(cast, 0) : NULL;
        if (output && node_is(cast, "Cast") && input->value.dtype == node_int(cast, "to", -1)) {
            TRY(bypass(cast));
        }
        prune_from(output, NULL);
    }
    return work->context->failure;
}

Status plan_apply(Plan *plan)
{
    Model *model = plan->model;
    Work work = {plan, &model->context};
    for (size_t id = 0; id < plan->object_count && !work.context->failure; id++) {
        if (plan_has(plan, model->objects.items[id], MARK_OLD_TYPE)) {
            prepare(&work, model->objects.items[id]);
            context_progress(work.context, "converting", id, plan->object_count);
        }
    }
    Status status = work.context->failure;
    Step *steps = work.steps.items;
    for (size_t i = 0; i < work.steps.count; i++) {
        status = status == ONNXSURG_OK ? carry_out(&work, &steps[i]) : status;
        data_release(steps[i].data);
    }
    model_invalidate(model);
    status = status == ONNXSURG_OK ? remove_idle_casts(&work) : status;
    array_free(work.context, &work.steps);
    list_free(work.context, &work.movers);
    list_free(work.context, &work.casts);
    return status;
}
