#include "passes/inspect/sample_sizes.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/checked.h"
#include "base/words.h"
#include "ir/graph.h"

static const onnxsurg_summary_dim BATCH = {NULL, 1, 1, 8};
static const onnxsurg_summary_dim CHANNELS = {NULL, 3, 3, 3};
static const onnxsurg_summary_dim PIXELS = {NULL, 64, 256, 1024};
static const onnxsurg_summary_dim LENGTH = {NULL, 1, 128, 512};
static const onnxsurg_summary_dim CACHE = {NULL, 0, 128, 512}; /* Empty at the first step. */

/* What an encoder gives is cached too, but it does not grow. */
static bool is_of_encoder(const char *input, const char *name)
{
    return name_contains(input, "encoder") || name_contains(input, "cross") ||
           name_contains(name, "encoder");
}

static bool counts_cached_tokens(const char *input, const char *name, int axis)
{
    bool by_input = axis > 0 && (name_contains(input, "past") || name_contains(input, "cache"));
    return (by_input || name_contains(name, "past")) && !name_contains(name, "batch") &&
           !strchr(name, '+') && !is_of_encoder(input, name);
}

static onnxsurg_summary_dim guess_range(const char *input, const char *name, int rank, int axis)
{
    if (name_contains(name, "batch")) {
        return BATCH;
    }
    if (rank > 1 && counts_cached_tokens(input, name, axis)) {
        return CACHE;
    }
    if (name_contains(name, "seq") || name_contains(name, "len") || name_contains(name, "past")) {
        return LENGTH;
    }
    if (name_contains(name, "channel") ||
        (rank == 4 && axis == 1 && !name_contains(name, "height"))) {
        return CHANNELS;
    }
    if (name_contains(name, "height") || name_contains(name, "width") || (rank == 4 && axis >= 2)) {
        return PIXELS;
    }
    return axis == 0 && rank > 1 ? BATCH : LENGTH;
}

static void add_input(SampleSizes *samples, const Tensor *input, Arena *arena)
{
    int rank = value_rank(&input->value);
    for (int axis = 0; axis < rank; axis++) {
        const Expr *size = value_dim(&input->value, axis);
        const Symbol *symbol = expr_symbol(size);
        if (!symbol || map_get(&samples->by_symbol, expr_id(size))) {
            continue;
        }
        bool named = symbol->kind == SYMBOL_NAMED;
        onnxsurg_summary_dim guess =
            guess_range(input->name, named ? symbol->name : "", rank, axis);
        guess.name = named ? arena_format(arena, "%s", symbol->name)
                           : arena_format(arena, "%s[%d]", input->name, axis);
        onnxsurg_summary_dim *dim = guess.name ? arena_copy(arena, &guess, 1, sizeof guess) : NULL;
        if (dim && list_push(samples->context, &samples->dims, dim)) {
            map_put(samples->context, &samples->by_symbol, expr_id(size), dim);
        }
    }
}

/* A number, or the name of a size that is no sum itself. */
static bool read_term(const Map *by_name, const char *term, size_t size,
                      onnxsurg_summary_dim *range)
{
    char *end = NULL;
    long number = strtol(term, &end, 10);
    if (size > 0 && end == term + size && number >= 0 && number <= INT16_MAX) {
        *range = (onnxsurg_summary_dim){NULL, number, number, number};
        return true;
    }
    const onnxsurg_summary_dim *named = map_get(by_name, hash_bytes(term, size, 0));
    if (named) {
        *range = *named;
    }
    return named != NULL;
}

/* To analysis `past + 1` is only a name, but a profile that ignores it would not build. */
static void apply_sum(const Map *by_name, onnxsurg_summary_dim *dim)
{
    onnxsurg_summary_dim sum = {dim->name};
    for (const char *term = dim->name; *term; term += strspn(term, "+ ")) {
        size_t size = strcspn(term, "+ ");
        onnxsurg_summary_dim range;
        if (!read_term(by_name, term, size, &range)) {
            return;
        }
        sum.smallest += range.smallest;
        sum.typical += range.typical;
        sum.largest += range.largest;
        term += size;
    }
    *dim = sum;
}

static onnxsurg_summary_dim *last_dynamic_dim(const SampleSizes *samples, const Tensor *input)
{
    onnxsurg_summary_dim *dim = NULL;
    for (int axis = 1; axis < value_rank(&input->value); axis++) {
        const Expr *size = input->value.dims[axis];
        dim = expr_symbol(size) ? map_get(&samples->by_symbol, expr_id(size)) : dim;
    }
    return dim;
}

/* A decoder's mask covers the cache and the new tokens, also where its size is called `past + 1`.
 */
