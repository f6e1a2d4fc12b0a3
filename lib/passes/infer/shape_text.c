#include "passes/infer/shape_text.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "base/spelling.h"
#include "ir/declared.h"
#include "ir/graph.h"
#include "ir/tensor.h"

#define SPACES " \t\r\n"

typedef struct Span {
    const char *start;
    const char *end;
} Span;

typedef struct Pieces {
    Span items[LIMIT_RANK];
    int count; /* Goes on counting past the last item. */
} Pieces;

static bool is_one_of(char character, const char *set)
{
    return character != '\0' && strchr(set, character) != NULL;
}

static int span_length(Span span)
{
    return (int)(span.end - span.start);
}

static Span trimmed(Span span)
{
    while (span.start < span.end && is_one_of(span.start[0], SPACES "'\"")) {
        span.start++;
    }
    while (span.start < span.end && is_one_of(span.end[-1], SPACES "'\"")) {
        span.end--;
    }
    return span;
}

/* The input with the longest name that starts an entry at `*at`, which then moves to its sizes. */
static Port *take_input(const Graph *graph, const char **at)
{
    const char *start = *at + is_one_of(**at, "'\"");
    Port *found = NULL;
    for (size_t i = 0; i < graph->inputs.count; i++) {
        Port *port = graph_input_port(graph, i);
        size_t size = strlen(port->use.tensor->name);
        if (!tensor_is_fed(port->use.tensor) || size == 0 ||
            strncmp(start, port->use.tensor->name, size) != 0) {
            continue;
        }
        const char *after = start + size + strspn(start + size, SPACES "'\"");
        const char *sizes = after + is_one_of(*after, ":=");
        if (is_one_of(*after, ":=[(") && sizes > *at) {
            found = port;
            *at = sizes;
        }
    }
    return found;
}

/* Where the name ends in the word at `at`, if that reads as `name:...`; else NULL. */
static const char *end_of_any_name(const char *at)
{
    size_t size = strcspn(at, SPACES ",;[(");
    if (size > 0 && is_one_of(at[size], "[(") && !is_one_of(at[size - 1], ":=")) {
        return at + size;
    }
    while (size > 0 && !is_one_of(at[size - 1], ":=")) {
        size--;
    }
    return size > 0 ? at + size - 1 : NULL;
}

/* Ends the message of a refusal with the inputs' names. */
static Status refuse_with_inputs(Model *model, Text *message, const char *mistyped)
{
    Nearest nearest = nearest_to(mistyped ? mistyped : "", mistyped ? strlen(mistyped) : 0);
    size_t listed = 0;
    for (size_t i = 0; i < model->graph->inputs.count; i++) {
        const Port *port = graph_input_port(model->graph, i);
        if (tensor_is_fed(port->use.tensor)) {
            text_format(message, "%s'%s'", listed++ ? ", " : "; the inputs are ",
                        port->use.tensor->name);
            nearest_offer(&nearest, port->use.tensor->name);
        }
    }
    if (mistyped && listed > 1 && nearest.best) {
        text_format(message, "; did you mean '%s'?", nearest.best);
    }
    error_set("%s%s", text_string(message), listed ? "" : "; the model has no inputs");
    text_free(message);
    return mistyped ? ONNXSURG_ERROR_NOT_FOUND : ONNXSURG_ERROR_ARGUMENT;
}

static Status read_input(Model *model, const char **at, Port **port)
{
    *port = take_input(model->graph, at);
    if (*port) {
        return ONNXSURG_OK;
    }
    Text message = {.context = &model->context};
    if (end_of_any_name(*at)) {
        Span span = trimmed((Span){*at, end_of_any_name(*at)});
        Name name = names_intern(&model->names, span.start, (size_t)span_length(span));
        text_format(&message, "no input is called '%.*s'", span_length(span), span.start);
        return refuse_with_inputs(model, &message, name);
    }
    size_t fed = 0;
    for (size_t i = 0; i < model->graph->inputs.count; i++) {
        if (tensor_is_fed(graph_input(model->graph, i))) {
            *port = graph_input_port(model->graph, i);
            fed++;
        }
    }
    if (fed != 1) {
        text_format(&message, "the shape '%s' needs an input's name, as in NAME:1,3,224,224", *at);
        return refuse_with_inputs(model, &message, NULL);
    }
    return ONNXSURG_OK;
}

static bool starts_entry(const Graph *graph, const char *at)
{
    at += strspn(at, SPACES ",");
    return *at == '\0' || end_of_any_name(at) || take_input(graph, &at);
}

/* The text of the sizes at `*at`, without brackets. `*at` moves past them. */
static Status take_sizes(const Graph *graph, const char **at, Span *sizes)
{
    const char *start = *at + strspn(*at, SPACES);
    const char *end = start;
    if (is_one_of(*start, "[(")) {
        end = strchr(start, *start == '[' ? ']' : ')');
        if (!end) {
            return FAIL(ONNXSURG_ERROR_ARGUMENT, "the bracket in '%s' is not closed", start);
        }
        *sizes = trimmed((Span){start + 1, end});
        *at = end + 1;
        return ONNXSURG_OK;
    }
    while (*end && *end != ';' && !(is_one_of(*end, SPACES ",") && starts_entry(graph, end))) {
        end++;
    }
    if (end == start) {
        return FAIL(ONNXSURG_ERROR_ARGUMENT, "no sizes are given; a scalar's shape is []");
    }
    *sizes = trimmed((Span){start, end});
    *at = end;
    return ONNXSURG_OK;
}

