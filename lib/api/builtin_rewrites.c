/* The rewrites that `onnxsurg rewrite --pass` can name. Each has cases in tests/python/rewrites/.
 */
#include "api/rules.h"
#include "check/repairs/repairs.h"
#include "passes/lower/lower.h"
#include "passes/simplify.h"

Status add_builtin_rewrites(RewriteSet *set)
{
    TRY(simplify_add_rewrites(set, NULL));
    return lowerings_add(set);
}

Status add_nameable_rewrites(RewriteSet *set)
{
    TRY(add_builtin_rewrites(set));
    return repairs_add_standalone(set);
}
