#include <onnxsurg/buffer.h>

#include "api/call.h"

struct onnxsurg_buffer {
    onnxsurg_allocator allocator;
    Data *data;
    const char *bytes;
    size_t size;
};

Status finish_bytes(Model *model, Status status, Data *bytes, onnxsurg_buffer **buffer)
{
    Context *context = &model->context;
    status = finish(model, status);

    const char *elements = status == ONNXSURG_OK && bytes ? data_elements(context, bytes) : NULL;
    onnxsurg_buffer *made = elements ? memory_new(context, 1, sizeof *made) : NULL;
    if (made) {
        *made = (onnxsurg_buffer){context->allocator, bytes, elements, bytes->count};
        *buffer = made;
    } else {
        data_release(bytes);
    }
    return finish(model, status);
}

Status finish_text(Model *model, Status status, Text *text, onnxsurg_buffer **buffer)
{
    int64_t size = (int64_t)text->size + 1;
    Data *bytes = status == ONNXSURG_OK ? data_from_elements(&model->context, ONNXSURG_UINT8, 1,
                                                             &size, text_string(text))
                                        : NULL;
    text_free(text);
    TRY(finish_bytes(model, status, bytes, buffer));

    /* The NUL stays, but is not counted. */
    (*buffer)->size--;
    return ONNXSURG_OK;
}

const char *onnxsurg_buffer_data(const onnxsurg_buffer *buffer)
{
    return buffer ? buffer->bytes : "";
}

size_t onnxsurg_buffer_size(const onnxsurg_buffer *buffer)
{
    return buffer ? buffer->size : 0;
}

void onnxsurg_buffer_free(onnxsurg_buffer *buffer)
{
    if (buffer) {
        Context context;
        context_init(&context, &buffer->allocator);
        data_release(buffer->data);
        memory_free(&context, buffer);
    }
}
