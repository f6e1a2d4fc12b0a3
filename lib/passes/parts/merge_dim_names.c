/*
 * The second model's `height` is not the first's. onnxruntime lets two tensors share a buffer when
 * their declared shapes are spelt alike, so one name for two sizes makes the merged model fail.
 */
#include <string.h>

#include "ir/declared.h"
#include "ir/model.h"
#include "ir/tensor.h"
#include "passes/parts/merge.h"

static const char OPERATORS[] = " +-*/%(),";

/* The maps hold names by their hashes. */
typedef struct DimNames {
    Model *second;
    Map firsts;     /* Those of the first model. */
    Map seconds;    /* Those of the second. */
    Map tied;       /* A connection shows that the name means the same in both models. */
    Map replaced;   /* A connection feeds a size of another name there. */
    Map *collected; /* Where note_name() puts them. */
} DimNames;

static bool has_name(const Map *names, const char *name)
{
    return map_get(names, hash_string(name, 0)) != NULL;
}

/* A DimRenamer that only collects. */
static Name note_name(void *user, Name name, bool in_input)
{
    (void)in_input;
    DimNames *names = user;
    map_put(&names->second->context, names->collected, hash_string(name, 0), names);
    return name;
}

static void note_connection(DimNames *names, const Connection *connection)
{
    const DeclaredType *type = connection->input->input->declaration.type;
    const DeclaredType *source = tensor_declared_type(connection->source);
    for (int axis = 0; type && axis < type->rank; axis++) {
        Name name = type->dims[axis].name;
        if (name) {
            bool same = source && axis < source->rank && names_equal(name, source->dims[axis].name);
            map_put(&names->second->context, same ? &names->tied : &names->replaced,
                    hash_string(name, 0), names);
        }
    }
}

static bool clashes(const DimNames *names, const char *name)
{
    return has_name(&names->firsts, name) &&
           (!has_name(&names->tied, name) || has_name(&names->replaced, name));
}

/* The name itself, or a word of an expression such as `2*height`. */
static bool is_stale(const DimNames *names, Name name)
{
    bool stale = clashes(names, name) || has_name(&names->replaced, name);
    for (const char *rest = name; !stale && *rest; rest += strspn(rest, OPERATORS)) {
        size_t size = strcspn(rest, OPERATORS);
        Name word = names_find(&names->second->names, rest, size);
        stale = word && (clashes(names, word) || has_name(&names->replaced, word));
        rest += size;
    }
    return stale;
}

static Name distinct_name(DimNames *names, Name name)
{
    Arena *arena = &names->second->arena;
    const char *longer = arena_format(arena, "second_%s", name);
    for (size_t number = 2;
         longer && (has_name(&names->firsts, longer) || has_name(&names->seconds, longer));
         number++) {
        longer = arena_format(arena, "second%zu_%s", number, name);
    }
    return longer ? model_name(names->second, longer) : NULL;
}

/* An input's sizes get new names. Elsewhere a stale name goes, and inference fills in the truth. */
static Name separate_name(void *names, Name name, bool in_input)
{
    if (in_input) {
        return clashes(names, name) ? distinct_name(names, name) : name;
    }
    return is_stale(names, name) ? NULL : name;
}

Status separate_dim_names(Model *first, Model *second, const Array *connections)
{
    Context *context = &second->context;
    DimNames names = {second};
    names.collected = &names.firsts;
    model_rename_dims(first, note_name, &names);
    names.collected = &names.seconds;
    model_rename_dims(second, note_name, &names);
    for (size_t i = 0; i < connections->count; i++) {
        note_connection(&names, (const Connection *)connections->items + i);
    }
    model_rename_dims(second, separate_name, &names);
    map_free(context, &names.firsts);
    map_free(context, &names.seconds);
    map_free(context, &names.tied);
    map_free(context, &names.replaced);
    return context->failure;
}
