/*
 * Doc strings and metadata. Their `owner` is the id of a graph, node or tensor, or
 * onnxsurg_model_id(). Strings that come out live as long as the model.
 */
#ifndef ONNXSURG_METADATA_H
#define ONNXSURG_METADATA_H

#include <onnxsurg/base.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The id that stands for the model itself as an owner. */
ONNXSURG_API uint64_t onnxsurg_model_id(const onnxsurg_model *model);

/* The doc string; "" when there is none. */
ONNXSURG_API onnxsurg_status onnxsurg_metadata_doc(const onnxsurg_model *model, uint64_t owner,
                                                   const char **doc);

/* NULL removes it. */
ONNXSURG_API onnxsurg_status onnxsurg_metadata_set_doc(onnxsurg_model *model, uint64_t owner,
                                                       const char *doc);

/* The number of entries. */
ONNXSURG_API onnxsurg_status onnxsurg_metadata_count(const onnxsurg_model *model, uint64_t owner,
                                                     size_t *count);

/* One entry, in the order of the file. */
ONNXSURG_API onnxsurg_status onnxsurg_metadata_entry(const onnxsurg_model *model, uint64_t owner,
                                                     size_t index, const char **key,
                                                     const char **value);

/* The value for a key, or NULL. */
ONNXSURG_API onnxsurg_status onnxsurg_metadata_value(const onnxsurg_model *model, uint64_t owner,
                                                     const char *key, const char **value);

/* A NULL value removes the entry. Owners other than the model need IR version 10 for entries. */
ONNXSURG_API onnxsurg_status onnxsurg_metadata_set(onnxsurg_model *model, uint64_t owner,
                                                   const char *key, const char *value);

#ifdef __cplusplus
}
#endif

#endif
