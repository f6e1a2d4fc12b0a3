/* Shrinking a model on which something fails. See docs/reduce.md. */
#ifndef ONNXSURG_REDUCE_H
#define ONNXSURG_REDUCE_H

#include <onnxsurg/run.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum onnxsurg_outcome {
    ONNXSURG_OUTCOME_PASSES = 0,
    ONNXSURG_OUTCOME_FAILS = 1, /* In the way that is looked for. */
    ONNXSURG_OUTCOME_FAILS_OTHERWISE = 2
} onnxsurg_outcome;

/*
 * Tries one candidate, which it may save but not change, with inputs that suit it. Both live until
 * it returns. ONNXSURG_ERROR_CANCELLED ends the search early, and any other failure fails it.
 */
typedef onnxsurg_status (*onnxsurg_test_fn)(void *user, onnxsurg_model *candidate,
                                            const onnxsurg_arrays *inputs,
                                            onnxsurg_outcome *outcome);

typedef struct onnxsurg_reduce_options {
    size_t size;

    /* A run on these gives the shapes and values at each cut. What they lack is made up. */
    const onnxsurg_arrays *inputs;

    /* Does not look for a rewrite that cures the failure. */
    bool skips_cure;
} onnxsurg_reduce_options;

typedef struct onnxsurg_reduction {
    size_t size;
    onnxsurg_model *model;   /* The smallest on which the test failed. */
    onnxsurg_arrays *inputs; /* What that model was tested with. */
    size_t calls;
    bool finished;         /* False after a cancel. */
    bool weights_replaced; /* No trained weight of more than 8 elements is left. */
    bool needs_no_node;    /* The test fails even on a lone Identity. */

    /* The test passes on the small model once its inputs have fixed sizes. */
    bool needs_dynamic_sizes;

    /*
     * A built-in rewrite, or "simplify", after which the whole model no longer fails in this way;
     * else NULL. It lives as long as `model`. If the cure is complete, the test then passes.
     */
    const char *cure;
    bool cure_is_complete;
} onnxsurg_reduction;

/*
 * Sets the defaults.
 *
 * @param options the struct to fill
 * @param size `sizeof *options`
 */
ONNXSURG_API void onnxsurg_reduce_options_init(onnxsurg_reduce_options *options, size_t size);

/*
 * Finds a small part of a model on which a test still fails, and a rewrite that cures it. The first
 * candidate is the whole model. A later one may hold a Loop that never ends.
 *
 * It runs the model once in the library's evaluator. It then inlines functions, strips metadata and
 * fixes the input sizes, if the failure survives that. It bisects the nodes, those in If, Loop and
 * Scan bodies included; at each cut, constants, sizes and indices keep their values, and other
 * tensors become inputs. It puts made-up numbers in place of weights of more than 8 elements, and
 * shrinks their sizes. Last it tries the built-in rewrites that keep results, first on the small
 * model and then on the whole.
 *
 * @param model is not changed
 * @param test is called for each candidate, on this thread
 * @param user is passed to `test`
 * @param options may be NULL
 * @param reduction has its `size` set, and gets the result; the caller frees its model with
 *        onnxsurg_model_free() and its inputs with onnxsurg_arrays_free()
 * @return ONNXSURG_OK also after a cancel, once the test has failed; ONNXSURG_ERROR_ARGUMENT when
 *         it does not fail on the whole model; or the test's own failure
 */
ONNXSURG_API onnxsurg_status onnxsurg_reduce(onnxsurg_model *model, onnxsurg_test_fn test,
                                             void *user, const onnxsurg_reduce_options *options,
                                             onnxsurg_reduction *reduction);

#ifdef __cplusplus
}
#endif

#endif
