/* Matrix products in other forms. */
#include "passes/algebra/channels.h"
#include "passes/algebra/rewrites.h"

/* Whether the labels are those of MatMul: "...ij,...jk->...ik". */
static bool is_matrix_product(const AxisMap *map)
{
    const uint8_t *left = map->inputs[0].labels;
    const uint8_t *right = map->inputs[1].labels;
    const uint8_t *result = map->outputs[0].labels;
    int rank = map->inputs[0].rank;
    int right_rank = map->inputs[1].rank;
    return right_rank >= 2 && right_rank <= rank && map->outputs[0].rank == rank &&
           memcmp(left, result, (size_t)rank - 1) == 0 &&
           memcmp(left + rank - right_rank, right, (size_t)right_rank - 2) == 0 &&
           left[rank - 1] == right[right_rank - 2] && axis_map_sums(map, 0, rank - 1) &&
           result[rank - 1] == right[right_rank - 1];
}

void einsum_to_matmul(Edit *edit, Node *node)
{
    AxisMap map;
    if (node->input_count != 2 || !edit_axis_map(edit, node, &map) || !is_matrix_product(&map)) {
        return;
    }
    Tensor *a = node_input(node, 0);
    Tensor *b = node_input(node, 1);

    /* Einsum would broadcast a summed axis of size 1, which MatMul refuses. */
    const Expr *depth = value_dim(&a->value, -1);
    if (depth && depth == value_dim(&b->value, -2)) {
        edit_replace(edit, node->outputs[0], edit_binary(edit, "MatMul", a, b));
    }
}

typedef struct Siblings {
    Tensor *weights[LIMIT_MERGED_MATMULS];
    Tensor *products[LIMIT_MERGED_MATMULS];
    Tensor *biases[LIMIT_MERGED_MATMULS];
    Tensor *sums[LIMIT_MERGED_MATMULS];
    int64_t widths[LIMIT_MERGED_MATMULS];
    size_t count;
    bool all_biased;
} Siblings;

static void add_sibling(Siblings *siblings, const Node *matmul)
{
    Tensor *weight = node_input(matmul, 1);
    Tensor *product = node_output(matmul, 0);
    if (!product || product->use_count == 0 || !is_cheap_to_change(weight) ||
        weight->value.rank != 2 || siblings->count == LIMIT_MERGED_MATMULS) {
        return;
    }
    size_t place = siblings->count++;
    siblings->weights[place] = weight;
    siblings->products[place] = product;
    siblings->widths[place] = weight->value.data->dims[1];

    const Node *add = tensor_sole_user(product);
    ChannelOperation bias;
    if (node_is(add, "Add") && add->graph == matmul->graph && read_channel_operation(add, &bias) &&
        bias.constant->value.rank == 1 && bias.axis == -1) {
        siblings->biases[place] = bias.constant;
        siblings->sums[place] = node_output(add, 0);
    } else {
        siblings->all_biased = false;
    }
}

void merge_sibling_matmuls(Edit *edit, Node *node)
{
    Tensor *x = node_input(node, 0);
    int rank = value_rank(&x->value);
    Siblings siblings = {.all_biased = true};
    for (const Use *use = x->first_use; use && x->use_count <= LIMIT_MATMUL_READERS;
         use = use->next) {
        if (use->index == 0 && node_is(use->node, "MatMul") && use->node->graph == node->graph) {
            add_sibling(&siblings, use->node);
        }
    }
    if (rank < 1 || siblings.count < 2) {
        return;
    }
    Tensor *joined =
        edit_binary(edit, "MatMul", x, edit_concat(edit, siblings.weights, siblings.count, 1));
    if (siblings.all_biased) {
        joined =
            edit_binary(edit, "Add", joined, edit_concat(edit, siblings.biases, siblings.count, 0));
    }
    Node *split = edit_node(edit, "Split", &joined, 1);
    edit_int(edit, split, "axis", rank - 1);
    edit_ints(edit, split, "split", siblings.widths, siblings.count);
    edit_outputs(edit, split, siblings.count);
    edit_finish(edit, split);
    for (size_t i = 0; i < siblings.count; i++) {
        Tensor *original = siblings.all_biased ? siblings.sums[i] : siblings.products[i];
        edit_replace(edit, original, edit_result(edit, split, i));
    }
}
