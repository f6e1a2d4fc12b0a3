/* Each model's outline is written down as named facts, and the two lists are compared. */
#include <inttypes.h>
#include <string.h>

#include "base/map.h"
#include "io/text/text_form.h"
#include "ir/declared.h"
#include "ir/model.h"
#include "passes/inspect/counts.h"
#include "passes/inspect/diff.h"

typedef struct Fact {
    onnxsurg_difference_kind kind;
    const char *name;
    const char *value;
} Fact;

typedef struct Outline {
    Arena arena;
    List facts;
    Map by_name;
} Outline;

static uint64_t fact_key(const Fact *fact)
{
    return hash_string(fact->name, fact->kind);
}

/* A NULL name or value states nothing. */
static void add_fact(Outline *outline, onnxsurg_difference_kind kind, const char *name,
                     const char *value)
{
    Fact *fact = name && value
                     ? arena_copy(&outline->arena, &(Fact){kind, name, value}, 1, sizeof *fact)
                     : NULL;
    if (fact && !map_get(&outline->by_name, fact_key(fact))) {
        list_push(outline->arena.context, &outline->facts, fact);
        map_put(outline->arena.context, &outline->by_name, fact_key(fact), fact);
    }
}

static void add_model_fact(Outline *outline, const char *name, const char *value)
{
    add_fact(outline, ONNXSURG_DIFFERENCE_MODEL, name, value && value[0] ? value : NULL);
}

static void add_number(Outline *outline, const char *name, int64_t value)
{
    add_model_fact(outline, name, arena_format(&outline->arena, "%" PRId64, value));
}

static void add_opsets(Outline *outline, const Array *opsets, const char *owner)
{
    for (size_t i = 0; i < opsets->count; i++) {
        const Opset *opset = (const Opset *)opsets->items + i;
        const char *domain = domain_is_default(opset->domain) ? "ai.onnx" : opset->domain;
        const char *name = arena_format(&outline->arena, "opset %s%s%s", domain,
                                        owner ? " of " : "", owner ? owner : "");
        add_number(outline, name, opset->version);
    }
}

static void add_function(Outline *outline, const Function *function)
{
    const char *name =
        arena_format(&outline->arena, "function %s.%s%s%s", function->domain, function->name,
                     function->overload[0] ? ":" : "", function->overload);
    Text text = {.context = outline->arena.context};
    text_format(&text, "%zu inputs, %zu outputs", function->body->inputs.count,
                function->body->outputs.count);
    for (size_t i = 0; i < function->parameters.count; i++) {
        text_format(&text, ", %s", (Name)function->parameters.items[i]);
    }
    for (size_t i = 0; i < function->defaults->attribute_count; i++) {
        text_format(&text, ", %s = ", function->defaults->attributes[i].name);
        display_attribute_value(&function->defaults->attributes[i], SIZE_MAX, &text);
    }
    add_model_fact(outline, name, text_move_to(&text, &outline->arena));
    add_opsets(outline, &function->opsets, name);
}

static void add_header(Outline *outline, const Model *model)
{
    add_number(outline, "ir_version", model->ir_version);
    add_opsets(outline, &model->opsets, NULL);
    add_model_fact(outline, "producer_name", model->producer_name);
    add_model_fact(outline, "producer_version", model->producer_version);
    add_model_fact(outline, "domain", model->domain);
    add_number(outline, "model_version", model->model_version);
    add_model_fact(outline, "doc_string", model->notes ? model->notes->doc : NULL);
    for (size_t i = 0; model->notes && i < model->notes->metadata_count; i++) {
        const Property *entry = &model->notes->metadata[i];
        add_model_fact(outline,
                       arena_format(&outline->arena, "metadata %s", entry->key ? entry->key : ""),
                       entry->value);
    }
    for (size_t i = 0; i < model->functions.count; i++) {
        add_function(outline, model->functions.items[i]);
    }
}

