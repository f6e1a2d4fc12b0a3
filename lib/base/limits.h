/* Every limit of the library. docs/limits.md says what happens past each. */
#pragma once

enum {
    /* As numpy's. A tensor of higher rank is kept, but its shape and value count as unknown. */
    LIMIT_RANK = 64,

    /* Subgraphs within subgraphs, and calls within functions. Recursion is bounded by it. */
    LIMIT_NESTING = 64,

    /* Inputs, or outputs, that a caller of the API may give one node. */
    LIMIT_OPERANDS = 1 << 24,

    /* Elements of a tensor whose values are tracked as expressions. */
    LIMIT_SYMBOLIC_ELEMENTS = 256,

    /* Terms of a sum, factors of a product, and parts in all, of the expression for a size. */
    LIMIT_EXPR_TERMS = 32,
    LIMIT_EXPR_FACTORS = 12,
    LIMIT_EXPR_SIZE = 400,

    /* Rewritings that one search for an expression's bound may try. */
    LIMIT_PROOF_STEPS = 200,

    /* Times that an opset conversion lowers what an earlier lowering made. */
    LIMIT_CONVERSION_ROUNDS = 256,

    /* Channels for which an opset conversion writes out a scale or a zero point. */
    LIMIT_CONVERTED_CHANNELS = 65536,

    /* Items of a sequence that are tracked one by one. */
    LIMIT_SEQUENCE_ITEMS = 1024,

    /* Elements of a constant that is followed through SplitToSequence or ConcatFromSequence. */
    LIMIT_SEQUENCE_ELEMENTS = 4096,

    /* Steps of the search for a way to compute a size, and nodes for one operand of it. */
    LIMIT_SIZE_PLAN_DEPTH = 10,
    LIMIT_SIZE_PLAN_NODES = 64,

    /* Reshapes and transpositions in a row that are merged in one step. */
    LIMIT_CHAIN_NODES = 12,

    /* Tensors between a change of layout and the node that undoes it. */
    LIMIT_DETOUR_TENSORS = 32,

    /* Readers of a tensor that are searched for a reshape with the same result. */
    LIMIT_TWIN_READERS = 32,

    /* Parts of one tensor that are merged into a Split or Concat, or traced through one. */
    LIMIT_SIBLINGS = 256,

    /* Equal parts of one tensor whose reshapes and transpositions are done before they are split.
     */
    LIMIT_UNBOUND_PARTS = 16,

    /* Indices of a Gather that replaces a Concat of slices or a shuffle. */
    LIMIT_GATHER_INDICES = 2048,

    /* Nodes, and elements of one constant, that are read to see whether indices only count. */
    LIMIT_AFFINE_NODES = 48,
    LIMIT_AFFINE_ELEMENTS = 16384,

    /* Elementwise nodes after an Expand that are checked for whether they need it. */
    LIMIT_BROADCAST_NODES = 256,

    /* Millions of multiply-adds that one kernel may spend. Past it the node is not folded. */
    LIMIT_KERNEL_MEGA_STEPS = 8192,

    /* Bytes that one fold may add to a file: by default, and at most. */
    LIMIT_FOLD_GROWTH = 256 << 10,
    LIMIT_FOLD_BYTES = 1 << 30,

    /* Bytes of a constant that is computed only on the way to a small one. */
    LIMIT_FOLD_TRANSIENT_BYTES = 64 << 20,

    /* Nodes run for one constant Loop or Scan. So many elements of a result count as a node. */
    LIMIT_FOLD_STEPS = 100000,
    LIMIT_FOLD_STEP_ELEMENTS = 1024,

    /* Nodes that unrolling one Loop may make. */
    LIMIT_UNROLLED_NODES = 10000,

    /* Changes in one run of rewrites, past which they are taken to loop. */
    LIMIT_REWRITES_BASE = 10000,
    LIMIT_REWRITES_PER_OBJECT = 8,

    /* Bytes by which the result of an op that a rewrite emits on constants may outgrow them. */
    LIMIT_EMITTED_FOLD_BYTES = 16384,

    /* Nodes that inlining local functions may add. */
    LIMIT_INLINED_NODES = 4000000,

    /* Bytes of a rule file; names, nesting and `for` forms in one rule. */
    LIMIT_RULE_FILE_BYTES = 4 << 20,
    LIMIT_RULE_NAMES = 256,
    LIMIT_RULE_DEPTH = 100,
    LIMIT_RULE_FORMS = 256,

    /* Nodes tried, terms worked out and list items made for one rule at one node. */
    LIMIT_RULE_STEPS = 100000,

    /* Elements that analysis reads, and makes, for a constant that nobody has asked it for. */
    LIMIT_ROUTINE_INPUT_ELEMENTS = 16384,
    LIMIT_ROUTINE_OUTPUT_ELEMENTS = 1024,

    /* Pairs of sizes that are remembered to be equal at any one time. */
    LIMIT_SIZE_BINDINGS = 256,

    /* Nodes of function bodies that one update infers for their callers. */
    LIMIT_CALL_STEPS = 2000000,

    /* Elements of a constant that `check` looks into. A larger one counts as unknown. */
    LIMIT_CHECKED_ELEMENTS = 1 << 20,

    /* Rounds in which `fix` repairs what its last repairs have made. What is left is reported. */
    LIMIT_FIX_ROUNDS = 16,

    /* Times that `fix` starts again without the repairs that did not help. Then it only folds. */
    LIMIT_FIX_REHEARSALS = 8,

    /* Bytes of an error message; a longer one is cut. */
    LIMIT_ERROR_BYTES = 2048,

    /* Bytes of a log; of a node's name in it; and of the part of a line that is quoted. */
    LIMIT_LOG_BYTES = 256 * 1024 * 1024,
    LIMIT_LOG_FIELD_BYTES = 1024,
    LIMIT_LOG_QUOTE_BYTES = 400,

    /* Bytes of a path, as on Linux. */
    LIMIT_PATH_BYTES = 4096,

    /* Bytes of a model without its external data: all that protobuf readers take. */
    LIMIT_MESSAGE_BYTES = 2147483647,

    /* Data files that one model keeps open. Weights in further files are read into memory. */
    LIMIT_OPEN_DATA_FILES = 512,
};
