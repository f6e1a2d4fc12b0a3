/* What a target file says about one runtime, over all its releases. See docs/target-files.md. */
#pragma once

#include "base/map.h"
#include "base/report.h"
#include "rewrite/rewrite_set.h"
#include "rewrite/rules/lexer.h"

#define RELEASE(major, minor) ((int64_t)(major)*1000 + (minor))

/* The first and the last release that something holds for. 0 leaves that end open. */
typedef struct ReleaseRange {
    int64_t since;
    int64_t until;
} ReleaseRange;

/* ---- Checks. ---- */

typedef struct Site Site;
typedef struct Condition Condition;

/* A call of a predicate, from a `when` clause. */
struct Condition {
    bool (*holds)(Site *site, const Condition *condition);
    const char *subject; /* The arguments that are names, between spaces; or NULL. */
    const char *words;   /* Those that are strings, likewise. */
    uint64_t types;      /* DTYPE_BIT of those that are types. */
    int64_t low;         /* The first and the last that are numbers. */
    int64_t high;
    bool negated;
    Condition *next;
};

/* What a check is applied to. */
typedef enum Scope {
    SCOPE_NODE,
    SCOPE_TENSOR,
    SCOPE_PORT, /* The inputs and outputs of the main graph. */
    SCOPE_MODEL,
    SCOPE_LOG /* Nothing: only a log shows this error. */
} Scope;

typedef enum Outcome {
    OUTCOME_REFUSED,
    OUTCOME_MISREAD, /* Accepted, but something else is computed. It counts as an error. */
    OUTCOME_RISKY,   /* May fail, or needs care: a warning. */
    OUTCOME_FALLBACK /* Runs on the CPU: a warning, which no repair may bring about. */
} Outcome;

typedef enum Evidence {
    EVIDENCE_NONE,
    EVIDENCE_SOURCE,
    EVIDENCE_DOCUMENTATION,
    EVIDENCE_REPORTS,
    EVIDENCE_SIBLING, /* A product that is built from the same code was run. */
    EVIDENCE_RAN
} Evidence;

/* Where the fault lies, for an error that only a log shows. */
typedef enum FaultKind {
    FAULT_MODEL,
    FAULT_FILE,
    FAULT_SETUP,
    FAULT_GENERAL /* The wording says only who failed. */
} FaultKind;

/* A fragment of what a runtime prints. */
typedef struct LogMessage {
    const char *pattern;
    bool is_standard; /* It stands in onnx.target, so that every runtime has it. */
    struct LogMessage *next;
} LogMessage;

/* `check` applies its conditions, `fix` runs its repairs, and `explain` looks for its messages. */
typedef struct Check {
    const char *name;   /* Users see it as the finding's rule. */
    const char *demand; /* Follows the runtime's name; "{op}" stands for the node's op. */
    Scope scope;
    const char *ops; /* "Add com.microsoft.Gelu". NULL means every op. */
    ReleaseRange releases;
    Outcome outcome;
    bool is_standard; /* It comes from onnx.target. */
    bool unreported;  /* The user has asked not to hear of it. */
    bool tolerated;   /* The standard forbids it, but the runtime does not mind: a warning. */

    /* It is broken where a form of its pattern, if it has one, and all conditions hold. */
    const Rewrite *const *forms;
    size_t form_count;
    Condition *conditions;

    /* Each of these may be NULL. */
    const char *cause; /* "{x}" stands for a name of the pattern. */
    const char *advice;
    const char *repairs; /* Names, between spaces, in the order to try them. */
    LogMessage *messages;
    const char *hides; /* A check whose message follows this one's in a log, and misleads. */
    const char *evidence_detail;

    Evidence evidence;
    FaultKind kind;
    TextPosition repairs_place;
} Check;

/* How a log shows its writer, its release or a node. lib/explain gives the kinds their meaning. */
typedef struct LogClue {
    const char *kind;
    const char *pattern;
    int64_t release;  /* Or 0. */
    const char *note; /* Or NULL. */
} LogClue;

/* ---- Ops. ---- */

