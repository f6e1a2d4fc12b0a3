#include "terminal.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include "../lib/base/utf8.h"
#include "os.h"

enum {
    LINE_WIDTH = 80
};

static const char *const style_codes[] = {
    [STYLE_BOLD] = "1",      [STYLE_DIM] = "2",    [STYLE_RED] = "1;31",
    [STYLE_YELLOW] = "1;33", [STYLE_GREEN] = "32", [STYLE_CYAN] = "36",
};

static bool prints_to_stderr;

void print_to_stderr(void)
{
    prints_to_stderr = true;
}

FILE *print_stream(void)
{
    return prints_to_stderr ? stderr : stdout;
}

static bool steers_terminal(uint32_t code)
{
    bool control = code < 0x20 || (code >= 0x7f && code < 0xa0);
    bool direction = (code >= 0x2028 && code <= 0x202e) || (code >= 0x2066 && code <= 0x2069);
    return control || direction;
}

/* Whole runs are written at once, since a Windows console has no buffer. */
static void write_escaped(FILE *stream, const char *text)
{
    const char *run = text;
    for (const char *end = text + strlen(text); text < end;) {
        uint32_t code = 0;
        size_t size = utf8_next(text, (size_t)(end - text), &code);
        if (size > 0 && !steers_terminal(code)) {
            text += size;
        } else {
            fwrite(run, 1, (size_t)(text - run), stream);
            fprintf(stream, "\\x%02x", (unsigned char)*text++);
            run = text;
        }
    }
    fputs(run, stream);
}

static bool shows_colour(FILE *stream)
{
    const char *refusal = getenv("NO_COLOR");
    return !(refusal && *refusal) && os_is_terminal(stream);
}

PRINTF_LIKE(3, 0)
static void write_formatted(FILE *stream, Style style, const char *format, va_list arguments)
{
    char usual[512];
    va_list again;
    va_copy(again, arguments);
    int size = vsnprintf(usual, sizeof usual, format, arguments);
    char *longer = size >= (int)sizeof usual ? malloc((size_t)size + 1) : NULL;
    if (longer) {
        vsnprintf(longer, (size_t)size + 1, format, again);
    }
    va_end(again);

    bool styled = style != STYLE_PLAIN && shows_colour(stream);
    if (styled) {
        fprintf(stream, "\033[%sm", style_codes[style]);
    }
    write_escaped(stream, longer ? longer : usual);
    if (styled) {
        fputs("\033[0m", stream);
    }
    free(longer);
}

void print(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    write_formatted(print_stream(), STYLE_PLAIN, format, arguments);
    va_end(arguments);
}

void print_styled(Style style, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    write_formatted(print_stream(), style, format, arguments);
    va_end(arguments);
}

void print_line(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    write_formatted(print_stream(), STYLE_PLAIN, format, arguments);
    va_end(arguments);
    end_line();
}

void end_line(void)
{
    putc('\n', print_stream());
}

void print_shell_word(const char *word)
{
    static const char harmless[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"
                                   "0123456789_-+=.,:/@%";
    if (*word && word[strspn(word, harmless)] == '\0') {
        fputs(word, print_stream());
        return;
    }

    putc('\'', print_stream());
    while (*word) {
        size_t size = strcspn(word, "'");
        print("%.*s%s", (int)size, word, word[size] ? "'\\''" : "");
        word += size + (word[size] != '\0');
    }
    putc('\'', print_stream());
}

void print_wrapped(const char *text, size_t column, size_t indent)
{
    bool line_started = false;
    while (*text) {
        size_t size = strcspn(text, " \n");
        if (line_started && column + 1 + size > LINE_WIDTH) {
            fprintf(print_stream(), "\n%*s", (int)indent, "");
            column = indent;
        } else if (line_started) {
            putc(' ', print_stream());
            column++;
        }
        print("%.*s", (int)size, text);
        column += size;
        text += size;
        line_started = *text != '\n';
        if (!line_started && text[1]) {
            fprintf(print_stream(), "\n\n%*s", (int)indent, "");
            column = indent;
        }
        text += strspn(text, " \n");
    }
    end_line();
}

static void write_note(const char *format, va_list arguments) PRINTF_LIKE(1, 0);

static void write_note(const char *format, va_list arguments)
{
    fflush(stdout);
    fputs(shows_colour(stderr) ? "\033[1;31monnxsurg:\033[0m " : "onnxsurg: ", stderr);
    write_formatted(stderr, STYLE_PLAIN, format, arguments);
    fputc('\n', stderr);
}

void print_note(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    write_note(format, arguments);
    va_end(arguments);
}

ExitStatus fail(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    write_note(format, arguments);
    va_end(arguments);
    return EXIT_TROUBLE;
}

ExitStatus outcome(onnxsurg_status status)
{
    return status == ONNXSURG_OK ? EXIT_CLEAN : fail("%s", onnxsurg_last_error());
}

const char *severity_name(onnxsurg_severity severity)
{
    return severity == ONNXSURG_SEVERITY_ERROR ? "error" : "warning";
}
