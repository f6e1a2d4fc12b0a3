#include "rewrite/op_index.h"

#include "base/words.h"

/* Bit 0 is no op's: every node has it. */
static uint64_t op_bit(Name op)
{
    return (uint64_t)2 << (name_id(op) % 63);
}

uint64_t node_feeder_bits(const Node *node)
{
    uint64_t bits = 1;
    for (size_t i = 0; i < node->input_count; i++) {
        const Tensor *input = node->inputs[i].tensor;
        bits |= input && input->producer ? op_bit(input->producer->op) : 0;
    }
    return bits;
}

static Candidate *prepend(OpIndex *index, Candidate *next, const Rewrite *rewrite, Name domain)
{
    Candidate *candidate = arena_new(&index->arena, 1, sizeof *candidate);
    if (!candidate) {
        return next;
    }
    Name feeder = rewrite->feeder ? model_name(index->model, rewrite->feeder) : NULL;
    *candidate =
        (Candidate){rewrite, domain, feeder ? op_bit(feeder) : 1, rewrite->ops == NULL, next};
    return candidate;
}

static void add_op(OpIndex *index, const Rewrite *rewrite, const char *word, size_t size, List *ops)
{
    Model *model = index->model;
    size_t start = size;
    while (start > 0 && word[start - 1] != '.') {
        start--;
    }
    Name op = names_intern(&model->names, word + start, size - start);
    Name domain = start > 0 ? names_intern(&model->names, word, start - 1) : NULL;
    if (!op) {
        return;
    }
    Candidate *first = map_get(&index->by_op, name_id(op));
    if (!first) {
        first = index->others;
        list_push(&model->context, ops, (void *)op);
    }
    map_put(&model->context, &index->by_op, name_id(op), prepend(index, first, rewrite, domain));
}

static void add_everywhere(OpIndex *index, const Rewrite *rewrite, const List *ops)
{
    index->others = prepend(index, index->others, rewrite, NULL);
    for (size_t i = 0; i < ops->count; i++) {
        uint32_t key = name_id(ops->items[i]);
        Candidate *first = prepend(index, map_get(&index->by_op, key), rewrite, NULL);
        map_put(&index->model->context, &index->by_op, key, first);
    }
}

void op_index_init(OpIndex *index, Model *model, const List *rewrites)
{
    *index = (OpIndex){.model = model};
    arena_init(&index->arena, &model->context);
    List ops = {0};
    for (size_t i = rewrites->count; i-- > 0;) {
        const Rewrite *rewrite = rewrites->items[i];
        if (!rewrite->at_node) {
            continue;
        }
        if (!rewrite->ops) {
            add_everywhere(index, rewrite, &ops);
            continue;
        }
        const char *words = rewrite->ops;
        for (Bytes word; words_next(&words, &word);) {
            add_op(index, rewrite, word.data, word.size, &ops);
        }
    }
    list_free(&model->context, &ops);
}

void op_index_free(OpIndex *index)
{
    arena_free(&index->arena);
    map_free(&index->model->context, &index->by_op);
}

const Candidate *op_index_first(const OpIndex *index, const Node *node)
{
    const Candidate *first = map_get(&index->by_op, name_id(node->op));
    return first ? first : index->others;
}
