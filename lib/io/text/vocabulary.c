#include "io/text/vocabulary.h"

#include <string.h>

#include "base/characters.h"
#include "base/words.h"
#include "io/spelling.h"

static const struct {
    const char *word;
    AttributeKind item_kind;
    const char *phrase;
} KINDS[] = {
    [ATTRIBUTE_UNDEFINED] = {"undefined", ATTRIBUTE_UNDEFINED, "nothing"},
    [ATTRIBUTE_FLOAT] = {"float", ATTRIBUTE_FLOAT, "a float"},
    [ATTRIBUTE_INT] = {"int", ATTRIBUTE_INT, "an integer"},
    [ATTRIBUTE_STRING] = {"string", ATTRIBUTE_STRING, "a string"},
    [ATTRIBUTE_TENSOR] = {"tensor", ATTRIBUTE_TENSOR, "a tensor"},
    [ATTRIBUTE_GRAPH] = {"graph", ATTRIBUTE_GRAPH, "a graph"},
    [ATTRIBUTE_FLOATS] = {"floats", ATTRIBUTE_FLOAT, "a list of floats"},
    [ATTRIBUTE_INTS] = {"ints", ATTRIBUTE_INT, "a list of integers"},
    [ATTRIBUTE_STRINGS] = {"strings", ATTRIBUTE_STRING, "a list of strings"},
    [ATTRIBUTE_TENSORS] = {"tensors", ATTRIBUTE_TENSOR, "a list of tensors"},
    [ATTRIBUTE_GRAPHS] = {"graphs", ATTRIBUTE_GRAPH, "a list of graphs"},
    [ATTRIBUTE_SPARSE_TENSOR] = {"sparse_tensor", ATTRIBUTE_SPARSE_TENSOR, "a sparse tensor"},
    [ATTRIBUTE_SPARSE_TENSORS] = {"sparse_tensors", ATTRIBUTE_SPARSE_TENSOR,
                                  "a list of sparse tensors"},
    [ATTRIBUTE_TYPE] = {"type_proto", ATTRIBUTE_TYPE, "a type"},
    [ATTRIBUTE_TYPES] = {"type_protos", ATTRIBUTE_TYPE, "a list of types"},
};

static const struct {
    const char *word;
    uint32_t bit;
} SPELLINGS[] = {
    {"empty_name", SPELLING_EMPTY_NAME},
    {"empty_domain", SPELLING_EMPTY_DOMAIN},
    {"empty_overload", SPELLING_EMPTY_OVERLOAD},
    {"default_location", SPELLING_DEFAULT_LOCATION},
    {"no_domain", SPELLING_NO_DOMAIN},
    {"no_value", SPELLING_NO_VALUE},
    {"no_type", SPELLING_NO_TYPE},
    {"typed_data", SPELLING_TYPED_DATA},
    {"opaque", SPELLING_OPAQUE},
};

const char *attribute_kind_word(AttributeKind kind)
{
    return KINDS[(size_t)kind < COUNT_OF(KINDS) ? kind : ATTRIBUTE_UNDEFINED].word;
}

const char *attribute_kind_phrase(AttributeKind kind)
{
    return KINDS[(size_t)kind < COUNT_OF(KINDS) ? kind : ATTRIBUTE_UNDEFINED].phrase;
}

bool attribute_kind_from_word(Bytes word, AttributeKind *kind)
{
    for (size_t i = 0; i < COUNT_OF(KINDS); i++) {
        if (word_is(word, KINDS[i].word)) {
            *kind = (AttributeKind)i;
            return true;
        }
    }
    return false;
}

AttributeKind attribute_item_kind(AttributeKind kind)
{
    return (size_t)kind < COUNT_OF(KINDS) ? KINDS[kind].item_kind : kind;
}

AttributeKind attribute_list_kind(AttributeKind item_kind)
{
    for (size_t i = 0; i < COUNT_OF(KINDS); i++) {
        if (KINDS[i].item_kind == item_kind && i != item_kind) {
            return (AttributeKind)i;
        }
    }
    return ATTRIBUTE_UNDEFINED;
}

const char *spelling_word(uint32_t bit)
{
    for (size_t i = 0; i < COUNT_OF(SPELLINGS); i++) {
        if (SPELLINGS[i].bit == bit) {
            return SPELLINGS[i].word;
        }
    }
    return NULL;
}

uint32_t spelling_from_word(Bytes word)
{
    for (size_t i = 0; i < COUNT_OF(SPELLINGS); i++) {
        if (word_is(word, SPELLINGS[i].word)) {
            return SPELLINGS[i].bit;
        }
    }
    return 0;
}

bool word_starts_type(Bytes word)
{
    static const char *const others[] = {"undefined", "seq",           "map",
                                         "optional",  "sparse_tensor", "opaque"};
    for (size_t i = 0; i < COUNT_OF(others); i++) {
        if (word_is(word, others[i])) {
            return true;
        }
    }
    return dtype_from_name(word.data, word.size) != ONNXSURG_UNDEFINED;
}

bool word_is_real(Bytes word)
{
    static const char *const reals[] = {"inf", "infinity", "nan"};
    for (size_t i = 0; i < COUNT_OF(reals); i++) {
        if (word.size == strlen(reals[i]) && same_in_any_case(word.data, reals[i], word.size)) {
            return true;
        }
    }
    return false;
}
