#include "target/runtime.h"

#include "base/characters.h"
#include "rewrite/rules/embedded.h"
#include "target/reader.h"

static Status read_runtime(Context *context, Reader reader, ReadDepth depth, Runtime **result)
{
    Runtime *runtime = memory_new(context, 1, sizeof *runtime);
    if (!runtime) {
        return ONNXSURG_ERROR_MEMORY;
    }
    rewrite_set_init(&runtime->rules, context);
    runtime->depth = depth;
    runtime->is_builtin = reader.is_builtin;
    size_t file_count = 0;
    reader.runtime = runtime;
    reader.file_count = &file_count;
    reader.release = arena_new(&runtime->rules.arena, 1, sizeof *reader.release);
    reader.path = arena_format(&runtime->rules.arena, "%s", reader.path);

    Status status = ONNXSURG_ERROR_MEMORY;
    if (reader.release && reader.path && list_push(context, &runtime->releases, reader.release)) {
        reader.release->text = "";
        status = read_target_file(reader);
    }
    if (status == ONNXSURG_OK) {
        *result = runtime;
    } else {
        runtime_free(runtime);
    }
    return status;
}

Status runtime_read_builtin(Context *context, size_t index, ReadDepth depth, Runtime **runtime)
{
    for (const EmbeddedFile *file = embedded_targets; file->name; file++) {
        if (!strchr(file->name, '/') && index-- == 0) {
            Reader reader = {.path = file->name, .is_builtin = true};
            return read_runtime(context, reader, depth, runtime);
        }
    }
    *runtime = NULL;
    return ONNXSURG_OK;
}

Status runtime_read_file(Context *context, const char *path, Runtime **runtime)
{
    return read_runtime(context, (Reader){.path = path}, READ_WHOLE, runtime);
}

Status runtime_read_tables(Runtime *runtime, Release *release)
{
    /* Those that a table itself names are left unread. */
    const TableFile *table = release->unread_tables;
    size_t file_count = 0;
    for (; table; table = table->next) {
        TRY(read_target_file((Reader){.runtime = runtime,
                                      .release = release,
                                      .path = table->path,
                                      .is_builtin = table->is_builtin,
                                      .is_table = true,
                                      .file_count = &file_count}));
    }
    release->unread_tables = NULL;
    return ONNXSURG_OK;
}

void runtime_free(Runtime *runtime)
{
    if (runtime) {
        Context *context = runtime->rules.context;
        list_free(context, &runtime->releases);
        list_free(context, &runtime->checks);
        list_free(context, &runtime->clues);
        map_free(context, &runtime->ops);
        array_free(context, &runtime->tensor_types);
        rewrite_set_free(&runtime->rules);
        memory_free(context, runtime);
    }
}

Check *runtime_find_check(const Runtime *runtime, const char *name)
{
    for (size_t i = 0; i < runtime->checks.count; i++) {
        Check *check = runtime->checks.items[i];
        if (same_string(check->name, name)) {
            return check;
        }
    }
    return NULL;
}

void runtime_remove_check(Runtime *runtime, const Check *check)
{
    for (size_t i = 0; check && i < runtime->checks.count; i++) {
        if (runtime->checks.items[i] == check) {
            list_remove_at(&runtime->checks, i);
        }
    }
}

bool range_contains(ReleaseRange range, int64_t release)
{
    return release >= range.since && (range.until == 0 || release <= range.until);
}
