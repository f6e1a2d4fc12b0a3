/* The messages of an encoded model that may hold tensors. */
#pragma once

#include "io/binary/wire.h"

typedef enum MessageKind {
    MESSAGE_OTHER,
    MESSAGE_MODEL,
    MESSAGE_TRAINING_INFO,
    MESSAGE_FUNCTION,
    MESSAGE_GRAPH,
    MESSAGE_NODE,
    MESSAGE_ATTRIBUTE,
    MESSAGE_SPARSE_TENSOR,
    MESSAGE_TENSOR
} MessageKind;

/* What a length-prefixed field of that message is. MESSAGE_OTHER when no tensor lies that way. */
MessageKind message_field_kind(MessageKind parent, uint32_t field);

/* True for the messages that the IR keeps encoded. */
static inline bool message_stays_encoded(MessageKind kind)
{
    return kind == MESSAGE_TRAINING_INFO || kind == MESSAGE_SPARSE_TENSOR;
}
