#include <string.h>

#include "io/binary/encode.h"
#include "io/binary/strip_weights.h"
#include "io/file.h"
#include "io/path.h"
#include "io/save_external.h"
#include "io/spelling.h"
#include "io/staged_file.h"
#include "io/text/text_form.h"
#include "io/writable.h"
#include "ir/model.h"

static const SaveOptions DEFAULT_OPTIONS;

static ModelWriter choose_writer(onnxsurg_format format, const char *path)
{
    bool named_as_text = path_ends_with(path, ".onnxtxt") || path_ends_with(path, ".onnxtext") ||
                         path_ends_with(path, ".txt");
    bool text =
        format == ONNXSURG_FORMAT_TEXT || (format == ONNXSURG_FORMAT_AUTOMATIC && named_as_text);
    return text ? write_model_text : encode_model;
}

/* onnx.load() goes by the name, and would take a binary model for one of these. */
static Status check_format_by_name(const char *path)
{
    static const char *const suffixes[] = {".json",  ".onnxjson",  ".txtpb",
                                           ".pbtxt", ".textproto", ".prototxt"};
    for (size_t i = 0; i < COUNT_OF(suffixes); i++) {
        if (path_ends_with(path, suffixes[i])) {
            return FAIL(ONNXSURG_ERROR_UNSUPPORTED,
                        "cannot write %s: the format that %s stands for is not supported; name "
                        "the file .onnx, or .onnxtxt for ONNX's text syntax",
                        path, suffixes[i]);
        }
    }
    return ONNXSURG_OK;
}

typedef struct UserSearch {
    Context *context;
    const char *folder;
    const char *location;
    bool found;
} UserSearch;

static bool visit_sibling(void *user, const char *name)
{
    UserSearch *search = user;
    Path path;
    search->found = path_format(&path, "%s/%s", search->folder, name) == ONNXSURG_OK &&
                    file_uses_data(search->context, path.text, search->location);
    return !search->found;
}

/* Of this model, or of another in that folder. */
static bool is_data_file(Model *model, const char *path)
{
    Path real;
    const DataFile *files = model->data_files.items;
    bool resolved = system_real_path(path, &real) == 0;
    for (size_t i = 0; resolved && i < model->data_files.count; i++) {
        if (strcmp(files[i].path, real.text) == 0) {
            return true;
        }
    }
    Path folder;
    if (path_ends_with(path, ".onnx") || path_folder(path, &folder) != ONNXSURG_OK) {
        return false;
    }
    UserSearch search = {&model->context, folder.text, path_base_name(path),
                         path_ends_with(path, ".data")};
    if (!search.found) {
        (void)system_list_folder(folder.text, visit_sibling, &search);
    }
    return search.found;
}

static Status check_destination(Model *model, const char *path)
{
    if (!path[0]) {
        return FAIL(ONNXSURG_ERROR_ARGUMENT, "the path to write is empty");
    }
    FileStamp stamp = {0};
    bool exists = system_path_stamp(path, &stamp) == 0;
    if (!path_base_name(path)[0] || (exists && stamp.is_directory)) {
        return FAIL(ONNXSURG_ERROR_IO, "cannot write %s: it is a folder; name a file in it", path);
    }
    if (exists && stamp.size > 0 && !system_is_stream(path) && is_data_file(model, path)) {
        return FAIL(ONNXSURG_ERROR_IO,
                    "will not write over %s: it holds the weights of a model; choose another name",
                    path);
    }
    return model->context.failure;
}

/* Loads the model at `path` where there is a sign that it has data files. Else it stays NULL. */
static Status load_replaced(const Model *model, const char *path, Model **replaced)
{
    Path usual;
    bool has_usual_data =
        path_format(&usual, "%s.data", path) == ONNXSURG_OK && system_name_taken(usual.text);
    if ((!has_usual_data && model->data_files.count == 0) || !system_name_taken(path)) {
        return ONNXSURG_OK;
    }
    LoadOptions options = {.allocator = &model->context.allocator};
    Status status = model_load(path, &options, replaced);
    return status == ONNXSURG_ERROR_MEMORY ? status : ONNXSURG_OK;
}

