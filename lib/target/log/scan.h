/* Collects the facts of a log, without judging between them. */
#pragma once

#include "target/log/clues.h"
#include "target/log/mishaps.h"
#include "target/target.h"

/* What neighbouring lines say about one node. Strings that are not known are empty. */
typedef struct Mention {
    const char *name;
    const char *op;
    const char *output;
    int64_t index; /* -1 when not known. */
    const char *first_line;
    const char *last_clue;
    Node *node; /* For the caller, once it has found the node in a model. */
} Mention;

/* A known message. A line may hold several, since rows share wordings. */
typedef struct Sighting {
    const Runtime *table;
    const Check *row;
    const Mishap *mishap; /* Where `row` is NULL. */
    const char *rule;     /* The name of either, and its advice. */
    const char *advice;
    size_t pattern; /* Mishaps and rows are numbered in the order of their tables. */
    size_t length;  /* Of the pattern. */
    const char *line;
    const char *start;
    const char *op;
    LogSource source;
    bool is_warning;
    bool is_fallback;
    Mention *mention; /* NULL when no node is named near it. */
} Sighting;

typedef struct LogFacts {
    Arena arena;
    Runtime *runtimes[SOURCE_COUNT];
    Array mentions;    /* Mention */
    Array sightings;   /* Sighting, in the order of the log */
    Sighting fallback; /* The kind of the first error; its `rule` is NULL when none fits. */
    List harmless;     /* Clue, each once */

    bool signed_by[SOURCE_COUNT];
    LogSource first_source;
    const char *versions[SOURCE_COUNT]; /* "8.6.1", or NULL. */
    int64_t tensorrt_from; /* Releases that the wording allows; 0 leaves an end open. */
    int64_t tensorrt_until;
    int max_ir_version; /* As onnxruntime states its own limits, or 0. */
    int max_opset;
    const char *error_line; /* The likeliest line to hold the cause, or NULL. */
} LogFacts;

bool sighting_applies(const Sighting *sighting, const Target *target);

/* Where the sightings that are about the same message as the one at `first` end. */
size_t log_message_end(const LogFacts *facts, size_t first);

/* The facts point into `log`, which comes from log_clean(). Free them whatever the result. */
Status log_scan(Context *context, const char *log, LogFacts *facts);
void log_facts_free(LogFacts *facts);