static void apply_total_length(const SampleSizes *samples, const Graph *graph)
{
    onnxsurg_summary_dim *total = NULL;
    const onnxsurg_summary_dim *past = NULL;
    const onnxsurg_summary_dim *new_tokens = NULL;
    for (size_t i = graph->inputs.count; i-- > 0;) {
        const Tensor *input = graph_input(graph, i);
        onnxsurg_summary_dim *dim = last_dynamic_dim(samples, input);
        if (!dim || is_of_encoder(input->name, dim->name)) {
            continue;
        }
        if (name_contains(dim->name, "total") || name_contains(input->name, "mask")) {
            total = dim;
        } else if (dim->smallest == CACHE.smallest) {
            past = dim;
        } else {
            new_tokens = dim;
        }
    }
    if (total && past && total != past && total != new_tokens) {
        total->smallest = past->smallest + (new_tokens ? new_tokens->smallest : 1);
        total->typical = past->typical + (new_tokens ? new_tokens->typical : 1);
        total->largest = past->largest + (new_tokens ? new_tokens->largest : 1);
    }
}

void sample_sizes_init(SampleSizes *samples, Model *model, Arena *arena)
{
    *samples = (SampleSizes){&model->context};
    for (size_t i = 0; i < model->graph->inputs.count; i++) {
        add_input(samples, graph_input(model->graph, i), arena);
    }
    Map by_name = {0};
    for (size_t i = 0; i < samples->dims.count; i++) {
        onnxsurg_summary_dim *dim = samples->dims.items[i];
        map_put(samples->context, &by_name, hash_string(dim->name, 0), dim);
    }
    for (size_t i = 0; i < samples->dims.count; i++) {
        onnxsurg_summary_dim *dim = samples->dims.items[i];
        if (strchr(dim->name, '+')) {
            apply_sum(&by_name, dim);
        }
    }
    map_free(samples->context, &by_name);
    apply_total_length(samples, model->graph);
}

void sample_sizes_free(SampleSizes *samples)
{
    map_free(samples->context, &samples->by_symbol);
    list_free(samples->context, &samples->dims);
}

static bool combine(ExprKind kind, int64_t a, int64_t b, int64_t *result)
{
    if (kind == EXPR_PRODUCT) {
        return checked_multiply(a, b, result);
    }
    if (kind == EXPR_FLOOR_DIV) {
        *result = b > 0 ? a / b - (a % b < 0) : 0;
        return b > 0;
    }
    *result = (a < b) == (kind == EXPR_MIN) ? a : b;
    return true;
}

static bool evaluate(const SampleSizes *samples, const Expr *expr, SampleKind kind, int64_t *result)
{
    size_t count = 0;
    int64_t part = 0;
    if (expr_kind(expr) == EXPR_SYMBOL) {
        const onnxsurg_summary_dim *dim = map_get(&samples->by_symbol, expr_id(expr));
        *result = dim ? (int64_t[]){dim->smallest, dim->typical, dim->largest}[kind] : 0;
        return dim != NULL;
    }
    if (expr_kind(expr) == EXPR_INT || expr_kind(expr) == EXPR_SUM) {
        const Term *terms = expr_terms(expr, &count);
        *result = expr_constant(expr);
        for (size_t i = 0; i < count; i++) {
            if (!evaluate(samples, terms[i].expr, kind, &part) ||
                !checked_multiply(part, terms[i].coefficient, &part) ||
                !checked_add(*result, part, result)) {
                return false;
            }
        }
        return true;
    }
    const Expr *const *operands = expr_operands(expr, &count);
    bool known = evaluate(samples, operands[0], kind, result);
    for (size_t i = 1; known && i < count; i++) {
        known = evaluate(samples, operands[i], kind, &part) &&
                combine(expr_kind(expr), *result, part, result);
    }
    return known;
}

int64_t sample_dim(const SampleSizes *samples, const Value *value, int axis, SampleKind kind)
{
    const Expr *expr = value_dim(value, axis);
    int64_t size = -1;
    return expr && evaluate(samples, expr, kind, &size) && size >= 0 ? size : -1;
}

void print_sample_shapes(const SampleSizes *samples, const Graph *graph, SampleKind kind,
                         Text *text)
{
    for (size_t i = 0; i < graph->inputs.count; i++) {
        const Tensor *input = graph_input(graph, i);
        const Value *value = &input->value;
        if (input->is_initializer || value_rank(value) < 0 ||
            value_static_shape(value, NULL, NULL)) {
            continue;
        }
        /* trtexec splits at colons and commas, except within single quotes. */
        const char *quote = strpbrk(input->name, ":,") ? "'" : "";
        text_format(text, "%s%s%s%s", text->size > 0 ? "," : "", quote, input->name, quote);
        for (int axis = 0; axis < value_rank(value); axis++) {
            text_format(text, "%c%" PRId64, axis == 0 ? ':' : 'x',
                        sample_dim(samples, value, axis, kind));
        }
    }
}