static Status save_single_file(Model *model, ModelWriter write, const char *path,
                               const Model *replaced, bool *too_large)
{
    Output output;
    output_init(&output, &model->context);
    Status status = write(model, NULL, &output);
    if (status == ONNXSURG_OK) {
        status = check_message_size(output_size(&output));
    }
    *too_large = status == ONNXSURG_ERROR_LIMIT;
    for (size_t i = 0; status == ONNXSURG_OK && replaced && i < replaced->data_files.count; i++) {
        const DataFile *files = replaced->data_files.items;
        status = note_saved_file(model, path, files[i].location, false);
    }
    if (status == ONNXSURG_OK) {
        status = write_whole_file(&output, path);
    }
    output_free(&output);
    return status;
}

static Status save_over(Model *model, ModelWriter write, const char *path, onnxsurg_layout layout,
                        const Model *replaced)
{
    bool automatic = layout == ONNXSURG_LAYOUT_AUTOMATIC;
    if (layout == ONNXSURG_LAYOUT_SINGLE_FILE ||
        (automatic && !spelled(model->notes, SPELLING_EXTERNAL))) {
        bool too_large = false;
        Status status = save_single_file(model, write, path, replaced, &too_large);
        if (!too_large || !automatic) {
            return status;
        }
    }
    return save_with_external_data(model, write, path, replaced);
}

static Status save_to_path(Model *model, const char *path, const SaveOptions *options)
{
    if (options->format == ONNXSURG_FORMAT_AUTOMATIC) {
        TRY(check_format_by_name(path));
    }
    TRY(check_destination(model, path));
    TRY(model_make_writable(model));
    ModelWriter write = choose_writer(options->format, path);
    if (system_is_stream(path)) {
        if (options->layout == ONNXSURG_LAYOUT_EXTERNAL) {
            return FAIL(ONNXSURG_ERROR_ARGUMENT, "cannot put a data file beside %s", path);
        }
        return save_over(model, write, path, ONNXSURG_LAYOUT_SINGLE_FILE, NULL);
    }
    Model *replaced = NULL;
    TRY(load_replaced(model, path, &replaced));
    Status status = save_over(model, write, path, options->layout, replaced);
    model_free(replaced);
    return status;
}

Status model_save(Model *model, const char *path, const SaveOptions *options)
{
    model->saved_files.count = 0;
    Status status = save_to_path(model, path, options ? options : &DEFAULT_OPTIONS);
    if (status != ONNXSURG_OK) {
        model->saved_files.count = 0;
    }
    return context_finish(&model->context, status);
}

static Status copy_to_data(const Output *output, Data **bytes)
{
    int64_t size = (int64_t)output_size(output);
    Data *data = data_new(output->context, ONNXSURG_UINT8, 1, &size);
    if (!data) {
        return ONNXSURG_ERROR_MEMORY;
    }
    Status status = output_copy(output, data_fill_pointer(data));
    if (status == ONNXSURG_OK) {
        *bytes = data;
    } else {
        data_release(data);
    }
    return status;
}

static Status save_to_memory(Model *model, const SaveOptions *options, Output *output, Data **bytes)
{
    if (options->layout == ONNXSURG_LAYOUT_EXTERNAL) {
        return FAIL(ONNXSURG_ERROR_ARGUMENT, "a model in memory cannot have external data");
    }
    TRY(model_make_writable(model));
    TRY(choose_writer(options->format, "")(model, NULL, output));
    TRY(check_message_size(output_size(output)));
    return copy_to_data(output, bytes);
}

Status model_save_memory(Model *model, const SaveOptions *options, Data **bytes)
{
    Output output;
    output_init(&output, &model->context);
    Status status = save_to_memory(model, options ? options : &DEFAULT_OPTIONS, &output, bytes);
    output_free(&output);
    return context_finish(&model->context, status);
}
