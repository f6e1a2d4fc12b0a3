/* Every limit of the library. docs/limits.md says what happens past each. */
#pragma once

/* Refusals */
enum {
    /* Bytes of a model without its external data: all that protobuf readers take. */
    LIMIT_MESSAGE_BYTES = 2147483647,

    /* Subgraphs within subgraphs, types within types, and calls within functions. */
    LIMIT_NESTING = 64,

    /* Inputs, or outputs, that a caller of the API may give one node. */
    LIMIT_OPERANDS = 1 << 24,

    /* Bytes of a path with its closing NUL, as on Linux. */
    LIMIT_PATH_BYTES = 4096,

    /* Room for a float in text, which holds the exact decimal form of any double. */
    LIMIT_NUMBER_BYTES = 1200,

    /* Bytes of a log. */
    LIMIT_LOG_BYTES = 256 << 20,

    /* Nodes that inlining local functions may add. */
    LIMIT_INLINED_NODES = 4000000,

    /* Changes in one run of rewrites, whatever the model's size. */
    LIMIT_REWRITES_BASE = 10000,

    /* Further changes for each node, tensor and graph. */
    LIMIT_REWRITES_PER_OBJECT = 8,

    /* Nodes, tensors and operands that rewrites may make from their own results in one run. */
    LIMIT_GROWTH_BASE = 250000,

    /* Further ones for each node, tensor and graph. */
    LIMIT_GROWTH_PER_OBJECT = 64,

    /* Times that an opset conversion lowers what an earlier lowering made. */
    LIMIT_CONVERSION_ROUNDS = 256,

    /* Channels for which an opset conversion writes out a scale or a zero point. */
    LIMIT_CONVERTED_CHANNELS = 65536,

    /* Inputs of a node on which a dynamic batch is tried at other axes. */
    LIMIT_RELAID_INPUTS = 16,
};

/* Rule files */
enum {
    /* Bytes of a rule file. */
    LIMIT_RULE_FILE_BYTES = 4 << 20,

    /* Names and nodes in one rule. */
    LIMIT_RULE_NAMES = 256,

    /* Nesting of a pattern or a value. */
    LIMIT_RULE_DEPTH = 100,

    /* Forms that `for` gives one rule. */
    LIMIT_RULE_FORMS = 256,

    /* Nodes tried, terms worked out and list items made for one rule at one node. */
    LIMIT_RULE_STEPS = 100000,
};

/* Inference */
enum {
    /* Axes of a tensor, as in numpy. */
    LIMIT_RANK = 64,

    /* Elements of a tensor whose values are tracked as expressions. */
    LIMIT_SYMBOLIC_ELEMENTS = 256,

    /* Terms of a sum in the expression for a size. */
    LIMIT_EXPR_TERMS = 32,

    /* Factors of a product, or operands of a minimum or maximum. */
    LIMIT_EXPR_FACTORS = 12,

    /* Parts of the expression in all. */
    LIMIT_EXPR_SIZE = 400,

    /* The least value of an expression that is still taken for a size, not a hash or sentinel. */
    LIMIT_SIZE_CONSTANT = 1 << 16,

    /* The power to which a size is raised. */
    LIMIT_SIZE_EXPONENT = 8,

    /* Rewritings that one search for an expression's bound may try. */
    LIMIT_PROOF_STEPS = 200,

    /* Pairs of sizes that are remembered to be equal at any one time. */
    LIMIT_SIZE_BINDINGS = 1024,

    /* Runs over a model, each with what the last one learnt about sizes. */
    LIMIT_INFERENCE_RUNS = 8,

    /* Layout changes between an input and the Concat that shows it to be a cache. */
    LIMIT_CACHE_NODES = 8,

    /* Times that a loop's body is inferred to find the shapes that it keeps. */
    LIMIT_LOOP_TRIES = 4,

    /* Nesting of a loop's body for which that is tried. */
    LIMIT_LOOP_DEPTH = 3,

    /* Nodes of function bodies that one update infers for their callers. */
    LIMIT_CALL_STEPS = 2000000,

    /* Items of a sequence that are tracked one by one. */
    LIMIT_SEQUENCE_ITEMS = 1024,

    /* Elements of a constant that is followed through SplitToSequence or ConcatFromSequence. */
    LIMIT_SEQUENCE_ELEMENTS = 4096,

    /* Elements of an operand that inference reads unasked. */
    LIMIT_ROUTINE_INPUT_ELEMENTS = 16384,

    /* Elements of a result that inference computes unasked. */
    LIMIT_ROUTINE_OUTPUT_ELEMENTS = 1024,
};

/* Folding */
enum {
    /* Bytes that one fold may add to a file by default. */
    LIMIT_FOLD_GROWTH = 256 << 10,

    /* Bytes that one fold may add with any option. */
    LIMIT_FOLD_BYTES = 1 << 30,

    /* Bytes of a constant that is computed only on the way to a small one. */
    LIMIT_FOLD_TRANSIENT_BYTES = 64 << 20,

    /* Nodes that lead to that small constant, with its own. */
    LIMIT_FOLD_TRANSIENT_NODES = 16,

