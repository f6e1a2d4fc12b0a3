/* Matrix products in other forms. */
#include "passes/algebra/channels.h"
#include "passes/algebra/rewrites.h"

/* Splits "ab,bc->ac" into its three terms. False for any other form, or for an ellipsis. */
static bool read_equation(const char *equation, char terms[3][LIMIT_RANK + 1])
{
    size_t term = 0;
    size_t size = 0;
    for (; *equation != '\0'; equation++) {
        bool ends_term =
            term == 0 ? *equation == ',' : term == 1 && strncmp(equation, "->", 2) == 0;
        char lower = (char)(*equation | 0x20);
        if (ends_term) {
            equation += term++;
            size = 0;
        } else if (lower >= 'a' && lower <= 'z' && size < LIMIT_RANK &&
                   !strchr(terms[term], *equation)) {
            terms[term][size++] = *equation;
        } else if (*equation != ' ') {
            return false;
        }
    }
    return term == 2;
}

void einsum_to_matmul(Edit *edit, Node *node)
{
    char terms[3][LIMIT_RANK + 1] = {{0}};
    if (node->input_count != 2 || !read_equation(node_string(node, "equation", ""), terms)) {
        return;
    }
    const char *left = terms[0];
    const char *right = terms[1];
    size_t rank = strlen(left);
    size_t right_rank = strlen(right);
    if (right_rank < 2 || right_rank > rank || strlen(terms[2]) != rank) {
        return;
    }
    char column = right[right_rank - 1];
    Tensor *a = node_input(node, 0);
    Tensor *b = node_input(node, 1);

    /* Einsum would broadcast a summed axis of size 1, which MatMul refuses. */
    const Expr *depth = value_dim(&a->value, -1);
    if (left[rank - 1] == right[right_rank - 2] && !strchr(left, column) &&
        strncmp(left + rank - right_rank, right, right_rank - 2) == 0 &&
        strncmp(left, terms[2], rank - 1) == 0 && terms[2][rank - 1] == column && depth &&
        depth == value_dim(&b->value, -2)) {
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
