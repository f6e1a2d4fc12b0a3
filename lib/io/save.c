#include "io/binary/encode.h"
#include "io/file.h"
#include "io/path.h"
#include "io/save_external.h"
#include "io/spelling.h"
#include "io/staged_file.h"
#include "io/text/text_form.h"
#include "io/writable.h"

static const SaveOptions DEFAULT_OPTIONS;

static ModelWriter choose_writer(FileFormat format, const char *path)
{
    bool named_as_text = path_ends_with(path, ".onnxtxt") || path_ends_with(path, ".onnxtext") ||
                         path_ends_with(path, ".txt");
    bool text = format == FORMAT_TEXT || (format == FORMAT_AUTOMATIC && named_as_text);
    return text ? write_model_text : encode_model;
}

static Status check_destination(const char *path)
{
    FileStamp stamp = {0};
    if (!path[0]) {
        return FAIL(ONNXSURG_ERROR_ARGUMENT, "the path to write is empty");
    }
    if (!path_base_name(path)[0] || (system_path_stamp(path, &stamp) == 0 && stamp.is_directory)) {
        return FAIL(ONNXSURG_ERROR_IO, "cannot write %s: it is a folder; name a file in it", path);
    }
    return ONNXSURG_OK;
}

static Status save_with(Model *model, ModelWriter write, const char *path, DataLayout layout)
{
    if (system_is_stream(path)) {
        if (layout == LAYOUT_EXTERNAL) {
            return FAIL(ONNXSURG_ERROR_ARGUMENT, "cannot put a data file beside %s", path);
        }
        layout = LAYOUT_SINGLE_FILE;
    }
    if (layout == LAYOUT_EXTERNAL ||
        (layout == LAYOUT_AUTOMATIC && spelled(model->notes, SPELLING_EXTERNAL))) {
        return save_with_external_data(model, write, path);
    }
    Output output;
    output_init(&output, &model->context);
    Status status = write(model, NULL, &output);
    if (status == ONNXSURG_OK) {
        status = check_message_size(output_size(&output));
    }
    bool too_large = status == ONNXSURG_ERROR_LIMIT;
    if (status == ONNXSURG_OK) {
        status = write_whole_file(&output, path);
    }
    output_free(&output);
    return too_large && layout == LAYOUT_AUTOMATIC ? save_with_external_data(model, write, path)
                                                   : status;
}

static Status save_to_path(Model *model, const char *path, const SaveOptions *options)
{
    TRY(check_destination(path));
    TRY(model_make_writable(model));
    return save_with(model, choose_writer(options->format, path), path, options->layout);
}

Status model_save(Model *model, const char *path, const SaveOptions *options)
{
    options = options ? options : &DEFAULT_OPTIONS;
    return context_finish(&model->context, save_to_path(model, path, options));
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
    if (options->layout == LAYOUT_EXTERNAL) {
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
