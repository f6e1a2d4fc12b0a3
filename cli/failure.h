/* Whether two runs of a program failed in the same way. */
#pragma once

#include "command.h"
#include "os.h"

enum {
    MESSAGE_BYTES = 512
};

typedef struct Failure {
    ProcessEnd end;
    int code;
    char message[MESSAGE_BYTES]; /* The line that tells what went wrong; may be empty. */
    char gist[MESSAGE_BYTES];    /* The same without what changes as a model shrinks. */
} Failure;

/* `wanted`, unless it is NULL, is the text to look for. `model` knows the names to leave out. */
Failure read_failure(const ProcessResult *run, const char *wanted, const onnxsurg_model *model);

bool same_failure(const Failure *a, const Failure *b);
