/*
 * Printing for people. Names come from files, so whatever could steer a terminal is shown as an
 * escape: control characters (a newline too), invalid UTF-8 and the marks that turn text around.
 */
#pragma once

#include <stdio.h>

#include "../lib/base/compiler.h"
#include "command.h"

/* Styles show only on a terminal, and not under NO_COLOR. */
typedef enum Style {
    STYLE_PLAIN,
    STYLE_BOLD,
    STYLE_DIM,
    STYLE_RED,
    STYLE_YELLOW,
    STYLE_GREEN,
    STYLE_CYAN
} Style;

/* It is stdout, until print_to_stderr() keeps that clear for a model. */
FILE *print_stream(void);
void print_to_stderr(void);

/* These write to that stream. Only print_line() and end_line() end a line. */
void print(const char *format, ...) PRINTF_LIKE(1, 2);
void print_styled(Style style, const char *format, ...) PRINTF_LIKE(2, 3);
void print_line(const char *format, ...) PRINTF_LIKE(1, 2);
void end_line(void);

/* A word of a command line that the user may paste, quoted if a shell would need that. */
void print_shell_word(const char *word);

/* Breaks text at spaces to fit 80 columns. The cursor is at `column`; later lines are indented. */
void print_wrapped(const char *text, size_t column, size_t indent);

/* Prints one line to stderr, where it cannot spoil JSON. */
void print_note(const char *format, ...) PRINTF_LIKE(1, 2);

/* Prints one line to stderr, and returns EXIT_TROUBLE. */
ExitStatus fail(const char *format, ...) PRINTF_LIKE(1, 2);

/* EXIT_CLEAN for ONNXSURG_OK; otherwise it fails with the library's message. */
ExitStatus outcome(onnxsurg_status status);

const char *severity_name(onnxsurg_severity severity);
