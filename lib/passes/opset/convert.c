#include "passes/opset/convert.h"

#include <inttypes.h>
#include <stdio.h>

#include "ir/invariants.h"
#include "ir/model.h"
#include "ir/snapshot.h"
#include "passes/fold/fold.h"
#include "passes/opset/ir_version.h"
#include "passes/opset/obstacles.h"
#include "passes/opset/restamp.h"

enum {
    OLDEST_GOAL = 7,
    MESSAGE_BYTES = 80
};

static const Rewrite opset_change = {"convert_opset",
                                     "Write each node in the form of another opset"};
static const Rewrite ir_version_change = {"set_ir_version", "Set the IR version"};

static Status check_opsets(const Model *model, int64_t goal)
{
    int latest = schema_latest_opset("");
    int64_t own = opsets_version(&model->opsets, "");
    if (goal != own && (goal < OLDEST_GOAL || goal > latest)) {
        return FAIL(ONNXSURG_ERROR_ARGUMENT,
                    "cannot convert to opset %" PRId64 ": choose one from %d to %d", goal,
                    OLDEST_GOAL, latest);
    }
    if (own == 0) {
        return FAIL(
            ONNXSURG_ERROR_UNSUPPORTED,
            "the model does not say which opset of the default domain it uses; fix can add that");
    }
    if (goal != own && own > latest) {
        return FAIL(ONNXSURG_ERROR_UNSUPPORTED,
                    "the model has opset %" PRId64 ", but the latest that is known is %d", own,
                    latest);
    }
    return ONNXSURG_OK;
}

/* True when the change may be made. */
static bool record(Rewriter *rewriter, const Rewrite *change, const char *what, int64_t from,
                   int64_t to)
{
    char message[MESSAGE_BYTES];
    snprintf(message, sizeof message, "%s %" PRId64 " becomes %" PRId64, what, from, to);
    const Rewrite *outer = rewriter_current(rewriter);
    rewriter_set_current(rewriter, change);
    bool allowed = rewriter_record_named(rewriter, "", message);
    rewriter_set_current(rewriter, outer);
    return allowed;
}

Status convert_opset(Rewriter *rewriter, int64_t goal)
{
    Model *model = rewriter_model(rewriter);
    int64_t own = opsets_version(&model->opsets, "");
    TRY(check_opsets(model, goal));
    if (own == goal) {
        return ONNXSURG_OK;
    }
    TRY(remove_obstacles(rewriter, goal));
    if (record(rewriter, &opset_change, "opset", own, goal)) {
        TRY(restamp(model, goal));
        TRY(model_check_after_pass(model, opset_change.name));
    }
    return model->context.failure;
}

static Status convert_both(Rewriter *rewriter, int64_t opset, int64_t ir_version)
{
    Model *model = rewriter_model(rewriter);
    if (opset != 0) {
        TRY(convert_opset(rewriter, opset));
    }
    TRY(analysis_update(model));
    int64_t version = ir_version ? ir_version : lowest_ir_version(model);
    if (version != model->ir_version &&
        record(rewriter, &ir_version_change, "IR version", model->ir_version, version)) {
        TRY(model_set_ir_version(model, version));
    }
    return model->context.failure;
}

static Status convert_in_place(Model *model, int64_t opset, int64_t ir_version, Report *report)
{
    Rewriter *rewriter =
        rewriter_new(model, &(RewriteOptions){.goal_opset = opset, .report = report});
    Status status = rewriter ? convert_both(rewriter, opset, ir_version) : ONNXSURG_ERROR_MEMORY;
    if (status == ONNXSURG_OK && opset != 0) {
        status = rewriter_run_table(rewriter, &pass_sliced_sizes, 1);
    }
    rewriter_free(rewriter);
    return status;
}

Status convert_model(Model *model, int64_t opset, int64_t ir_version, Report *report)
{
    if (opset == 0 && ir_version == 0) {
        return ONNXSURG_OK;
    }
    if (opset != 0) {
        TRY(check_opsets(model, opset));
    }
    TRY(analysis_update(model));
    if (ir_version != 0) {
        TRY(check_ir_version(model, ir_version));
    }

    /* Whether rewrites remove every obstacle shows only by trying. */
    Snapshot *before = snapshot_take(model);
    return before ? snapshot_end(before, convert_in_place(model, opset, ir_version, report))
                  : ONNXSURG_ERROR_MEMORY;
}
