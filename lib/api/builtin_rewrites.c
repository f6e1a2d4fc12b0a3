/* The rewrites that `onnxsurg rewrite --pass` can name. Each has cases in tests/python/rewrites/.
 */
#include "api/rules.h"
#include "check/repairs/lowering/lowering.h"
#include "passes/lower/lower.h"
#include "passes/simplify.h"

Status add_builtin_rewrites(RewriteSet *set)
{
    TRY(simplify_add_rewrites(set, NULL));
    TRY(lowerings_add(set));
    TRY(basic_lowerings_add(set));
    return ONNXSURG_OK;
}

Status add_nameable_rewrites(RewriteSet *set)
{
    TRY(add_builtin_rewrites(set));
    return add_lowering_repairs(set);
}
