/* Loading and saving models. docs/files.md says what is promised. */
#pragma once

#include <onnxsurg/file.h>

#include "ir/ir.h"

/* Zeroed ones, or NULL, mean the defaults. */
typedef onnxsurg_load_options LoadOptions;
typedef onnxsurg_save_options SaveOptions;

/* Both take the binary and the text form, which they tell apart by content. */
Status model_load(const char *path, const LoadOptions *options, Model **model);
Status model_load_memory(const void *bytes, size_t size, const LoadOptions *options, Model **model);

/*
 * Both first sort the model, rename tensors that a file could not tell apart, and list weights as
 * inputs where IR version 3 wants that. A save that fails leaves the old files as they were.
 */
Status model_save(Model *model, const char *path, const SaveOptions *options);

/* The whole file as uint8 data of rank 1, which the caller releases. It is never external. */
Status model_save_memory(Model *model, const SaveOptions *options, Data **bytes);