static void add_ports(Outline *outline, onnxsurg_difference_kind kind, const List *ports)
{
    for (size_t i = 0; i < ports->count; i++) {
        const Port *port = ports->items[i];
        const Tensor *tensor = port->use.tensor;
        bool has_default = port == tensor->input && tensor->is_initializer;
        add_fact(outline, kind, tensor->name,
                 arena_format(&outline->arena, "%s%s",
                              declared_to_string(port->declaration.type, &outline->arena),
                              has_default ? " with a default" : ""));
    }
}

static void add_counts(Outline *outline, Model *model)
{
    Array ops = {0};
    count_ops(model, &outline->arena, &ops);
    for (size_t i = 0; i < ops.count; i++) {
        const onnxsurg_summary_op *op = (const onnxsurg_summary_op *)ops.items + i;
        add_fact(outline, ONNXSURG_DIFFERENCE_OP_COUNT, op->name,
                 arena_format(&outline->arena, "%" PRIu64, op->count));
    }
    array_free(&model->context, &ops);

    List weights = {0};
    list_weights(model, &weights);
    uint64_t bytes = 0;
    for (size_t i = 0; i < weights.count; i++) {
        bytes += data_file_size(tensor_weight(weights.items[i]));
    }
    add_number(outline, "bytes of weights", (int64_t)bytes);
    list_free(&model->context, &weights);
}

static void outline_init(Outline *outline, Model *model)
{
    *outline = (Outline){0};
    arena_init(&outline->arena, &model->context);
    add_header(outline, model);
    add_ports(outline, ONNXSURG_DIFFERENCE_INPUT, &model->graph->inputs);
    add_ports(outline, ONNXSURG_DIFFERENCE_OUTPUT, &model->graph->outputs);
    add_counts(outline, model);
}

static void outline_free(Outline *outline)
{
    list_free(outline->arena.context, &outline->facts);
    map_free(outline->arena.context, &outline->by_name);
    arena_free(&outline->arena);
}

/* The names of that kind which the other outline has too. */
static void list_shared(const Outline *outline, const Outline *other, onnxsurg_difference_kind kind,
                        Text *text)
{
    for (size_t i = 0; i < outline->facts.count; i++) {
        const Fact *fact = outline->facts.items[i];
        if (fact->kind == kind && map_get(&other->by_name, fact_key(fact))) {
            text_format(text, "%s%s", text->size > 0 ? ", " : "", fact->name);
        }
    }
}

static void diff_order(const Outline *first, const Outline *second, onnxsurg_difference_kind kind,
                       const char *name, Differences *differences)
{
    Text before = {.context = &differences->context};
    Text after = {.context = &differences->context};
    list_shared(first, second, kind, &before);
    list_shared(second, first, kind, &after);
    if (strcmp(text_string(&before), text_string(&after)) != 0) {
        differences_add(differences,
                        (onnxsurg_difference){ONNXSURG_DIFFERENCE_MODEL, name, text_string(&before),
                                              text_string(&after)});
    }
    text_free(&before);
    text_free(&after);
}

void diff_outlines(Model *first, Model *second, Differences *differences)
{
    Outline before;
    Outline after;
    outline_init(&before, first);
    outline_init(&after, second);
    for (size_t i = 0; i < before.facts.count; i++) {
        const Fact *fact = before.facts.items[i];
        const Fact *other = map_get(&after.by_name, fact_key(fact));
        if (!other || strcmp(fact->value, other->value) != 0) {
            differences_add(differences, (onnxsurg_difference){fact->kind, fact->name, fact->value,
                                                               other ? other->value : NULL});
        }
    }
    for (size_t i = 0; i < after.facts.count; i++) {
        const Fact *fact = after.facts.items[i];
        if (!map_get(&before.by_name, fact_key(fact))) {
            differences_add(differences,
                            (onnxsurg_difference){fact->kind, fact->name, NULL, fact->value});
        }
    }
    diff_order(&before, &after, ONNXSURG_DIFFERENCE_INPUT, "order of inputs", differences);
    diff_order(&before, &after, ONNXSURG_DIFFERENCE_OUTPUT, "order of outputs", differences);
    outline_free(&before);
    outline_free(&after);
}
