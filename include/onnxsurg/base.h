/*
 * Statuses, handles, element types and memory: what every other header builds on.
 *
 * In every header, what goes in is copied or used only during the call, unless the comment says
 * otherwise; results are written only on success; and an enum may gain values.
 *
 * A function's comment names the failures that are particular to it. Any may also fail with
 * ONNXSURG_ERROR_ARGUMENT for a NULL pointer, ONNXSURG_ERROR_HANDLE for a bad handle, or
 * ONNXSURG_ERROR_MEMORY.
 */
#ifndef ONNXSURG_BASE_H
#define ONNXSURG_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#if defined(_WIN32) && defined(ONNXSURG_BUILDING)
#define ONNXSURG_API __declspec(dllexport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define ONNXSURG_API __attribute__((visibility("default")))
#else
#define ONNXSURG_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* Every call that can fail returns one of these; onnxsurg_last_error() then has the detail. */
typedef enum onnxsurg_status {
    ONNXSURG_OK = 0,
    ONNXSURG_ERROR_ARGUMENT = 1,        /* The call itself is wrong. */
    ONNXSURG_ERROR_HANDLE = 2,          /* Removed, of another kind, or from another model. */
    ONNXSURG_ERROR_NOT_FOUND = 3,       /* No such name, attribute, rule or target. */
    ONNXSURG_ERROR_MEMORY = 4,          /* The allocator returned NULL. */
    ONNXSURG_ERROR_IO = 5,              /* The system refused to read or write. */
    ONNXSURG_ERROR_FORMAT = 6,          /* The bytes are not a model, rule file or text form. */
    ONNXSURG_ERROR_GRAPH = 7,           /* The graph is, or would become, ill-formed. */
    ONNXSURG_ERROR_LIMIT = 8,           /* Past one of the documented limits. */
    ONNXSURG_ERROR_UNSUPPORTED = 9,     /* Well-formed, but it cannot be done exactly. */
    ONNXSURG_ERROR_SOURCE_CHANGED = 10, /* A file that still holds weights was overwritten. */
    ONNXSURG_ERROR_CANCELLED = 11       /* A callback asked to stop. */
} onnxsurg_status;

/* Element types, numbered as in ONNX's TensorProto.DataType. */
typedef enum onnxsurg_dtype {
    ONNXSURG_UNDEFINED = 0,
    ONNXSURG_FLOAT = 1,
    ONNXSURG_UINT8 = 2,
    ONNXSURG_INT8 = 3,
    ONNXSURG_UINT16 = 4,
    ONNXSURG_INT16 = 5,
    ONNXSURG_INT32 = 6,
    ONNXSURG_INT64 = 7,
    ONNXSURG_STRING = 8,
    ONNXSURG_BOOL = 9,
    ONNXSURG_FLOAT16 = 10,
    ONNXSURG_DOUBLE = 11,
    ONNXSURG_UINT32 = 12,
    ONNXSURG_UINT64 = 13,
    ONNXSURG_COMPLEX64 = 14,
    ONNXSURG_COMPLEX128 = 15,
    ONNXSURG_BFLOAT16 = 16,
    ONNXSURG_FLOAT8E4M3FN = 17,
    ONNXSURG_FLOAT8E4M3FNUZ = 18,
    ONNXSURG_FLOAT8E5M2 = 19,
    ONNXSURG_FLOAT8E5M2FNUZ = 20,
    ONNXSURG_UINT4 = 21,
    ONNXSURG_INT4 = 22,
    ONNXSURG_FLOAT4E2M1 = 23,
    ONNXSURG_FLOAT8E8M0 = 24,
    ONNXSURG_UINT2 = 25,
    ONNXSURG_INT2 = 26,
    ONNXSURG_FLOAT6E2M3 = 27,
    ONNXSURG_FLOAT6E3M2 = 28
} onnxsurg_dtype;

/* A model owns its graphs, nodes and tensors. One thread at a time may use it. */
typedef struct onnxsurg_model onnxsurg_model;

/*
 * Handles are plain values, passed with their model and compared by `id`. An id of 0 means
 * "none". Ids are never reused, so a handle to something removed always gives an error.
 */
typedef struct onnxsurg_graph {
    uint64_t id;
} onnxsurg_graph;

typedef struct onnxsurg_node {
    uint64_t id;
} onnxsurg_node;

typedef struct onnxsurg_tensor {
    uint64_t id;
} onnxsurg_tensor;

/* A run of bytes that may hold NUL: a string attribute, or an element of a string tensor. */
typedef struct onnxsurg_bytes {
    const char *data;
    size_t size;
} onnxsurg_bytes;

/*
 * Where a model gets its memory. Blocks are aligned as malloc's. `reallocate` gets NULL for a new
 * block and never a size of 0; it returns NULL when it fails. `user` must outlive the model and
 * every buffer and report that came from it.
 */
typedef struct onnxsurg_allocator {
    void *(*reallocate)(void *user, void *block, size_t size);
    void (*release)(void *user, void *block);
    void *user;
} onnxsurg_allocator;

/* Called now and then during long calls; `total` is 0 when unknown. Return false to cancel. */
typedef bool (*onnxsurg_progress_fn)(void *user, const char *stage, uint64_t done, uint64_t total);

/*
 * Gives the message of this thread's last failed call.
 *
 * @return The message, which lives until the thread's next failure.
 */
ONNXSURG_API const char *onnxsurg_last_error(void);

/*
 * Gives the library's version.
 *
 * @return A static string, such as "0.1.0".
 */
ONNXSURG_API const char *onnxsurg_version(void);

/*
 * Names an element type as ONNX's text syntax does.
 *
 * @param dtype The element type.
 * @return A static string, such as "float16".
 */
ONNXSURG_API const char *onnxsurg_dtype_name(onnxsurg_dtype dtype);

/*
 * Finds an element type by its name in ONNX's text syntax.
 *
 * @param name The name, such as "int64".
 * @return The type, or ONNXSURG_UNDEFINED if there is none.
 */
ONNXSURG_API onnxsurg_dtype onnxsurg_dtype_from_name(const char *name);

/*
 * Gives the size of one element in memory.
 *
 * @param dtype The element type.
 * @return The size in bytes: 1 for types narrower than a byte, and 0 for an unknown type.
 */
ONNXSURG_API size_t onnxsurg_dtype_size(onnxsurg_dtype dtype);

/*
 * Finds what a misspelt word most likely means.
 *
 * @param word The word.
 * @param candidates The words that would be right.
 * @param count The length of `candidates`.
 * @return One of `candidates`, or NULL if none is close.
 */
ONNXSURG_API const char *onnxsurg_suggest(const char *word, const char *const *candidates,
                                          size_t count);

/*
 * Tells whether a pattern stands for a name, as in the lists of names that other calls take. There,
 * a tensor or node that bears the very text of the pattern is taken alone.
 *
 * @param pattern in which * stands for any text, slashes included; may be NULL
 * @param name may be NULL
 * @return false when either is NULL
 */
ONNXSURG_API bool onnxsurg_name_matches(const char *pattern, const char *name);

#ifdef __cplusplus
}
#endif

#endif
