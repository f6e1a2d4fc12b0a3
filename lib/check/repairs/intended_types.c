#include "check/repairs/intended_types.h"

#include "base/limits.h"
#include "ir/node.h"
#include "ir/tensor.h"
#include "schema/schema.h"

DType declared_dtype(const Tensor *tensor)
{
    const DeclaredType *type = tensor ? tensor_declared_type(tensor) : NULL;
    return type && type->kind == TYPE_TENSOR ? type->dtype : ONNXSURG_UNDEFINED;
}

/* Whether the node's first result has the type of that input. */
static bool passes_type_on(const Node *node, size_t index)
{
    const Schema *schema = node && !node->has_subgraphs ? node_schema(node) : NULL;
    const SchemaParameter *input = schema ? schema_input(schema, index) : NULL;
    const SchemaParameter *output = input ? schema_output(schema, 0) : NULL;
    return output && node_output(node, 0) && input->constraint == output->constraint;
}

DType intended_dtype(const Node *node, size_t index)
{
    for (int step = 0; step < LIMIT_TYPE_SEARCH_NODES && passes_type_on(node, index); step++) {
        const Tensor *result = node->outputs[0];
        if (declared_dtype(result) != ONNXSURG_UNDEFINED || !result->first_use) {
            return declared_dtype(result);
        }
        node = result->first_use->node;
        index = result->first_use->index;
    }
    return ONNXSURG_UNDEFINED;
}

int type_category(DType dtype)
{
    if (dtype_is_float(dtype)) {
        return 3;
    }
    return dtype_is_integer(dtype) ? 2 : dtype == ONNXSURG_BOOL;
}
