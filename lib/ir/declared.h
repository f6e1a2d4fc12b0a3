/* Making and comparing declared types and notes. Results live in the model's arena. */
#pragma once

#include "base/text.h"
#include "ir/ir.h"

/* A tensor type. Copies `dims`; a rank of -1 means no shape. */
const DeclaredType *declared_tensor(Model *model, DType dtype, int rank, const DeclaredDim *dims);

/* The element type and shape of constant data. NULL gives NULL. */
const DeclaredType *declared_of_data(Model *model, const Data *data);

/* A deep copy of a type from any model or from the stack. */
const DeclaredType *declared_copy(Model *model, const DeclaredType *type);

/* The same type with another element type. NULL `type` gives a tensor without a shape. */
const DeclaredType *declared_with_dtype(Model *model, const DeclaredType *type, DType dtype);

/* Takes NULL, and types of two models. */
bool declared_equal(const DeclaredType *a, const DeclaredType *b);

/* As in ONNX's text syntax. */
void declared_print(const DeclaredType *type, Text *text);

/* A deep copy of notes from any model or from the stack. Sets `*copy` to NULL for NULL. */
Status notes_copy(Model *model, const Notes *notes, const Notes **copy);

/* NULL when absent. */
Name notes_metadata(const Notes *notes, const char *key);

/* These point `*notes` at a changed copy. A NULL value removes the entry. */
Status notes_set_doc(Model *model, const Notes **notes, const char *doc);
Status notes_set_metadata(Model *model, const Notes **notes, const char *key, const char *value);
