#include "failure.h"

#include <ctype.h>
#include <string.h>

static bool line_has(const char *line, size_t size, const char *lower_word)
{
    size_t length = strlen(lower_word);
    for (size_t start = 0; start + length <= size; start++) {
        size_t i = 0;
        while (i < length && tolower((unsigned char)line[start + i]) == lower_word[i]) {
            i++;
        }
        if (i == length) {
            return true;
        }
    }
    return false;
}

static bool tells_of_error(const char *line, size_t size)
{
    static const char *const words[] = {"error", "[e]", "fail", "exception", "assert", "refuse"};
    bool tells = false;
    for (size_t i = 0; i < sizeof words / sizeof words[0]; i++) {
        tells |= line_has(line, size, words[i]);
    }
    return tells && !line_has(line, size, "warn") && !line_has(line, size, "[w]") &&
           !line_has(line, size, "[i]");
}

/*
 * The first line that tells of an error, since the later ones follow from it. Python puts the
 * reason after the indented lines of its traceback. Otherwise a program's last words will do.
 */
static void pick_message(const ProcessResult *run, char message[MESSAGE_BYTES])
{
    const char *traceback = strstr(run->output, "Traceback (most recent call last):");
    const char *line = traceback ? traceback + strcspn(traceback, "\n") : run->output;
    const char *end = run->output + run->output_size;
    for (size_t size = 0; line < end; line += size + 1) {
        size = strcspn(line, "\r\n");
        bool is_reason = traceback ? size > 0 && line[0] != ' ' : tells_of_error(line, size);
        if (is_reason || (run->end == PROCESS_EXITED && strspn(line, " \t") < size)) {
            snprintf(message, MESSAGE_BYTES, "%.*s", (int)size, line);
        }
        if (is_reason) {
            return;
        }
    }
}

static bool is_name(const onnxsurg_model *model, const char *word)
{
    onnxsurg_tensor tensor;
    onnxsurg_node node;
    return strpbrk(word, "/\\") ||
           onnxsurg_model_find_tensor(model, word, &tensor) == ONNXSURG_OK ||
           onnxsurg_model_find_node(model, word, &node) == ONNXSURG_OK;
}

/* Keeps the letters of each word, but for names, paths, numbers and what stands in [brackets]. */
static void extract_gist(const char *message, const onnxsurg_model *model, char *gist)
{
    static const char separators[] = " \t\"'`,;=(){}<>[]#";
    int depth = 0;
    while (*message) {
        size_t size = strcspn(message, separators);
        if (size == 0) {
            depth += (*message == '[') - (*message == ']' && depth > 0);
            message++;
            continue;
        }
        char word[MESSAGE_BYTES];
        size_t stem = size - (strchr(".:", message[size - 1]) != NULL);
        snprintf(word, sizeof word, "%.*s", (int)stem, message);
        bool counts = depth == 0 && !isdigit((unsigned char)word[0]) && !is_name(model, word);
        for (const char *letter = word; counts && *letter; letter++) {
            if (isalpha((unsigned char)*letter) || (unsigned char)*letter > 127) {
                *gist++ = *letter;
            }
        }
        message += size;
    }
}

Failure read_failure(const ProcessResult *run, const char *wanted, const onnxsurg_model *model)
{
    Failure failure = {run->end, run->end == PROCESS_TIMED_OUT ? 0 : run->code};
    if (wanted) {
        snprintf(failure.message, MESSAGE_BYTES, "%s", strstr(run->output, wanted) ? wanted : "");
        memcpy(failure.gist, failure.message, MESSAGE_BYTES);
    } else {
        pick_message(run, failure.message);
        extract_gist(failure.message, model, failure.gist);
    }
    return failure;
}

bool same_failure(const Failure *a, const Failure *b)
{
    return a->end == b->end && a->code == b->code && strcmp(a->gist, b->gist) == 0;
}
