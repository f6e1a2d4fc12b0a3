/*
 * Finds many patterns in a log in one pass.
 *
 * Spaces and line ends count for nothing, in the pattern or the log, so a wrapped line matches.
 * A pattern starts with two plain characters or more, and may hold fields:
 *
 *   %n  a node's name      %o  an operator      %t  a tensor's name
 *   %d  a number, perhaps with dots             %*  anything
 *   %l  a list of operators, with commas        %q  nothing; the reason is on the next line
 *
 * %n, %t, %l and %* run up to the next plain part, or at the end of a pattern to the end of the
 * line.
 */
#pragma once

#include "base/array.h"

typedef struct LogFields {
    Bytes node;
    Bytes op;
    Bytes tensor;
    Bytes number;
    bool reason_follows;
} LogFields;

typedef struct LogMatch {
    size_t pattern;   /* Its index in the list. */
    const char *line; /* Where its first line starts. */
    const char *start;
    LogFields fields; /* They point into the log, and may hold line ends. */
} LogMatch;

/* Appends a LogMatch to `matches` for each match, in the order of the log. */
Status log_find_patterns(Context *context, const char *log, const List *patterns, Array *matches);
