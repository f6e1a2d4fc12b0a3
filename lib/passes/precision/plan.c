#include "passes/precision/plan.h"

#include "base/words.h"
#include "ir/attribute.h"
#include "ir/model.h"

/* They give a type of their own choosing, which is changed with them. */
static const char TYPED_BY_ATTRIBUTE[] = "Cast ConstantOfShape";

/* onnxruntime's own operators whose floats all have one type. */
static const char VENDOR_OPS[] =
    "Attention BiasGelu BiasSplitGelu EmbedLayerNormalization FastGelu FusedMatMul Gelu "
    "GroupQueryAttention MatMulNBits MultiHeadAttention QuickGelu RotaryEmbedding "
    "SimplifiedLayerNormalization SkipLayerNormalization SkipSimplifiedLayerNormalization";

static bool is_listed(const char *const *names, size_t count, const char *name)
{
    for (size_t i = 0; i < count; i++) {
        if (name_matches(names[i], name)) {
            return true;
        }
    }
    return false;
}

/* A sequence or an optional cannot be cast, and what has no known type might be anything. */
static bool is_awkward(const Plan *plan, const Tensor *tensor)
{
    const Value *value = tensor ? &tensor->value : NULL;
    while (value && value->inner) {
        value = value->inner;
    }
    return value && (value->dtype == ONNXSURG_UNDEFINED ||
                     (value->dtype == plan->from && tensor->value.kind != TYPE_TENSOR));
}

static bool shares_type_with_an_input(const Plan *plan, const Node *node, size_t output)
{
    const Schema *schema = node_schema(node);
    const SchemaParameter *result = schema_output(schema, output);
    for (size_t i = 0; result && i < node->input_count; i++) {
        const SchemaParameter *parameter = schema_input(schema, i);
        if (parameter && parameter->constraint == result->constraint &&
            plan_has(plan, node_input(node, i), MARK_OLD_TYPE)) {
            return true;
        }
    }
    return false;
}

static bool output_converts(const Plan *plan, const Node *node, size_t index)
{
    const Schema *schema = node_schema(node);
    return !schema || schema_output_allows(schema, index, plan->to);
}

bool plan_input_converts(const Plan *plan, const Node *node, size_t index)
{
    const Schema *schema = node_schema(node);
    /* Resize's region needs its precision, and onnx's checker reads Pad's axes only as int64. */
    bool stays = (node_is(node, "Resize") && index > 0) || (node_is(node, "Pad") && index == 3);
    return plan_has(plan, node, MARK_CONVERTS) && !stays &&
           (!schema || schema_input_allows(schema, index, plan->to));
}

static bool is_convertible_vendor_op(const Plan *plan, const Node *node)
{
    /* The norms' statistics are float whatever the rest is. */
    bool has_statistics =
        strstr(node->op, "SimplifiedLayerNorm") || strstr(node->op, "SkipLayerNorm");
    return dtype_is_float(plan->to) && words_contain(VENDOR_OPS, node->op) && analysis_op(node) &&
           !(has_statistics && (node_output(node, 1) || node_output(node, 2)));
}

static bool can_convert(const Plan *plan, const Node *node)
{
    const PrecisionOptions *options = plan->options;
    bool has_schema = node_schema(node) != NULL;
    if (has_schema ? !node->standard : !is_convertible_vendor_op(plan, node)) {
        return false;
    }
    if (node_has_trait(node, OP_QUANTIZES) || node_is(node, "BitCast") ||
        node_is(node, "Constant") ||
        is_listed(options->kept_ops, options->kept_op_count, node->op)) {
        return false;
    }
    bool concerned = false;
    for (size_t i = 0; i < node->input_count; i++) {
        concerned |= plan_has(plan, node_input(node, i), MARK_OLD_TYPE);
        if (is_awkward(plan, node_input(node, i))) {
            return false;
        }
    }
    bool is_free =
        !has_schema || node->has_subgraphs || words_contain(TYPED_BY_ATTRIBUTE, node->op);
    for (size_t i = 0; i < node->output_count; i++) {
        bool changes =
            plan_has(plan, node->outputs[i], MARK_OLD_TYPE) && output_converts(plan, node, i);
        concerned |= changes;
        if (is_awkward(plan, node->outputs[i]) ||
            (changes && !is_free && !shares_type_with_an_input(plan, node, i))) {
            return false;
        }
    }
    return concerned;
}

static void mark_tensors(Plan *plan)
{
    for (size_t id = 0; id < plan->object_count; id++) {
        const Object *object = plan->model->objects.items[id];
        const Tensor *tensor = (const Tensor *)object;
        if (object->kind != OBJECT_TENSOR || object->removed || tensor->value.kind != TYPE_TENSOR) {
            continue;
        }
        bool is_stored = tensor->value.data && !tensor_is_overridable(tensor) &&
                         (tensor->is_initializer || node_is(tensor->producer, "Constant"));
        plan_set(plan, tensor, MARK_OLD_TYPE, tensor->value.dtype == plan->from);
        plan_set(plan, tensor, MARK_CONSTANT | MARK_DERIVED, is_stored);
    }
}