    /* Nodes run for one constant Loop or Scan. */
    LIMIT_FOLD_STEPS = 100000,

    /* Elements of a loop's result that count as one more node. */
    LIMIT_FOLD_STEP_ELEMENTS = 1024,

    /* Nodes that unrolling one Loop may make, and one more for each trip. */
    LIMIT_UNROLLED_NODES = 10000,

    /* Millions of multiply-adds that one kernel may spend. */
    LIMIT_KERNEL_MEGA_STEPS = 8192,

    /* Bytes by which an op that a rewrite emits on constants may outgrow them. */
    LIMIT_EMITTED_FOLD_BYTES = 16384,
};

/* Searches of rewrites */
enum {
    /* Steps of the search for a way to compute a size. */
    LIMIT_SIZE_PLAN_DEPTH = 10,

    /* Nodes for one operand of that computation. */
    LIMIT_SIZE_PLAN_NODES = 64,

    /* Reshapes and transpositions in a row that are merged in one step. */
    LIMIT_CHAIN_NODES = 12,

    /* Tensors between a change of layout and the node that undoes it. */
    LIMIT_DETOUR_TENSORS = 32,

    /* Readers of a tensor that are searched for a reshape with the same result. */
    LIMIT_TWIN_READERS = 32,

    /* Parts of one tensor that are merged into a Split or Concat, or traced through one. */
    LIMIT_SIBLINGS = 256,

    /* Equal parts whose reshapes and transpositions are done before they are split. */
    LIMIT_UNBOUND_PARTS = 16,

    /* Nodes that are read to see whether indices only count. */
    LIMIT_AFFINE_NODES = 48,

    /* Elements of a constant that are read to see whether they count, or are all equal. */
    LIMIT_AFFINE_ELEMENTS = 16384,

    /* Elementwise nodes after an Expand that are checked for whether they need it. */
    LIMIT_BROADCAST_NODES = 1024,

    /* MatMuls of one input that become one. */
    LIMIT_MERGED_MATMULS = 8,

    /* Readers of that input. */
    LIMIT_MATMUL_READERS = 32,

    /* Nodes from a scale or shift back to the weights that can absorb it. */
    LIMIT_SCALE_PATH_NODES = 8,

    /* Elements of a shared weight that is copied to be changed for one reader. */
    LIMIT_COPIED_WEIGHT_ELEMENTS = 16384,
};

/* Checks and repairs */
enum {
    /* Rounds in which `fix` repairs what its last repairs have made. */
    LIMIT_FIX_ROUNDS = 16,

    /* Times that `fix` starts again without a repair at the place where it did not help. */
    LIMIT_FIX_REHEARSALS = 8,

    /* Files that one target includes, in all. It stops those that include each other. */
    LIMIT_TARGET_FILES = 64,

    /* Checks of one target, and its releases. Each new one is compared with the others. */
    LIMIT_TARGET_ENTRIES = 4096,

    /* Places along one axis of a pooling's kernel that is written as plainer ops. */
    LIMIT_LOWERED_KERNEL = 64,

    /* A stride, dilation or pad of that pooling. */
    LIMIT_LOWERED_STEP = 1 << 20,

    /* The size of an axis, before or after a Resize that is written as plainer ops. */
    LIMIT_LOWERED_AXIS = 4096,

    /* Steps of an RNN, GRU or LSTM that is written out: each takes about 15 nodes. */
    LIMIT_LOWERED_TIME_STEPS = 256,

    /* Nodes that are looked through to turn indexing by a mask into Where. */
    LIMIT_MASK_NODES = 64,

    /* Nodes after an If that are looked through for the rank that they need. */
    LIMIT_RANK_SEARCH_NODES = 8,

    /* Nodes after an ill-typed one that are followed to a declared type. */
    LIMIT_TYPE_SEARCH_NODES = 16,

    /* Nodes that are read to bound the values of an integer tensor. */
    LIMIT_MAGNITUDE_NODES = 64,
};

/* The evaluator */
enum {
    /* Elements of one input that is made up. */
    LIMIT_MADE_UP_ELEMENTS = 1 << 28,

    /* Places in the window of a convolution or a pooling. */
    LIMIT_WINDOW_TAPS = 1 << 20,

    /* Billions of multiply-adds in a run on made-up inputs, which nobody has asked for. */
    LIMIT_RUN_GIGA_STEPS = 2000,

    /* Megabytes of one tensor in such a run. */
    LIMIT_RUN_TENSOR_MEGABYTES = 2048,
};

/* Messages and files */
enum {
    /* Bytes of an error message with its closing NUL. */
    LIMIT_ERROR_BYTES = 2048,

    /* Bytes of a node's name in a log. */
    LIMIT_LOG_FIELD_BYTES = 1024,

    /* Bytes of a log's line that are quoted. */
    LIMIT_LOG_QUOTE_BYTES = 400,

    /* Data files that one model keeps open. */
    LIMIT_OPEN_DATA_FILES = 128,

    /* Elements of a list of integers that stays out of a data file, as it may give sizes. */
    LIMIT_SIZE_LIST_ELEMENTS = 8192,
};
