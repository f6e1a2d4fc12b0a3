/* A model: its memory, names, opsets, functions and handles. */
#pragma once

#include "ir/ir.h"

enum {
    FIRST_IR_WITH_PLAIN_WEIGHTS = 4, /* Before it, every initializer had to be an input too. */
    FIRST_IR_WITH_FUNCTIONS = 8
};

/* An empty main graph and no opsets. NULL when memory runs out, with the message set. */
Model *model_new(const onnxsurg_allocator *allocator);
void model_free(Model *model);

/* Makes room for that many more nodes, with their names. A failure is latched. */
void model_reserve(Model *model, size_t count);

/* Interns a C string. NULL text gives "". */
Name model_name(Model *model, const char *text);
Name model_format_name(Model *model, const char *format, ...) PRINTF_LIKE(2, 3);

/* `hint`, or `hint_N`, such that no tensor (or node) of the model has that name. */
Name model_fresh_tensor_name(Model *model, const char *hint);
Name model_fresh_node_name(Model *model, const char *hint);

/* The first of those that bear the name; follow `next_namesake` for the rest. */
Tensor *model_tensors_named(const Model *model, Name name);
Node *model_nodes_named(const Model *model, Name name);

/* The same name in this model, from any other. NULL stays NULL. */
Name model_import_name(Model *model, Name name);

/* Anywhere in the model, but the main graph's first. NULL when there is none. */
Tensor *model_find_tensor(const Model *model, const char *name);
Node *model_find_node(const Model *model, const char *name);

/* An input, or else an output, of the main graph. NULL when there is none. */
Tensor *model_find_port(const Model *model, Bytes name, bool is_input);

/* Remembers the files that weights come from, so that no save writes over one. */
Status model_add_data_file(Model *model, const char *location, const char *path);
Status model_import_data_files(Model *model, const Model *other);

bool domain_is_default(const char *domain);
bool domains_equal(const char *a, const char *b);

/* The version that a model's or function's `opsets` import, or 0. */
int64_t opsets_version(const Array *opsets, const char *domain);

/* Changes only the stamp, in the model's or a function's `opsets`. Version 0 removes the import. */
Status opsets_set(Model *model, Array *opsets, const char *domain, int64_t version);

/* A function with an empty body and no opsets. */
Function *model_add_function(Model *model, Name domain, Name name, Name overload);
void model_remove_function(Model *model, Function *function);

/* Its calls follow. No other function has these names. */
Status function_rename(Function *function, Name domain, Name name, Name overload);

/* Has the function import each of these opsets. */
Status function_import_opsets(Function *function, const Array *opsets);

/* The local function that a node calls, or NULL. */
Function *node_callee(const Node *node);

uint64_t object_handle(const Model *model, const Object *object);

/* ONNXSURG_ERROR_HANDLE unless the handle names a live object of that kind in this model. */
Status model_resolve(const Model *model, uint64_t handle, ObjectKind kind, Object **object);

/* Tells analysis that something it relies on has changed, beyond what the edit functions know. */
void model_invalidate(Model *model);
void node_invalidate(Node *node);
