/* The words of the text form, shared by its reader and its writer. */
#pragma once

#include "base/characters.h"
#include "ir/ir.h"

/* "ints", "graph" and so on. */
const char *attribute_kind_word(AttributeKind kind);
bool attribute_kind_from_word(Bytes word, AttributeKind *kind);

/* For messages: "a list of integers". */
const char *attribute_kind_phrase(AttributeKind kind);

/* The kind of a list's items; any other kind is its own. */
AttributeKind attribute_item_kind(AttributeKind kind);
AttributeKind attribute_list_kind(AttributeKind item_kind);

/* NULL for a bit of Notes.spelling that is not written. */
const char *spelling_word(uint32_t bit);

/* 0 for another word. */
uint32_t spelling_from_word(Bytes word);

bool word_starts_type(Bytes word);

/* "inf", "infinity" or "nan", in any case. */
bool word_is_real(Bytes word);
