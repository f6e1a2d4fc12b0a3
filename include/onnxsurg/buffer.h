/* Bytes that the library hands to its caller: a saved model, or printed text. */
#ifndef ONNXSURG_BUFFER_H
#define ONNXSURG_BUFFER_H

#include <onnxsurg/base.h>

#ifdef __cplusplus
extern "C" {
#endif

/* It belongs to the caller, and may outlive the model that it came from. */
typedef struct onnxsurg_buffer onnxsurg_buffer;

/*
 * Gives the bytes of a buffer. Text is followed by a NUL that is not counted.
 *
 * @param buffer The buffer.
 * @return The bytes, which live as long as the buffer.
 */
ONNXSURG_API const char *onnxsurg_buffer_data(const onnxsurg_buffer *buffer);

/*
 * Gives the size of a buffer.
 *
 * @param buffer The buffer.
 * @return The number of bytes; 0 for NULL.
 */
ONNXSURG_API size_t onnxsurg_buffer_size(const onnxsurg_buffer *buffer);

/*
 * Frees a buffer.
 *
 * @param buffer The buffer, or NULL.
 */
ONNXSURG_API void onnxsurg_buffer_free(onnxsurg_buffer *buffer);

#ifdef __cplusplus
}
#endif

#endif
