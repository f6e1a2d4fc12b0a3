/* Types with their shapes. */
#ifndef ONNXSURG_TYPE_H
#define ONNXSURG_TYPE_H

#include <onnxsurg/base.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Immutable. It belongs to its model and lives as long. NULL is the type that says nothing. */
typedef struct onnxsurg_type onnxsurg_type;

typedef enum onnxsurg_type_kind {
    ONNXSURG_TYPE_UNKNOWN = 0,
    ONNXSURG_TYPE_TENSOR = 1,
    ONNXSURG_TYPE_SEQUENCE = 2,
    ONNXSURG_TYPE_OPTIONAL = 3,
    ONNXSURG_TYPE_MAP = 4,
    ONNXSURG_TYPE_SPARSE = 5,
    ONNXSURG_TYPE_OPAQUE = 6
} onnxsurg_type_kind;

/* A dimension is a name, or else a size, or else unknown. */
typedef struct onnxsurg_dim {
    int64_t value;    /* -1 when it is not a number. */
    const char *name; /* NULL when it has none. */
} onnxsurg_dim;

/*
 * Makes the type of a tensor.
 *
 * @param model The model.
 * @param dtype The element type.
 * @param rank The length of `dims`, or -1 to leave the shape unknown.
 * @param dims The dimensions.
 * @param type Receives the type, which the model owns.
 * @return ONNXSURG_OK, or ONNXSURG_ERROR_ARGUMENT for an unknown element type or a bad rank.
 */
ONNXSURG_API onnxsurg_status onnxsurg_type_new_tensor(onnxsurg_model *model, onnxsurg_dtype dtype,
                                                      int rank, const onnxsurg_dim *dims,
                                                      const onnxsurg_type **type);

/*
 * Makes the type of a sparse tensor.
 *
 * @param model The model.
 * @param dtype The element type.
 * @param rank The length of `dims`, or -1 to leave the shape unknown.
 * @param dims The dimensions.
 * @param type Receives the type, which the model owns.
 * @return ONNXSURG_OK, or ONNXSURG_ERROR_ARGUMENT for an unknown element type or a bad rank.
 */
ONNXSURG_API onnxsurg_status onnxsurg_type_new_sparse(onnxsurg_model *model, onnxsurg_dtype dtype,
                                                      int rank, const onnxsurg_dim *dims,
                                                      const onnxsurg_type **type);

/*
 * Makes the type of a sequence.
 *
 * @param model The model.
 * @param inner The type of its items.
 * @param type Receives the type, which the model owns.
 * @return ONNXSURG_OK, or ONNXSURG_ERROR_MEMORY.
 */
ONNXSURG_API onnxsurg_status onnxsurg_type_new_sequence(onnxsurg_model *model,
                                                        const onnxsurg_type *inner,
                                                        const onnxsurg_type **type);

/*
 * Makes the type of an optional value.
 *
 * @param model The model.
 * @param inner The type of what it may hold.
 * @param type Receives the type, which the model owns.
 * @return ONNXSURG_OK, or ONNXSURG_ERROR_MEMORY.
 */
ONNXSURG_API onnxsurg_status onnxsurg_type_new_optional(onnxsurg_model *model,
                                                        const onnxsurg_type *inner,
                                                        const onnxsurg_type **type);

/*
 * Makes the type of a map.
 *
 * @param model The model.
 * @param key The type of its keys.
 * @param inner The type of its values.
 * @param type Receives the type, which the model owns.
 * @return ONNXSURG_OK, or ONNXSURG_ERROR_MEMORY.
 */
ONNXSURG_API onnxsurg_status onnxsurg_type_new_map(onnxsurg_model *model, onnxsurg_dtype key,
                                                   const onnxsurg_type *inner,
                                                   const onnxsurg_type **type);

/*
 * Tells what sort of type it is.
 *
 * @param type The type, or NULL.
 * @return The kind; ONNXSURG_TYPE_UNKNOWN for NULL.
 */
ONNXSURG_API onnxsurg_type_kind onnxsurg_type_kind_of(const onnxsurg_type *type);

/*
 * Gives the type of a tensor's elements, or of a map's keys.
 *
 * @param type The type, or NULL.
 * @return The element type, or ONNXSURG_UNDEFINED.
 */
ONNXSURG_API onnxsurg_dtype onnxsurg_type_dtype(const onnxsurg_type *type);

/*
 * Gives the number of axes.
 *
 * @param type The type, or NULL.
 * @return The rank, or -1 if the shape is unknown.
 */
ONNXSURG_API int onnxsurg_type_rank(const onnxsurg_type *type);

/*
 * Gives one dimension.
 *
 * @param type The type, or NULL.
 * @param axis The axis. A negative one counts from the end.
 * @return The dimension, whose name lives as long as the model. It is unknown for an axis that is
 * out of range.
 */
ONNXSURG_API onnxsurg_dim onnxsurg_type_dim(const onnxsurg_type *type, int axis);

/*
 * Tells what a sequence, an optional or a map holds.
 *
 * @param type The type, or NULL.
 * @return The inner type, which the model owns; NULL for other kinds.
 */
ONNXSURG_API const onnxsurg_type *onnxsurg_type_inner(const onnxsurg_type *type);

/*
 * Writes a type as ONNX's text syntax does: "float[batch,3,224,224]".
 *
 * @param model The model.
 * @param type The type, or NULL.
 * @param text Receives the text, which lives as long as the model.
 * @return ONNXSURG_OK, or ONNXSURG_ERROR_MEMORY.
 */
ONNXSURG_API onnxsurg_status onnxsurg_type_text(onnxsurg_model *model, const onnxsurg_type *type,
                                                const char **text);

#ifdef __cplusplus
}
#endif

#endif
