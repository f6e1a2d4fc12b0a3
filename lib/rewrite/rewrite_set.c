#include "rewrite/rewrite_set.h"

#include "base/spelling.h"
#include "base/words.h"

bool rewrite_is_default(const Rewrite *rewrite)
{
    return (rewrite->flags & REWRITE_CHOSEN) ||
           !(rewrite->flags & (REWRITE_CHANGES_RESULTS | REWRITE_OPT_IN));
}

void rewrite_set_init(RewriteSet *set, Context *context)
{
    *set = (RewriteSet){.context = context};
    arena_init(&set->arena, context);
}

void rewrite_set_free(RewriteSet *set)
{
    arena_free(&set->arena);
    list_free(set->context, &set->rewrites);
}

Status rewrite_set_add(RewriteSet *set, const Rewrite *rewrites, size_t count)
{
    if (!list_reserve(set->context, &set->rewrites, count)) {
        return ONNXSURG_ERROR_MEMORY;
    }
    for (size_t i = 0; i < count; i++) {
        list_push(set->context, &set->rewrites, (void *)&rewrites[i]);
    }
    return ONNXSURG_OK;
}

Status rewrite_set_add_each(RewriteSet *set, const Rewrite *const *rewrites, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        TRY(rewrite_set_add(set, rewrites[i], 1));
    }
    return ONNXSURG_OK;
}

static bool is_spelt(const char *name, const char *word, size_t size)
{
    return wildcard_matches((Bytes){word, size}, name, "-_");
}

/* Moves `*names` to its next word and returns that word's size, which is 0 at the end. */
static size_t next_word(const char **names)
{
    *names += strspn(*names, ", ");
    return strcspn(*names, ", ");
}

bool rewrite_is_named(const char *name, const char *names)
{
    for (size_t size = 0; names && (size = next_word(&names)) > 0; names += size) {
        if (is_spelt(name, names, size)) {
            return true;
        }
    }
    return false;
}

static const Rewrite *find_word(const RewriteSet *set, const char *word, size_t size)
{
    for (size_t i = 0; i < set->rewrites.count; i++) {
        const Rewrite *rewrite = set->rewrites.items[i];
        if (is_spelt(rewrite->name, word, size)) {
            return rewrite;
        }
    }
    return NULL;
}

const Rewrite *rewrite_set_find(const RewriteSet *set, const char *name)
{
    return find_word(set, name, strlen(name));
}

static Status refuse_name(const RewriteSet *set, const char *word, size_t size)
{
    Nearest nearest = nearest_to(word, size);
    for (size_t i = 0; i < set->rewrites.count; i++) {
        nearest_offer(&nearest, ((const Rewrite *)set->rewrites.items[i])->name);
    }
    if (nearest.best) {
        return FAIL(ONNXSURG_ERROR_NOT_FOUND, "no rewrite is called %.*s; did you mean %s?",
                    (int)size, word, nearest.best);
    }
    return FAIL(ONNXSURG_ERROR_NOT_FOUND, "no rewrite is called %.*s", (int)size, word);
}

Status rewrite_set_check_names(const RewriteSet *set, const char *names)
{
    for (size_t size = 0; names && (size = next_word(&names)) > 0; names += size) {
        if (!find_word(set, names, size)) {
            return refuse_name(set, names, size);
        }
    }
    return ONNXSURG_OK;
}

static Status add_forms(RewriteSet *set, const RewriteSet *source, const char *word, size_t size)
{
    for (size_t i = 0; i < source->rewrites.count; i++) {
        const Rewrite *rewrite = source->rewrites.items[i];
        if (is_spelt(rewrite->name, word, size)) {
            Rewrite *copy = arena_copy(&set->arena, rewrite, 1, sizeof *copy);
            if (!copy) {
                return ONNXSURG_ERROR_MEMORY;
            }
            copy->flags |= REWRITE_CHOSEN;
            TRY(rewrite_set_add(set, copy, 1));
        }
    }
    return ONNXSURG_OK;
}

Status rewrite_set_add_named(RewriteSet *set, const RewriteSet *source, const char *names)
{
    TRY(rewrite_set_check_names(source, names));
    for (size_t size = 0; names && (size = next_word(&names)) > 0; names += size) {
        TRY(add_forms(set, source, names, size));
    }
    return ONNXSURG_OK;
}

bool rewrite_is_for(const Rewrite *rewrite, const Node *node)
{
    size_t prefix = node->standard ? 0 : strlen(node->domain) + 1;
    size_t op_size = strlen(node->op);
    const char *ops = rewrite->ops;
    for (size_t size = 0; ops && (size = next_word(&ops)) > 0; ops += size) {
        if (size == prefix + op_size && memcmp(ops + prefix, node->op, op_size) == 0 &&
            (prefix == 0 || memcmp(ops, node->domain, prefix - 1) == 0)) {
            return true;
        }
    }
    return rewrite->ops == NULL;
}
