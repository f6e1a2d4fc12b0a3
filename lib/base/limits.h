/*
 * Every limit of the library. The value itself is within the limit. docs/limits.md lists those that
 * a user can meet; the others bound a search, and bench/headroom.py shows how near models come.
 */
#pragma once

/* Refusals */
enum {
    /*
     * Bytes of a model without its external data: all that protobuf readers take. Past it: saving
     * moves the weights to a data file. With --single-file, or where that is not enough, it is
     * refused.
     */
    LIMIT_MESSAGE_BYTES = 2147483647,

    /*
     * Subgraphs within subgraphs, types within types, and calls within functions. Past it: a
     * subgraph or type is refused. A call is not inlined.
     */
    LIMIT_NESTING = 64,

    /* Inputs, or outputs, that a caller of the API may give one node. */
    LIMIT_OPERANDS = 1 << 24,

    /* Bytes of a path with its closing NUL, as on Linux. */
    LIMIT_PATH_BYTES = 4096,

    /* Room for a float in text, which holds the exact decimal form of any double. */
    LIMIT_NUMBER_BYTES = 1200,

    /* Bytes of a log. */
    LIMIT_LOG_BYTES = 256 << 20,

    /*
     * Nodes that inlining local functions may add. Past it: refused; --skip inline_functions keeps
     * the functions.
     */
    LIMIT_INLINED_NODES = 4000000,

    /*
     * Changes in one run of rewrites, whatever the model's size. Past it: the rewrites are taken
     * to loop, and are named in the error.
     */
    LIMIT_REWRITES_BASE = 10000,

    /*
     * Further changes for each node, tensor and graph. Past it: the rewrites are taken to loop,
     * and are named in the error.
     */
    LIMIT_REWRITES_PER_OBJECT = 8,

    /*
     * Nodes, tensors and operands that rewrites may make from their own results in one run. Past
     * it: the rewrites are taken to loop, and are named in the error.
     */
    LIMIT_GROWTH_BASE = 250000,

    /*
     * Further ones for each node, tensor and graph. Past it: the rewrites are taken to loop, and
     * are named in the error.
     */
    LIMIT_GROWTH_PER_OBJECT = 64,

    /*
     * Times that an opset conversion lowers what an earlier lowering made. Past it: the conversion
     * is refused at that node.
     */
    LIMIT_CONVERSION_ROUNDS = 256,

    /*
     * Channels for which an opset conversion writes out a scale or a zero point. Past it: the node
     * is written as plainer ops, or refused.
     */
    LIMIT_CONVERTED_CHANNELS = 65536,

    /*
     * Inputs of a node on which a dynamic batch is tried at other axes. Past it: the edit is
     * refused at that node, if the first guess fails.
     */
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

    /*
     * Nodes tried, terms worked out and list items made for one rule at one node. Past it: the
     * file loads, but the rule does not fire there; --why-not says so.
     */
    LIMIT_RULE_STEPS = 100000,
};

/* Inference */
enum {
    /*
     * Axes of a tensor, as in numpy. Past it: the tensor is kept, with an unknown shape and value.
     * Such a shape is refused in --input-shape and in the API.
     */
    LIMIT_RANK = 64,

    /*
     * Elements of a tensor whose values are tracked as expressions. Past it: its values are
     * unknown, unless all are constant.
     */
    LIMIT_SYMBOLIC_ELEMENTS = 256,

    /* Terms of a sum in the expression for a size. Past it: the size gets a made-up name. */
    LIMIT_EXPR_TERMS = 32,

    /*
     * Factors of a product, or operands of a minimum or maximum. Past it: the size gets a made-up
     * name.
     */
    LIMIT_EXPR_FACTORS = 12,

    /* Parts of the expression in all. Past it: the size gets a made-up name. */
    LIMIT_EXPR_SIZE = 400,

    /*
     * The least value of an expression that is still taken for a size, not a hash or sentinel.
     * Past it: what might overflow or round is unknown.
     */
    LIMIT_SIZE_CONSTANT = 1 << 16,

    /* The power to which a size is raised. Past it: the result is unknown. */
    LIMIT_SIZE_EXPONENT = 8,

    /*
     * Rewritings that one search for an expression's bound may try. Past it: the bound is looser.
     */
    LIMIT_PROOF_STEPS = 200,

    /*
     * Pairs of sizes that are remembered to be equal at any one time. Past it: further pairs keep
     * their two names.
     */
    LIMIT_SIZE_BINDINGS = 1024,

