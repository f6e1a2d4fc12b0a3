#include <onnxsurg/edit.h>
#include <onnxsurg/node.h>
#include <onnxsurg/tensor.h>

#include "api/call.h"
#include "ir/model.h"
#include "ir/snapshot.h"
#include "ir/tensor.h"
#include "passes/batch/batch.h"
#include "passes/housekeeping.h"
#include "passes/surgery/bypass.h"
#include "passes/surgery/interface.h"
#include "passes/surgery/set_attribute.h"
#include "passes/surgery/strip.h"
#include "passes/surgery/typed_values.h"

/* An edit of each tensor or node that a pattern stands for. It has one of the functions. */
typedef struct Action {
    Status (*at_tensor)(Tensor *tensor);
    Status (*cast)(Tensor *tensor, DType dtype);
    Status (*at_node)(Node *node);
    Status (*with_text)(Object *object, const char *key, const char *text);
    DType dtype;
    const char *key;
    const char *text;
} Action;

static Status act(const Action *action, Object *object)
{
    if (object->removed) {
        return ONNXSURG_OK;
    }
    if (action->at_tensor) {
        return action->at_tensor((Tensor *)object);
    }
    if (action->cast) {
        return action->cast((Tensor *)object, action->dtype);
    }
    return action->at_node ? action->at_node((Node *)object)
                           : action->with_text(object, action->key, action->text);
}

/* `wanted` says which tensors a pattern may stand for; NULL means that it stands for nodes. */
static Status edit_each(Model *model, const char *name, bool (*wanted)(const Tensor *tensor),
                        const Action *action)
{
    REQUIRE(model);
    REQUIRE(name);
    List objects = {0};
    Status status =
        wanted ? find_tensors(model, name, wanted, &objects) : find_nodes(model, name, &objects);
    Snapshot *snapshot = objects.count > 1 ? snapshot_take(model) : NULL;
    status = status == ONNXSURG_OK ? model->context.failure : status;
    for (size_t i = 0; status == ONNXSURG_OK && i < objects.count; i++) {
        status = act(action, objects.items[i]);
    }
    list_free(&model->context, &objects);
    return finish(model, snapshot ? snapshot_end(snapshot, status) : status);
}

static bool is_input(const Tensor *tensor)
{
    return tensor->input != NULL;
}

static bool is_result(const Tensor *tensor)
{
    return tensor->producer != NULL;
}

static bool is_inner(const Tensor *tensor)
{
    return !tensor->input && !tensor_is_interface(tensor);
}

static Status freeze_from_text(Object *input, const char *key, const char *values)
{
    (void)key;
    Data *data = NULL;
    Status status = typed_input_value((Tensor *)input, values, &data);
    if (status == ONNXSURG_OK) {
        status = interface_freeze_input((Tensor *)input, data);
    }
    data_release(data);
    return status;
}

static Status set_attribute(Object *node, const char *name, const char *value)
{
    return surgery_set_attribute((Node *)node, name, value);
}

onnxsurg_status onnxsurg_edit_rename(onnxsurg_model *model, const char *old_name,
                                     const char *new_name)
{
    REQUIRE(model);
    REQUIRE(old_name);
    REQUIRE(new_name);
    const Node *node = model_find_node(model, old_name);
    if (node && !model_find_tensor(model, old_name)) {
        const Node *namesake = model_find_node(model, new_name);
        if (namesake && namesake != node) {
            return FAIL(ONNXSURG_ERROR_ARGUMENT, "a node is already called '%s'", new_name);
        }
        return onnxsurg_node_rename(model, node_handle(node), new_name);
    }
    Tensor *tensor = NULL;
    TRY(find_tensor(model, old_name, &tensor));
    return onnxsurg_tensor_rename(model, tensor_handle(tensor), new_name);
}

onnxsurg_status onnxsurg_edit_rename_dim(onnxsurg_model *model, const char *old_name,
                                         const char *new_name)
{
    REQUIRE(model);
    REQUIRE(old_name);
    REQUIRE(new_name);
    Snapshot *before = snapshot_take(model);
    return before ? finish(model,
                           snapshot_end(before, interface_rename_dim(model, old_name, new_name)))
                  : finish_failed(model);
}

onnxsurg_status onnxsurg_edit_add_output(onnxsurg_model *model, const char *name)
{
    return edit_each(model, name, is_result, &(Action){.at_tensor = interface_add_output});
}

onnxsurg_status onnxsurg_edit_remove_output(onnxsurg_model *model, const char *name)
{
    return edit_each(model, name, tensor_is_interface,
                     &(Action){.at_tensor = interface_remove_output});
}

onnxsurg_status onnxsurg_edit_add_input(onnxsurg_model *model, const char *name)
{
    return edit_each(model, name, is_inner, &(Action){.at_tensor = interface_add_input});
}

onnxsurg_status onnxsurg_edit_remove_input(onnxsurg_model *model, const char *name)
{
    return edit_each(model, name, is_input, &(Action){.at_tensor = interface_remove_input});
}

