/* The place that a check is applied to, as its conditions see it. */
#pragma once

#include "analysis/analysis.h"
#include "ir/attribute.h"
#include "ir/graph.h"
#include "ir/model.h"
#include "ir/node.h"
#include "ir/tensor.h"
#include "target/target.h"

struct Site {
    Model *model;
    const Target *target;
    Text *cause;        /* NULL when nobody will read it. */
    Arena *arena;       /* For the parts of a cause. */
    Map *first_bearers; /* Of each name, among the places so far. */
    Map *placements;    /* Of each node so far, by its id: see predicates/placement.c. */
    const struct WeightView *weights; /* If the target tracks them. */
    Rewriter *rewriter;               /* For matching, if the target has patterns. */

    /* Those of the check's scope are set. A condition may point the others at what is at fault. */
    Node *node;
    Tensor *tensor;
    const Port *port;

    int64_t opset;        /* Of the default domain, at the node. */
    const Schema *schema; /* Gives the names of inputs, even where the opset lacks the op. */
    bool refused;         /* An earlier check has found an error here. */
};

/* If it is, the cause is written, and the site points at what is at fault. */
bool check_is_broken(const Check *check, Site *site);

/* Adds a clause to the cause, which is kept if all of the check's conditions hold. Gives true. */
bool site_blame(Site *site, const char *format, ...) PRINTF_LIKE(2, 3);

/* For the clause that is being written. They live as long as the arena. */
const char *site_value_text(Site *site, const Value *value);
const char *site_declared_text(Site *site, const DeclaredType *type);

/* The input that the schema calls so; NULL when omitted. */
Tensor *site_input(const Site *site, const char *name);

/* A test of one given input. */
typedef bool (*InputTest)(Site *site, const Condition *condition, Tensor *input);

/* Whether the test holds for an input that the condition's subject names; that one is at fault. */
bool site_any_input(Site *site, const Condition *condition, InputTest test);

/* The place among the inputs of a name from a condition's subject, or -1. */
int site_input_index(const Site *site, Bytes name);

/* data_find() on a tensor. False for NULL, and for one that is not constant. */
bool constant_has(const Tensor *tensor, NumberTest test, const void *user, FoundNumber *found);

/* Whether the size depends on that of a graph input. Takes NULL. */
bool size_follows_input(const Expr *size);
