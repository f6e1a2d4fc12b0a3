/* Lists of rewrites, and the callbacks in them. */
#include "api/rules.h"

#include "api/call.h"
#include "base/encoding.h"
#include "ir/model.h"

/* A host's function with its data. */
typedef struct Hook {
    union {
        onnxsurg_condition_fn condition;
        onnxsurg_replace_fn replace;
        onnxsurg_pass_fn pass;
    };
    void *user;
} Hook;

onnxsurg_status onnxsurg_rules_new(const onnxsurg_allocator *allocator, onnxsurg_rules **rules)
{
    REQUIRE(rules);
    TRY(check_allocator(allocator));
    Context context;
    context_init(&context, allocator);
    onnxsurg_rules *list = memory_new(&context, 1, sizeof *list);
    if (!list) {
        return ONNXSURG_ERROR_MEMORY;
    }
    list->context = context;
    rewrite_set_init(&list->set, &list->context);
    list->set.is_shared = true;
    *rules = list;
    return ONNXSURG_OK;
}

void onnxsurg_rules_free(onnxsurg_rules *rules)
{
    if (rules) {
        Context context = rules->context;
        rewrite_set_free(&rules->set);
        list_free(&context, &rules->infos);
        map_free(&context, &rules->infos_by_name);
        memory_free(&context, rules);
    }
}

static void describe(onnxsurg_rules *rules, const Rewrite *rewrite)
{
    onnxsurg_rule_info *info = map_get(&rules->infos_by_name, hash_string(rewrite->name, 0));
    if (!info) {
        info = arena_new(&rules->set.arena, 1, sizeof *info);
        if (!info || !list_push(&rules->context, &rules->infos, info)) {
            return;
        }
        *info = (onnxsurg_rule_info){.name = rewrite->name, .summary = "", .opt_in = true};
        map_put(&rules->context, &rules->infos_by_name, hash_string(rewrite->name, 0), info);
    }
    info->summary = info->summary[0] != '\0' ? info->summary : or_empty(rewrite->summary);
    info->opt_in = info->opt_in && !rewrite_is_default(rewrite);
    info->changes_results = info->changes_results || (rewrite->flags & REWRITE_CHANGES_RESULTS);
    info->rounds = info->rounds || (rewrite->flags & REWRITE_ROUNDS);
}

Status finish_rules(onnxsurg_rules *rules, Status status)
{
    List *rewrites = &rules->set.rewrites;
    size_t info_count = rules->infos.count;
    for (size_t i = rules->described; i < rewrites->count && status == ONNXSURG_OK; i++) {
        describe(rules, rewrites->items[i]);
    }
    status = context_finish(&rules->context, status);
    while (status != ONNXSURG_OK && rules->infos.count > info_count) {
        const onnxsurg_rule_info *info = list_pop(&rules->infos);
        map_put(&rules->context, &rules->infos_by_name, hash_string(info->name, 0), NULL);
    }
    rewrites->count = status == ONNXSURG_OK ? rewrites->count : rules->described;
    rules->described = rewrites->count;
    return status;
}

onnxsurg_status onnxsurg_rules_add_file(onnxsurg_rules *rules, const char *path)
{
    REQUIRE(rules);
    REQUIRE(path);
    Text text = {.context = &rules->context};
    Status status = text_read_bytes(&text, path, LIMIT_RULE_FILE_BYTES);
    if (status == ONNXSURG_OK) {
        status = rewrite_set_add_rules(&rules->set, path, text_string(&text), text.size);
    }
    text_free(&text);
    return finish_rules(rules, status);
}

onnxsurg_status onnxsurg_rules_add_text(onnxsurg_rules *rules, const char *text)
{
    REQUIRE(rules);
    REQUIRE(text);
    return finish_rules(rules, rewrite_set_add_rules(&rules->set, "rules", text, strlen(text)));
}

/* Rules are parsed into the list's own arena, so that they outlive the choice among them. */
static Status add_builtin(RewriteSet *set, const char *names)
{
    RewriteSet all = {.context = set->context, .arena = set->arena, .is_shared = set->is_shared};
    Status status = add_nameable_rewrites(&all);
    set->arena = all.arena;
    if (status == ONNXSURG_OK) {
        status = rewrite_set_add_named(set, &all, names);
    }
    list_free(set->context, &all.rewrites);
    return status;
}

onnxsurg_status onnxsurg_rules_add_builtin(onnxsurg_rules *rules, const char *name)
{
    REQUIRE(rules);
    return finish_rules(rules,
                        name ? add_builtin(&rules->set, name) : add_builtin_rewrites(&rules->set));
}

static Status copy_name(onnxsurg_rules *rules, const char *name, const char **copy)
{
    if (name[0] == '\0' || strpbrk(name, ", ")) {
        return FAIL(ONNXSURG_ERROR_ARGUMENT,
                    "'%s' cannot name a rewrite: it is empty, or has a comma or a space", name);
    }
    *copy = arena_string(&rules->set.arena, name, strlen(name));
    return rules->context.failure;
}

static const Hook *keep_hook(onnxsurg_rules *rules, Hook hook)
{
    return arena_copy(&rules->set.arena, &hook, 1, sizeof hook);
}

/* Keeps the message of a library call that failed within the callback. */
static Status outcome_of_callback(const char *name, Status status)
{
    if (status == ONNXSURG_OK) {
        return status;
    }
    if (error_message()[0] == '\0') {
        return FAIL(status, "the callback of %s failed with status %d", name, (int)status);
    }
    error_prefix("in the callback of %s", name);
    return status;
}

