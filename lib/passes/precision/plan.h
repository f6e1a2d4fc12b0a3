/* Which nodes change their precision, and what follows from that for each operand. */
#pragma once

#include "analysis/analysis.h"
#include "ir/graph.h"
#include "ir/node.h"
#include "ir/tensor.h"
#include "passes/precision/precision.h"
#include "tensor/extent.h"

typedef enum Mark {
    MARK_OLD_TYPE = 1 << 0,     /* A tensor that has the type `from`. */
    MARK_CONSTANT = 1 << 1,     /* A tensor that holds its data: an initializer or a Constant's. */
    MARK_COUNTED = 1 << 2,      /* A float tensor that is computed from sizes or positions. */
    MARK_DERIVED = 1 << 3,      /* A tensor that is constant, or computed from constant floats. */
    MARK_CONVERTS = 1 << 4,     /* A node that will work in the new type. */
    MARK_HEAVY = 1 << 5,        /* A node that is worth its casts: see is_heavy(). */
    MARK_RAW = 1 << 6,          /* A tensor that no layer lies ahead of. */
    MARK_HOLDS_COUNTS = 1 << 7, /* A tensor that has counted elements among others. */
    MARK_EXACT = 1 << 8,        /* A node whose results end up as integers. */
    MARK_OUT_OF_RANGE = 1 << 9, /* A tensor that the new type cannot hold. */
    MARK_SURVEYED = 1 << 10     /* A constant whose extent is known. */
} Mark;

/* Why a node that could convert does not. */
typedef enum Reason {
    KEPT_NOT,
    KEPT_BY_USER,
    KEPT_FOR_TYPES,
    KEPT_FOR_OVERFLOW,
    KEPT_FOR_UNDERFLOW,
    KEPT_FOR_CONSTANT,
    KEPT_FOR_INDEX,
    KEPT_FOR_SUM,
    KEPT_FOR_PHASE,
    KEPT_FOR_QUANTIZATION,
    KEPT_FOR_ERROR,
    KEPT_FOR_FEWER_CASTS
} Reason;

const char *reason_text(Reason reason);

typedef struct Plan {
    Model *model;
    DType from;
    DType to;
    const PrecisionOptions *options;
    Report *report;
    size_t object_count; /* Objects that are made later have no marks. */
    uint16_t *marks;     /* By object id, as are the next two. */
    Reason *reasons;
    Extent *extents;
    size_t first_scaling; /* The id from which on the objects are those that scale a layer. */
    List nodes;           /* In order, each before those within it. */
} Plan;

static inline bool plan_has(const Plan *plan, const void *object, Mark mark)
{
    const Object *base = object;
    return base && base->id < plan->object_count && (plan->marks[base->id] & mark);
}

static inline void plan_set(Plan *plan, const void *object, Mark mark, bool on)
{
    uint16_t *marks = &plan->marks[((const Object *)object)->id];
    *marks = (uint16_t)(on ? *marks | mark : *marks & ~mark);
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

/* The same after the model has been edited. */
Status plan_renew(Plan *plan);

/* Takes the mark from a node. Its first reason stays. */
void plan_keep(Plan *plan, const Node *node, Reason reason);

/* Gives it back. */
void plan_release(Plan *plan, const Node *node);

Demand plan_demand_of_use(const Plan *plan, const Use *use);

/* All of a tensor's uses together. */
unsigned plan_demands(const Plan *plan, const Tensor *tensor);

/* True when the tensor will be made in the new type. Constants follow their readers instead. */
bool plan_makes_new(const Plan *plan, const Tensor *tensor);

/* Whether that input of a converting node takes the new type. */
bool plan_input_converts(const Plan *plan, const Node *node, size_t index);

/* True when the node's results are elements of its inputs. */
bool node_only_selects(const Node *node);

/* Takes the mark from the nodes that should stay in int64. */
void plan_for_int32(Plan *plan);

/* Of a tensor with known data, or of a ConstantOfShape's value. Else all zero. */
Extent plan_extent(Plan *plan, const Tensor *tensor);
bool plan_overflows(const Plan *plan, Extent extent);

/* The data in the new type, with values out of range moved to its ends. NULL on failure. */
Data *plan_convert_data(Plan *plan, const Tensor *tensor, const Data *data);

/* Adds a warning about a tensor, at a node that may be NULL. */
void plan_warn(const Plan *plan, const Node *node, const char *rule, const char *message,
               const Tensor *tensor, const char *advice);

Status plan_apply(Plan *plan);
