/*
 * The graph's objects. Anyone may read these fields; only the functions of lib/ir change links.
 *
 * Objects live in their model's arenas. A removed one stays readable, with `removed` set, so a
 * worklist may keep pointers across edits.
 */
#pragma once

#include "base/array.h"
#include "base/limits.h"
#include "base/map.h"
#include "base/names.h"
#include "ir/value.h"
#include "schema/schema.h"
#include "tensor/data.h"

typedef struct onnxsurg_model Model;
typedef struct Graph Graph;
typedef struct Node Node;
typedef struct Tensor Tensor;

typedef enum ObjectKind {
    OBJECT_GRAPH,
    OBJECT_NODE,
    OBJECT_TENSOR
} ObjectKind;

/* The first member of everything that has a handle. */
typedef struct Object {
    uint32_t id;  /* Index into the model's objects: dense, never reused, and good as a map key. */
    uint8_t kind; /* ObjectKind */
    bool removed;
} Object;

typedef struct Property {
    Name key; /* Either is NULL when a file leaves it out. */
    Name value;
    Name unparsed; /* The entry's unknown fields, encoded, or NULL. */
} Property;

/* What a message carries besides its meaning. Shared and immutable; NULL when there is nothing. */
typedef struct Notes {
    Name doc; /* NULL when absent. */
    const Property *metadata;
    size_t metadata_count;
    Bytes unparsed;    /* Encoded fields that the IR does not model; saving writes them back. */
    uint32_t spelling; /* For lib/io: how the file wrote the message, where there is a choice. */
} Notes;

/* A dimension as a file states it: a number, a name, or neither. */
typedef struct DeclaredDim {
    bool has_value;
    int64_t value;
    Name name;
} DeclaredDim;

/* A type as a file states it, which may be wrong. Immutable. */
typedef struct DeclaredType {
    TypeKind kind;
    DType dtype; /* Of the elements, or of a map's keys. */
    int rank;    /* -1 when no shape is given. */
    const DeclaredDim *dims;
    const struct DeclaredType *inner; /* Of a sequence, an optional or a map's values. */
    Bytes encoded; /* The TypeProto, where it holds more than the above. Empty in a changed copy. */
} DeclaredType;

/* A ValueInfoProto without its name. */
typedef struct Declaration {
    const DeclaredType *type; /* May be NULL. */
    const Notes *notes;
    uint32_t order; /* Place in the file's value_info, from 1; 0 for a new one. */

    /* The file's type, if it had denotations or the like. They outlast a change of `type`. */
    const DeclaredType *denoted;
} Declaration;

/* One reading of a tensor: an input of a node, or an output of a graph. */
typedef struct Use {
    Tensor *tensor; /* NULL for an omitted optional input. */
    Node *node;     /* NULL for a graph output: see use_port(). */
    size_t index;
    struct Use *previous;
    struct Use *next;
} Use;

/* An input or an output of a graph. Only an output's `use` is in its tensor's list. */
typedef struct Port {
    Use use;
    Graph *graph;
    Declaration declaration;
} Port;

/* A TensorProto: an initializer, or the value of an attribute. */
typedef struct Stored {
    Data *data; /* Owned. NULL when the element type is unknown: then `notes` holds it all. */
    const Notes *notes;
    Name name; /* Only in an attribute; NULL when absent. */

    /* The type of external data that was not loaded. `notes` holds the reference to it. */
    const DeclaredType *unloaded;
} Stored;

/* A tensor that has no producer, input port or initializer is undefined: used, but never made. */
struct Tensor {
    Object object;
    Tensor *next; /* The graph's tensors. Initializers are saved in this order. */
    Node *producer;
    Port *input;
    bool is_initializer;
    bool queued_for_analysis;
    bool is_quantization_parameter; /* An initializer that annotations name: it stays if unread. */

    /* A rule's custom op makes it, and its value_info is what was proved of the tensor replaced. */
    bool inherits_type;

    Use *first_use;
    size_t use_count;
    Graph *graph; /* Where it is defined. Subgraphs of that graph may use it too. */
    Value value;  /* What analysis knows. Owns its data. */

    Name name;
    size_t output_index;
    size_t output_count; /* How many of the uses are graph outputs. */
    Use *last_use;
    Stored initializer;
    Bytes sparse; /* A sparse initializer's SparseTensorProto; its `initializer.data` is NULL. */
    const Declaration *value_info; /* NULL when there is none. */

    Name annotated_name; /* What its graph's quantization annotations call it, or NULL. */

    Tensor *previous;
    Tensor *previous_namesake; /* Tensors of the model with the same name, a graph's together. */
    Tensor *next_namesake;
    Tensor *next_stale;
};

/* A single value is stored as a list of one. The arrays are immutable, and may be shared. */
typedef struct Attribute {
    Name name;
    AttributeKind kind;
    size_t count;
    union {
        const int64_t *ints;
        const float *floats;
        const Bytes *strings; /* NUL-terminated too. Sparse tensors are encoded messages here. */
        const Stored *tensors;
        Graph *const *graphs;
        const DeclaredType *const *types;
    };
    Name reference; /* In a function, the caller's attribute that gives the value; count is 0. */
    const Notes *notes;
} Attribute;

