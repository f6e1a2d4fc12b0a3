/* Shrinking a model for as long as a test keeps failing on it, and looking for a cure. */
#pragma once

#include <onnxsurg/reduce.h>

#include "rewrite/rewrite_set.h"
#include "run/arrays.h"

/* `given` and `cures` may be NULL. On success the caller frees the result's model and inputs. */
Status reduce_model(Model *model, onnxsurg_test_fn test, void *user, const Arrays *given,
                    const RewriteSet *cures, onnxsurg_reduction *result);
