#include "ops/op.h"

#include "ir/attribute.h"
#include "ir/model.h"
#include "ir/node.h"
#include "ir/tensor.h"
#include "ops/families.h"
#include "tensor/view.h"

static const OpFamily *const FAMILIES[] = {&concat_family,
                                           &constant_family,
                                           &expand_family,
                                           &gather_family,
                                           &optional_family,
                                           &pad_family,
                                           &pattern_family,
                                           &random_family,
                                           &range_family,
                                           &reshape_family,
                                           &scatter_family,
                                           &select_family,
                                           &sequence_family,
                                           &sequence_parts_family,
                                           &slice_family,
                                           &transpose_family,
                                           &unique_family,
                                           &activation_family,
                                           &arithmetic_family,
                                           &conversion_family,
                                           &cumulative_family,
                                           &einsum_family,
                                           &logic_family,
                                           &matrix_family,
                                           &normalization_family,
                                           &packing_family,
                                           &quantization_family,
                                           &ranking_family,
                                           &reduction_family,
                                           &choice_family,
                                           &softmax_family,
                                           &unary_family,
                                           &attention_family,
                                           &classical_family,
                                           &convolution_family,
                                           &detection_family,
                                           &loss_family,
                                           &microsoft_family,
                                           &microsoft_attention_family,
                                           &microsoft_convolution_family,
                                           &microsoft_pooling_family,
                                           &microsoft_recurrent_family,
                                           &microsoft_unofficial_family,
                                           &plugin_family,
                                           &pooling_family,
                                           &recurrent_family,
                                           &resize_family,
                                           &rotary_family,
                                           &sampling_family,
                                           &signal_family,
                                           &string_family,
                                           &trt_plugin_family,
                                           &branch_family,
                                           &loop_family};

const OpFamily *op_family(size_t index)
{
    return index < COUNT_OF(FAMILIES) ? FAMILIES[index] : NULL;
}

const Op *op_find(const char *domain, const char *name)
{
    for (size_t i = 0; i < COUNT_OF(FAMILIES); i++) {
        const OpFamily *family = FAMILIES[i];
        for (size_t j = 0; j < family->count; j++) {
            if (strcmp(family->ops[j].name, name) == 0 && domains_equal(family->domain, domain)) {
                return &family->ops[j];
            }
        }
    }
    return NULL;
}

OpChange op_change(const char *name, int version)
{
    const Op *op = op_find("", name);
    for (const OpChange *change = op ? op->changes : NULL; change && change->version; change++) {
        if (change->version == version) {
            return *change;
        }
    }
    return (OpChange){0};
}

bool op_moves_input(const Op *op, size_t index)
{
    return op && (op->moves == OP_MOVES_ALL || (index < 32 && (op->moves >> index & 1)) ||
                  (index == 0 && op_has(op, OP_RESHAPES)));
}

bool op_fails_on(const Op *op, size_t index)
{
    return op && index < 32 && (op->fails_on >> index & 1);
}

bool op_only_copies(const Op *op)
{
    return op && (op->moves || op_has(op, OP_RESHAPES)) && !op_has(op, OP_FILLS | OP_MODULAR);
}

static bool is_constant_zero(const Tensor *tensor)
{
    const Data *data = tensor->value.data ? tensor->value.data : tensor_stored_data(tensor);
    double value = 1;
    return data && data_is_uniform(&tensor->graph->model->context, data, &value) && value == 0;
}

bool op_is_random(const Op *op, const Node *node)
{
    if (!node_is(node, "Dropout")) {
        return op_has(op, OP_RANDOM);
    }
    const Schema *schema = node_schema(node);
    if (schema && schema_attribute(schema, "is_test")) {
        return node_int(node, "is_test", 0) == 0;
    }
    const Tensor *ratio = node_input(node, 1);
    const Tensor *training = node_input(node, 2);
    return training && !is_constant_zero(training) && !(ratio && is_constant_zero(ratio));
}
