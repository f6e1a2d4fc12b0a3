/* Which ops, types and opsets a target takes. */
#include "ir/graph.h"
#include "ir/model.h"
#include "ir/node.h"
#include "target/target.h"

int target_max_opset(const Target *target, const char *domain)
{
    for (const OpsetLimit *limit = target->release->opsets; limit; limit = limit->next) {
        if (domains_equal(limit->domain, domain)) {
            return limit->highest;
        }
    }
    return schema_latest_opset(domain);
}

int target_max_ir_version(const Target *target)
{
    int highest = target->release->ir_version;
    return highest > 0 ? highest : schema_latest_ir_version();
}

bool target_has_type(const Target *target, DType dtype)
{
    const Array *lines = &target->runtime->tensor_types;
    const TensorTypes *entries = lines->items;
    for (size_t i = 0; i < lines->count; i++) {
        if (dtype_in_mask(entries[i].types, dtype) &&
            range_contains(entries[i].releases, target->release->number)) {
            return true;
        }
    }
    return lines->count == 0;
}

/* The listing after `previous`, or the first for NULL, that holds for the release. */
static const ListedOp *next_listing(const Target *target, const ListedOp *previous,
                                    const char *list, const char *domain, const char *op)
{
    const Runtime *runtime = target->runtime;
    const ListedOp *listed = previous ? previous->next : map_get(&runtime->ops, hash_string(op, 0));
    for (; listed; listed = listed->next) {
        if (range_contains(listed->kernel->releases, target->release->number) &&
            strcmp(listed->kernel->list, list) == 0 && strcmp(listed->op, op) == 0 &&
            ((runtime->traits & TRAIT_IGNORES_DOMAINS) || domains_equal(listed->domain, domain))) {
            break;
        }
    }
    return listed;
}

bool target_lists_op(const Target *target, const char *list, const char *domain, const char *op)
{
    return next_listing(target, NULL, list, domain, op) != NULL;
}

bool target_has_plugin(const Target *target, const char *op)
{
    for (size_t i = 0; i < target->plugin_count; i++) {
        if (strcmp(target->plugins[i], op) == 0) {
            return true;
        }
    }
    return target_lists_op(target, "plugins", "", op);
}

/* The first operand that may be a float, but need not be. Indices, masks and scales are not so. */
static size_t data_operand(const Schema *schema, const SchemaParameter *parameters, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        uint64_t types = schema->constraints[parameters[i].constraint].tensors;
        if (dtype_in_mask(types, ONNXSURG_FLOAT) && types != DTYPE_BIT(ONNXSURG_FLOAT)) {
            return i;
        }
    }
    return SIZE_MAX;
}

static bool tensor_fits(const Tensor *tensor, uint64_t types, DType half_stands_for)
{
    if (!tensor || tensor->value.kind != TYPE_TENSOR || tensor->value.dtype == ONNXSURG_UNDEFINED) {
        return true;
    }
    DType dtype = tensor->value.dtype;
    return dtype_in_mask(types, dtype == ONNXSURG_FLOAT16 ? half_stands_for : dtype);
}

static bool operand_fits(const OperandTypes *operand, const Node *node, DType half_stands_for)
{
    size_t input = operand->place == OPERAND_INPUT ? operand->index : SIZE_MAX;
    size_t output = operand->place == OPERAND_OUTPUT ? operand->index : SIZE_MAX;
    const Schema *schema = operand->place == OPERAND_DATA ? node_schema(node) : NULL;
    if (schema) {
        input = data_operand(schema, schema->inputs, schema->input_count);
        output = data_operand(schema, schema->outputs, schema->output_count);
    }
    if (operand->place == OPERAND_DATA && input == SIZE_MAX && output == SIZE_MAX) {
        input = 0;
    }
    return tensor_fits(node_input(node, input), operand->types, half_stands_for) &&
           tensor_fits(node_output(node, output), operand->types, half_stands_for);
}

static bool kernel_takes(const Kernel *kernel, const Node *node, DType half_stands_for)
{
    const OperandTypes *operand = kernel->operands;
    while (operand && operand_fits(operand, node, half_stands_for)) {
        operand = operand->next;
    }
    return operand == NULL;
}

static bool find_kernel(const Target *target, const char *list, const Node *node, int64_t opset,
                        bool any_types)
{
    /* A stamp that is too new is a fault of its own; the kernel is needed once that is mended. */
    int highest = target_max_opset(target, "");
    opset = opset > highest ? highest : opset;
    bool casts_half = (target->runtime->traits & TRAIT_HALF_AS_FLOAT) && !*list;
    const ListedOp *listed = NULL;
    while ((listed = next_listing(target, listed, list, node->domain, node->op))) {
        const Kernel *kernel = listed->kernel;
        if (opset >= kernel->first_opset && opset <= kernel->last_opset &&
            (any_types || kernel_takes(kernel, node, ONNXSURG_FLOAT16) ||
             (casts_half && kernel_takes(kernel, node, ONNXSURG_FLOAT)))) {
            return true;
        }
    }
    /* Every runtime makes it an initializer on loading, and few lists of ops mention it. */
    return target->runtime->lists_ops && node_is(node, "Constant");
}

bool target_has_kernel(const Target *target, const char *list, const Node *node, int64_t opset)
{
    return find_kernel(target, list, node, opset, false);
}

bool target_runs_half_as_float(const Target *target, const Node *node)
{
    int64_t opset = graph_opset(node->graph, node->domain);
    const ListedOp *listed = NULL;
    while ((listed = next_listing(target, listed, "", node->domain, node->op))) {
        const Kernel *kernel = listed->kernel;
        if (opset >= kernel->first_opset && opset <= kernel->last_opset &&
            kernel_takes(kernel, node, ONNXSURG_FLOAT16)) {
            return false;
        }
    }
    return find_kernel(target, "", node, opset, false) && !node_is(node, "Constant");
}

bool target_knows_op(const Target *target, const Node *node)
{
    return target_has_plugin(target, node->op) ||
           find_kernel(target, "", node, graph_opset(node->graph, node->domain), true);
}

bool target_runs_node_in_opset(const Target *target, const Node *node, int64_t opset)
{
    return !target->runtime->lists_ops || target_has_plugin(target, node->op) ||
           target_has_kernel(target, "", node, opset);
}

bool target_runs_node(const Target *target, const Node *node)
{
    return target_runs_node_in_opset(target, node, graph_opset(node->graph, node->domain));
}
