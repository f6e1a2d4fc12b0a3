#include "ops/nn/sizes.h"

#include <string.h>

void set_dims(Inference *call, size_t output, size_t rank, const Expr *const *dims)
{
    const Expr **target = infer_shape(call, output, (int64_t)rank);
    for (size_t axis = 0; target && axis < rank; axis++) {
        target[axis] = dims[axis];
    }
}

void set_like_input(Inference *call, size_t output, size_t input)
{
    infer_set_dtype(call, output, infer_dtype(call, input));
    infer_shape_like(call, output, infer_input(call, input));
}

bool require_rank(Inference *call, size_t input, int rank, const char *what)
{
    int actual = infer_rank(call, input);
    if (actual >= 0 && actual != rank) {
        infer_contradiction(call, "%s must have rank %d, but is %s", what, rank,
                            infer_value_text(call, infer_input(call, input)));
        return false;
    }
    return true;
}

const Expr *attribute_size(Inference *call, const char *name)
{
    int64_t size = node_int(call->node, name, 0);
    return size > 0 ? sym_int(call->sym, size) : NULL;
}

size_t attribute_length(const Inference *call, const char *name)
{
    const Attribute *attribute = node_attribute(call->node, name);
    return attribute ? attribute->count : 0;
}

bool attribute_is(const Inference *call, const char *name, const char *fallback, const char *value)
{
    return strcmp(node_string(call->node, name, fallback), value) == 0;
}

const Expr *cached_length(Inference *call, size_t cache, int axis, const Expr *added)
{
    return infer_input(call, cache) ? sym_add(call->sym, infer_dim(call, cache, axis), added)
                                    : added;
}
