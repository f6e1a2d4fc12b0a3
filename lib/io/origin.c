#include "io/origin.h"

#include <string.h>

Status origin_read(const Origin *origin, uint64_t offset, size_t size, void *destination)
{
    if (origin->source) {
        return source_read(origin->source, offset, size, destination);
    }
    memcpy(destination, origin->bytes + offset, size);
    return ONNXSURG_OK;
}

Data *origin_data(Context *context, const Origin *origin, uint64_t offset, const TensorHead *head)
{
    if (origin->source) {
        return data_from_file(context, head->dtype, head->rank, head->dims, origin->source, offset);
    }
    if (origin->lent) {
        return data_from_lent(context, head->dtype, head->rank, head->dims, origin->bytes + offset);
    }
    return data_from_packed(context, head->dtype, head->rank, head->dims, origin->bytes + offset);
}