/* In nodes and tensors, what a walk reads comes first, to miss the cache only once for each. */
struct Node {
    Object object;
    Node *next;
    Name op;
    bool standard; /* In the default domain. */
    bool has_subgraphs;
    bool queued_for_analysis;
    bool stale;       /* Its outputs' values are out of date. */
    bool binds_sizes; /* Analysis learnt here that two sizes are equal. */
    bool knows_row;
    Tensor **outputs; /* NULL for an omitted optional output. */
    size_t output_count;
    Node *previous;
    Graph *graph;
    Use *inputs;
    size_t input_count;
    Attribute *attributes;
    size_t attribute_count;

    const Schema *schema; /* Cached: call node_schema(). */
    const struct Op *row; /* Cached: call analysis_op(). */
    uint32_t schema_epoch;
    uint32_t knowledge; /* How much analysis had learnt of sizes when it last came here. */

    Name domain; /* As written: "" and "ai.onnx" both mean the default domain. */
    Name overload;
    Name name; /* May be "". */
    size_t input_capacity;
    size_t output_capacity;
    size_t attribute_capacity;
    const Notes *notes;

    uint64_t position; /* Grows along the list. It may change, but never the order of two nodes. */
    Node *previous_namesake;
    Node *next_namesake;
    Node *next_stale;
};

typedef struct Opset {
    Name domain;
    int64_t version;
    const Notes *notes;
} Opset;

/* A local function. Its body's ports are its parameters. */
typedef struct Function {
    Name domain;
    Name name;
    Name overload;
    Graph *body;
    size_t index;    /* In the model's list. */
    Array opsets;    /* Opset */
    List parameters; /* Names of the attributes without a default. */
    Node *defaults;  /* A node in no graph's list, whose attributes are the defaults. */
    const Notes *notes;
} Function;

struct Graph {
    Object object;
    Name name;
    Model *model;
    Node *owner;        /* The node whose attribute this is, or NULL. */
    Graph *newer;       /* The next that the model made, in use or not. */
    Function *function; /* Set in a function's body only, not in subgraphs of it. */

    Node *first_node;
    Node *last_node;
    size_t node_count;
    Tensor *first_tensor;
    Tensor *last_tensor;
    List inputs;  /* Port */
    List outputs; /* Port */
    const Notes *notes;
};

/* A file that a model's weights were loaded from. */
typedef struct DataFile {
    Name location; /* As the model wrote it. */
    Name path;     /* Absolute, and without links. Empty for a file that was not loaded. */
} DataFile;

/* A data file of the model that was saved, or one that only the model it replaced used. */
typedef struct SavedFile {
    const char *path;
    bool used;
} SavedFile;

typedef struct RecentSchema {
    Name op;
    int64_t opset;
    const Schema *schema;
} RecentSchema;

enum {
    RECENT_SCHEMAS = 251
};

struct onnxsurg_model {
    Context context;
    Arena arena;

    /* Apart, a walk over either moves in even steps, which the processor fetches ahead. */
    Arena node_arena;
    Arena tensor_arena;

    Names names;
    Names texts; /* Of doc strings and metadata, which may be far more, and name nothing. */
    Name empty_name;
    List objects;           /* Object, by id. */
    Array by_name;          /* By name_id(): the tensors and nodes that have each name. */
    Map scoped_names;       /* By graph and name: the first such tensor, if others bear it too. */
    bool scoped_names_lost; /* Memory ran out, so lookups go without it. */
    bool has_had_namesakes;
    uint32_t tag; /* The upper half of its handles. */

    Graph *graph; /* The oldest. */
    Graph *newest_graph;
    List functions; /* Function */
    Map function_index;
    Array opsets;                                /* Opset */
    uint32_t schema_epoch;                       /* Changes with any opset. */
    RecentSchema recent_schemas[RECENT_SCHEMAS]; /* Of standard ops, by name_id(). */
    int64_t ir_version;
    int64_t model_version;
    Name producer_name; /* These three are NULL when absent. */
    Name producer_version;
    Name domain;
    const Notes *notes;
    Array data_files;  /* DataFile */
    Array saved_files; /* SavedFile, of the last save. */
    bool has_unloaded_files;

    bool order_stale;    /* Some node may come before one that it reads from. */
    uint64_t edit_count; /* Grows with every change to a graph. */

    /* What edits have left for analysis to redo. */
    Node *first_stale;
    Tensor *first_stale_tensor;
    bool all_stale;
    bool binder_changed; /* A node that binds sizes was edited. */

    /* Above 0 while exact rewrites run: equal sizes then stay equal when their node goes. */
    int rewriting;

    /* State of the layers above, which hand in what frees it. */
    struct Analysis *analysis;
    void (*free_analysis)(struct Analysis *analysis);
};
