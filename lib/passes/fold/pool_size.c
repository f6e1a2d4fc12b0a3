/*
 * With ceil_mode, runtimes leave out a last window that would start in the padding, but onnx's
 * shape inference counts it before opset 22. Once the true size is folded into a constant, the two
 * contradict, and the model no longer loads. Some runtimes keep that window at any opset. So the
 * pool gets pads that leave no such window.
 */
#include "passes/fold/internal.h"

static int64_t listed(const Node *node, const char *name, int index, int64_t fallback)
{
    int64_t value = node_ints_at(node, name, (size_t)index, fallback);
    return value <= INT32_MAX ? value : -1;
}

void fold_dropped_window(Edit *edit, Node *node)
{
    const Value *input = &node_input(node, 0)->value;
    int count = value_rank(input) - 2;
    if (node_int(node, "ceil_mode", 0) == 0 ||
        strcmp(node_string(node, "auto_pad", "NOTSET"), "NOTSET") != 0) {
        return;
    }
    int64_t pads[2 * LIMIT_RANK];
    bool drops = false;
    for (int i = 0; i < count; i++) {
        int64_t size = value_static_dim(input, i + 2);
        int64_t places = value_static_dim(&node->outputs[0]->value, i + 2);
        int64_t stride = listed(node, "strides", i, 1);
        int64_t kernel = listed(node, "kernel_shape", i, -1);
        int64_t dilation = listed(node, "dilations", i, 1);
        int64_t given = listed(node, "pads", count + i, 0);
        pads[i] = listed(node, "pads", i, 0);
        if (size < 1 || size > INT32_MAX || places < 1 || stride < 1 || kernel < 1 ||
            dilation < 1 || pads[i] < 0 || given < 0) {
            return;
        }
        /* How far the last window reaches past the input. */
        int64_t needed = (places - 1) * stride + (kernel - 1) * dilation + 1 - size - pads[i];
        drops |= needed < given;
        pads[count + i] = needed > 0 ? needed : 0;
        if (needed > given && (needed >= kernel || node_int(node, "count_include_pad", 0) != 0)) {
            return;
        }
    }
    if (drops) {
        Node *copy = edit_copy(edit, node);
        edit_ints(edit, copy, "pads", pads, 2 * (size_t)count);
        edit_int(edit, copy, "ceil_mode", 0);
        edit_replace_node(edit, node, copy);
    }
}
