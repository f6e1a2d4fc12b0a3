/* What changed between two models, whatever their node order and inner names. */
#ifndef ONNXSURG_DIFF_H
#define ONNXSURG_DIFF_H

#include <onnxsurg/base.h>

#ifdef __cplusplus
extern "C" {
#endif

/* It belongs to the caller, and may outlive both models. NULL reads as an empty list. */
typedef struct onnxsurg_differences onnxsurg_differences;

typedef enum onnxsurg_difference_kind {
    ONNXSURG_DIFFERENCE_MODEL = 0, /* A version, an opset, metadata or a function's signature. */
    ONNXSURG_DIFFERENCE_INPUT = 1,
    ONNXSURG_DIFFERENCE_OUTPUT = 2,
    ONNXSURG_DIFFERENCE_OP_COUNT = 3,
    ONNXSURG_DIFFERENCE_NODE = 4,
    ONNXSURG_DIFFERENCE_WEIGHT = 5
} onnxsurg_difference_kind;

/* Only the library makes one, so it may gain fields. */
typedef struct onnxsurg_difference {
    onnxsurg_difference_kind kind;
    const char *name;   /* In the first model, unless only the second has it. */
    const char *before; /* How the first model has it; NULL when it was added. */
    const char *after;  /* How the second has it; NULL when it was removed. */
    const char *detail; /* Such as "3 of 64 elements differ, by up to 0.01"; else "". */
} onnxsurg_difference;

typedef struct onnxsurg_diff_options {
    size_t size;
    double tolerance; /* Float weights whose elements differ by no more than this are equal. */
} onnxsurg_diff_options;

/*
 * Fills in the default options of onnxsurg_diff().
 *
 * @param options The struct to fill.
 * @param size `sizeof *options`.
 */
ONNXSURG_API void onnxsurg_diff_options_init(onnxsurg_diff_options *options, size_t size);

/*
 * Compares the structure and the weights of two models. It runs neither of them.
 *
 * Nodes are paired by what they compute, so their order, inner names and doc strings do not count,
 * nor does where the weights are stored. The nodes of both models are put in order, and nothing
 * else changes.
 *
 * @param first The model before the change.
 * @param second The model after it.
 * @param options The options, or NULL for the defaults.
 * @param differences Receives the list, which the caller frees with onnxsurg_differences_free().
 * @return ONNXSURG_OK, also when they differ; ONNXSURG_ERROR_ARGUMENT for a negative tolerance;
 *     ONNXSURG_ERROR_GRAPH for a cycle; ONNXSURG_ERROR_IO or ONNXSURG_ERROR_SOURCE_CHANGED when a
 *     weight cannot be read.
 */
ONNXSURG_API onnxsurg_status onnxsurg_diff(onnxsurg_model *first, onnxsurg_model *second,
                                           const onnxsurg_diff_options *options,
                                           onnxsurg_differences **differences);

/*
 * Counts the differences.
 *
 * @param differences The list, or NULL.
 * @return Their number, which is 0 when the models are the same.
 */
ONNXSURG_API size_t onnxsurg_differences_count(const onnxsurg_differences *differences);

/*
 * Gives one difference. They are ordered by kind.
 *
 * @param differences The list, or NULL.
 * @param index Its position, from 0.
 * @return The difference, which lives as long as the list, or NULL past the last.
 */
ONNXSURG_API const onnxsurg_difference *
onnxsurg_differences_at(const onnxsurg_differences *differences, size_t index);

/*
 * Frees a list of differences, with its strings.
 *
 * @param differences The list, or NULL.
 */
ONNXSURG_API void onnxsurg_differences_free(onnxsurg_differences *differences);

#ifdef __cplusplus
}
#endif

#endif
