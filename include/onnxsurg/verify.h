/* Whether two models give the same results in the library's own evaluator. */
#ifndef ONNXSURG_VERIFY_H
#define ONNXSURG_VERIFY_H

#include <onnxsurg/run.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct onnxsurg_verify_options {
    size_t size;

    /* One set for each run; what a set lacks is made up. With none there are two made-up runs. */
    const onnxsurg_arrays *const *inputs;
    size_t input_count;
    uint64_t seed;

    /*
     * How far a float may be off, as a share of its output's largest value. 0 means 0.001, or 0.02
     * where a model has float16 and 0.05 where it has bfloat16, unless `exact` is set.
     */
    double tolerance;
    bool exact;

    /* The changed model's inputs and outputs may be renamed, retyped, or inner tensors. */
    bool any_interface;

    /* It has a dynamic batch for a fixed one: also run it on 2 and 3 of the original's inputs. */
    bool dynamic_batch;
} onnxsurg_verify_options;

/* One output in one run. */
typedef struct onnxsurg_output_error {
    const char *name;
    double absolute;     /* The largest difference between two elements. */
    double relative;     /* The same, over the largest of the original's values. */
    const char *problem; /* Empty when the output counts as the same. */
} onnxsurg_output_error;

typedef struct onnxsurg_verified_run {
    const onnxsurg_arrays *inputs; /* The changed model's. */
    const onnxsurg_output_error *outputs;
    size_t output_count;
} onnxsurg_verified_run;

/* Only the library makes one, so it may gain fields. Its strings are empty where they do not apply.
 */
typedef struct onnxsurg_verification {
    bool same;
    double tolerance;
    const onnxsurg_verified_run *runs;
    size_t run_count;
    const char *problem;          /* One that is not of one output, such as another interface. */
    const char *first_difference; /* The first tensor that differs from its namesake, and how. */
    const char *note;             /* What the runs could not show. */
} onnxsurg_verification;

/*
 * Sets the defaults.
 *
 * @param options the struct to fill
 * @param size `sizeof *options`
 */
ONNXSURG_API void onnxsurg_verify_options_init(onnxsurg_verify_options *options, size_t size);

/*
 * Runs two models on the same inputs and compares their outputs. An output that is all NaN in both
 * does not count as the same.
 *
 * @param original is not changed
 * @param changed is not changed
 * @param options may be NULL
 * @param verification gets the result, which the caller frees with onnxsurg_verification_free()
 * @return ONNXSURG_OK also when they differ; ONNXSURG_ERROR_GRAPH when the original does not run,
 *         or ONNXSURG_ERROR_UNSUPPORTED when the evaluator lacks an operator of either
 */
ONNXSURG_API onnxsurg_status onnxsurg_verify(const onnxsurg_model *original,
                                             const onnxsurg_model *changed,
                                             const onnxsurg_verify_options *options,
                                             onnxsurg_verification **verification);

/*
 * Frees a result with all that it points to.
 *
 * @param verification may be NULL
 */
ONNXSURG_API void onnxsurg_verification_free(onnxsurg_verification *verification);

/*
 * Tells whether a model computes in half precision. Runtimes on a CPU often use float32 there, so
 * only this library's evaluator shows what such a model does on a GPU.
 *
 * @param model is analysed if need be
 * @param dtype gets ONNXSURG_BFLOAT16 if some tensor has that type, else ONNXSURG_FLOAT16 if some
 *        has that, else ONNXSURG_UNDEFINED
 * @return ONNXSURG_OK or ONNXSURG_ERROR_MEMORY
 */
ONNXSURG_API onnxsurg_status onnxsurg_model_half_type(onnxsurg_model *model, onnxsurg_dtype *dtype);

#ifdef __cplusplus
}
#endif

#endif
