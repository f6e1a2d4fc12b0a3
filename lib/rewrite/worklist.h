/* The nodes that a sweep has yet to visit: all in order, but first those next to a change. */
#pragma once

#include "ir/ir.h"

/* A zeroed one is empty, and ignores worklist_revisit(). */
typedef struct Worklist {
    bool active;
    List stack;    /* Node */
    Array waiting; /* bool, by object id. */
} Worklist;

void worklist_fill(Worklist *worklist, Model *model);
void worklist_free(Worklist *worklist, Context *context);

/* Takes NULL. A node that is still waiting keeps its place. */
void worklist_revisit(Worklist *worklist, Node *node);

/* NULL at the end. */
Node *worklist_next(Worklist *worklist);
