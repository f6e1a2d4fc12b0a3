/* Making and comparing declared types and notes. Results live in the model's arena. */
#pragma once

#include "base/text.h"
#include "ir/ir.h"

/* The size of an axis where the type gives a number from 0 up, and else -1. Takes NULL. */
static inline int64_t declared_size(const DeclaredType *type, int axis)
{
    bool is_number = type && axis < type->rank && type->dims[axis].has_value;
    return is_number && type->dims[axis].value >= 0 ? type->dims[axis].value : -1;
}

/* ONNXSURG_ERROR_GRAPH unless the data has the rank and the sizes that a graph's input declares. */
Status check_input_shape(const Tensor *input, const Data *data);

/* A tensor type. Copies `dims`; a rank of -1 means no shape. */
const DeclaredType *declared_tensor(Model *model, DType dtype, int rank, const DeclaredDim *dims);

/* The element type and shape of constant data. NULL gives NULL. */
const DeclaredType *declared_of_data(Model *model, const Data *data);

/* A deep copy of a type from any model or from the stack. */
const DeclaredType *declared_copy(Model *model, const DeclaredType *type);

/* The same type with another element type. NULL `type` gives a tensor without a shape. */
const DeclaredType *declared_with_dtype(Model *model, const DeclaredType *type, DType dtype);

/* Gives a dimension's new name, or NULL for none. */
typedef Name (*DimRenamer)(void *user, Name name, bool in_input);

/* Asks about each named dimension of every port and value_info. A failure may leave changes. */
Status model_rename_dims(Model *model, DimRenamer rename, void *user);

/* Takes NULL, and types of two models. */
bool declared_equal(const DeclaredType *a, const DeclaredType *b);

/* As in ONNX's text syntax. */
void declared_print(const DeclaredType *type, Text *text);
const char *declared_to_string(const DeclaredType *type, Arena *arena);

/* A deep copy of notes from any model or from the stack. Sets `*copy` to NULL for NULL. */
Status notes_copy(Model *model, const Notes *notes, const Notes **copy);

/* NULL when absent. */
Name notes_metadata(const Notes *notes, const char *key);

/* These point `*notes` at a changed copy. A NULL value removes the entry. */
Status notes_set_doc(Model *model, const Notes **notes, const char *doc);
Status notes_set_metadata(Model *model, const Notes **notes, const char *key, const char *value);
