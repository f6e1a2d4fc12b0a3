/* Keeps rewrites from making a model worse for a target than it was. */
#pragma once

#include "check/survey.h"
#include "rewrite/rewriter.h"

typedef struct Guard {
    Survey survey; /* Of the model ahead of the rewrites. */
    Map faults;    /* The checks that it breaks, alone and with the op. */
} Guard;

/* The guard must not move afterwards. Free it whatever the result. */
Status guard_init(Guard *guard, Model *model, const Target *target);
void guard_free(Guard *guard);

/* A MayEmit with a Guard: false for a node that would bring a new kind of error by itself. */
bool guard_may_emit(void *guard, const Node *node);

/*
 * Some errors depend on a node's neighbours, so only the end shows them. This rehearses the run on
 * copies of the model, and appends to `skip` ("a,b,c") each rewrite that must be left out.
 */
Status guard_rehearse(Guard *guard, const RewriteSet *set, const RewriteOptions *options,
                      Text *skip);
