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

/* A tensor type. A rank of -1 leaves the shape unknown. The model owns the result. */
ONNXSURG_API onnxsurg_status onnxsurg_type_new_tensor(onnxsurg_model *model, onnxsurg_dtype dtype,
                                                      int rank, const onnxsurg_dim *dims,
                                                      const onnxsurg_type **type);

/* The same for a sparse tensor. */
ONNXSURG_API onnxsurg_status onnxsurg_type_new_sparse(onnxsurg_model *model, onnxsurg_dtype dtype,
                                                      int rank, const onnxsurg_dim *dims,
                                                      const onnxsurg_type **type);

/* A sequence of `inner`. The model owns the result. */
ONNXSURG_API onnxsurg_status onnxsurg_type_new_sequence(onnxsurg_model *model,
                                                        const onnxsurg_type *inner,
                                                        const onnxsurg_type **type);

/* An optional `inner`. The model owns the result. */
ONNXSURG_API onnxsurg_status onnxsurg_type_new_optional(onnxsurg_model *model,
                                                        const onnxsurg_type *inner,
                                                        const onnxsurg_type **type);

/* A map from `key` to `inner`. The model owns the result. */
ONNXSURG_API onnxsurg_status onnxsurg_type_new_map(onnxsurg_model *model, onnxsurg_dtype key,
                                                   const onnxsurg_type *inner,
                                                   const onnxsurg_type **type);

/* What sort of type it is. */
ONNXSURG_API onnxsurg_type_kind onnxsurg_type_kind_of(const onnxsurg_type *type);

/* The type of a tensor's elements, or of a map's keys. */
ONNXSURG_API onnxsurg_dtype onnxsurg_type_dtype(const onnxsurg_type *type);

/* -1 when the shape is unknown. */
ONNXSURG_API int onnxsurg_type_rank(const onnxsurg_type *type);

/*
 * A negative axis counts from the end. One that is out of range gives an unknown dimension.
 * The name lives as long as the model.
 */
ONNXSURG_API onnxsurg_dim onnxsurg_type_dim(const onnxsurg_type *type, int axis);

/* What a sequence, an optional or a map holds; else NULL. The model owns it. */
ONNXSURG_API const onnxsurg_type *onnxsurg_type_inner(const onnxsurg_type *type);

/* As in ONNX's text syntax: "float[batch,3,224,224]". The text lives as long as the model. */
ONNXSURG_API onnxsurg_status onnxsurg_type_text(onnxsurg_model *model, const onnxsurg_type *type,
                                                const char **text);

#ifdef __cplusplus
}
#endif

#endif
