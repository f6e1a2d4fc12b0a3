/* What the files of the edit and the driver share. Not for passes. */
#pragma once

#include "analysis/fragile.h"
#include "base/map.h"
#include "base/text.h"
#include "rewrite/rewriter.h"
#include "rewrite/worklist.h"

typedef struct Emitted {
    Node *node;
    const Node *origin;     /* Whose name it takes, or NULL. */
    int64_t import_version; /* Above 0 for a custom op. */
    Tensor **results;       /* Once finished: its outputs, or the constants they folded to. */
    size_t result_count;
} Emitted;

typedef struct Replacement {
    Tensor *original;
    Tensor *replacement;
    Name spare_name; /* For an original that gives up its name and lives on. */
} Replacement;

typedef struct Rewiring {
    Node *node;
    size_t index;
    Tensor *tensor;
} Rewiring;

struct Edit {
    Rewriter *rewriter;
    Model *model;
    Context *context;
    Node *anchor;
    size_t first_id; /* Objects from this id on are the edit's own. */
    bool failed;
    bool retypes;
    bool explains;  /* Somebody will read the refusal. */
    bool is_wanted; /* A rule has matched, and a refusal goes into the report. */

    Arena scratch;
    ArenaMark scratch_start;
    Array emitted;      /* Emitted */
    List constants;     /* Tensor: initializers. */
    Array replacements; /* Replacement */
    Array rewirings;    /* Rewiring */
    Text message;
    Text refusal;
    Text name;
};

enum {
    RECENT_CHANGES = 64
};

struct Rewriter {
    Model *model;
    RewriteOptions options;
    const Rewrite *current;
    Edit edit;

    bool retyped; /* Some change was not exact. */
    uint64_t change_count;
    uint64_t budget_end; /* The change count at which a run gives up; 0 outside a run. */
    size_t first_new_id; /* Objects from here on were made since the budget was set. */
    size_t counted_ids;  /* Those before it are in `growth`, or do not count. */
    uint64_t growth;     /* Objects and operands made by changes at nodes that are new too. */
    const Rewrite *recent[RECENT_CHANGES];

    FragileSet fragile; /* Found when an edit first rounds, and kept up by the commits. */
    bool knows_fragile; /* Each sweep resets it, since passes edit without commits. */
    bool warned_of_rounding;

    List refusals;         /* Refusal */
    Map refusals_by_place; /* By node and rewrite. */

    const Graph *swept_graph; /* Where the sweep is, and the opset that rules see there. */
    int64_t swept_opset;
    Worklist worklist; /* Has nodes only during a sweep. */
    List touched;      /* Tensor: those that a commit relieved of a use or gave a new value. */
    List heirs;        /* Tensor: those with `inherits_type`. */
};

void edit_init(Edit *edit, Rewriter *rewriter);
void edit_free(Edit *edit);

static inline void edit_start(Edit *edit, Node *anchor)
{
    edit->anchor = anchor;
    edit->first_id = edit->model->objects.count;
    edit->failed = edit->context->failure != ONNXSURG_OK;
    edit->retypes = false;
    edit->is_wanted = false;
    edit->emitted.count = 0;
    edit->constants.count = 0;
    edit->replacements.count = 0;
    edit->rewirings.count = 0;
    arena_rewind(&edit->scratch, edit->scratch_start);
    if (edit->message.size > 0) {
        text_clear(&edit->message);
    }
    if (edit->refusal.size > 0) {
        text_clear(&edit->refusal);
    }
}

static inline bool edit_owns(const Edit *edit, const Object *object)
{
    return object->id >= edit->first_id;
}

/* Fails the edit unless `succeeded`. False when the edit has failed, now or earlier. */
static inline bool edit_require(Edit *edit, bool succeeded)
{
    if (!succeeded) {
        edit_refuse(edit, "something that the rewrite needs is missing");
        return false;
    }
    return !edit_failed(edit);
}

Emitted *edit_find_emitted(const Edit *edit, const Node *node);

/* Keeps why the edit at `node` was refused, in place of an earlier reason of that rewrite there. */
void refusals_note(Rewriter *rewriter, Node *node);

/* Adds a warning for each refusal whose node is still there, and forgets them all. */
Status refusals_report(Rewriter *rewriter);

/* Moves operands between attributes and inputs, as the node's schema wants them. */
void edit_fit_operands(Edit *edit, Node *node);

/* Refuses the edit when it breaks a promise of edit_commit(). */
void edit_check(Edit *edit);

/* Refuses the edit, or warns once it is made, when it rounds where a later node magnifies that. */
void edit_check_rounding(Edit *edit);
void edit_note_rounding(Edit *edit);

/* Names the new nodes and tensors, and imports their domains. */
void edit_name_results(Edit *edit);

/* After the commit's pruning: passes the names of dead nodes on to their heirs. */
void edit_pass_on_names(Edit *edit);
