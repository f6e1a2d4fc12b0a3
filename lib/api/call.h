/*
 * What every exported function does on the way in and out:
 *
 *     onnxsurg_fold_options options;
 *     Report *report = NULL;
 *
 *     REQUIRE(model);
 *     TRY(options_read(given, &options, sizeof options));
 *     TRY(report_begin(model, result, &report));
 *     return finish_report(model, fold(model, &options, report), report, result);
 */
#pragma once

#include <onnxsurg/buffer.h>
#include <onnxsurg/data.h>
#include <onnxsurg/report.h>
#include <onnxsurg/type.h>

#include "base/report.h"
#include "base/text.h"
#include "ir/ir.h"

#define REQUIRE(pointer)                                                                           \
    do {                                                                                           \
        if (!(pointer)) {                                                                          \
            return FAIL(ONNXSURG_ERROR_ARGUMENT, "%s: %s is NULL", __func__, #pointer);            \
        }                                                                                          \
    } while (0)

/* An array may be NULL when it is empty. */
#define REQUIRE_ARRAY(pointer, count)                                                              \
    do {                                                                                           \
        if (!(pointer) && (count) > 0) {                                                           \
            return FAIL(ONNXSURG_ERROR_ARGUMENT, "%s: %s is NULL", __func__, #pointer);            \
        }                                                                                          \
    } while (0)

/* These check the model for NULL too. */
Status resolve_graph(const Model *model, onnxsurg_graph handle, Graph **graph);
Status resolve_node(const Model *model, onnxsurg_node handle, Node **node);
Status resolve_tensor(const Model *model, onnxsurg_tensor handle, Tensor **tensor);

/* Gives NULL for the id 0. */
Status resolve_optional_tensor(const Model *model, onnxsurg_tensor handle, Tensor **tensor);

/* Also takes the node that holds a function's defaults. */
Status resolve_attribute_owner(const Model *model, onnxsurg_node handle, Node **node);

/* NULL gives the id 0. */
onnxsurg_graph graph_handle(const Graph *graph);
onnxsurg_node node_handle(const Node *node);
onnxsurg_tensor tensor_handle(const Tensor *tensor);

/* As model_find_tensor() and model_find_node(), with a "did you mean" in the error. */
Status find_tensor(const Model *model, const char *name, Tensor **tensor);
Status find_node(const Model *model, const char *name, Node **node);

/*
 * Append the one of that name, or else all that the pattern stands for. Of tensors, a pattern takes
 * only those of the main graph that are `wanted`. To find none is an error.
 */
Status find_tensors(Model *model, const char *pattern, bool (*wanted)(const Tensor *tensor),
                    List *tensors);
Status find_nodes(Model *model, const char *pattern, List *nodes);

/* ONNXSURG_ERROR_ARGUMENT unless `index < count`. `what` is singular: "input". */
Status check_index(size_t index, size_t count, const char *what);

/* One that the library knows, and not ONNXSURG_UNDEFINED. */
Status check_dtype(DType dtype);

/* Takes NULL, which means malloc. */
Status check_allocator(const onnxsurg_allocator *allocator);

/* As model_name(), with the failure returned instead of latched. */
Status intern(Model *model, const char *text, Name *name);

static inline const char *or_empty(const char *text)
{
    return text ? text : "";
}

/* The body of every onnxsurg_*_options_init(). */
void options_init(void *options, size_t size);

/*
 * Copies the caller's options, which may be NULL or from an older or newer version of the header.
 * What the caller lacks is zero; a field that this library lacks is an error unless it is zero.
 */
Status options_read(const void *given, void *options, size_t size);

/* Fills in as much of a caller's result struct as the `size` at its start allows. */
Status result_write(void *given, const void *result, size_t size);

/* Ends a call that may have latched a failure. */
Status finish(Model *model, Status status);

/* Ends a call in which something has answered NULL or false. Never ONNXSURG_OK. */
static inline Status finish_failed(Model *model)
{
    Status status = finish(model, ONNXSURG_OK);
    return status != ONNXSURG_OK ? status : FAIL(ONNXSURG_ERROR_MEMORY, "out of memory");
}

/* Makes a report if the caller wants one, which `wanted != NULL` says. */
Status report_begin(Model *model, onnxsurg_report *const *wanted, Report **report);

/* As finish(). Hands the report to the caller on success, and else frees it. */
Status finish_report(Model *model, Status status, Report *report, onnxsurg_report **wanted);

/* As finish(). Hands the text over as a buffer on success, and frees it either way. */
Status finish_text(Model *model, Status status, Text *text, onnxsurg_buffer **buffer);

/* As finish(). Hands uint8 data over as a buffer on success, and releases it otherwise. */
Status finish_bytes(Model *model, Status status, Data *bytes, onnxsurg_buffer **buffer);

/* As finish(). Reads the data, which may be NULL, and gives the caller a reference to it. */
Status finish_data(Model *model, const Data *data, onnxsurg_data **result);

/* A caller's type may be from another model, so it is copied. NULL gives NULL. */
Status adopt_type(Model *model, const onnxsurg_type *type, const DeclaredType **own);

/* Gives the node a new tensor, named after it, as that output. False when memory runs out. */
bool make_output(Node *node, size_t index);

/* What onnxsurg_tensor_type() answers. */
Status stated_type(const Tensor *tensor, const DeclaredType **type);

/* The public types are other names for the inner ones. Public data has always been read. */
static inline const Data *inner_data(const onnxsurg_data *data)
{
    return (const Data *)data;
}

static inline const DeclaredType *inner_type(const onnxsurg_type *type)
{
    return (const DeclaredType *)type;
}

static inline const onnxsurg_type *public_type(const DeclaredType *type)
{
    return (const onnxsurg_type *)type;
}
