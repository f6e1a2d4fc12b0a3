/* Every limit of the library. docs/limits.md says what happens past each. */
#pragma once

enum {
    /* As numpy's. A tensor of higher rank is kept, but its shape and value count as unknown. */
    LIMIT_RANK = 64,

    /* Subgraphs within subgraphs, and calls within functions. Recursion is bounded by it. */
    LIMIT_NESTING = 64,

    /* Elements of a tensor whose values are tracked as expressions. */
    LIMIT_SYMBOLIC_ELEMENTS = 256,

    /* Items of a sequence that are tracked one by one. */
    LIMIT_SEQUENCE_ITEMS = 4096,

    /* Bytes of an error message; a longer one is cut. */
    LIMIT_ERROR_BYTES = 2048,
};
