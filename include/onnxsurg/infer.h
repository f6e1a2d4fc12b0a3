/* Types and shapes: what the library can prove about every tensor, and what it may assume. */
#ifndef ONNXSURG_INFER_H
#define ONNXSURG_INFER_H

#include <onnxsurg/base.h>
#include <onnxsurg/report.h>
#include <onnxsurg/type.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct onnxsurg_infer_options {
    size_t size;
    bool outputs_only; /* Leave value_info as it is. */
} onnxsurg_infer_options;

/* Sets the defaults. `size` is `sizeof *options`. */
ONNXSURG_API void onnxsurg_infer_options_init(onnxsurg_infer_options *options, size_t size);

/*
 * Writes the inferred types and shapes into value_info and the outputs. A contradiction in the
 * model is a finding, not a failure. The caller frees the report; pass NULL for none.
 */
ONNXSURG_API onnxsurg_status onnxsurg_infer(onnxsurg_model *model,
                                            const onnxsurg_infer_options *options,
                                            onnxsurg_report **report);

/*
 * The next three need no call of onnxsurg_infer(). Each first redoes what edits have reached, and
 * may put the nodes in order. What they return lives as long as the model.
 */

/* The inferred type, or NULL. A dynamic size is named by its expression: "(height + 1)//2". */
ONNXSURG_API onnxsurg_status onnxsurg_tensor_inferred_type(onnxsurg_model *model,
                                                           onnxsurg_tensor tensor,
                                                           const onnxsurg_type **type);

/*
 * The elements of a small integer or bool tensor, as expressions such as "4" or "2*batch", with
 * NULL for an unknown one. Writes up to `capacity` of them, and their full number to `*count`,
 * which is 0 when the elements are not tracked.
 */
ONNXSURG_API onnxsurg_status onnxsurg_tensor_inferred_elements(onnxsurg_model *model,
                                                               onnxsurg_tensor tensor,
                                                               const char **elements,
                                                               size_t capacity, size_t *count);

/* The node that makes this size depend on data, such as a NonZero. The id is 0 when none does. */
ONNXSURG_API onnxsurg_status onnxsurg_tensor_dim_origin(onnxsurg_model *model,
                                                        onnxsurg_tensor tensor, int axis,
                                                        onnxsurg_node *node);

/*
 * Changes the declared shapes of inputs, and with them those of the outputs. `shapes` is such as
 * "x:1,3,224,224", "x:[batch,3,224,224] mask:[batch,224]" or, for the only input, "1x3x224x224".
 * When the text is refused, the model stays as it was.
 */
ONNXSURG_API onnxsurg_status onnxsurg_model_set_input_shapes(onnxsurg_model *model,
                                                             const char *shapes);

/*
 * Changes the shapes of inputs as onnxsurg_model_set_input_shapes() does, and sees to it that the
 * graph takes them. A batch size that the exporter baked into it is repaired.
 *
 * @param model stays as it was after a failure
 * @param shapes all the new shapes at once
 * @return ONNXSURG_ERROR_GRAPH, with the node, when another size is baked in, as in the anchors of
 *         a detector
 */
ONNXSURG_API onnxsurg_status onnxsurg_model_resize_inputs(onnxsurg_model *model,
                                                          const char *shapes);

/* What a rewrite may rely on only when the caller grants it. Runtimes enforce none of these. */
typedef enum onnxsurg_assumption {
    /* A dynamic size of an input is at least 1, unless it is the length of a cache. */
    ONNXSURG_ASSUME_NONEMPTY = 1,
    /* Input dimensions with the same name are equal. */
    ONNXSURG_ASSUME_EQUAL_NAMES = 2,
    /* The types and shapes that the file declares past an unknown operator are true. */
    ONNXSURG_ASSUME_DECLARED_TYPES = 4
} onnxsurg_assumption;

/*
 * What every pass takes for granted. It is not saved with the model. onnxsurg_infer() and the
 * questions above describe a model as its author meant it, so they take all three as granted.
 */
typedef struct onnxsurg_assumptions {
    size_t size;
    bool distinct_dim_names;  /* Equal names prove nothing, in a description either. */
    bool frozen_initializers; /* Nobody feeds an initializer that is also an input. */
    uint64_t granted;         /* A sum of onnxsurg_assumption. */
} onnxsurg_assumptions;

/* Fills in the assumptions in force. The caller sets `size` first. */
ONNXSURG_API onnxsurg_status onnxsurg_model_assumptions(const onnxsurg_model *model,
                                                        onnxsurg_assumptions *assumptions);

/* NULL restores the defaults, which are all false. */
ONNXSURG_API onnxsurg_status
onnxsurg_model_set_assumptions(onnxsurg_model *model, const onnxsurg_assumptions *assumptions);

/* Excepts the inputs' dimension of that name from ONNXSURG_ASSUME_NONEMPTY. */
ONNXSURG_API onnxsurg_status onnxsurg_model_mark_may_be_empty(onnxsurg_model *model,
                                                              const char *dim_name);

/*
 * Fixes a dynamic dimension on every input that has it. The shapes of the outputs follow.
 *
 * @param model stays as it was after a failure
 * @param dim_name a name or a pattern: see onnxsurg_name_matches()
 * @param size from 0 up
 * @return ONNXSURG_ERROR_NOT_FOUND when no input has such a dimension
 */
ONNXSURG_API onnxsurg_status onnxsurg_model_set_dim(onnxsurg_model *model, const char *dim_name,
                                                    int64_t size);

#ifdef __cplusplus
}
#endif

#endif
