/* The named conditions that a `when` clause may call. Each is listed in the file of its topic. */
#pragma once

#include "base/spelling.h"
#include "target/runtime.h"

/* For a predicate that looks at no place. */
#define SCOPE_ANY SCOPE_LOG

typedef enum PredicateNeed {
    NEEDS_NAME = 1 << 0,
    NEEDS_STRING = 1 << 1,
    NEEDS_WEIGHTS = 1 << 2 /* The trait tracks_weights. */
} PredicateNeed;

typedef struct Predicate {
    const char *name; /* NULL ends a table. */
    bool (*holds)(Site *site, const Condition *condition);
    Scope scope;
    unsigned needs;
} Predicate;

/* NULL when there is none. */
const Predicate *predicate_find(Bytes name);
void predicates_offer(Nearest *nearest);
