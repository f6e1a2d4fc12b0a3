/* Applies a target's checks to a model, and lists where they are broken. */
#pragma once

#include "target/target.h"

typedef struct Violation {
    const Check *check;
    Severity severity;
    bool needs_inlining; /* It lies in a call of a local function, and has no node. */
    Node *node;          /* NULL when it concerns the model, or a tensor that no node makes. */
    Tensor *tensor;      /* The tensor or operand at fault, or NULL. */

    /* These stay as they were when the model changes. Those that do not apply are empty. */
    const char *label;
    const char *op;
    const char *cause;
} Violation;

typedef struct Survey {
    Model *model;
    const Target *target;
    Array violations; /* Violation */
    Arena arena;

    /*
     * When set, it sees each violation as soon as it is found, and may change the model. What is
     * looked at afterwards is judged as it then is, so one run follows a chain of repairs.
     */
    void (*visit)(void *user, const Violation *violation);
    void *visit_user;

    /* Working state. */
    bool is_inlined; /* The model is a copy that survey_inlined() has made. */
    Text cause;
    Map checks_by_op;
    Map first_bearers;
    Map placements;
    struct WeightView *weights;
    Rewriter *rewriter;
} Survey;

void survey_init(Survey *survey, Model *model, const Target *target);
void survey_free(Survey *survey);

/* Runs once for each survey_init(). It sorts and analyses the model. */
Status survey_run(Survey *survey);

/* Its strings must live as long as the survey. */
void survey_add(Survey *survey, const Violation *violation);

/* After the run: applies the checks for nodes to one more. */
void survey_node(Survey *survey, Node *node);

/* An error, or a node that leaves the device: what no change may bring about. */
bool violation_is_serious(const Violation *violation);

/* A key for the check and the op, which is the same in every copy of the model. */
uint64_t violation_kind(const Violation *violation);

/* The same for the check, the op and the label. */
uint64_t violation_place(const Violation *violation);

/* Puts each violation into `places`, by violation_place(). A failure is latched in `context`. */
void survey_note_places(const Survey *survey, Context *context, Map *places);

/* Adds the violation to a report. */
Status survey_report(const Survey *survey, const Violation *violation, bool fixable,
                     Report *report);