static bool is_numeric(char character)
{
    return is_one_of(character, "0123456789-?");
}

static Pieces split(Span span, const char *separators, bool only_beside_numbers)
{
    Pieces pieces = {.count = 0};
    const char *start = span.start;
    for (const char *at = span.start; at <= span.end && start < span.end; at++) {
        bool cuts = at == span.end || is_one_of(*at, separators);
        if (cuts && at < span.end && only_beside_numbers) {
            cuts = at > start && (is_numeric(at[-1]) || is_numeric(at[1]));
        }
        if (cuts) {
            if (pieces.count < LIMIT_RANK) {
                pieces.items[pieces.count] = trimmed((Span){start, at});
            }
            pieces.count++;
            start = at + 1;
        }
    }
    return pieces;
}

/* An x may separate sizes or be part of a name such as max_length. The rank tells which. */
static Pieces split_sizes(Span span, int rank)
{
    Pieces readings[] = {split(span, ",", false), split(span, "xX*", true), split(span, "x", false),
                         split(span, " ", false)};
    if (memchr(span.start, ',', (size_t)span_length(span))) {
        return readings[0];
    }
    if (readings[1].count == 1 && rank > 1) {
        for (size_t i = 2; i < COUNT_OF(readings); i++) {
            if (readings[i].count == rank) {
                return readings[i];
            }
        }
    }
    return readings[1].count != rank && readings[2].count == rank ? readings[2] : readings[1];
}

static bool span_is(Span span, const char *word)
{
    return (size_t)span_length(span) == strlen(word) && memcmp(span.start, word, strlen(word)) == 0;
}

static Status read_size(Model *model, Span span, const DeclaredDim *old, DeclaredDim *dim)
{
    if (span_is(span, "-1") || span_is(span, "?") || span_is(span, "None")) {
        *dim = (DeclaredDim){.name = old ? old->name : NULL};
        return ONNXSURG_OK;
    }
    if (span.start < span.end && !is_one_of(*span.start, "0123456789+-.[(") &&
        !memchr(span.start, ':', (size_t)span_length(span))) {
        *dim = (DeclaredDim){
            .name = names_intern(&model->names, span.start, (size_t)span_length(span))};
        return model->context.failure;
    }
    char *end = NULL;
    errno = 0;
    *dim = (DeclaredDim){.has_value = true, .value = strtoll(span.start, &end, 10)};
    if (span.start == span.end || end != span.end || errno != 0 || dim->value < 0) {
        return FAIL(ONNXSURG_ERROR_ARGUMENT,
                    "'%.*s' is not a size: give a whole number, a name or -1", span_length(span),
                    span.start);
    }
    return ONNXSURG_OK;
}

static Status read_type(Model *model, const char **at, InputShape *shape)
{
    const DeclaredType *old = shape->port->declaration.type;
    if (old && old->kind != TYPE_TENSOR) {
        return FAIL(ONNXSURG_ERROR_ARGUMENT, "it is not a tensor");
    }
    Span span;
    TRY(take_sizes(model->graph, at, &span));
    int rank = old ? old->rank : -1;
    Pieces pieces = split_sizes(span, rank);
    if (pieces.count > LIMIT_RANK) {
        return FAIL(ONNXSURG_ERROR_LIMIT, "a shape has at most %d sizes", LIMIT_RANK);
    }
    DeclaredDim dims[LIMIT_RANK];
    for (int axis = 0; axis < pieces.count; axis++) {
        TRY(read_size(model, pieces.items[axis], axis < rank ? &old->dims[axis] : NULL,
                      &dims[axis]));
    }
    if (rank >= 0 && pieces.count != rank) {
        return FAIL(ONNXSURG_ERROR_ARGUMENT, "it has rank %d, but '%.*s' has rank %d", rank,
                    span_length(span), span.start, pieces.count);
    }
    shape->type = declared_tensor(model, old ? old->dtype : ONNXSURG_UNDEFINED, pieces.count, dims);
    return model->context.failure;
}

Status parse_input_shapes(Model *model, const char *text, Array *shapes)
{
    for (const char *at = text + strspn(text, SPACES); *at; at += strspn(at, SPACES ",;")) {
        InputShape shape = {0};
        TRY(read_input(model, &at, &shape.port));
        Status status = read_type(model, &at, &shape);
        for (size_t i = 0; i < shapes->count && status == ONNXSURG_OK; i++) {
            if (((const InputShape *)shapes->items)[i].port == shape.port) {
                status = FAIL(ONNXSURG_ERROR_ARGUMENT, "it is given twice");
            }
        }
        if (status != ONNXSURG_OK) {
            error_prefix("the shape of input '%s'", shape.port->use.tensor->name);
            return status;
        }
        if (!array_append(&model->context, shapes, &shape, sizeof shape)) {
            return ONNXSURG_ERROR_MEMORY;
        }
    }
    return shapes->count > 0 ? ONNXSURG_OK
                             : FAIL(ONNXSURG_ERROR_ARGUMENT, "the input shape is empty");
}
