/* Collects what a log says, by the clues and the messages of the target files. */
#pragma once

#include "target/target.h"

/* A program that may have written part of the log, and what the log shows of its release. */
typedef struct Program {
    Runtime *runtime;
    bool is_named; /* One of its clues occurs. */
    ReleaseRange releases;
    int max_ir_version; /* As it states its own limits; else 0 or less. */
    int max_opset;
} Program;

typedef struct StatedVersion {
    const Program *program;
    const char *text; /* "8.6.1" */
    size_t clue;      /* An earlier clue is the more reliable. */
    size_t part;
} StatedVersion;

/* What neighbouring lines say about one node. Strings that are not known are empty. */
typedef struct Mention {
    const Program *program; /* May be NULL. */
    const char *name;
    const char *op;
    const char *output;
    int64_t index; /* Its place in the graph, or -1. */
    const char *first_line;
    const char *last_clue;
    size_t part;
    Node *node; /* For the caller, once it has found the node in a model. */
} Mention;

/* A match of a check's message. A line may hold several, since checks share wordings. */
typedef struct Message {
    const Check *check;
    Program *program;
    size_t pattern; /* Patterns are numbered in the order of the files. */
    size_t length;  /* Of the pattern. */
    const char *line;
    const char *start;
    const char *ops; /* One, or several with commas; or empty. */
    size_t part;     /* A post may hold several logs. Each is a part. */
    bool is_warning;
    bool reason_follows;
    Mention *mention; /* NULL when no node is named near it. */

    /* The program of the last clue before it, and whether that clue is on its line. */
    Program *context;
    bool context_on_line;
} Message;

typedef struct LogFacts {
    Arena arena;
    List programs; /* Program. The caller supplies them. */
    Program *standard;
    Program *first_named; /* May be NULL. */

    Array mentions;         /* Mention */
    Array messages;         /* Message, in the order of the log */
    Array versions;         /* StatedVersion */
    List harmless;          /* The notes of LogClues, each once. */
    const char *error_line; /* The likeliest line to hold the cause, or NULL. */
} LogFacts;

/*
 * Fills in facts that have their arena and programs. They point into `log`, which comes from
 * log_clean(). `presumed` wrote the standard's messages in a log that names nobody.
 */
Status log_scan(const char *log, Program *presumed, LogFacts *facts);

/* Whether the wording says only who failed. */
bool message_is_general(const Message *message);

/* Where the matches that are about the same words as the one at `first` end. */
size_t log_message_end(const LogFacts *facts, size_t first);
