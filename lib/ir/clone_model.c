/* Copying whole functions and models. */
#include "ir/clone.h"
#include "ir/declared.h"
#include "ir/model.h"

static Status clone_opsets(Model *model, const Array *original, Array *copy)
{
    const Opset *opsets = original->items;
    for (size_t i = 0; i < original->count; i++) {
        Opset *opset = array_push(&model->context, copy, sizeof *opset);
        if (!opset) {
            return context_out_of_memory(&model->context);
        }
        opset->domain = model_import_name(model, opsets[i].domain);
        opset->version = opsets[i].version;
        TRY(notes_copy(model, opsets[i].notes, &opset->notes));
    }
    return model->context.failure;
}

static Status fill_function(Cloner *cloner, const Function *original, Function *copy)
{
    Model *model = cloner->model;
    TRY(clone_opsets(model, &original->opsets, &copy->opsets));
    TRY(notes_copy(model, original->notes, &copy->notes));
    for (size_t i = 0; i < original->parameters.count; i++) {
        Name name = model_import_name(model, original->parameters.items[i]);
        list_push(&model->context, &copy->parameters, (void *)name);
    }
    clone_attributes(cloner, original->defaults, copy->defaults);
    return clone_into_graph(cloner, original->body, copy->body);
}

Function *clone_function(Model *model, const Function *original)
{
    Function *copy = model_add_function(model, model_import_name(model, original->domain),
                                        model_import_name(model, original->name),
                                        model_import_name(model, original->overload));
    if (!copy) {
        return NULL;
    }
    Cloner cloner;
    cloner_init(&cloner, model);
    Status status = fill_function(&cloner, original, copy);
    cloner_free(&cloner);
    if (status != ONNXSURG_OK) {
        model_remove_function(model, copy);
        return NULL;
    }
    return copy;
}

static Status fill_model(Cloner *cloner, const Model *original, bool with_graph)
{
    Model *model = cloner->model;
    model->context.progress = original->context.progress;
    model->context.progress_user = original->context.progress_user;
    model->ir_version = original->ir_version;
    model->model_version = original->model_version;
    model->producer_name = model_import_name(model, original->producer_name);
    model->producer_version = model_import_name(model, original->producer_version);
    model->domain = model_import_name(model, original->domain);
    TRY(notes_copy(model, original->notes, &model->notes));
    TRY(model_import_data_files(model, original));
    TRY(clone_opsets(model, &original->opsets, &model->opsets));
    for (size_t i = 0; i < original->functions.count; i++) {
        clone_function(model, original->functions.items[i]);
    }
    TRY(model->context.failure);
    return with_graph ? clone_into_graph(cloner, original->graph, model->graph) : ONNXSURG_OK;
}

static Status clone_model(const Model *original, bool with_graph, Model **copy)
{
    Model *model = model_new(&original->context.allocator);
    if (!model) {
        return ONNXSURG_ERROR_MEMORY;
    }
    Cloner cloner;
    cloner_init(&cloner, model);
    Status status = context_finish(&model->context, fill_model(&cloner, original, with_graph));
    cloner_free(&cloner);
    if (status != ONNXSURG_OK) {
        model_free(model);
        return status;
    }
    *copy = model;
    return ONNXSURG_OK;
}

Status model_clone(const Model *original, Model **copy)
{
    return clone_model(original, true, copy);
}

Status model_clone_without_graph(const Model *original, Model **copy)
{
    return clone_model(original, false, copy);
}