onnxsurg_status onnxsurg_edit_freeze_input(onnxsurg_model *model, const char *name,
                                           const onnxsurg_data *data)
{
    Tensor *input = NULL;
    REQUIRE(model);
    REQUIRE(name);
    REQUIRE(data);
    TRY(find_tensor(model, name, &input));
    return finish(model, interface_freeze_input(input, inner_data(data)));
}

onnxsurg_status onnxsurg_edit_freeze_input_text(onnxsurg_model *model, const char *name,
                                                const char *values)
{
    REQUIRE(values);
    return edit_each(model, name, is_input,
                     &(Action){.with_text = freeze_from_text, .text = values});
}

onnxsurg_status onnxsurg_edit_cast_input(onnxsurg_model *model, const char *name,
                                         onnxsurg_dtype dtype)
{
    TRY(check_dtype(dtype));
    return edit_each(model, name, is_input,
                     &(Action){.cast = interface_cast_input, .dtype = dtype});
}

onnxsurg_status onnxsurg_edit_cast_output(onnxsurg_model *model, const char *name,
                                          onnxsurg_dtype dtype)
{
    TRY(check_dtype(dtype));
    return edit_each(model, name, tensor_is_interface,
                     &(Action){.cast = interface_cast_output, .dtype = dtype});
}

onnxsurg_status onnxsurg_edit_set_attribute(onnxsurg_model *model, const char *node,
                                            const char *name, const char *value)
{
    REQUIRE(name);
    REQUIRE(value);
    return edit_each(model, node, NULL,
                     &(Action){.with_text = set_attribute, .key = name, .text = value});
}

onnxsurg_status onnxsurg_edit_bypass(onnxsurg_model *model, const char *node)
{
    return edit_each(model, node, NULL, &(Action){.at_node = bypass_node});
}

onnxsurg_status onnxsurg_edit_strip_docs(onnxsurg_model *model)
{
    REQUIRE(model);
    return finish(model, strip_notes(model, true, false));
}

onnxsurg_status onnxsurg_edit_strip_metadata(onnxsurg_model *model)
{
    REQUIRE(model);
    return finish(model, strip_notes(model, false, true));
}

static Status inline_functions(Model *model, Report *report)
{
    const Rewrite passes[] = {pass_inline_functions, pass_unused_functions};
    RewriteOptions options = {.report = report};
    Rewriter *rewriter = rewriter_new(model, &options);
    if (!rewriter) {
        return context_out_of_memory(&model->context);
    }
    Status status = rewriter_run_table(rewriter, passes, COUNT_OF(passes));
    rewriter_free(rewriter);
    return status;
}

onnxsurg_status onnxsurg_edit_inline_functions(onnxsurg_model *model)
{
    REQUIRE(model);
    return finish(model, inline_functions(model, NULL));
}

void onnxsurg_dynamic_batch_options_init(onnxsurg_dynamic_batch_options *options, size_t size)
{
    options_init(options, size);
}

static Status find_batch_input(Model *model, const onnxsurg_batch_input *given, List *tensors,
                               Array *inputs)
{
    REQUIRE(given->name);
    tensors->count = 0;
    TRY(find_tensors(model, given->name, tensor_is_fed, tensors));
    for (size_t i = 0; i < tensors->count; i++) {
        Tensor *tensor = tensors->items[i];
        if (!tensor->input || tensor->graph != model->graph) {
            return FAIL(ONNXSURG_ERROR_NOT_FOUND, "the model has no input '%s'", tensor->name);
        }
        if (!array_append(&model->context, inputs, &(BatchInput){tensor, given->axis},
                          sizeof(BatchInput))) {
            return finish_failed(model);
        }
    }
    return ONNXSURG_OK;
}

static Status find_batch_inputs(Model *model, const onnxsurg_dynamic_batch_options *options,
                                Array *inputs)
{
    List tensors = {0};
    Status status = ONNXSURG_OK;
    for (size_t i = 0; status == ONNXSURG_OK && i < options->input_count; i++) {
        status = find_batch_input(model, &options->inputs[i], &tensors, inputs);
    }
    list_free(&model->context, &tensors);
    return status;
}

onnxsurg_status onnxsurg_dynamic_batch(onnxsurg_model *model,
                                       const onnxsurg_dynamic_batch_options *options,
                                       onnxsurg_report **report)
{
    onnxsurg_dynamic_batch_options own;
    Report *changes = NULL;
    REQUIRE(model);
    TRY(options_read(options, &own, sizeof own));
    REQUIRE_ARRAY(own.inputs, own.input_count);
    TRY(report_begin(model, report, &changes));

    Array inputs = {0};
    Status status = find_batch_inputs(model, &own, &inputs);
    if (status == ONNXSURG_OK) {
        status = inline_functions(model, changes);
    }
    if (status == ONNXSURG_OK) {
        const char *dim_name = own.dim_name && own.dim_name[0] ? own.dim_name : "batch";
        status = make_batch_dynamic(model, &inputs, dim_name, BATCH_MOVES, changes);
    }
    array_free(&model->context, &inputs);
    return finish_report(model, status, changes, report);
}
