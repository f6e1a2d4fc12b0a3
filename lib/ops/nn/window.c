#include "ops/nn/window.h"

#include <inttypes.h>

#include "ops/nn/sizes.h"

/* Leaves `*values` NULL when the attribute is absent or empty. */
static bool read_list(Inference *call, const char *name, int expected, int64_t least,
                      const int64_t **values)
{
    size_t count = 0;
    if (!node_ints(call->node, name, values, &count) || count == 0) {
        *values = NULL;
        return true;
    }
    if (count != (size_t)expected) {
        infer_contradiction(call, "%s has %zu values, but the input's rank calls for %d", name,
                            count, expected);
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        if ((*values)[i] < least || (*values)[i] > INT32_MAX) {
            infer_contradiction(call, "%s cannot hold %" PRId64, name, (*values)[i]);
            return false;
        }
    }
    return true;
}

static WindowPadding read_padding(const Inference *call)
{
    if (attribute_is(call, "auto_pad", "", "SAME_UPPER") ||
        attribute_is(call, "auto_pad", "", "SAME_LOWER")) {
        return WINDOW_SAME;
    }
    return attribute_is(call, "auto_pad", "", "VALID") ? WINDOW_VALID : WINDOW_EXPLICIT;
}

bool window_read(Inference *call, int axis_count, const Expr *const *kernel, Window *window)
{
    const int64_t *sizes = NULL;
    const int64_t *strides = NULL;
    const int64_t *dilations = NULL;
    const int64_t *pads = NULL;
    window->padding = read_padding(call);
    window->axis_count = axis_count;
    if (!read_list(call, "kernel_shape", axis_count, 1, &sizes) ||
        !read_list(call, "strides", axis_count, 1, &strides) ||
        !read_list(call, "dilations", axis_count, 1, &dilations) ||
        (window->padding == WINDOW_EXPLICIT &&
         !read_list(call, "pads", 2 * axis_count, INT32_MIN, &pads))) {
        return false;
    }
    for (int i = 0; i < axis_count; i++) {
        WindowAxis *axis = &window->axes[i];
        axis->stride = strides ? strides[i] : 1;
        axis->dilation = dilations ? dilations[i] : 1;
        axis->pad_begin = pads ? pads[i] : 0;
        axis->pad_end = pads ? pads[axis_count + i] : 0;
        const Expr *size = kernel ? kernel[i] : NULL;
        if (sizes) {
            size = infer_equal(call, sym_int(call->sym, sizes[i]), size,
                               "kernel_shape and the size of the weights");
        }
        axis->span = sym_add_int(call->sym, sym_mul_int(call->sym, size, axis->dilation),
                                 1 - axis->dilation);
    }
    return true;
}

const Expr *window_positions(Inference *call, const Window *window, int axis, const Expr *size)
{
    Sym *sym = call->sym;
    const WindowAxis *along = &window->axes[axis];
    const Expr *reach = sym_add_int(sym, size, along->stride - 1);
    if (window->padding != WINDOW_SAME) {
        reach = sym_add_int(sym, reach, along->pad_begin + along->pad_end + 1);
        reach = sym_sub(sym, reach, along->span);
    }
    return along->stride == 1 ? reach : sym_floor_div(sym, reach, sym_int(sym, along->stride));
}

const Expr *window_extent(Inference *call, const Window *window, int axis, const Expr *positions)
{
    Sym *sym = call->sym;
    const WindowAxis *along = &window->axes[axis];
    const Expr *covered = sym_add(sym, sym_mul_int(sym, positions, along->stride), along->span);
    return sym_add_int(sym, covered, -along->stride - along->pad_begin - along->pad_end);
}
