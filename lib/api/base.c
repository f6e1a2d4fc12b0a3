#include <onnxsurg/base.h>

#include <string.h>

#include "base/spelling.h"
#include "base/words.h"
#include "tensor/dtype.h"

const char *onnxsurg_last_error(void)
{
    return error_message();
}

const char *onnxsurg_version(void)
{
    return ONNXSURG_VERSION_TEXT;
}

const char *onnxsurg_dtype_name(onnxsurg_dtype dtype)
{
    return dtype_name(dtype);
}

onnxsurg_dtype onnxsurg_dtype_from_name(const char *name)
{
    return name ? dtype_from_name(name, strlen(name)) : ONNXSURG_UNDEFINED;
}

size_t onnxsurg_dtype_size(onnxsurg_dtype dtype)
{
    return dtype_is_known(dtype) ? dtype_size(dtype) : 0;
}

bool onnxsurg_name_matches(const char *pattern, const char *name)
{
    return pattern && name && name_matches(pattern, name);
}

const char *onnxsurg_suggest(const char *word, const char *const *candidates, size_t count)
{
    if (!word || !candidates) {
        return NULL;
    }

    Nearest nearest = nearest_to(word, strlen(word));
    for (size_t i = 0; i < count; i++) {
        if (candidates[i]) {
            nearest_offer(&nearest, candidates[i]);
        }
    }
    return nearest.best;
}