    /*
     * Runs over a model, each with what the last one learnt about sizes. Past it: further pairs
     * keep their two names.
     */
    LIMIT_INFERENCE_RUNS = 8,

    /*
     * Layout changes between an input and the Concat that shows it to be a cache. Past it: what is
     * appended to it counts as possibly empty too.
     */
    LIMIT_CACHE_NODES = 8,

    /*
     * Times that a loop's body is inferred to find the shapes that it keeps. Past it: its states
     * have a type but no shape.
     */
    LIMIT_LOOP_TRIES = 4,

    /*
     * Nesting of a loop's body for which that is tried. Past it: its states have a type but no
     * shape.
     */
    LIMIT_LOOP_DEPTH = 3,

    /*
     * Nodes of function bodies that one update infers for their callers. Past it: the results of
     * further calls are unknown.
     */
    LIMIT_CALL_STEPS = 2000000,

    /* Items of a sequence that are tracked one by one. Past it: the sequence is not folded. */
    LIMIT_SEQUENCE_ITEMS = 1024,

    /*
     * Elements of a constant that is followed through SplitToSequence or ConcatFromSequence. Past
     * it: its parts have shapes but no values.
     */
    LIMIT_SEQUENCE_ELEMENTS = 4096,

    /*
     * Elements of an operand that inference reads unasked. Past it: the result has no value until
     * it is folded.
     */
    LIMIT_ROUTINE_INPUT_ELEMENTS = 16384,

    /*
     * Elements of a result that inference computes unasked. Past it: the result has no value until
     * it is folded.
     */
    LIMIT_ROUTINE_OUTPUT_ELEMENTS = 1024,
};

/* Folding */
enum {
    /*
     * Bytes that one fold may add to a file by default. Past it: not folded; --size-limit raises
     * it.
     */
    LIMIT_FOLD_GROWTH = 256 << 10,

    /* Bytes that one fold may add with any option. Past it: not folded. */
    LIMIT_FOLD_BYTES = 1 << 30,

    /*
     * Bytes of a constant that is computed only on the way to a small one. Past it: the small one
     * is not folded.
     */
    LIMIT_FOLD_TRANSIENT_BYTES = 64 << 20,

    /*
     * Nodes that lead to that small constant, with its own. Past it: the small one is not folded.
     */
    LIMIT_FOLD_TRANSIENT_NODES = 16,

    /* Nodes run for one constant Loop or Scan. Past it: the loop stays. */
    LIMIT_FOLD_STEPS = 100000,

    /* Elements of a loop's result that count as one more node. Past it: the loop stays. */
    LIMIT_FOLD_STEP_ELEMENTS = 1024,

    /*
     * Nodes that unrolling one Loop may make, and one more for each trip. Past it: the loop stays.
     */
    LIMIT_UNROLLED_NODES = 10000,

    /* Millions of multiply-adds that one kernel may spend. Past it: not folded. */
    LIMIT_KERNEL_MEGA_STEPS = 8192,

    /*
     * Bytes by which an op that a rewrite emits on constants may outgrow them. Past it: it is
     * emitted as a node.
     */
    LIMIT_EMITTED_FOLD_BYTES = 16384,
};

/* Searches of rewrites */
enum {
    /*
     * Steps of the search for a way to compute a size. Past it: the size is computed as exported.
     */
    LIMIT_SIZE_PLAN_DEPTH = 10,

    /* Nodes for one operand of that computation. Past it: the size is computed as exported. */
    LIMIT_SIZE_PLAN_NODES = 64,

    /*
     * Reshapes and transpositions in a row that are merged in one step. Past it: a longer chain is
     * shortened only where a part of it can be.
     */
    LIMIT_CHAIN_NODES = 12,

    /*
     * Tensors between a change of layout and the node that undoes it. Past it: both changes stay.
     */
    LIMIT_DETOUR_TENSORS = 32,

    /*
     * Readers of a tensor that are searched for a reshape with the same result. Past it: both
     * reshapes stay.
     */
    LIMIT_TWIN_READERS = 32,

    /*
     * Parts of one tensor that are merged into a Split or Concat, or traced through one. Past it:
     * the parts stay.
     */
    LIMIT_SIBLINGS = 256,

    /*
     * Equal parts whose reshapes and transpositions are done before they are split. Past it: each
     * part keeps its own.
     */
    LIMIT_UNBOUND_PARTS = 16,

    /* Nodes that are read to see whether indices only count. Past it: the Gather stays. */
    LIMIT_AFFINE_NODES = 48,

