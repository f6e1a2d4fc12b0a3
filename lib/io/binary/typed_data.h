/* Which of a TensorProto's typed fields holds each element type, and how. */
#pragma once

#include "tensor/data.h"

typedef struct TypedLayout {
    uint32_t field;
    size_t entry_count;
    size_t entry_size; /* Bytes of the elements that one entry stands for. */
    bool is_packed;    /* An entry is a byte of the packed form, so it holds several elements. */
} TypedLayout;

TypedLayout typed_layout(DType dtype, size_t count);
