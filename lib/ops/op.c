#include "ops/op.h"

#include "ir/attribute.h"
#include "ir/model.h"
#include "ir/node.h"
#include "ir/tensor.h"
#include "ops/control/families.h"
#include "ops/math/families.h"
#include "ops/move/families.h"
#include "ops/nn/families.h"
#include "tensor/view.h"

const OpFamily *op_family(size_t index)
{
    const OpFamily *const *folders[] = {move_families, math_families, nn_families,
                                        control_families};
    for (size_t i = 0; i < COUNT_OF(folders); i++) {
        for (const OpFamily *const *family = folders[i]; *family; family++) {
            if (index-- == 0) {
                return *family;
            }
        }
    }
    return NULL;
}

const Op *op_find(const char *domain, const char *name)
{
    const OpFamily *family = NULL;
    for (size_t i = 0; (family = op_family(i)); i++) {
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
