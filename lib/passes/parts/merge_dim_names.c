/*
 * The second model's `height` is not the first's. onnxruntime lets two tensors share a buffer when
 * their declared shapes are spelt alike, so one name for two sizes makes the merged model fail.
 */
#include <string.h>

#include "ir/declared.h"
#include "ir/graph.h"
#include "ir/model.h"
#include "ir/tensor.h"
#include "passes/parts/merge.h"

static const char OPERATORS[] = " +-*/%(),";

/* The maps hold names by their hashes. */
typedef struct DimNames {
    Model *second;
    Map firsts;   /* Those of the first model. */
    Map seconds;  /* Those of the second. */
    Map tied;     /* A connection shows that the name means the same in both models. */
    Map replaced; /* A connection feeds a size of another name there. */
} DimNames;

static bool has_name(const Map *names, const char *name)
{
    return map_get(names, hash_string(name, 0)) != NULL;
}

static void add_names(Context *context, Map *names, const DeclaredType *type)
{
    for (; type; type = type->inner) {
        for (int axis = 0; axis < type->rank; axis++) {
            Name name = type->dims[axis].name;
            if (name) {
                map_put(context, names, hash_string(name, 0), names);
            }
        }
    }
}

static void collect_names(Context *context, const Model *model, Map *names)
{
    for (Graph *graph = NULL; (graph = model_next_graph(model, graph));) {
        for (const Tensor *tensor = graph->first_tensor; tensor; tensor = tensor->next) {
            add_names(context, names, tensor->value_info ? tensor->value_info->type : NULL);
            add_names(context, names, tensor->input ? tensor->input->declaration.type : NULL);
        }
        for (size_t i = 0; i < graph->outputs.count; i++) {
            add_names(context, names, graph_output_port(graph, i)->declaration.type);
        }
    }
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
static const DeclaredType *separated(DimNames *names, const DeclaredType *type, bool is_input)
{
    if (!type || type->rank > LIMIT_RANK) {
        return type;
    }
    DeclaredDim dims[LIMIT_RANK];
    DeclaredType copy = {type->kind, type->dtype, type->rank, dims,
                         separated(names, type->inner, is_input)};
    bool changed = copy.inner != type->inner;
    for (int axis = 0; axis < type->rank; axis++) {
        Name name = type->dims[axis].name;
        dims[axis] = type->dims[axis];
        if (name && (is_input ? clashes(names, name) : is_stale(names, name))) {
            dims[axis].name = is_input ? distinct_name(names, name) : NULL;
            changed = true;
        }
    }
    return changed ? declared_copy(names->second, &copy) : type;
}

static void separate_ports(DimNames *names, const List *ports, bool is_input)
{
    for (size_t i = 0; i < ports->count; i++) {
        Port *port = ports->items[i];
        port_set_type(port, separated(names, port->declaration.type, is_input));
    }
}

Status separate_dim_names(Model *first, Model *second, const Array *connections)
{
    Context *context = &second->context;
    DimNames names = {second};
    collect_names(context, first, &names.firsts);
    collect_names(context, second, &names.seconds);
    for (size_t i = 0; i < connections->count; i++) {
        note_connection(&names, (const Connection *)connections->items + i);
    }
    for (Graph *graph = NULL; (graph = model_next_graph(second, graph));) {
        for (Tensor *tensor = graph->first_tensor; tensor; tensor = tensor->next) {
            const DeclaredType *type = tensor->value_info ? tensor->value_info->type : NULL;
            const DeclaredType *fresh = separated(&names, type, false);
            if (fresh != type) {
                (void)tensor_set_value_info(tensor, fresh);
            }
        }
        separate_ports(&names, &graph->inputs, true);
        separate_ports(&names, &graph->outputs, false);
    }
    map_free(context, &names.firsts);
    map_free(context, &names.seconds);
    map_free(context, &names.tied);
    map_free(context, &names.replaced);
    return context->failure;
}
