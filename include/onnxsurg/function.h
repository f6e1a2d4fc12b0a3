/* A model's local functions. The handle of a function's body stands for the function. */
#ifndef ONNXSURG_FUNCTION_H
#define ONNXSURG_FUNCTION_H

#include <onnxsurg/base.h>

#ifdef __cplusplus
extern "C" {
#endif

/*
 * Counts the local functions.
 *
 * @param model The model.
 * @return Their number.
 */
ONNXSURG_API size_t onnxsurg_model_function_count(const onnxsurg_model *model);

/*
 * Gives one local function.
 *
 * @param model The model.
 * @param index Its position, from 0.
 * @param body Receives its body, whose inputs and outputs are the function's.
 * @return ONNXSURG_OK, or ONNXSURG_ERROR_ARGUMENT for an index that is out of range.
 */
ONNXSURG_API onnxsurg_status onnxsurg_model_function(const onnxsurg_model *model, size_t index,
                                                     onnxsurg_graph *body);

/*
 * Finds the local function that a node calls.
 *
 * @param model The model.
 * @param node The node.
 * @param body Receives its body, or the id 0 if the node calls none.
 * @return ONNXSURG_OK, or ONNXSURG_ERROR_HANDLE for a bad handle.
 */
ONNXSURG_API onnxsurg_status onnxsurg_node_callee(onnxsurg_model *model, onnxsurg_node node,
                                                  onnxsurg_graph *body);

/*
 * Adds an empty function with the model's opsets. To call it, the model must import its domain and
 * have IR version 8 or later.
 *
 * @param model The model.
 * @param domain Its domain.
 * @param name The op that nodes call it by.
 * @param overload What tells it from others of that name, or NULL.
 * @param body Receives its body, which the model owns.
 * @return ONNXSURG_OK, or ONNXSURG_ERROR_GRAPH if the model has a function of that domain, name
 * and overload.
 */
ONNXSURG_API onnxsurg_status onnxsurg_function_new(onnxsurg_model *model, const char *domain,
                                                   const char *name, const char *overload,
                                                   onnxsurg_graph *body);

/*
 * Adds a copy of another model's function. The functions that it calls are not copied.
 *
 * @param model The model that gets the copy.
 * @param source The model that has the function.
 * @param original The function's body in `source`.
 * @param body Receives the copy's body, which `model` owns.
 * @return ONNXSURG_OK, or ONNXSURG_ERROR_GRAPH if the model has a function of that domain, name
 * and overload.
 */
ONNXSURG_API onnxsurg_status onnxsurg_function_copy(onnxsurg_model *model,
                                                    const onnxsurg_model *source,
                                                    onnxsurg_graph original, onnxsurg_graph *body);

/*
 * Removes a function, in time linear in the size of the model.
 *
 * @param model The model.
 * @param body The function's body.
 * @return ONNXSURG_OK, or ONNXSURG_ERROR_GRAPH while a node calls it.
 */
ONNXSURG_API onnxsurg_status onnxsurg_function_remove(onnxsurg_model *model, onnxsurg_graph body);

/*
 * Tells what a node must say to call a function. The strings live as long as the model.
 *
 * @param model The model.
 * @param body The function's body.
 * @param domain Receives its domain.
 * @param name Receives its op.
 * @param overload Receives its overload, or "".
 * @return ONNXSURG_OK, or ONNXSURG_ERROR_HANDLE for a bad handle.
 */
ONNXSURG_API onnxsurg_status onnxsurg_function_identity(const onnxsurg_model *model,
                                                        onnxsurg_graph body, const char **domain,
                                                        const char **name, const char **overload);

/*
 * Renames a function, and every call of it. A new domain is imported where it is called.
 *
 * @param model The model.
 * @param body The function's body.
 * @param domain Its domain, or NULL for the default one.
 * @param name Its op.
 * @param overload Its overload, or NULL for none.
 * @return ONNXSURG_OK, ONNXSURG_ERROR_ARGUMENT for an empty name, or ONNXSURG_ERROR_GRAPH when
 * another function is called so.
 */
ONNXSURG_API onnxsurg_status onnxsurg_function_rename(onnxsurg_model *model, onnxsurg_graph body,
                                                      const char *domain, const char *name,
                                                      const char *overload);

/*
 * Counts the attributes that a function takes and has no default for.
 *
 * @param model The model.
 * @param body The function's body.
 * @param count Receives the number.
 * @return ONNXSURG_OK, or ONNXSURG_ERROR_HANDLE for a bad handle.
 */
ONNXSURG_API onnxsurg_status onnxsurg_function_parameter_count(const onnxsurg_model *model,
                                                               onnxsurg_graph body, size_t *count);

/*
 * Names one of the attributes that a function takes and has no default for.
 *
 * @param model The model.
 * @param body The function's body.
 * @param index Its position, from 0.
 * @param name Receives the name, which lives as long as the model.
 * @return ONNXSURG_OK, or ONNXSURG_ERROR_ARGUMENT for an index that is out of range.
 */
ONNXSURG_API onnxsurg_status onnxsurg_function_parameter(const onnxsurg_model *model,
                                                         onnxsurg_graph body, size_t index,
                                                         const char **name);

/*
 * Adds an attribute without a default to those that a function takes.
 *
 * @param model The model.
 * @param body The function's body.
 * @param name The attribute's name.
 * @return ONNXSURG_OK, or ONNXSURG_ERROR_HANDLE for a bad handle.
 */
ONNXSURG_API onnxsurg_status onnxsurg_function_add_parameter(onnxsurg_model *model,
                                                             onnxsurg_graph body, const char *name);

/*
 * Gives access to the attributes that a function has a default for.
 *
 * @param model The model.
 * @param body The function's body.
 * @param defaults Receives a node that has them as its attributes. Only the functions of
 * attribute.h take it.
 * @return ONNXSURG_OK, or ONNXSURG_ERROR_HANDLE for a bad handle.
 */
ONNXSURG_API onnxsurg_status onnxsurg_function_defaults(const onnxsurg_model *model,
                                                        onnxsurg_graph body,
                                                        onnxsurg_node *defaults);

#ifdef __cplusplus
}
#endif

#endif
