/* A failure is a status for programs plus a thread-local message for people. */
#pragma once

#include <onnxsurg/base.h>

#include "base/compiler.h"

typedef onnxsurg_status Status;
typedef onnxsurg_bytes Bytes;

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* Passes a failure on. Only for functions that hold nothing they must release. */
#define TRY(call)                                                                                  \
    do {                                                                                           \
        Status try_status = (call);                                                                \
        if (try_status != ONNXSURG_OK) {                                                           \
            return try_status;                                                                     \
        }                                                                                          \
    } while (0)

/* Sets the message, which stays on one line whatever the names in it. It never allocates. */
void error_set(const char *format, ...) PRINTF_LIKE(1, 2);

/* `return FAIL(status, format, ...)`. A macro, so that static analysis sees the status. */
#define FAIL(status, ...) (error_set(__VA_ARGS__), (status))

/* Puts "prefix: " before the current message, such as the name of the file. */
void error_prefix(const char *format, ...) PRINTF_LIKE(1, 2);

const char *error_message(void);
