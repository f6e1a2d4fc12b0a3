/* Predicates on which ops, types and opsets the target lists. A name picks another list of ops. */
#include <inttypes.h>
#include <stdio.h>

#include "base/words.h"
#include "target/conditions.h"
#include "target/predicates.h"

static const char *list_of(const Condition *condition)
{
    return condition->subject ? condition->subject : "";
}

static bool is_supplied(const Site *site)
{
    return !site->target->runtime->lists_ops || node_callee(site->node) ||
           target_has_plugin(site->target, site->node->op);
}

/* The first release after the target's that lists the op, or NULL. */
static const Release *later_release_with_op(const Site *site, const char *list)
{
    const Runtime *runtime = site->target->runtime;
    Target later = *site->target;
    for (size_t i = 0; i < runtime->releases.count; i++) {
        later.release = runtime->releases.items[i];
        if (later.release->number > site->target->release->number &&
            target_lists_op(&later, list, site->node->domain, site->node->op)) {
            return later.release;
        }
    }
    return NULL;
}

static bool op_unlisted(Site *site, const Condition *condition)
{
    const Node *node = site->node;
    if (is_supplied(site) || node_is(node, "Constant") ||
        target_lists_op(site->target, list_of(condition), node->domain, node->op)) {
        return false;
    }
    const Release *later = later_release_with_op(site, list_of(condition));
    if (later) {
        return site_blame(site, "it came with %s %s", site->target->runtime->title, later->text);
    }
    return node->standard ? site_blame(site, "it is not among the target's ops")
                          : site_blame(site, "it is an op of %s", node->domain);
}

static bool no_kernel(Site *site, const Condition *condition)
{
    const Node *node = site->node;
    int64_t opset = graph_opset(node->graph, node->domain);
    /* A runtime that lets the import of its own domain be left out has one version of it. */
    opset = opset <= 0 && schema_latest_opset(node->domain) == 0 ? 1 : opset;
    if (is_supplied(site) || opset <= 0 ||
        target_has_kernel(site->target, list_of(condition), node, opset)) {
        return false;
    }
    if (!condition->subject && !target_knows_op(site->target, node)) {
        return site_blame(site, "it has none for any type in opset %" PRId64, opset);
    }
    size_t named = node_schema(node) ? node_schema(node)->input_count : node->input_count;
    for (size_t i = 0; i < named; i++) {
        const Tensor *input = node_input(node, i);
        if (input && input->value.kind == TYPE_TENSOR) {
            site_blame(site, "%s is %s", input->name, dtype_name(input->value.dtype));
        }
    }
    return true;
}

static bool op_known(Site *site, const Condition *condition)
{
    (void)condition;
    return target_knows_op(site->target, site->node);
}

/* An earlier node of its graph has the same op. */
static bool op_repeated(Site *site, const Condition *condition)
{
    (void)condition;
    const Node *earlier = site->node->previous;
    while (earlier && !node_is(earlier, site->node->op)) {
        earlier = earlier->previous;
    }
    return earlier != NULL;
}

static bool op_among(Site *site, const Condition *condition)
{
    return words_contain(condition->words, site->node->op);
}

static bool calls_function(Site *site, const Condition *condition)
{
    (void)condition;
    const Node *node = site->node;
    return site->target->runtime->lists_ops && node_callee(node) &&
           !target_knows_op(site->target, node) &&
           site_blame(site, "it calls %s of the domain %s", node->op, node->domain);
}

static bool calls_overloaded_function(Site *site, const Condition *condition)
{
    (void)condition;
    const Function *callee = site->node->overload[0] ? node_callee(site->node) : NULL;
    for (size_t i = 0; callee && i < site->model->functions.count; i++) {
        const Function *other = site->model->functions.items[i];
        if (other != callee && other->name == callee->name && other->domain == callee->domain) {
            return site_blame(site, "only its overload '%s' tells it from another function",
                              callee->overload);
        }
    }
    return false;
}

static bool calls_overload_in_function(Site *site, const Condition *condition)
{
    (void)condition;
    const Function *caller = site->node->overload[0] ? graph_function(site->node->graph) : NULL;
    return caller && node_callee(site->node) &&
           site_blame(site, "%s calls its overload '%s'", caller->name, site->node->overload);
}

static bool calls_function_named_like_op(Site *site, const Condition *condition)
{
    (void)condition;
    const Node *node = site->node;
    return node_callee(node) && !node->standard &&
           target_lists_op(site->target, "", "", node->op) &&
           site_blame(site, "the parser goes by the name, and ignores the domain %s", node->domain);
}

static bool type_unlisted(Site *site, const Condition *condition)
{
    (void)condition;
    const Value *value = &site->tensor->value;
    return value->kind == TYPE_TENSOR && value->dtype != ONNXSURG_UNDEFINED &&
           site->tensor->use_count > 0 && !target_has_type(site->target, value->dtype) &&
           site_blame(site, "%s is %s", site->tensor->name, dtype_name(value->dtype));
}

static bool opset_past_documented(Site *site, const Condition *condition)
{
    (void)condition;
    int64_t opset = graph_opset(site->model->graph, "");
    int highest = target_max_opset(site->target, "");
    return opset > highest &&
           site_blame(site, "the model imports %" PRId64 ", and the highest is %d", opset, highest);
}

static bool opset_before(Site *site, const Condition *condition)
{
    int64_t opset = graph_opset(site->model->graph, "");
    return opset > 0 && opset < condition->low &&
           site_blame(site, "the model imports %" PRId64, opset);
}

/* The user has named a release with its patch, and that is one of `words`. */
static bool named_release(Site *site, const Condition *condition)
{
    char release[TARGET_NAME_BYTES];
    snprintf(release, sizeof release, "%s.%d", site->target->release->text, site->target->patch);
    return words_contain(condition->words, release);
}

const Predicate OP_PREDICATES[] = {
    {"calls_function", calls_function},
    {"calls_function_named_like_op", calls_function_named_like_op},
    {"calls_overload_in_function", calls_overload_in_function},
    {"calls_overloaded_function", calls_overloaded_function},
    {"named_release", named_release, SCOPE_ANY, NEEDS_STRING},
    {"no_kernel", no_kernel},
    {"op_among", op_among, SCOPE_NODE, NEEDS_STRING},
    {"op_known", op_known},
    {"op_repeated", op_repeated},
    {"op_unlisted", op_unlisted},
    {"opset_before", opset_before, SCOPE_MODEL},
    {"opset_past_documented", opset_past_documented, SCOPE_MODEL},
    {"type_unlisted", type_unlisted, SCOPE_TENSOR},
    {NULL},
};
