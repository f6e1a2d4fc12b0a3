#include "rewrite/worklist.h"

#include "ir/graph.h"
#include "ir/node.h"

static bool cover_objects(Worklist *worklist, Model *model)
{
    Array *waiting = &worklist->waiting;
    size_t extra = model->objects.count - waiting->count;
    if (!array_reserve(&model->context, waiting, extra, sizeof(bool))) {
        return false;
    }
    memset((bool *)waiting->items + waiting->count, 0, extra);
    waiting->count += extra;
    return true;
}

void worklist_revisit(Worklist *worklist, Node *node)
{
    if (!worklist->active || !node || node->object.removed) {
        return;
    }
    Model *model = node_model(node);
    if (node->object.id >= worklist->waiting.count && !cover_objects(worklist, model)) {
        return;
    }
    bool *waiting = (bool *)worklist->waiting.items + node->object.id;
    if (!*waiting) {
        *waiting = list_push(&model->context, &worklist->stack, node);
    }
}

void worklist_fill(Worklist *worklist, Model *model)
{
    worklist->active = true;
    worklist->stack.count = 0;
    worklist->waiting.count = 0;
    for (Node *node = model_first_node(model); node; node = model_next_node(node)) {
        worklist_revisit(worklist, node);
    }
    void **nodes = worklist->stack.items;
    for (size_t low = 0, high = worklist->stack.count; low + 1 < high; low++, high--) {
        void *node = nodes[low];
        nodes[low] = nodes[high - 1];
        nodes[high - 1] = node;
    }
}

Node *worklist_next(Worklist *worklist)
{
    Node *node = list_pop(&worklist->stack);
    if (node) {
        ((bool *)worklist->waiting.items)[node->object.id] = false;
    }
    return node;
}

void worklist_free(Worklist *worklist, Context *context)
{
    list_free(context, &worklist->stack);
    array_free(context, &worklist->waiting);
    *worklist = (Worklist){0};
}
