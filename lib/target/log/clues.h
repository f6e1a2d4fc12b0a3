/* What a log tells beside its error: who wrote it, at which version, and about which node. */
#pragma once

#include "base/error.h"

typedef enum LogSource {
    SOURCE_NONE,
    SOURCE_ONNX,
    SOURCE_ORT,
    SOURCE_TENSORRT,
    SOURCE_TORCH,
    SOURCE_COUNT
} LogSource;

typedef enum ClueKind {
    CLUE_SOURCE, /* Tells only who wrote the log, as every clue with a source does too. */

    CLUE_VERSION,        /* "8.6.1" */
    CLUE_PACKED_VERSION, /* trtexec's "8601" or "100300" */
    CLUE_RELEASE_FROM,   /* A wording that only releases from `release` on have. */
    CLUE_RELEASE_UNTIL,
    CLUE_MAX_IR_VERSION,
    CLUE_MAX_OPSET,

    CLUE_NODE,          /* Its number is the node's place in the graph. */
    CLUE_IMPORTER,      /* The same, but its op may be the name of a helper function. */
    CLUE_PLUGIN_SOUGHT, /* Harmless, unless the next kind follows. */
    CLUE_PLUGIN_MISSING,
    CLUE_DUMP_START, /* The parser prints the node, and its subgraphs, in protobuf's text form. */
    CLUE_DUMP_NAME,
    CLUE_DUMP_OP,
    CLUE_DUMP_END,

    CLUE_INFO_LINE,
    CLUE_WARNING_LINE,
    CLUE_ERROR_LINE,
    CLUE_CAUSE_LINE, /* An error line that says more than that something failed. */
    CLUE_HARMLESS    /* Looks like the cause, but is not; `note` says why. */
} ClueKind;

typedef struct Clue {
    const char *pattern; /* See pattern.h. */
    ClueKind kind;
    LogSource source;
    int64_t release;
    const char *note;
} Clue;

/* NULL past the last. Of two versions in a log, that of the earlier clue counts. */
const Clue *clue_at(size_t index);
