/*
 * Running a model with the library's own evaluator. It is for measuring, not for serving: it uses
 * one thread, and rounds each result to its tensor's type, so float16 overflows as on a GPU.
 */
#ifndef ONNXSURG_RUN_H
#define ONNXSURG_RUN_H

#include <onnxsurg/data.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Named data in order: the inputs of one run, or its results. It may outlive its model. */
typedef struct onnxsurg_arrays onnxsurg_arrays;

/*
 * Makes an empty set of arrays.
 *
 * @param model lends only its allocator
 * @param arrays gets the set, which the caller frees with onnxsurg_arrays_free()
 * @return ONNXSURG_OK or ONNXSURG_ERROR_MEMORY
 */
ONNXSURG_API onnxsurg_status onnxsurg_arrays_new(onnxsurg_model *model, onnxsurg_arrays **arrays);

/*
 * Frees a set, and gives up its references to the data.
 *
 * @param arrays may be NULL
 */
ONNXSURG_API void onnxsurg_arrays_free(onnxsurg_arrays *arrays);

/*
 * Adds an array, in place of any of that name.
 *
 * @param arrays the set
 * @param name is copied
 * @param data is retained
 * @return ONNXSURG_OK or ONNXSURG_ERROR_MEMORY
 */
ONNXSURG_API onnxsurg_status onnxsurg_arrays_set(onnxsurg_arrays *arrays, const char *name,
                                                 const onnxsurg_data *data);

/*
 * Adds the arrays of a file that NumPy wrote. After a failure, some of them may have been added.
 *
 * @param arrays the set
 * @param path a .npz file, whose arrays keep their names, or a .npy file
 * @param name for the array of a .npy file; may be NULL for a .npz file
 * @return ONNXSURG_ERROR_IO, or ONNXSURG_ERROR_FORMAT unless the file holds numbers or bools
 */
ONNXSURG_API onnxsurg_status onnxsurg_arrays_load(onnxsurg_arrays *arrays, const char *path,
                                                  const char *name);

/*
 * Writes the arrays as a .npz file. A type that NumPy lacks, such as bfloat16, becomes float32.
 *
 * @param arrays the set
 * @param path is replaced whole or not at all
 * @return ONNXSURG_ERROR_IO, ONNXSURG_ERROR_LIMIT past 2 GB, or ONNXSURG_ERROR_UNSUPPORTED for
 *         strings
 */
ONNXSURG_API onnxsurg_status onnxsurg_arrays_save(const onnxsurg_arrays *arrays, const char *path);

/*
 * Counts the arrays.
 *
 * @param arrays may be NULL
 * @return their number
 */
ONNXSURG_API size_t onnxsurg_arrays_count(const onnxsurg_arrays *arrays);

/*
 * Gives the name of one array.
 *
 * @param arrays the set
 * @param index from 0, in the order in which the arrays were added
 * @return a string that lives as long as the set, or NULL past the last
 */
ONNXSURG_API const char *onnxsurg_arrays_name(const onnxsurg_arrays *arrays, size_t index);

/*
 * Gives the data of one array.
 *
 * @param arrays the set
 * @param index from 0
 * @return data that the set owns, or NULL past the last; onnxsurg_data_retain() keeps it longer
 */
ONNXSURG_API const onnxsurg_data *onnxsurg_arrays_data(const onnxsurg_arrays *arrays, size_t index);

typedef struct onnxsurg_input_options {
    size_t size;
    uint64_t seed;

    /* 0 or 1. Each dynamic dimension has another size in each. */
    int variant;

    /* From 0. Where a model refuses the inputs of one attempt, those of the next may suit it. */
    size_t attempt;
} onnxsurg_input_options;

/*
 * Sets the defaults.
 *
 * @param options the struct to fill
 * @param size `sizeof *options`
 */
ONNXSURG_API void onnxsurg_input_options_init(onnxsurg_input_options *options, size_t size);

/*
 * Makes up the inputs that a set lacks. Floats are normal noise, and indices stay within the table
 * that they index. Masks, positions and a key-value cache are recognised by name, and fit together.
 *
 * @param model the model to feed
 * @param options may be NULL
 * @param inputs gets the new arrays; those that it has decide the sizes that share their names
 * @return ONNXSURG_ERROR_NOT_FOUND past the last attempt, ONNXSURG_ERROR_GRAPH when this attempt's
 *         inputs would be too large, or ONNXSURG_ERROR_UNSUPPORTED for an input that is not a
 *         tensor of known type and rank
 */
ONNXSURG_API onnxsurg_status onnxsurg_make_inputs(onnxsurg_model *model,
                                                  const onnxsurg_input_options *options,
                                                  onnxsurg_arrays *inputs);

typedef struct onnxsurg_run_options {
    size_t size;

    /* Inner tensors of the main graph to return after the outputs. */
    const char *const *tensors;
    size_t tensor_count;
} onnxsurg_run_options;

/*
 * Sets the defaults.
 *
 * @param options the struct to fill
 * @param size `sizeof *options`
 */
ONNXSURG_API void onnxsurg_run_options_init(onnxsurg_run_options *options, size_t size);

/*
 * Runs a model once. Each tensor is freed after its last reader, and weights that are still in
 * their file are read for each use. Kernels that the program has registered are used too.
 *
 * Sums within a node are taken in float32, as on a GPU. The evaluator has the operators of common
 * image, text and speech models, If, Loop and sequences, and whatever can be lowered to those. It
 * lacks Scan, strings, ai.onnx.ml, and inputs or outputs that are not tensors.
 *
 * @param model is not changed
 * @param inputs are cast to the types that the model states; may be NULL when it has none
 * @param options may be NULL
 * @param outputs gets the results, which the caller frees with onnxsurg_arrays_free()
 * @return ONNXSURG_ERROR_GRAPH when the model cannot run on these inputs, or
 *         ONNXSURG_ERROR_UNSUPPORTED when the evaluator lacks an operator; both name the node
 */
ONNXSURG_API onnxsurg_status onnxsurg_run(const onnxsurg_model *model,
                                          const onnxsurg_arrays *inputs,
                                          const onnxsurg_run_options *options,
                                          onnxsurg_arrays **outputs);

#ifdef __cplusplus
}
#endif

#endif