static void call_replace(Attempt *attempt)
{
    const Hook *hook = attempt->rule->replace_data;
    Model *model = edit_model(attempt->edit);
    Arena arena = {.context = &model->context};
    onnxsurg_match *match = match_snapshot(attempt, &arena, attempt->edit);
    if (match) {
        size_t mark = model->objects.count;
        error_set("%s", "");
        Status status = hook->replace(hook->user, model, match);
        status = outcome_of_callback(attempt->rule->rewrite.name, status);
        edit_adopt_since(attempt->edit, mark);
        context_latch(&model->context, status);
    }
    arena_free(&arena);
}

static Status add_callback(onnxsurg_rules *rules, const char *name, const char *pattern, Hook hook)
{
    Rule *rule = NULL;
    TRY(rule_parse_pattern(&rules->set, name, pattern, &rule));
    TRY(copy_name(rules, name, &rule->rewrite.name));
    rule->rewrite.summary = "";
    rule->replace = call_replace;
    rule->replace_data = keep_hook(rules, hook);
    return rewrite_set_add(&rules->set, &rule->rewrite, 1);
}

onnxsurg_status onnxsurg_rules_add_callback(onnxsurg_rules *rules, const char *name,
                                            const char *pattern, onnxsurg_replace_fn replace,
                                            void *user)
{
    REQUIRE(rules);
    REQUIRE(name);
    REQUIRE(pattern);
    REQUIRE(replace);
    Hook hook = {.replace = replace, .user = user};
    return finish_rules(rules, add_callback(rules, name, pattern, hook));
}

static bool call_condition(Attempt *attempt)
{
    const Hook *hook = attempt->rule->condition_data;
    Model *model = edit_model(attempt->edit);
    Arena arena = {.context = &model->context};
    const onnxsurg_match *match = match_snapshot(attempt, &arena, NULL);
    uint64_t edit_count = model->edit_count;
    bool holds = match && hook->condition(hook->user, model, match);
    arena_free(&arena);
    if (model->edit_count != edit_count) {
        context_latch(&model->context,
                      FAIL(ONNXSURG_ERROR_ARGUMENT, "the condition of %s changed the model",
                           attempt->rule->rewrite.name));
    }
    return holds;
}

onnxsurg_status onnxsurg_rules_set_condition(onnxsurg_rules *rules, const char *name,
                                             onnxsurg_condition_fn condition, void *user)
{
    REQUIRE(rules);
    REQUIRE(name);
    REQUIRE(condition);
    TRY(rewrite_set_check_names(&rules->set, name));
    const Hook *hook = keep_hook(rules, (Hook){.condition = condition, .user = user});
    Status status = ONNXSURG_ERROR_ARGUMENT;
    for (size_t i = 0; hook && i < rules->set.rewrites.count; i++) {
        const Rewrite *rewrite = rules->set.rewrites.items[i];
        if (rewrite->at_node == rule_apply && rewrite_is_named(rewrite->name, name)) {
            Rule *rule = (Rule *)rewrite->data;
            rule->condition = call_condition;
            rule->condition_data = hook;
            status = ONNXSURG_OK;
        }
    }
    if (hook && status != ONNXSURG_OK) {
        error_set("%s has no pattern, so it cannot have a condition", name);
    }
    return finish_rules(rules, status);
}

static Status call_pass(Rewriter *rewriter)
{
    const Rewrite *rewrite = rewriter_current(rewriter);
    const Hook *hook = rewrite->data;
    Model *model = rewriter_model(rewriter);
    if (rewriter_options(rewriter)->dry_run) {
        return ONNXSURG_OK;
    }

    /* A host's pass need not be exact. */
    uint64_t edit_count = model->edit_count;
    int rewriting = model->rewriting;
    model->rewriting = 0;
    rewriter_forget_inherited_types(rewriter);
    error_set("%s", "");
    Status status = outcome_of_callback(rewrite->name, hook->pass(hook->user, model));
    model->rewriting = rewriting;
    if (model->edit_count != edit_count) {
        model_invalidate(model);
        rewriter_record(rewriter, NULL, NULL);
    }
    return status;
}

static Status add_pass(onnxsurg_rules *rules, const char *name, Hook hook)
{
    Rewrite pass = {.summary = "",
                    .on_model = call_pass,
                    .flags = REWRITE_ONCE | REWRITE_STRUCTURAL,
                    .data = keep_hook(rules, hook)};
    TRY(copy_name(rules, name, &pass.name));
    const Rewrite *kept = arena_copy(&rules->set.arena, &pass, 1, sizeof pass);
    return kept ? rewrite_set_add(&rules->set, kept, 1) : ONNXSURG_ERROR_MEMORY;
}

onnxsurg_status onnxsurg_rules_add_pass(onnxsurg_rules *rules, const char *name,
                                        onnxsurg_pass_fn pass, void *user)
{
    REQUIRE(rules);
    REQUIRE(name);
    REQUIRE(pass);
    return finish_rules(rules, add_pass(rules, name, (Hook){.pass = pass, .user = user}));
}

size_t onnxsurg_rules_count(const onnxsurg_rules *rules)
{
    return rules ? rules->infos.count : 0;
}

const onnxsurg_rule_info *onnxsurg_rules_at(const onnxsurg_rules *rules, size_t index)
{
    return index < onnxsurg_rules_count(rules) ? rules->infos.items[index] : NULL;
}
