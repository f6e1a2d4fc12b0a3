/* Loading and saving models. docs/files.md says what is promised. */
#pragma once

#include "ir/ir.h"

/* A zeroed one, or NULL, means the defaults. */
typedef struct LoadOptions {
    const onnxsurg_allocator *allocator;
    onnxsurg_progress_fn progress; /* Becomes the model's callback. */
    void *progress_user;

    /* Where external data lies. By default beside the file; a model in memory has no default. */
    const char *external_data_dir;

    /* From memory: the bytes outlive the model and all its data, so weights are not copied. */
    bool lend;

    bool skip_external_data;
} LoadOptions;

/* Both take the binary and the text form, which they tell apart by content. */
Status model_load(const char *path, const LoadOptions *options, Model **model);
Status model_load_memory(const void *bytes, size_t size, const LoadOptions *options, Model **model);

typedef enum DataLayout {
    LAYOUT_AUTOMATIC, /* External if the model was loaded so, or is too large for one file. */
    LAYOUT_SINGLE_FILE,
    LAYOUT_EXTERNAL
} DataLayout;

typedef enum FileFormat {
    FORMAT_AUTOMATIC, /* Text for a path that ends in .onnxtxt, .onnxtext or .txt; else binary. */
    FORMAT_BINARY,
    FORMAT_TEXT
} FileFormat;

/* A zeroed one, or NULL, means the defaults. */
typedef struct SaveOptions {
    DataLayout layout;
    FileFormat format;
} SaveOptions;

/*
 * Both first sort the model, rename tensors that a file could not tell apart, and list weights as
 * inputs where IR version 3 wants that. A save that fails leaves the old files as they were.
 */
Status model_save(Model *model, const char *path, const SaveOptions *options);

/* The whole file as uint8 data of rank 1, which the caller releases. It is never external. */
Status model_save_memory(Model *model, const SaveOptions *options, Data **bytes);
