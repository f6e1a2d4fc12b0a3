#include <onnxsurg/file.h>

#include "api/call.h"
#include "io/file.h"

void onnxsurg_load_options_init(onnxsurg_load_options *options, size_t size)
{
    options_init(options, size);
}

void onnxsurg_save_options_init(onnxsurg_save_options *options, size_t size)
{
    options_init(options, size);
}

static Status read_load_options(const LoadOptions *given, LoadOptions *options)
{
    TRY(options_read(given, options, sizeof *options));
    TRY(check_allocator(options->allocator));
    if (options->flags > ONNXSURG_LOAD_SKIP_EXTERNAL_DATA) {
        return FAIL(ONNXSURG_ERROR_ARGUMENT, "`flags` has a bit that is no onnxsurg_load_flag");
    }
    return ONNXSURG_OK;
}

static Status read_save_options(const SaveOptions *given, SaveOptions *options)
{
    TRY(options_read(given, options, sizeof *options));
    TRY(check_index(options->layout, ONNXSURG_LAYOUT_EXTERNAL + 1, "layout"));
    return check_index(options->format, ONNXSURG_FORMAT_TEXT + 1, "format");
}

Status onnxsurg_model_load(const char *path, const onnxsurg_load_options *options, Model **model)
{
    LoadOptions chosen;
    REQUIRE(path);
    REQUIRE(model);
    TRY(read_load_options(options, &chosen));
    return model_load(path, &chosen, model);
}

Status onnxsurg_model_load_memory(const void *bytes, size_t size,
                                  const onnxsurg_load_options *options, Model **model)
{
    LoadOptions chosen;
    REQUIRE_ARRAY(bytes, size);
    REQUIRE(model);
    TRY(read_load_options(options, &chosen));
    return model_load_memory(bytes ? bytes : "", size, &chosen, model);
}

Status onnxsurg_model_save(Model *model, const char *path, const onnxsurg_save_options *options)
{
    SaveOptions chosen;
    REQUIRE(model);
    REQUIRE(path);
    TRY(read_save_options(options, &chosen));
    return finish(model, model_save(model, path, &chosen));
}

Status onnxsurg_model_save_memory(Model *model, const onnxsurg_save_options *options,
                                  onnxsurg_buffer **buffer)
{
    SaveOptions chosen;
    REQUIRE(model);
    REQUIRE(buffer);
    TRY(read_save_options(options, &chosen));

    Data *bytes = NULL;
    Status status = model_save_memory(model, &chosen, &bytes);
    return finish_bytes(model, status, bytes, buffer);
}

size_t onnxsurg_model_saved_file_count(const Model *model)
{
    return model ? model->saved_files.count : 0;
}

Status onnxsurg_model_saved_file(const Model *model, size_t index, const char **path, bool *used)
{
    REQUIRE(model);
    REQUIRE(path);
    REQUIRE(used);
    TRY(check_index(index, model->saved_files.count, "data file"));
    const SavedFile *files = model->saved_files.items;
    *path = files[index].path;
    *used = files[index].used;
    return ONNXSURG_OK;
}
