#include "passes/inspect/multiply_adds.h"

#include <string.h>

#include "base/checked.h"
#include "base/words.h"
#include "ir/attribute.h"
#include "ir/node.h"

/* Each gives -1 when a size is not known. */
typedef int64_t (*Counter)(const SampleSizes *samples, const Node *node);

static const Value *input_value(const Node *node, size_t index)
{
    return node_input(node, index) ? &node_input(node, index)->value : NULL;
}

static int64_t input_dim(const SampleSizes *samples, const Node *node, size_t index, int axis)
{
    return sample_dim(samples, input_value(node, index), axis, SAMPLE_TYPICAL);
}

static int64_t input_count(const SampleSizes *samples, const Node *node, size_t index, int first)
{
    return sample_count(samples, input_value(node, index), first);
}

static int64_t per_output(const SampleSizes *samples, const Node *node, int64_t each)
{
    const Tensor *output = node_output(node, 0);
    return known_product(output ? sample_count(samples, &output->value, 0) : -1, each);
}

static int64_t known_sum(int64_t a, int64_t b)
{
    int64_t sum = -1;
    return a >= 0 && b >= 0 && checked_add(a, b, &sum) ? sum : -1;
}

static int64_t count_conv(const SampleSizes *samples, const Node *node)
{
    size_t weight = strcmp(node->op, "QLinearConv") == 0 ? 3 : 1;
    return per_output(samples, node, input_count(samples, node, weight, 1));
}

static int64_t count_conv_transpose(const SampleSizes *samples, const Node *node)
{
    return known_product(input_count(samples, node, 0, 0), input_count(samples, node, 1, 1));
}

static int64_t count_product(const SampleSizes *samples, const Node *node)
{
    return per_output(samples, node,
                      input_dim(samples, node, 0, node_int(node, "transA", 0) ? -2 : -1));
}

/* Each step of each sequence goes through W and R once. */
static int64_t count_recurrent(const SampleSizes *samples, const Node *node)
{
    int64_t steps = known_product(input_dim(samples, node, 0, 0), input_dim(samples, node, 0, 1));
    return known_product(
        steps, known_sum(input_count(samples, node, 1, 0), input_count(samples, node, 2, 0)));
}

/* Each query meets each key, and each result sums over as many values. */
static int64_t count_attention(const SampleSizes *samples, const Node *node)
{
    if (!node->standard) {
        return -1;
    }
    int64_t past = node_input(node, 4) ? input_dim(samples, node, 4, -2) : 0;
    int64_t keys = known_sum(input_dim(samples, node, 1, -2), past);
    return known_sum(known_product(input_count(samples, node, 0, 0), keys),
                     per_output(samples, node, keys));
}

/* Each element of the result sums over the letters that the result lacks. */
static int64_t count_einsum(const SampleSizes *samples, const Node *node)
{
    const char *equation = node_string(node, "equation", "");
    const char *result = strstr(equation, "->");
    if (node->input_count != 2) {
        return node->input_count < 2 ? 0 : -1;
    }
    size_t first_size = strcspn(equation, ",");
    int64_t summed = 1;
    int axis = 0;
    for (size_t i = 0; i < first_size; i++) {
        char letter = equation[i];
        if (letter == '.') {
            /* What follows an ellipsis is counted from the end. */
            axis = 0;
            for (size_t j = i; j < first_size; j++) {
                axis -= equation[j] != '.' && equation[j] != ' ';
            }
        } else if (letter != ' ') {
            bool shared = strchr(equation + first_size, letter) != NULL;
            if (shared && !(result && strchr(result, letter))) {
                summed = known_product(summed, input_dim(samples, node, 0, axis));
            }
            axis++;
        }
    }
    return per_output(samples, node, summed);
}

static int64_t count_nothing_known(const SampleSizes *samples, const Node *node)
{
    (void)samples;
    (void)node;
    return -1;
}

static const struct {
    const char *ops;
    Counter count;
} COUNTERS[] = {
    {"Conv ConvInteger QLinearConv DeformConv FusedConv", count_conv},
    {"ConvTranspose", count_conv_transpose},
    {"MatMul Gemm MatMulInteger QLinearMatMul FusedMatMul FusedGemm MatMulNBits MatMulBnb4 "
     "MatMulIntegerToFloat DynamicQuantizeMatMul QGemm",
     count_product},
    {"RNN GRU LSTM DynamicQuantizeLSTM", count_recurrent},
    {"Attention", count_attention},
    {"Einsum", count_einsum},
    {"MultiHeadAttention GroupQueryAttention QAttention", count_nothing_known},
};

static int64_t node_multiply_adds(const SampleSizes *samples, const Node *node, uint64_t *uncounted)
{
    int64_t count = 0;
    for (const Graph *inner = node_next_subgraph(node, NULL); inner;
         inner = node_next_subgraph(node, inner)) {
        int64_t branch = graph_multiply_adds(samples, inner, uncounted);
        count = branch > count ? branch : count;
    }
    for (size_t i = 0; i < COUNT_OF(COUNTERS); i++) {
        if (words_contain(COUNTERS[i].ops, node->op)) {
            return COUNTERS[i].count(samples, node);
        }
    }
    return count;
}

int64_t graph_multiply_adds(const SampleSizes *samples, const Graph *graph, uint64_t *uncounted)
{
    int64_t total = 0;
    for (const Node *node = graph->first_node; node; node = node->next) {
        int64_t sum = known_sum(total, node_multiply_adds(samples, node, uncounted));
        *uncounted += sum < 0;
        total = sum < 0 ? total : sum;
    }
    return total;
}
