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

/*
 * Fills in the default options of onnxsurg_infer().
 *
 * @param options The struct to fill.
 * @param size `sizeof *options`.
 */
ONNXSURG_API void onnxsurg_infer_options_init(onnxsurg_infer_options *options, size_t size);

/*
 * Writes the inferred types and shapes into value_info and the outputs.
 *
 * @param model The model.
 * @param options The options, or NULL for the defaults.
 * @param report Receives the changes, and a finding for each contradiction in the model, unless it
 *     is NULL. The caller frees it with onnxsurg_report_free().
 * @return ONNXSURG_OK, also when there are contradictions; ONNXSURG_ERROR_GRAPH for a cycle.
 */
ONNXSURG_API onnxsurg_status onnxsurg_infer(onnxsurg_model *model,
                                            const onnxsurg_infer_options *options,
                                            onnxsurg_report **report);

/*
 * Gives a tensor's inferred type. A dynamic dimension is named by its expression, such as "(height
 * + 1)//2".
 *
 * It needs no call of onnxsurg_infer(). It first redoes what edits have reached, and may put the
 * nodes in order.
 *
 * @param model The model.
 * @param tensor The tensor.
 * @param type Receives the type, which lives as long as the model, or NULL if it is unknown.
 * @return ONNXSURG_OK, or ONNXSURG_ERROR_GRAPH for a cycle.
 */
ONNXSURG_API onnxsurg_status onnxsurg_tensor_inferred_type(onnxsurg_model *model,
                                                           onnxsurg_tensor tensor,
                                                           const onnxsurg_type **type);

/*
 * Gives the elements of a small integer or bool tensor as expressions, such as "4" or "2*batch". It
 * infers as onnxsurg_tensor_inferred_type() does.
 *
 * @param model The model.
 * @param tensor The tensor.
 * @param elements Receives up to `capacity` strings that live as long as the model, with NULL for
 *     an unknown element.
 * @param capacity The length of `elements`.
 * @param count Receives the full number of elements, or 0 when they are not tracked.
 * @return ONNXSURG_OK, or ONNXSURG_ERROR_GRAPH for a cycle.
 */
ONNXSURG_API onnxsurg_status onnxsurg_tensor_inferred_elements(onnxsurg_model *model,
                                                               onnxsurg_tensor tensor,
                                                               const char **elements,
                                                               size_t capacity, size_t *count);

/*
 * Finds the node that makes a dimension depend on data, such as a NonZero. It infers as
 * onnxsurg_tensor_inferred_type() does.
 *
 * @param model The model.
 * @param tensor The tensor.
 * @param axis The dimension's axis.
 * @param node Receives the node. Its id is 0 when there is none.
 * @return ONNXSURG_OK, or ONNXSURG_ERROR_GRAPH for a cycle.
 */
ONNXSURG_API onnxsurg_status onnxsurg_tensor_dim_origin(onnxsurg_model *model,
                                                        onnxsurg_tensor tensor, int axis,
                                                        onnxsurg_node *node);

/*
 * Changes the declared shapes of inputs, and with them those of the outputs. Sizes that the
 * exporter baked into the graph stay: see onnxsurg_model_resize_inputs().
 *
 * @param model The model. When the text is refused, it stays as it was.
 * @param shapes Such as "x:1,3,224,224", "x:[batch,3,224,224] mask:[batch,224]" or, for the only
 *     input, "1x3x224x224". A name makes a dimension dynamic, -1 or ? keeps it so, and "x:[]" is a
 *     scalar.
 * @return ONNXSURG_OK; ONNXSURG_ERROR_NOT_FOUND for an unknown input; ONNXSURG_ERROR_ARGUMENT for
 *     text that is no shape, or for another rank than the input's.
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

/*
 * Gives the assumptions that are in force.
 *
 * @param model The model.
 * @param assumptions Has its `size` set, and receives them.
 * @return ONNXSURG_OK, or ONNXSURG_ERROR_ARGUMENT if `size` is not set.
 */
ONNXSURG_API onnxsurg_status onnxsurg_model_assumptions(const onnxsurg_model *model,
                                                        onnxsurg_assumptions *assumptions);

/*
 * Sets what every later pass may take for granted.
 *
 * @param model The model.
 * @param assumptions The assumptions, which replace all earlier ones. NULL grants nothing.
 * @return ONNXSURG_OK, or ONNXSURG_ERROR_ARGUMENT for an unknown bit in `granted`.
 */
ONNXSURG_API onnxsurg_status
onnxsurg_model_set_assumptions(onnxsurg_model *model, const onnxsurg_assumptions *assumptions);

/*
 * Excepts a dimension of the inputs from ONNXSURG_ASSUME_NONEMPTY.
 *
 * @param model The model.
 * @param dim_name A name or a pattern: see onnxsurg_name_matches().
 * @return ONNXSURG_OK, or ONNXSURG_ERROR_NOT_FOUND when no input has such a dimension.
 */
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