    /*
     * Elements of a constant that are read to see whether they count, or are all equal. Past it:
     * the Gather or the broadcast stays.
     */
    LIMIT_AFFINE_ELEMENTS = 16384,

    /*
     * Elementwise nodes after an Expand that are checked for whether they need it. Past it: the
     * Expand stays.
     */
    LIMIT_BROADCAST_NODES = 1024,

    /* MatMuls of one input that become one. Past it: the others are left to later steps. */
    LIMIT_MERGED_MATMULS = 8,

    /* Readers of that input. Past it: the MatMuls stay. */
    LIMIT_MATMUL_READERS = 32,

    /*
     * Nodes from a scale or shift back to the weights that can absorb it. Past it: the Mul or Add
     * stays.
     */
    LIMIT_SCALE_PATH_NODES = 8,

    /*
     * Elements of a shared weight that is copied to be changed for one reader. Past it: the nodes
     * stay apart.
     */
    LIMIT_COPIED_WEIGHT_ELEMENTS = 16384,
};

/* Checks and repairs */
enum {
    /*
     * Rounds in which `fix` repairs what its last repairs have made. Past it: what is left is
     * reported.
     */
    LIMIT_FIX_ROUNDS = 16,

    /*
     * Times that `fix` starts again without a repair at the place where it did not help. Past it:
     * a repair that does not help is left out at every place.
     */
    LIMIT_FIX_REHEARSALS = 8,

    /*
     * Files that one target includes, in all. It stops those that include each other. Past it: the
     * file is refused.
     */
    LIMIT_TARGET_FILES = 64,

    /*
     * Checks of one target, and its releases. Each new one is compared with the others. Past it:
     * the file is refused.
     */
    LIMIT_TARGET_ENTRIES = 4096,

    /*
     * Places along one axis of a pooling's kernel that is written as plainer ops. Past it: not
     * repaired.
     */
    LIMIT_LOWERED_KERNEL = 64,

    /* A stride, dilation or pad of that pooling. Past it: not repaired. */
    LIMIT_LOWERED_STEP = 1 << 20,

    /*
     * The size of an axis, before or after a Resize that is written as plainer ops. Past it: not
     * repaired.
     */
    LIMIT_LOWERED_AXIS = 4096,

    /* Steps of an RNN, GRU or LSTM that is written out: each takes about 15 nodes. */
    LIMIT_LOWERED_TIME_STEPS = 256,

    /*
     * Nodes that are looked through to turn indexing by a mask into Where. Past it: not repaired.
     */
    LIMIT_MASK_NODES = 64,

    /*
     * Nodes after an If that are looked through for the rank that they need. Past it: not
     * repaired.
     */
    LIMIT_RANK_SEARCH_NODES = 8,

    /*
     * Nodes after an ill-typed one that are followed to a declared type. Past it: the type is
     * chosen from the operands; the op runs in float only with --enable double_as_float.
     */
    LIMIT_TYPE_SEARCH_NODES = 16,

    /*
     * Nodes that are read to bound the values of an integer tensor. Past it: only its type bounds
     * them.
     */
    LIMIT_MAGNITUDE_NODES = 64,
};

/* The evaluator */
enum {
    /* Elements of one input that is made up. */
    LIMIT_MADE_UP_ELEMENTS = 1 << 28,

    /* Places in the window of a convolution or a pooling. */
    LIMIT_WINDOW_TAPS = 1 << 16,

    /* Billions of multiply-adds in a run on made-up inputs, which nobody has asked for. */
    LIMIT_RUN_GIGA_STEPS = 2000,

    /* Megabytes of one tensor in such a run. */
    LIMIT_RUN_TENSOR_MEGABYTES = 2048,
};

/* Messages and files */
enum {
    /* Bytes of an error message with its closing NUL. Past it: it is cut. */
    LIMIT_ERROR_BYTES = 2048,

    /* Bytes of a node's name in a log. Past it: the name is not read. */
    LIMIT_LOG_FIELD_BYTES = 1024,

    /* Bytes of a log's line that are quoted. Past it: the quote is cut. */
    LIMIT_LOG_QUOTE_BYTES = 400,

    /*
     * Data files that one model keeps open. Past it: a further file is opened for each read, so it
     * must stay where it is.
     */
    LIMIT_OPEN_DATA_FILES = 128,

    /*
     * Elements of a list of integers that stays out of a data file, as it may give sizes. Past it:
     * it goes into the data file, from which onnxruntime reads no sizes.
     */
    LIMIT_SIZE_LIST_ELEMENTS = 8192,
};
