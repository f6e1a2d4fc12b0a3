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

static Status read_load_options(const onnxsurg_load_options *given, LoadOptions *inner)
{
    onnxsurg_load_options options;
    TRY(options_read(given, &options, sizeof options));
    TRY(check_allocator(options.allocator));
    if (options.flags > ONNXSURG_LOAD_SKIP_EXTERNAL_DATA) {
        return FAIL(ONNXSURG_ERROR_ARGUMENT, "`flags` has a bit that is no onnxsurg_load_flag");
    }
    *inner = (LoadOptions){
        .allocator = options.allocator,
        .progress = options.progress,
        .progress_user = options.progress_user,
        .external_data_dir = options.external_data_dir,
        .lend = options.lend,
        .skip_external_data = options.flags & ONNXSURG_LOAD_SKIP_EXTERNAL_DATA,
    };
    return ONNXSURG_OK;
}

static Status read_save_options(const onnxsurg_save_options *given, SaveOptions *inner)
{
    static const DataLayout layouts[] = {LAYOUT_AUTOMATIC, LAYOUT_SINGLE_FILE, LAYOUT_EXTERNAL};
    static const FileFormat formats[] = {FORMAT_AUTOMATIC, FORMAT_BINARY, FORMAT_TEXT};

    onnxsurg_save_options options;
    TRY(options_read(given, &options, sizeof options));
    TRY(check_index(options.layout, COUNT_OF(layouts), "layout"));
    TRY(check_index(options.format, COUNT_OF(formats), "format"));
    *inner = (SaveOptions){.layout = layouts[options.layout], .format = formats[options.format]};
    return ONNXSURG_OK;
}

Status onnxsurg_model_load(const char *path, const onnxsurg_load_options *options, Model **model)
{
    LoadOptions inner;
    REQUIRE(path);
    REQUIRE(model);
    TRY(read_load_options(options, &inner));
    return model_load(path, &inner, model);
}

Status onnxsurg_model_load_memory(const void *bytes, size_t size,
                                  const onnxsurg_load_options *options, Model **model)
{
    LoadOptions inner;
    REQUIRE_ARRAY(bytes, size);
    REQUIRE(model);
    TRY(read_load_options(options, &inner));
    return model_load_memory(bytes ? bytes : "", size, &inner, model);
}

Status onnxsurg_model_save(Model *model, const char *path, const onnxsurg_save_options *options)
{
    SaveOptions inner;
    REQUIRE(model);
    REQUIRE(path);
    TRY(read_save_options(options, &inner));
    return finish(model, model_save(model, path, &inner));
}

Status onnxsurg_model_save_memory(Model *model, const onnxsurg_save_options *options,
                                  onnxsurg_buffer **buffer)
{
    SaveOptions inner;
    REQUIRE(model);
    REQUIRE(buffer);
    TRY(read_save_options(options, &inner));

    Data *bytes = NULL;
    Status status = model_save_memory(model, &inner, &bytes);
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
