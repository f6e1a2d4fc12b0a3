/* For a runtime that gives a Loop's body only those inputs which the node itself has. */
#include "check/repairs/repairs.h"
#include "ops/control/lists.h"
#include "target/control_flow.h"

/* Such a runtime counts in int32, so it could not run more iterations in any case. */
static void limit_trip_count(Edit *edit, Node *node)
{
    if (loop_is_unbounded(node) && node->output_count + 2 <= node->input_count) {
        edit_rewire(edit, node, 0, edit_scalar(edit, ONNXSURG_INT64, INT32_MAX - 1));
    }
}

static void write_loop_condition(Edit *edit, Node *node)
{
    if (!node_input(node, 1) && loop_never_breaks(node)) {
        edit_rewire(edit, node, 1, edit_scalar(edit, ONNXSURG_BOOL, 1));
    }
}

const Rewrite LOOP_INPUT_REPAIRS[] = {
    {"limit_trip_count", "Give a Loop without a limit the highest that int32 can count to", "Loop",
     limit_trip_count},
    {"write_loop_condition", "Give a Loop that has no condition a true one", "Loop",
     write_loop_condition},
    {NULL},
};
