#include "feeds.h"

#include <stdlib.h>
#include <string.h>

#include "terminal.h"

/* The name of input number `index` unless an initializer stands in for it; else NULL. */
static const char *fed_name(onnxsurg_model *model, size_t index)
{
    onnxsurg_tensor input = {0};
    unsigned roles = 0;
    const char *name = NULL;
    onnxsurg_graph_input(model, onnxsurg_model_graph(model), index, &input);
    onnxsurg_tensor_roles(model, input, &roles);
    onnxsurg_tensor_name(model, input, &name);
    return roles & ONNXSURG_ROLE_INITIALIZER ? NULL : name;
}

static size_t input_count(const onnxsurg_model *model)
{
    size_t count = 0;
    onnxsurg_graph_input_count(model, onnxsurg_model_graph(model), &count);
    return count;
}

static const char *only_input(onnxsurg_model *model)
{
    const char *only = NULL;
    for (size_t i = 0; i < input_count(model); i++) {
        const char *name = fed_name(model, i);
        if (name && only) {
            return NULL;
        }
        only = name ? name : only;
    }
    return only;
}

/* The input that NAME:FILE names, or NULL. Names may hold colons themselves, as may paths. */
static const char *named_input(onnxsurg_model *model, const char *source)
{
    const char *longest = NULL;
    for (size_t i = 0; i < input_count(model); i++) {
        const char *name = fed_name(model, i);
        size_t size = name ? strlen(name) : 0;
        if (name && strncmp(source, name, size) == 0 &&
            (source[size] == ':' || source[size] == '=') && (!longest || size > strlen(longest))) {
            longest = name;
        }
    }
    return longest;
}

/* `path` may be NULL. */
static onnxsurg_status add_run(Strings sources, onnxsurg_model *model, const char *path,
                               Feeds *feeds)
{
    onnxsurg_status status = onnxsurg_arrays_new(model, &feeds->runs[feeds->count]);
    onnxsurg_arrays *run = status == ONNXSURG_OK ? feeds->runs[feeds->count++] : NULL;
    for (size_t i = 0; status == ONNXSURG_OK && i < sources.count; i++) {
        const char *name = named_input(model, sources.items[i]);
        if (name) {
            status = onnxsurg_arrays_load(run, sources.items[i] + strlen(name) + 1, name);
        }
    }
    return status == ONNXSURG_OK && path ? onnxsurg_arrays_load(run, path, only_input(model))
                                         : status;
}

ExitStatus read_feeds(Strings sources, onnxsurg_model *model, Feeds *feeds)
{
    *feeds = (Feeds){.runs = (onnxsurg_arrays **)calloc(sources.count + 1, sizeof *feeds->runs)};
    if (!feeds->runs) {
        return fail("out of memory");
    }
    onnxsurg_status status = ONNXSURG_OK;
    for (size_t i = 0; status == ONNXSURG_OK && i < sources.count; i++) {
        if (!named_input(model, sources.items[i])) {
            status = add_run(sources, model, sources.items[i], feeds);
        }
    }
    if (status == ONNXSURG_OK && sources.count > 0 && feeds->count == 0) {
        status = add_run(sources, model, NULL, feeds);
    }
    return outcome(status);
}

void free_feeds(Feeds *feeds)
{
    for (size_t i = 0; i < feeds->count; i++) {
        onnxsurg_arrays_free(feeds->runs[i]);
    }
    free((void *)feeds->runs);
    *feeds = (Feeds){0};
}
