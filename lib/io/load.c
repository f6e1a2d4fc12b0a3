#include "io/file.h"

#include "base/encoding.h"
#include "io/binary/decode.h"
#include "io/path.h"
#include "io/quantization_annotations.h"
#include "io/recognize.h"
#include "io/stream.h"
#include "io/text/text_form.h"
#include "ir/graph.h"
#include "ir/model.h"
#include "ir/node.h"
#include "ir/order.h"

static const LoadOptions DEFAULT_OPTIONS;

/* Sorting finds a cycle. The nodes then go back, so that a check sees the order of the file. */
static Status refuse_cycle(Model *model)
{
    if (!model->order_stale) {
        return ONNXSURG_OK;
    }
    List nodes = {0};
    for (Node *node = model_first_node(model); node; node = model_next_node(node)) {
        list_push(&model->context, &nodes, node);
    }
    Status status = model->context.failure ? model->context.failure : model_sort(model);
    for (size_t i = 0; status == ONNXSURG_OK && i < nodes.count; i++) {
        Node *node = nodes.items[i];
        node_move(node, node->graph, NULL);
    }
    list_free(&model->context, &nodes);
    return status;
}

static Status read_binary(Model *model, const InputBytes *input, Bytes head, DataFiles *files)
{
    Status status = decode_model(model, input, files);
    const char *meaning = status == ONNXSURG_ERROR_FORMAT ? recognize_binary(head) : NULL;
    return meaning ? FAIL(status, "%s", meaning) : status;
}

static Status read_all_text(Text *text, const InputBytes *input)
{
    if (input->size > LIMIT_MESSAGE_BYTES) {
        return FAIL(ONNXSURG_ERROR_LIMIT, "it is text, and past the limit of 2 GiB");
    }
    char *bytes = memory_resize(text->context, NULL, (size_t)input->size, 1);
    Status status =
        bytes ? input_read(input, 0, (size_t)input->size, bytes) : ONNXSURG_ERROR_MEMORY;
    if (status == ONNXSURG_OK) {
        status = text_decode(text, (Bytes){bytes, (size_t)input->size});
    }
    memory_free(text->context, bytes);
    return status;
}

/* Decodes a binary model. Of one in the text form it gives the text, which is then not empty. */
static Status read_by_content(Model *model, const InputBytes *input, DataFiles *files, Text *text)
{
    char first[RECOGNIZE_BYTES];
    Bytes head = {first, input->size < sizeof first ? (size_t)input->size : sizeof first};
    if (head.size > 0) {
        TRY(input_read(input, 0, head.size, first));
        TRY(text_decode(text, head));
    }
    if (text->size == 0) {
        return FAIL(ONNXSURG_ERROR_FORMAT, "the file is empty");
    }
    Bytes decoded = {text->bytes, text->size};
    bool is_text = looks_like_text(decoded);
    const char *meaning = is_text ? recognize_text(decoded) : NULL;
    text_clear(text);
    if (meaning) {
        return FAIL(ONNXSURG_ERROR_FORMAT, "%s", meaning);
    }
    return is_text ? read_all_text(text, input) : read_binary(model, input, head, files);
}

static Status blame_file(Status status, const char *path)
{
    if (status != ONNXSURG_OK && path) {
        error_prefix("%s", path);
    }
    return status;
}

/* `path` is NULL for a model in memory. */
static Status read_model(Model *model, const InputBytes *input, const char *path,
                         const LoadOptions *options)
{
    DataFiles files;
    Text text;
    data_files_init(&files, model, options->external_data_dir, input->source ? path : NULL);
    files.skipped = options->flags & ONNXSURG_LOAD_SKIP_EXTERNAL_DATA;
    text_init(&text, &model->context);
    Status status = blame_file(read_by_content(model, input, &files, &text), path);
    if (status == ONNXSURG_OK && text.size > 0) {
        Bytes source = {text_string(&text), text.size};
        status = parse_model(model, source, path ? path : "text", &files);
    }
    text_free(&text);
    data_files_free(&files);
    TRY(status);
    quantization_annotations_resolve(model);
    return blame_file(refuse_cycle(model), path);
}

static Status read_file(Model *model, const char *path, LoadOptions options)
{
    Path folder;
    TRY(path_folder(path, &folder));
    InputBytes input = {0};
    TRY(source_open(&model->context, path, &input.source));
    input.size = source_size(input.source);
    options.external_data_dir = options.external_data_dir ? options.external_data_dir : folder.text;
    Status status = read_model(model, &input, path, &options);
    source_release(input.source);
    return status;
}

/* A pipe cannot be read twice, so its weights go into memory. */
static Status read_stream(Model *model, const char *path, const LoadOptions *options)
{
    Text bytes = {.context = &model->context};
    Status status = stream_read_model(&bytes, path);
    if (status == ONNXSURG_OK) {
        InputBytes input = {.bytes = bytes.bytes, .size = bytes.size};
        status = read_model(model, &input, path, options);
    }
    text_free(&bytes);
    return status;
}

static Model *start_model(const LoadOptions *options)
{
    Model *model = model_new(options->allocator);
    if (model) {
        model->context.progress = options->progress;
        model->context.progress_user = options->progress_user;
    }
    return model;
}

static Status finish_model(Model *model, Status status, Model **result)
{
    status = context_finish(&model->context, status);
    if (status == ONNXSURG_OK) {
        *result = model;
    } else {
        model_free(model);
    }
    return status;
}

Status model_load(const char *path, const LoadOptions *options, Model **model)
{
    options = options ? options : &DEFAULT_OPTIONS;
    FileStamp stamp = {0};
    int error = system_path_stamp(path, &stamp);
    if (error) {
        return system_failure(error, "open", path);
    }
    if (stamp.is_directory) {
        return FAIL(ONNXSURG_ERROR_IO, "%s is a folder; name the model file in it", path);
    }
    Model *loaded = start_model(options);
    if (!loaded) {
        return ONNXSURG_ERROR_MEMORY;
    }
    Status status =
        stamp.is_regular ? read_file(loaded, path, *options) : read_stream(loaded, path, options);
    return finish_model(loaded, status, model);
}

Status model_load_memory(const void *bytes, size_t size, const LoadOptions *options, Model **model)
{
    options = options ? options : &DEFAULT_OPTIONS;
    Model *loaded = start_model(options);
    if (!loaded) {
        return ONNXSURG_ERROR_MEMORY;
    }
    InputBytes input = {.bytes = bytes, .size = size, .lent = options->lend};
    return finish_model(loaded, read_model(loaded, &input, NULL, options), model);
}
