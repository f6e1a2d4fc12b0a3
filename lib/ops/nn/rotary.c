/* RotaryEmbedding. */

#include "ir/node.h"
#include "ops/axes.h"
#include "ops/evaluation.h"
#include "ops/families.h"

typedef struct Rotation {
    size_t batch;
    size_t length;
    size_t heads;
    size_t head_size;
    size_t pairs;
    bool heads_first;
    bool interleaved;
} Rotation;

static bool read_rotation(const Evaluation *call, Rotation *rotation)
{
    const View *input = eval_input(call, 0);
    if ((input->rank != 3 && input->rank != 4) || input->count == 0) {
        return false;
    }
    bool heads_first = input->rank == 4;
    int64_t heads = heads_first ? input->dims[1] : node_int(call->node, "num_heads", 0);
    if (heads <= 0 || (!heads_first && input->dims[2] % heads != 0)) {
        return false;
    }
    int64_t head_size = heads_first ? input->dims[3] : input->dims[2] / heads;
    int64_t rotated = node_int(call->node, "rotary_embedding_dim", 0);
    rotated = rotated == 0 ? head_size : rotated;
    *rotation = (Rotation){
        .batch = (size_t)input->dims[0],
        .length = (size_t)input->dims[heads_first ? 2 : 1],
        .heads = (size_t)heads,
        .head_size = (size_t)head_size,
        .pairs = (size_t)rotated / 2,
        .heads_first = heads_first,
        .interleaved = node_int(call->node, "interleaved", 0) != 0,
    };
    return rotated > 0 && rotated <= head_size && rotated % 2 == 0;
}

static bool caches_fit(const Evaluation *call, const Rotation *rotation)
{
    const View *cosines = eval_input(call, 1);
    const View *positions = eval_input(call, 3);
    const View *per_token = positions ? positions : cosines;
    return cosines->rank == (positions ? 2 : 3) && cosines->count == eval_input(call, 2)->count &&
           (size_t)cosines->dims[cosines->rank - 1] == rotation->pairs &&
           (!positions || positions->rank == 2) && (size_t)per_token->dims[0] == rotation->batch &&
           (size_t)per_token->dims[1] == rotation->length;
}

static void rotate_head(const Evaluation *call, const Rotation *rotation, size_t start, size_t row,
                        Output *output)
{
    const View *input = eval_input(call, 0);
    for (size_t pair = 0; pair < rotation->pairs; pair++) {
        size_t first = start + (rotation->interleaved ? 2 * pair : pair);
        size_t second = first + (rotation->interleaved ? 1 : rotation->pairs);
        double cosine = view_real(eval_input(call, 1), row * rotation->pairs + pair);
        double sine = view_real(eval_input(call, 2), row * rotation->pairs + pair);
        double x = view_real(input, first);
        double y = view_real(input, second);
        element_set_real(output->dtype, output->elements, first, cosine * x - sine * y);
        element_set_real(output->dtype, output->elements, second, sine * x + cosine * y);
    }
}

static bool evaluate_rotary(Evaluation *call)
{
    Rotation rotation;
    Output output;
    if (!read_rotation(call, &rotation) || !caches_fit(call, &rotation) ||
        !eval_copy(call, &output)) {
        return false;
    }
    const View *positions = eval_input(call, 3);
    for (size_t head = 0; head < output.count / rotation.head_size; head++) {
        size_t token = head / rotation.heads;
        if (rotation.heads_first) {
            token = token / rotation.length * rotation.length + head % rotation.length;
        }
        int64_t row = positions ? view_int(positions, token) : (int64_t)token;
        if (positions && (row < 0 || row >= eval_input(call, 1)->dims[0])) {
            return false;
        }
        rotate_head(call, &rotation, head * rotation.head_size, (size_t)row, &output);
    }
    return true;
}

/* The tables have a row for each position if it is given positions, else one for each token. */
static bool map_rotary(AxisMap *map)
{
    return axes_by_formula(map, node_input(map->node, 3) ? "n*,*,*,n_->n*" : "n*,n*,n*->n*");
}

static const Op ops[] = {
    {"RotaryEmbedding", infer_same_shape, evaluate_rotary, .map_axes = map_rotary,
     .fails_on = 1U << 3},
};

const OpFamily rotary_family = {"", ops, COUNT_OF(ops)};
