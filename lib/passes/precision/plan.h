/* Which nodes change their precision, and what follows from that for each operand. */
#pragma once

#include "analysis/analysis.h"
#include "ir/graph.h"
#include "ir/node.h"
#include "ir/tensor.h"
#include "passes/precision/precision.h"

typedef enum Mark {
    MARK_OLD_TYPE = 1 << 0, /* A tensor that has the type `from`. */
    MARK_CONSTANT = 1 << 1, /* A tensor that holds its data: an initializer or a Constant's. */
    MARK_COUNTED = 1 << 2,  /* A float tensor that is computed from sizes or positions. */
    MARK_DERIVED = 1 << 3,  /* A tensor that is constant, or computed from constant floats. */
    MARK_CONVERTS = 1 << 4  /* A node that will work in the new type. */
} Mark;

/* How the values of a constant fare in the new type. */
typedef struct Overflow {
    bool measured;
    bool overflows;
    bool only_sentinels; /* All that overflow are so negative that they can only mean "never". */
    bool vanishes;       /* Some are not zero, but all would be. */
} Overflow;

typedef struct Plan {
    Model *model;
    DType from;
    DType to;
    const PrecisionOptions *options;
    Report *report;
    size_t object_count; /* Objects that are made later have no marks. */
    uint8_t *marks;      /* By object id, as are the ranges. */
    Overflow *ranges;
    List nodes; /* In order, each before those within it. */
} Plan;

static inline bool plan_has(const Plan *plan, const void *object, Mark mark)
{
    const Object *base = object;
    return base && base->id < plan->object_count && (plan->marks[base->id] & mark);
}

static inline void plan_set(Plan *plan, const void *object, Mark mark, bool on)
{
    uint8_t *marks = &plan->marks[((const Object *)object)->id];
    *marks = (uint8_t)(on ? *marks | mark : *marks & ~mark);
}

/* The types that the readers of a tensor ask for. */
typedef enum Demand {
    DEMAND_EITHER = 0,
    DEMAND_OLD = 1 << 0,
    DEMAND_NEW = 1 << 1
} Demand;

/* Marks every node that could convert. Free the plan whatever the result. */
Status plan_init(Plan *plan);
void plan_free(Plan *plan);

Demand plan_demand_of_use(const Plan *plan, const Use *use);

/* All of a tensor's uses together. */
unsigned plan_demands(const Plan *plan, const Tensor *tensor);

/* True when the tensor will be made in the new type. Constants follow their readers instead. */
bool plan_makes_new(const Plan *plan, const Tensor *tensor);

/* Whether that input of a converting node takes the new type. */
bool plan_input_converts(const Plan *plan, const Node *node, size_t index);

/* True when the node's results are elements of its inputs. */
bool node_only_selects(const Node *node);

/* Each takes the mark from the nodes that should stay as they are. */
void plan_for_float16(Plan *plan);
void plan_for_int32(Plan *plan);

/* Of a tensor with known data, or of a ConstantOfShape's value. Else nothing is wrong. */
Overflow plan_range(Plan *plan, const Tensor *tensor);

/* The data in the new type, with values out of range moved to its ends. NULL on failure. */
Data *plan_convert_data(Plan *plan, const Tensor *tensor, const Data *data);

/* Adds a warning about a tensor, at a node that may be NULL. */
void plan_warn(const Plan *plan, const Node *node, const char *rule, const char *message,
               const Tensor *tensor, const char *advice);

Status plan_apply(Plan *plan);
