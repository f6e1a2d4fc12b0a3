/*
 * Everyday edits, by name. Each leaves a valid model valid, or fails and changes nothing. Nodes and
 * weights that an edit leaves unused are removed. A node without a name goes by its first output's.
 */
#ifndef ONNXSURG_EDIT_H
#define ONNXSURG_EDIT_H

#include <onnxsurg/data.h>
#include <onnxsurg/report.h>

#ifdef __cplusplus
extern "C" {
#endif

/*
 * Renames a tensor, or else a node.
 *
 * @param model The model.
 * @param old_name Its name now.
 * @param new_name Its new name.
 * @return ONNXSURG_OK; ONNXSURG_ERROR_NOT_FOUND for an unknown name; an error too if the new name
 * is taken.
 */
ONNXSURG_API onnxsurg_status onnxsurg_edit_rename(onnxsurg_model *model, const char *old_name,
                                                  const char *new_name);

/*
 * Renames a dynamic dimension wherever it is declared. Expressions that hold it are left alone.
 *
 * @param model The model.
 * @param old_name Its name now.
 * @param new_name Its new name.
 * @return ONNXSURG_OK, or ONNXSURG_ERROR_NOT_FOUND for an unknown name.
 */
ONNXSURG_API onnxsurg_status onnxsurg_edit_rename_dim(onnxsurg_model *model, const char *old_name,
                                                      const char *new_name);

/*
 * Makes a tensor of the main graph an output too, with its inferred type and shape.
 *
 * @param model The model.
 * @param name The tensor's name.
 * @return ONNXSURG_OK, or ONNXSURG_ERROR_NOT_FOUND for an unknown name.
 */
ONNXSURG_API onnxsurg_status onnxsurg_edit_add_output(onnxsurg_model *model, const char *name);

/*
 * Removes an output.
 *
 * @param model The model.
 * @param name The output's name.
 * @return ONNXSURG_OK; ONNXSURG_ERROR_NOT_FOUND for an unknown name; ONNXSURG_ERROR_ARGUMENT if it
 * is the only one.
 */
ONNXSURG_API onnxsurg_status onnxsurg_edit_remove_output(onnxsurg_model *model, const char *name);

/*
 * Makes a weight or a computed tensor of the main graph an input, which the caller must feed.
 *
 * @param model The model.
 * @param name The tensor's name.
 * @return ONNXSURG_OK, or ONNXSURG_ERROR_NOT_FOUND for an unknown name.
 */
ONNXSURG_API onnxsurg_status onnxsurg_edit_add_input(onnxsurg_model *model, const char *name);

/*
 * Removes an input that is unused, or that has a default, which becomes a constant.
 *
 * @param model The model.
 * @param name The input's name.
 * @return ONNXSURG_OK; ONNXSURG_ERROR_NOT_FOUND for an unknown name; ONNXSURG_ERROR_GRAPH if it is
 * needed.
 */
ONNXSURG_API onnxsurg_status onnxsurg_edit_remove_input(onnxsurg_model *model, const char *name);

/*
 * Turns an input into a constant.
 *
 * @param model The model.
 * @param name The input's name.
 * @param data The values. The model takes its own reference.
 * @return ONNXSURG_OK; ONNXSURG_ERROR_NOT_FOUND for an unknown name; ONNXSURG_ERROR_ARGUMENT if
 * the values do not fit its type and shape.
 */
ONNXSURG_API onnxsurg_status onnxsurg_edit_freeze_input(onnxsurg_model *model, const char *name,
                                                        const onnxsurg_data *data);

/*
 * Turns an input into a constant that is given as text.
 *
 * @param model The model.
 * @param name The input's name.
 * @param values Such as "0.5", "true" or "1,2,3". One value fills the whole shape.
 * @return ONNXSURG_OK; ONNXSURG_ERROR_NOT_FOUND for an unknown name; ONNXSURG_ERROR_ARGUMENT if
 * the values do not fit its type and shape.
 */
ONNXSURG_API onnxsurg_status onnxsurg_edit_freeze_input_text(onnxsurg_model *model,
                                                             const char *name, const char *values);

/*
 * Changes the element type of an input. A Cast inside turns it into the type that the graph
 * expects.
 *
 * @param model The model.
 * @param name The input's name.
 * @param dtype Its new element type.
 * @return ONNXSURG_OK, or ONNXSURG_ERROR_NOT_FOUND for an unknown name.
 */
ONNXSURG_API onnxsurg_status onnxsurg_edit_cast_input(onnxsurg_model *model, const char *name,
                                                      onnxsurg_dtype dtype);

/*
 * Changes the element type of an output, with a Cast inside.
 *
 * @param model The model.
 * @param name The output's name.
 * @param dtype Its new element type.
 * @return ONNXSURG_OK, or ONNXSURG_ERROR_NOT_FOUND for an unknown name.
 */
ONNXSURG_API onnxsurg_status onnxsurg_edit_cast_output(onnxsurg_model *model, const char *name,
                                                       onnxsurg_dtype dtype);

/*
 * Sets an attribute from text, in the kind that the op has for it. Declared shapes follow.
 *
 * @param model The model.
 * @param node The node's name.
 * @param name The attribute's name.
 * @param value Such as "1", "0.5", "1,1,2,2", "linear" or "float16".
 * @return ONNXSURG_OK; ONNXSURG_ERROR_NOT_FOUND for an unknown name; an error too for a value that
 * makes shapes clash.
 */
ONNXSURG_API onnxsurg_status onnxsurg_edit_set_attribute(onnxsurg_model *model, const char *node,
                                                         const char *name, const char *value);

/*
 * Removes a node: what read its first output reads its first input that is not constant.
 *
 * @param model The model.
 * @param node The node's name.
 * @return ONNXSURG_OK; ONNXSURG_ERROR_NOT_FOUND for an unknown name; an error too if the two
 * differ in type or shape, or another output is in use.
 */
ONNXSURG_API onnxsurg_status onnxsurg_edit_bypass(onnxsurg_model *model, const char *node);

/*
 * Removes every doc string.
 *
 * @param model The model.
 * @return ONNXSURG_OK, or ONNXSURG_ERROR_MEMORY.
 */
ONNXSURG_API onnxsurg_status onnxsurg_edit_strip_docs(onnxsurg_model *model);

/*
 * Removes every entry of metadata: the model's own, and those on all that is in it.
 *
 * @param model The model.
 * @return ONNXSURG_OK, or ONNXSURG_ERROR_MEMORY.
 */
ONNXSURG_API onnxsurg_status onnxsurg_edit_strip_metadata(onnxsurg_model *model);

/*
 * Replaces each call of a local function by its body, and removes the functions.
 *
 * @param model The model.
 * @return ONNXSURG_OK, or ONNXSURG_ERROR_LIMIT if that would make too many nodes.
 */
ONNXSURG_API onnxsurg_status onnxsurg_edit_inline_functions(onnxsurg_model *model);

/* An input that holds a batch. A negative axis counts from the end. */
typedef struct onnxsurg_batch_input {
    const char *name;
    int axis;
} onnxsurg_batch_input;

typedef struct onnxsurg_dynamic_batch_options {
    size_t size;
    /* Without any, axis 0 of every input whose first dimension is the first input's. */
    const onnxsurg_batch_input *inputs;
    size_t input_count;
    /* What to call the dimension. NULL means "batch". */
    const char *dim_name;
} onnxsurg_dynamic_batch_options;

/*
 * Fills in the default options.
 *
 * @param options The options to fill in.
 * @param size `sizeof *options`.
 */
ONNXSURG_API void onnxsurg_dynamic_batch_options_init(onnxsurg_dynamic_batch_options *options,
                                                      size_t size);

/*
 * Makes a model that was exported at one batch size take any, with each sample's results as they
 * were. Local functions are inlined first, and stay so after a refusal.
 *
 * An output that lost its batch axis, as after `x.squeeze()`, holds the samples one after another,
 * and is declared so: "1000*batch". Sizes that the graph computes with keep their values, so a
 * model that divided by its batch size of 1 still divides by 1. Where the graph has dropped the
 * batch axis, the samples are moved out of the way of later nodes. That costs a Transpose each
 * time, and before opset 14 fails on empty tensors.
 *
 * It refuses an operator that works along the batch axis, a condition or shape that depends on the
 * sample, a constant that differs between the exported samples, random numbers, NonZero,
 * NonMaxSuppression, Scan, sequences and unknown operators.
 *
 * @param model The model.
 * @param options The options, or NULL for the defaults.
 * @param report Receives the changes, which the caller frees. May be NULL.
 * @return ONNXSURG_OK, or ONNXSURG_ERROR_UNSUPPORTED, which names a node that might mix samples.
 */
ONNXSURG_API onnxsurg_status onnxsurg_dynamic_batch(onnxsurg_model *model,
                                                    const onnxsurg_dynamic_batch_options *options,
                                                    onnxsurg_report **report);

#ifdef __cplusplus
}
#endif

#endif
