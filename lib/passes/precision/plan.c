#include "passes/precision/plan.h"

#include "base/words.h"
#include "ir/attribute.h"
#include "ir/model.h"

/* They give a type of their own choosing, which is changed with them. */
static const char TYPED_BY_ATTRIBUTE[] = "Cast ConstantOfShape";

const char *reason_text(Reason reason)
{
    static const char *const texts[] = {
        [KEPT_NOT] = "",
        [KEPT_BY_USER] = "It is on a keep list",
        [KEPT_FOR_TYPES] = "Its operator, or an operand, does not take the new type",
        [KEPT_FOR_OVERFLOW] = "It makes or reads a tensor that may overflow",
        [KEPT_FOR_UNDERFLOW] = "It makes or reads a tensor that is too small to keep its digits",
        [KEPT_FOR_CONSTANT] = "It works with a constant out of range, such as a mask or an epsilon",
        [KEPT_FOR_INDEX] = "It works out a size, a position or an index",
        [KEPT_FOR_SUM] = "It sums squares, or adds up too many terms",
        [KEPT_FOR_PHASE] = "A phase or a length is computed from it, which magnifies rounding",
        [KEPT_FOR_QUANTIZATION] = "It belongs to a quantised layer",
        [KEPT_FOR_ERROR] = "Its rounding adds too much to the error",
        [KEPT_FOR_FEWER_CASTS] = "It lies next to kept nodes, and converting it would save no cast",
    };
    return texts[reason];
}

bool is_on_keep_list(const char *pattern, const Node *node, bool by_op)
{
    bool found = name_matches(pattern, by_op ? node->op : node->name);
    for (size_t i = 0; !by_op && !found && i < node->output_count; i++) {
        found = node->outputs[i] && name_matches(pattern, node->outputs[i]->name);
    }
    return found;
}

static bool is_kept_by_user(const PrecisionOptions *options, const Node *node)
{
    bool found = false;
    for (size_t i = 0; !found && i < options->keep_op_count; i++) {
        found = is_on_keep_list(options->keep_ops[i], node, true);
    }
    for (size_t i = 0; !found && i < options->keep_node_count; i++) {
        found = is_on_keep_list(options->keep_nodes[i], node, false);
    }
    return found;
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
    return dtype_is_float(plan->to) && node_has_trait(node, OP_ONE_FLOAT_TYPE) &&
           !(has_statistics && (node_output(node, 1) || node_output(node, 2)));
}

/* From opset 19 a quantised weight comes out in the type of its scale. */
static bool dequantizes_a_weight(const Plan *plan, const Node *node)
{
    return node_is(node, "DequantizeLinear") && node_input(node, 0) &&
           !node_input(node, 0)->value.from_data &&
           plan_has(plan, node_input(node, 1), MARK_CONSTANT) &&
           node_int(node, "output_dtype", 0) == 0 && output_converts(plan, node, 0);
}

static bool can_convert(const Plan *plan, const Node *node)
{
    bool has_schema = node_schema(node) != NULL;
    if (has_schema ? !node->standard : !is_convertible_vendor_op(plan, node)) {
        return false;
    }
    if (node_has_trait(node, OP_QUANTIZES)) {
        return dequantizes_a_weight(plan, node) &&
               plan_has(plan, node_output(node, 0), MARK_OLD_TYPE);
    }
    if (node_is(node, "BitCast") || node_is(node, "Constant")) {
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

void plan_keep(Plan *plan, const Node *node, Reason reason)
{
    if (plan_has(plan, node, MARK_CONVERTS)) {
        plan_set(plan, node, MARK_CONVERTS, false);
        plan->reasons[node->object.id] = reason;
    }
}

void plan_release(Plan *plan, const Node *node)
{
    plan_set(plan, node, MARK_CONVERTS, true);
    plan->reasons[node->object.id] = KEPT_NOT;
}

/* Whether an operand or a result would have the new type, if the node converted. */
static bool changes_a_type(const Plan *plan, const Node *node)
{
    bool changes = false;
    for (size_t i = 0; i < node->input_count; i++) {
        changes |= plan_has(plan, node_input(node, i), MARK_OLD_TYPE) &&
                   plan_input_converts(plan, node, i);
    }
    for (size_t i = 0; i < node->output_count; i++) {
        changes |= node->outputs[i] && plan_makes_new(plan, node->outputs[i]);
    }
    return changes;
}

static void mark_node(Plan *plan, Node *node)
{
    const Tensor *result = node_output(node, 0);
    list_push(&plan->model->context, &plan->nodes, node);
    plan_set(plan, node, MARK_CONVERTS, can_convert(plan, node));
    if (!changes_a_type(plan, node)) {
        plan_set(plan, node, MARK_CONVERTS, false);
        if (plan_has(plan, result, MARK_OLD_TYPE) && !plan_has(plan, result, MARK_CONSTANT)) {
            plan->reasons[node->object.id] =
                node_has_trait(node, OP_QUANTIZES) ? KEPT_FOR_QUANTIZATION : KEPT_FOR_TYPES;
        }
    } else if (is_kept_by_user(plan->options, node)) {
        plan_keep(plan, node, KEPT_BY_USER);
    }
}

Status plan_init(Plan *plan)
{
    plan->first_scaling = SIZE_MAX;
    return plan_renew(plan);
}

Status plan_renew(Plan *plan)
{
    Model *model = plan->model;
    TRY(analysis_update(model));
    Plan old = *plan;
    plan->object_count = model->objects.count;
    plan->marks = memory_new(&model->context, plan->object_count, sizeof *plan->marks);
    plan->reasons = memory_new(&model->context, plan->object_count, sizeof *plan->reasons);
    plan->extents = memory_new(&model->context, plan->object_count, sizeof *plan->extents);
    plan->nodes = (List){0};

    /* The weights need not be read again. */
    for (size_t id = 0; id < old.object_count && !model->context.failure; id++) {
        plan->marks[id] = old.marks[id] & MARK_SURVEYED;
        plan->extents[id] = old.extents[id];
    }
    plan_free(&old);
    TRY(model->context.failure);
    mark_tensors(plan);
    for (Node *node = model->graph->first_node; node; node = walk_next(node, model->graph)) {
        mark_node(plan, node);
    }
    return model->context.failure;
}

void plan_free(Plan *plan)
{
    memory_free(&plan->model->context, plan->marks);
    memory_free(&plan->model->context, plan->reasons);
    memory_free(&plan->model->context, plan->extents);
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
        return !plan_overflows(plan, plan->extents[tensor->object.id]);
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
    if (!plan->options->convert_io || tensor_is_overridable(tensor)) {
        return false;
    }
    if (plan->to == ONNXSURG_INT32) {
        return !is_output || fits_int32(plan, tensor);
    }
    return !is_output || !plan_has(plan, tensor, MARK_OUT_OF_RANGE);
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
    Text cause = {.context = &plan->model->context};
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
