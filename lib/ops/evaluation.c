#include "ops/evaluation.h"

#include "ir/node.h"
#include "ops/operands.h"
#include <string.h>

const View *eval_input(const Evaluation *call, size_t index)
{
    return index < call->input_count ? call->inputs[index] : NULL;
}

Ints eval_input_ints(Evaluation *call, size_t index)
{
    const View *input = eval_input(call, index);
    return input ? view_ints(call->scratch, input) : (Ints){OPERAND_ABSENT};
}

Ints eval_ints(Evaluation *call, const char *name)
{
    Ints own = attribute_ints(call->node, name);
    if (own.state != OPERAND_ABSENT) {
        return own;
    }
    int index = call->schema ? schema_input_index(call->schema, name) : -1;
    return index >= 0 ? eval_input_ints(call, (size_t)index) : default_ints(call->schema, name);
}

bool eval_wants(const Evaluation *call, size_t index)
{
    return node_output(call->node, index) != NULL;
}

bool eval_output(Evaluation *call, size_t index, Output *output)
{
    int64_t dims[LIMIT_RANK];
    return index < call->output_count && value_static_shape(&call->expected[index], dims, NULL) &&
           eval_output_shaped(call, index, call->expected[index].rank, dims, output);
}

bool eval_output_shaped(Evaluation *call, size_t index, int rank, const int64_t *dims,
                        Output *output)
{
    size_t count = 0;
    if (index >= call->output_count || rank > LIMIT_RANK || !dims_count(rank, dims, &count)) {
        return false;
    }
    DType dtype = call->expected[index].dtype;
    size_t item_size = call->symbolic ? sizeof(Element) : dtype_size(dtype);
    if (!dtype_is_known(dtype) || (uint64_t)count * item_size > call->byte_limit) {
        return false;
    }
    *output = (Output){.dtype = dtype, .item_size = item_size, .rank = rank, .count = count};
    if (call->symbolic) {
        call->symbolic_results[index] = arena_new(call->scratch, count, item_size);
        output->elements = call->symbolic_results[index];
        output->dims = arena_copy(call->scratch, dims, (size_t)rank, sizeof *dims);
        return output->elements && output->dims;
    }
    Data *data = data_new(call->context, dtype, rank, dims);
    if (!data) {
        return false;
    }
    data_release(call->results[index]);
    call->results[index] = data;
    output->elements = data_fill_pointer(data);
    output->dims = data->dims;
    return true;
}

bool eval_copy(Evaluation *call, Output *output)
{
    if (!eval_output(call, 0, output)) {
        return false;
    }
    memcpy(output->elements, eval_input(call, 0)->elements, output->count * output->item_size);
    return true;
}

void *eval_scratch(Evaluation *call, size_t count, size_t size)
{
    if (size > 0 && count > call->byte_limit / size) {
        return NULL;
    }
    return arena_new(call->scratch, count, size);
}
