#include "passes/inspect/diff.h"

#include <string.h>

#include "ir/order.h"

static const char *keep(Differences *differences, const char *text)
{
    return text ? arena_string(&differences->strings, text, strlen(text)) : NULL;
}

void differences_add(Differences *differences, onnxsurg_difference difference)
{
    array_append(&differences->context, &differences->items,
                 &(onnxsurg_difference){
                     difference.kind,
                     keep(differences, difference.name),
                     keep(differences, difference.before),
                     keep(differences, difference.after),
                     difference.detail ? keep(differences, difference.detail) : "",
                 },
                 sizeof(onnxsurg_difference));
}

static void order_by_kind(Differences *differences)
{
    const onnxsurg_difference *items = differences->items.items;
    Array ordered = {0};
    for (unsigned kind = 0; kind <= ONNXSURG_DIFFERENCE_WEIGHT; kind++) {
        for (size_t i = 0; i < differences->items.count; i++) {
            if (items[i].kind == kind) {
                array_append(&differences->context, &ordered, &items[i], sizeof *items);
            }
        }
    }
    array_free(&differences->context, &differences->items);
    differences->items = ordered;
}

static Status compare(Model *first, Model *second, double tolerance, Differences *differences)
{
    TRY(model_sort(first));
    TRY(model_sort(second));
    diff_outlines(first, second, differences);
    Pairing pairing;
    Status status = pairing_init(&pairing, first, second);
    if (status == ONNXSURG_OK) {
        diff_graphs(&pairing, tolerance, differences);
        order_by_kind(differences);
    }
    pairing_free(&pairing);
    return status;
}

Status models_diff(Model *first, Model *second, double tolerance, Differences **differences)
{
    Differences *made = memory_new(&first->context, 1, sizeof *made);
    if (!made) {
        return context_finish(&first->context, ONNXSURG_ERROR_MEMORY);
    }
    context_init(&made->context, &first->context.allocator);
    arena_init(&made->strings, &made->context);
    Status status = context_finish(&made->context, compare(first, second, tolerance, made));
    status = context_finish(&first->context, context_finish(&second->context, status));
    if (status != ONNXSURG_OK) {
        differences_free(made);
        return status;
    }
    *differences = made;
    return ONNXSURG_OK;
}

void differences_free(Differences *differences)
{
    if (differences) {
        Context context = differences->context;
        arena_free(&differences->strings);
        array_free(&context, &differences->items);
        memory_free(&context, differences);
    }
}
