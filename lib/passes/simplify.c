#include "passes/simplify.h"

#include "passes/algebra/rewrites.h"
#include "passes/fuse/fuse.h"
#include "passes/housekeeping.h"
#include "passes/lower/lower.h"
#include "passes/shape/rewrites.h"

static const Rewrite *const first_passes[] = {
    &pass_unique_names, &pass_inline_functions, &pass_standard_ops,
    &pass_dead_nodes,   &pass_unused_outputs,
};

static const Rewrite *const last_passes[] = {
    &rewrite_common_siblings,    &pass_lift_weights,     &pass_duplicate_weights,
    &pass_common_subexpressions, &pass_unused_functions, &pass_unused_imports,
    &pass_stale_shapes,          &pass_fuse_attention,
};

Status simplify_add_rewrites(RewriteSet *set, const SimplifyOptions *options)
{
    TRY(rewrite_set_add_each(set, first_passes, COUNT_OF(first_passes)));
    if (options && options->extra) {
        const List *extra = &options->extra->rewrites;
        TRY(rewrite_set_add_each(set, (const Rewrite *const *)extra->items, extra->count));
    }
    TRY(fold_add_rewrites(set, options ? &options->fold : NULL));
    TRY(rewrite_set_add_builtin(set, "no_ops"));
    TRY(add_algebra_rewrites(set));
    TRY(rewrite_set_add_builtin(set, "fusions"));
    TRY(add_shape_rewrites(set));
    return rewrite_set_add_each(set, last_passes, COUNT_OF(last_passes));
}
