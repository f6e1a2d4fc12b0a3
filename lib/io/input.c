#include "io/input.h"

#include <string.h>

Status input_read(const InputBytes *input, uint64_t offset, size_t size, void *destination)
{
    if (input->source) {
        return source_read(input->source, offset, size, destination);
    }
    memcpy(destination, input->bytes + offset, size);
    return ONNXSURG_OK;
}

Data *input_data(Context *context, const InputBytes *input, uint64_t offset,
                 const TensorHeader *head)
{
    if (input->source) {
        return data_from_file(context, head->dtype, head->rank, head->dims, input->source, offset);
    }
    if (input->lent) {
        return data_from_lent(context, head->dtype, head->rank, head->dims, input->bytes + offset);
    }
    return data_from_packed(context, head->dtype, head->rank, head->dims, input->bytes + offset);
}
