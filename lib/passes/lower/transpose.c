/* A Transpose of many axes as several of at most four, each of which moves one run of axes. */
#include "passes/lower/internal.h"
#include "passes/shape/layout.h"

/* The axes whose size is not 1, in their present order. */
typedef struct Order {
    int count;
    int64_t axes[LIMIT_RANK];
} Order;

static int64_t span(const Order *order, const int64_t *dims, int first, int end)
{
    int64_t size = 1;
    for (int i = first; i < end; i++) {
        size *= dims[order->axes[i]];
    }
    return size;
}

/* Brings the axes from `first` to `end` forward to `place`. */
static Tensor *move_run(Edit *edit, Tensor *x, const int64_t *dims, Order *order, int place,
                        int first, int end)
{
    int64_t sizes[] = {span(order, dims, 0, place), span(order, dims, place, first),
                       span(order, dims, first, end), span(order, dims, end, order->count)};
    Order before = *order;
    for (int i = place; i < end; i++) {
        order->axes[i] = before.axes[place + (i - place + first - place) % (end - place)];
    }
    Tensor *blocks = edit_reshape(edit, x, sizes, 4);
    return edit_with_ints(edit, "Transpose", blocks, "perm", (int64_t[]){0, 2, 1, 3}, 4);
}

void transpose_in_steps(Edit *edit, Node *node)
{
    Tensor *x = node_input(node, 0);
    int64_t dims[LIMIT_RANK];
    int64_t perm[LIMIT_RANK];
    size_t count = 0;
    if (!value_static_shape(&x->value, dims, &count) || count == 0 || !transpose_perm(node, perm)) {
        return;
    }
    Order order = {0};
    Order wanted = {0};
    for (int axis = 0; axis < x->value.rank; axis++) {
        if (dims[axis] != 1) {
            order.axes[order.count++] = axis;
        }
        if (dims[perm[axis]] != 1) {
            wanted.axes[wanted.count++] = perm[axis];
        }
    }

    /* The reshapes around it go too, or their tensors would still have all the axes. */
    x = node_reshapes(x->producer) ? node_input(x->producer, 0) : x;
    Tensor *result = node->outputs[0];
    const Node *reader = tensor_sole_user(result);
    if (node_reshapes(reader) && reader->graph == node->graph && node_output(reader, 0) &&
        value_static_shape(&reader->outputs[0]->value, NULL, NULL)) {
        result = reader->outputs[0];
    }

    for (int place = 0; place < order.count; place++) {
        int first = place;
        while (order.axes[first] != wanted.axes[place]) {
            first++;
        }
        int end = first + 1;
        while (end < order.count && order.axes[end] == wanted.axes[place + end - first]) {
            end++;
        }
        if (first > place) {
            x = move_run(edit, x, dims, &order, place, first, end);
        }
    }
    if (value_static_shape(&result->value, dims, NULL)) {
        edit_replace(edit, result, edit_reshape(edit, x, dims, (size_t)result->value.rank));
    }
}
