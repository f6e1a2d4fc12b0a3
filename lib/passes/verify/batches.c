#include "passes/verify/batches.h"

#include "ir/model.h"
#include "ir/tensor.h"
#include "ops/move/copy.h"

int stacking_axis(const Data *part, const Data *whole, size_t count)
{
    for (int axis = 0; part->rank == whole->rank && axis < part->rank; axis++) {
        if (part->dims[axis] != whole->dims[axis]) {
            return part->dims[axis] * (int64_t)count == whole->dims[axis] ? axis : -1;
        }
    }
    return -1;
}

int batch_axis(const Model *original, const Tensor *input)
{
    const Tensor *earlier = model_find_tensor(original, input->name);
    const DeclaredType *before = earlier ? tensor_declared_type(earlier) : NULL;
    const DeclaredType *after = tensor_declared_type(input);
    for (int axis = 0; before && after && before->rank == after->rank && axis < after->rank;
         axis++) {
        if (before->dims[axis].has_value && !after->dims[axis].has_value) {
            return axis;
        }
    }
    return -1;
}

Data *stack_arrays(Context *context, const Arrays *const *parts, size_t count, const char *name,
                   int axis)
{
    const Data *first = arrays_find(parts[0], name);
    int64_t dims[LIMIT_RANK];
    if (first->rank > LIMIT_RANK || first->dtype == ONNXSURG_STRING) {
        return NULL;
    }
    memcpy(dims, first->dims, (size_t)first->rank * sizeof *dims);
    dims[axis] *= (int64_t)count;
    Data *stack = data_new(context, first->dtype, first->rank, dims);
    for (size_t i = 0; stack && stack->count > 0 && i < count; i++) {
        const Data *part = arrays_find(parts[i], name);
        Output output = {stack->dtype, dtype_size(stack->dtype), stack->rank, stack->dims,
                         stack->count, data_fill_pointer(stack)};
        View view;
        if (!data_same_shape(part, first) || !view_of(context, part, &view)) {
            data_release(stack);
            return NULL;
        }
        place_part(&view, axis, (int64_t)i * first->dims[axis], first->dims[axis], &output);
    }
    return stack;
}