typedef enum OperandPlace {
    OPERAND_DATA, /* The input and the output that carry the data, as opposed to indices or sizes.
                   */
    OPERAND_INPUT,
    OPERAND_OUTPUT
} OperandPlace;

typedef struct OperandTypes {
    OperandPlace place;
    size_t index;
    uint64_t types;
    struct OperandTypes *next;
} OperandTypes;

/* What one `ops` line says of each of its ops. */
typedef struct Kernel {
    const char *list; /* "" for the main one. */
    ReleaseRange releases;
    int64_t first_opset;
    int64_t last_opset;
    OperandTypes *operands;
} Kernel;

typedef struct ListedOp {
    const char *domain;
    const char *op;
    const Kernel *kernel;
    struct ListedOp *next; /* Of the same name. */
} ListedOp;

typedef struct TensorTypes {
    uint64_t types;
    ReleaseRange releases;
} TensorTypes;

/* ---- The runtime. ---- */

typedef struct OpsetLimit {
    const char *domain;
    int highest;
    const struct OpsetLimit *next; /* Those that an earlier line or release has set. */
} OpsetLimit;

/* A file of ops for one release, which is read when that release is chosen. */
typedef struct TableFile {
    const char *path;
    bool is_builtin;
    struct TableFile *next;
} TableFile;

typedef struct Release {
    int64_t number;      /* 0 for the only one of a file that names none. */
    const char *text;    /* "8.4", or "". */
    const char *aliases; /* Between spaces; or NULL. */
    int alias_patch;     /* The patch that those stand for, or 0. */
    const OpsetLimit *opsets;
    int ir_version; /* The highest, or 0. */
    TableFile *unread_tables;
} Release;

typedef enum RuntimeTrait {
    TRAIT_IGNORES_DOMAINS = 1 << 0,       /* It finds an op by the name alone. */
    TRAIT_HALF_AS_FLOAT = 1 << 1,         /* It puts casts around a float kernel for float16. */
    TRAIT_CONSTANT_INITIALIZERS = 1 << 2, /* An initializer is never fed, even if it is an input. */
    TRAIT_TRACKS_WEIGHTS = 1 << 3         /* See target/weights.h. */
} RuntimeTrait;

/* How much of a built-in file is read. */
typedef enum ReadDepth {
    READ_WHOLE,
    READ_RELEASES, /* No ops, checks, clues or rules. */
    READ_HEADING   /* Its name, title and aliases. */
} ReadDepth;

typedef struct Runtime {
    ReadDepth depth;
    const char *name;    /* "trt" */
    const char *title;   /* "TensorRT" */
    const char *aliases; /* Between spaces; or NULL. */
    const char *source;  /* What `explain` calls the writer of its logs: "tensorrt". */
    bool is_target;      /* False for a program that only writes logs. */
    bool is_standard;
    bool is_builtin;
    bool lists_ops;    /* Its main list is not empty. */
    bool has_patterns; /* Some check has one. */
    unsigned traits;

    List releases;      /* Release: at least one, from the oldest to the newest. */
    List checks;        /* Check, in the order to apply them. */
    List clues;         /* LogClue */
    Map ops;            /* From the hash of a name to its first ListedOp. */
    Array tensor_types; /* TensorTypes */
    RewriteSet rules;   /* The file's own repairs. Its arena holds all the rest too. */
} Runtime;

/* Reads a built-in file, counted from 0. Gives NULL past the last. onnx.target is one of them. */
Status runtime_read_builtin(Context *context, size_t index, ReadDepth depth, Runtime **runtime);
Status runtime_read_file(Context *context, const char *path, Runtime **runtime);
Status runtime_read_tables(Runtime *runtime, Release *release);

/* Takes NULL. */
void runtime_free(Runtime *runtime);

/* NULL when there is none. */
Check *runtime_find_check(const Runtime *runtime, const char *name);

/* Takes NULL. */
void runtime_remove_check(Runtime *runtime, const Check *check);

bool range_contains(ReleaseRange range, int64_t release);

/* Takes the text up to the next "{name}" off `*rest`, and that too. The name may be empty. */
bool template_next(const char **rest, Bytes *before, Bytes *name);
