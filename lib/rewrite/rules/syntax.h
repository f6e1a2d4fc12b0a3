/* A parsed rule. It lives in its set's arena, and serves any model. Once whole, it is immutable. */
#pragma once

#include "rewrite/rewrite_set.h"
#include "rewrite/rules/operators.h"

typedef struct OpName {
    const char *domain;
    const char *op;
    int64_t import_version; /* 0 for a standard op. */
} OpName;

typedef enum OperandKind {
    PATTERN_ANY,
    PATTERN_VARIABLE,
    PATTERN_OPTIONAL,
    PATTERN_VARIADIC,
    PATTERN_LITERAL,
    PATTERN_NEAR
} OperandKind;

/* An input, output or attribute in a pattern, or what an `emit` assigns to. */
typedef struct Operand {
    OperandKind kind;
    int slot;
    Datum literal;
    const char *attribute;
    struct Operand *next;
} Operand;

typedef enum PatternKind {
    PATTERN_ONCE,
    PATTERN_MAYBE,      /* `Op?(x)`: the node, or else its first operand itself. */
    PATTERN_ANY_NUMBER, /* `Op*(x)`: a chain through the first operand, which may be empty. */
    PATTERN_SOME,       /* `Op+(x)` */
    PATTERN_CHOICE      /* `a | b`: no node. Its one output is one of its inputs. */
} PatternKind;

typedef struct PatternNode {
    PatternKind kind;
    const OpName *names; /* Any one will do. With none, so will any op. */
    size_t name_count;
    Operand *inputs;
    Operand *outputs;
    Operand *attributes;
    bool takes_rest;
    int rest_slot; /* -1 for a bare `...`. */

    /* How the matcher finds it: as the maker of this variable's tensor, or among its readers. */
    int via_slot;
    bool via_readers;
    bool is_alternative;
} PatternNode;

typedef enum ExpressionKind {
    EXPRESSION_LITERAL,
    EXPRESSION_VARIABLE,
    EXPRESSION_OPSET,
    EXPRESSION_LIST,
    EXPRESSION_SPLICE, /* list */
    EXPRESSION_EACH,   /* item, list, maybe a condition; `slot` counts */
    EXPRESSION_INDEX,  /* list, index */
    EXPRESSION_SLICE,  /* list, start, end */
    EXPRESSION_OPERATOR,
    EXPRESSION_NOT,
    EXPRESSION_AND,
    EXPRESSION_OR,
    EXPRESSION_CHOICE, /* condition, then, else */
    EXPRESSION_CALL,
    EXPRESSION_OP
} ExpressionKind;

typedef struct Expression {
    ExpressionKind kind;
    int depth;
    Bytes source;
    struct Expression *operands;
    struct Expression *next;
    const char *attribute; /* In an op's attributes; NULL there for `...rest`. */
    union {
        Datum literal;
        int slot;
        Operator which;
        const struct RuleFunction *function;
        struct {
            OpName name;
            struct Expression *attributes;
        };
    };
} Expression;

/* A `where` has no targets. */
typedef struct Statement {
    Operand *targets;
    Expression *expression;
    struct Statement *next;
} Statement;

typedef struct Variable {
    const char *name; /* NULL for the output of a nested pattern. */
    bool is_output;   /* Of a pattern node. */
    bool is_shared;
} Variable;

typedef struct Rule {
    Rewrite rewrite;
    const PatternNode *nodes; /* In the order of matching; the root is first. */
    size_t node_count;
    const Variable *variables;
    size_t variable_count;
    size_t matched_variable_count; /* The first ones, which the pattern names. */
    Statement *conditions;         /* `where` and `let`. */
    Statement *emits;              /* NULL in a bare pattern. */
    const struct Parser *unread;   /* Where the two above are still to be read, or NULL. */
    bool retypes;
    bool is_users; /* Its author is told where it matched and was refused. */

    /* A host's further condition, and what it does in place of an `emit`. Either may be NULL. */
    bool (*condition)(Attempt *attempt);
    const void *condition_data;
    void (*replace)(Attempt *attempt);
    const void *replace_data;
} Rule;
