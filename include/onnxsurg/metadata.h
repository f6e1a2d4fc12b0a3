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

/*
 * Gives the id that stands for the model itself as an owner.
 *
 * @param model The model.
 * @return The id.
 */
ONNXSURG_API uint64_t onnxsurg_model_id(const onnxsurg_model *model);

/*
 * Gives a doc string.
 *
 * @param model The model.
 * @param owner The id of a graph, node or tensor, or onnxsurg_model_id().
 * @param doc Receives the text, which lives as long as the model; "" if there is none.
 * @return ONNXSURG_OK, or ONNXSURG_ERROR_HANDLE for a bad handle.
 */
ONNXSURG_API onnxsurg_status onnxsurg_metadata_doc(const onnxsurg_model *model, uint64_t owner,
                                                   const char **doc);

/*
 * Sets a doc string.
 *
 * @param model The model.
 * @param owner The id of a graph, node or tensor, or onnxsurg_model_id().
 * @param doc The text, or NULL to remove it.
 * @return ONNXSURG_OK, or ONNXSURG_ERROR_HANDLE for a bad handle.
 */
ONNXSURG_API onnxsurg_status onnxsurg_metadata_set_doc(onnxsurg_model *model, uint64_t owner,
                                                       const char *doc);

/*
 * Counts the entries of metadata.
 *
 * @param model The model.
 * @param owner The id of a graph, node or tensor, or onnxsurg_model_id().
 * @param count Receives the number.
 * @return ONNXSURG_OK, or ONNXSURG_ERROR_HANDLE for a bad handle.
 */
ONNXSURG_API onnxsurg_status onnxsurg_metadata_count(const onnxsurg_model *model, uint64_t owner,
                                                     size_t *count);

/*
 * Gives one entry, in the order of the file.
 *
 * @param model The model.
 * @param owner The id of a graph, node or tensor, or onnxsurg_model_id().
 * @param index Its position, from 0.
 * @param key Receives its key, which lives as long as the model.
 * @param value Receives its value, which lives as long.
 * @return ONNXSURG_OK, or ONNXSURG_ERROR_ARGUMENT for an index that is out of range.
 */
ONNXSURG_API onnxsurg_status onnxsurg_metadata_entry(const onnxsurg_model *model, uint64_t owner,
                                                     size_t index, const char **key,
                                                     const char **value);

/*
 * Looks a key up.
 *
 * @param model The model.
 * @param owner The id of a graph, node or tensor, or onnxsurg_model_id().
 * @param key The key.
 * @param value Receives its value, which lives as long as the model, or NULL if there is none.
 * @return ONNXSURG_OK, or ONNXSURG_ERROR_HANDLE for a bad handle.
 */
ONNXSURG_API onnxsurg_status onnxsurg_metadata_value(const onnxsurg_model *model, uint64_t owner,
                                                     const char *key, const char **value);

/*
 * Sets or removes an entry. Owners other than the model need IR version 10 for entries.
 *
 * @param model The model.
 * @param owner The id of a graph, node or tensor, or onnxsurg_model_id().
 * @param key The key.
 * @param value The value, or NULL to remove the entry.
 * @return ONNXSURG_OK, or ONNXSURG_ERROR_HANDLE for a bad handle.
 */
ONNXSURG_API onnxsurg_status onnxsurg_metadata_set(onnxsurg_model *model, uint64_t owner,
                                                   const char *key, const char *value);

#ifdef __cplusplus
}
#endif

#endif