static void keep_named_nodes(Plan *plan)
{
    for (size_t i = 0; i < plan->options->kept_node_count; i++) {
        const char *text = plan->options->kept_nodes[i];
        Name name = names_find(&plan->model->names, text, strlen(text));
        for (Node *node = strchr(text, '*') ? model_first_node(plan->model) : NULL; node;
             node = model_next_node(node)) {
            if (name_matches(text, node_label(node))) {
                plan_set(plan, node, MARK_CONVERTS, false);
            }
        }
        for (Node *node = name ? model_nodes_named(plan->model, name) : NULL; node;
             node = node->next_namesake) {
            plan_set(plan, node, MARK_CONVERTS, false);
        }
        for (Tensor *tensor = name ? model_tensors_named(plan->model, name) : NULL; tensor;
             tensor = tensor->next_namesake) {
            if (tensor->producer) {
                plan_set(plan, tensor->producer, MARK_CONVERTS, false);
            }
        }
    }
}

Status plan_init(Plan *plan)
{
    Model *model = plan->model;
    TRY(analysis_update(model));
    plan->object_count = model->objects.count;
    plan->marks = memory_new(&model->context, plan->object_count, sizeof *plan->marks);
    plan->ranges = memory_new(&model->context, plan->object_count, sizeof *plan->ranges);
    TRY(model->context.failure);
    mark_tensors(plan);
    for (Node *node = model->graph->first_node; node; node = walk_next(node, model->graph)) {
        list_push(&model->context, &plan->nodes, node);
        plan_set(plan, node, MARK_CONVERTS, can_convert(plan, node));
    }
    keep_named_nodes(plan);
    return model->context.failure;
}

void plan_free(Plan *plan)
{
    memory_free(&plan->model->context, plan->marks);
    memory_free(&plan->model->context, plan->ranges);
    list_free(&plan->model->context, &plan->nodes);
}

bool node_only_selects(const Node *node)
{
    const Op *op = node->standard ? analysis_op(node) : NULL;
    if (!op || (node_attribute(node, "reduction") &&
                strcmp(node_string(node, "reduction", ""), "none") != 0)) {
        return false;
    }
    return op->moves || op_has(op, OP_RESHAPES) ||
           (op_has(op, OP_SELECTS) && !op_has(op, OP_FILLS) && node->output_count == 1);
}

/* An int64 result that holds indices or sizes, or that is int32 at heart. */
static bool fits_int32(const Plan *plan, const Tensor *tensor)
{
    const Node *producer = tensor->producer;
    if (plan_has(plan, tensor, MARK_CONSTANT)) {
        return !plan->ranges[tensor->object.id].overflows;
    }
    if (!producer || plan_has(plan, producer, MARK_CONVERTS)) {
        return true;
    }
    return node_has_trait(producer, OP_INDEXES) &&
           tensor->output_index + 1 == producer->output_count;
}

static bool port_converts(const Plan *plan, const Port *port, bool is_output)
{
    const Tensor *tensor = port->use.tensor;
    if (port->graph->owner) {
        return plan_has(plan, port->graph->owner, MARK_CONVERTS);
    }
    if (!plan->options->converts_ports || tensor_is_overridable(tensor)) {
        return false;
    }
    return !is_output || plan->to != ONNXSURG_INT32 || fits_int32(plan, tensor);
}

static Demand demand_of_cast(const Plan *plan, const Use *use)
{
    const Tensor *result = node_output(use->node, 0);
    if (!plan_has(plan, use->tensor, MARK_DERIVED | MARK_COUNTED)) {
        return DEMAND_EITHER;
    }
    bool gives_new = result && (result->value.dtype == plan->to || plan_makes_new(plan, result));
    return gives_new ? DEMAND_NEW : DEMAND_OLD;
}

Demand plan_demand_of_use(const Plan *plan, const Use *use)
{
    if (!use->node) {
        return port_converts(plan, use_port(use), true) ? DEMAND_NEW : DEMAND_OLD;
    }
    if (node_is(use->node, "Cast")) {
        return demand_of_cast(plan, use);
    }
    if (node_has_trait(use->node, OP_READS_SHAPE)) {
        return DEMAND_EITHER;
    }
    return plan_input_converts(plan, use->node, use->index) ? DEMAND_NEW : DEMAND_OLD;
}

unsigned plan_demands(const Plan *plan, const Tensor *tensor)
{
    unsigned demands = DEMAND_EITHER;
    for (const Use *use = tensor->first_use; use; use = use->next) {
        demands |= plan_demand_of_use(plan, use);
    }
    return demands;
}

bool plan_makes_new(const Plan *plan, const Tensor *tensor)
{
    if (!plan_has(plan, tensor, MARK_OLD_TYPE) || plan_has(plan, tensor, MARK_CONSTANT)) {
        return false;
    }
    if (tensor->input) {
        return port_converts(plan, tensor->input, false);
    }
    return plan_has(plan, tensor->producer, MARK_CONVERTS) &&
           output_converts(plan, tensor->producer, tensor->output_index);
}

void plan_warn(const Plan *plan, const Node *node, const char *rule, const char *message,
               const Tensor *tensor, const char *advice)
{
    Text cause;
    text_init(&cause, &plan->model->context);
    text_format(&cause, "the tensor is %s", tensor->name);
    Finding finding = {
        .rule = rule,
        .severity = SEVERITY_WARNING,
        .node = node ? node_label(node) : tensor->name,
        .op = node ? node->op : NULL,
        .message = message,
        .cause = node ? text_string(&cause) : NULL,
        .advice = advice,
        .node_handle.id = node ? object_handle(plan->model, &node->object) : 0,
    };
    report_add_finding(&plan->model->context, plan->report, &finding);
    text_free(&cause);
}
