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

/* Renames the tensor of that name, else the node. It fails if the new name is taken. */
ONNXSURG_API onnxsurg_status onnxsurg_edit_rename(onnxsurg_model *model, const char *old_name,
                                                  const char *new_name);

/* Renames a dynamic dimension wherever it is declared. Expressions that hold it are left alone. */
ONNXSURG_API onnxsurg_status onnxsurg_edit_rename_dim(onnxsurg_model *model, const char *old_name,
                                                      const char *new_name);

/* Makes a tensor of the main graph an output too, with its inferred type and shape. */
ONNXSURG_API onnxsurg_status onnxsurg_edit_add_output(onnxsurg_model *model, const char *name);

/* Removes an output, unless it is the only one. */
ONNXSURG_API onnxsurg_status onnxsurg_edit_remove_output(onnxsurg_model *model, const char *name);

/* Makes a weight or a computed tensor of the main graph an input, which the caller must feed. */
ONNXSURG_API onnxsurg_status onnxsurg_edit_add_input(onnxsurg_model *model, const char *name);

/* Removes an input that is unused, or that has a default, which becomes a constant. */
ONNXSURG_API onnxsurg_status onnxsurg_edit_remove_input(onnxsurg_model *model, const char *name);

/* Turns an input into a constant of its type and shape. The model takes its own reference. */
ONNXSURG_API onnxsurg_status onnxsurg_edit_freeze_input(onnxsurg_model *model, const char *name,
                                                        const onnxsurg_data *data);

/* The same from text such as "0.5", "true" or "1,2,3". One value fills the whole shape. */
ONNXSURG_API onnxsurg_status onnxsurg_edit_freeze_input_text(onnxsurg_model *model,
                                                             const char *name, const char *values);

/* Changes the type of an input. A Cast inside turns it into the type that the graph expects. */
ONNXSURG_API onnxsurg_status onnxsurg_edit_cast_input(onnxsurg_model *model, const char *name,
                                                      onnxsurg_dtype dtype);

/* Changes the type of an output, with a Cast inside. */
ONNXSURG_API onnxsurg_status onnxsurg_edit_cast_output(onnxsurg_model *model, const char *name,
                                                       onnxsurg_dtype dtype);

/*
 * Sets an attribute from text such as "1", "0.5", "1,1,2,2", "linear" or "float16", in the kind
 * that the op has for it. Declared shapes follow. A value that makes shapes clash is refused.
 */
ONNXSURG_API onnxsurg_status onnxsurg_edit_set_attribute(onnxsurg_model *model, const char *node,
                                                         const char *name, const char *value);

/*
 * Removes a node: what read its first output reads its first input that is not constant. It fails
 * when the two differ in type or shape, or another output is in use.
 */
ONNXSURG_API onnxsurg_status onnxsurg_edit_bypass(onnxsurg_model *model, const char *node);

/* Removes every doc string. */
ONNXSURG_API onnxsurg_status onnxsurg_edit_strip_docs(onnxsurg_model *model);

/* Removes every entry of metadata: the model's own, and those on all that is in it. */
ONNXSURG_API onnxsurg_status onnxsurg_edit_strip_metadata(onnxsurg_model *model);

/* Replaces each call of a local function by its body, and removes the functions. */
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

/* Sets the defaults. `size` is `sizeof *options`. */
ONNXSURG_API void onnxsurg_dynamic_batch_options_init(onnxsurg_dynamic_batch_options *options,
                                                      size_t size);

/*
 * Makes a model that was exported at one batch size take any, with each sample's results as they
 * were. ONNXSURG_ERROR_UNSUPPORTED names a node that might mix samples. Local functions are inlined
 * first, and stay so after such a refusal. `report` may be NULL; else the caller frees it.
 */
ONNXSURG_API onnxsurg_status onnxsurg_dynamic_batch(onnxsurg_model *model,
                                                    const onnxsurg_dynamic_batch_options *options,
                                                    onnxsurg_report **report);

#ifdef __cplusplus
}
#endif

#endif
