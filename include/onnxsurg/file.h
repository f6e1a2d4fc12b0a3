/* Loading and saving models. docs/files.md says what is promised. */
#ifndef ONNXSURG_FILE_H
#define ONNXSURG_FILE_H

#include <onnxsurg/buffer.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct onnxsurg_load_options {
    size_t size;
    const onnxsurg_allocator *allocator; /* Copied. NULL means malloc. */
    onnxsurg_progress_fn progress; /* Stays with the model: see onnxsurg_model_set_progress(). */
    void *progress_user;

    /* Where external data lies. By default beside the file; a model in memory has no default. */
    const char *external_data_dir;

    /* From memory: the bytes outlive the model and all its data, so weights are not copied. */
    bool lend;
} onnxsurg_load_options;

typedef enum onnxsurg_layout {
    /* External if the model was loaded so, or is too large for one file. */
    ONNXSURG_LAYOUT_AUTOMATIC = 0,
    ONNXSURG_LAYOUT_SINGLE_FILE = 1,
    ONNXSURG_LAYOUT_EXTERNAL = 2
} onnxsurg_layout;

typedef enum onnxsurg_format {
    /* Text for a path that ends in .onnxtxt, .onnxtext or .txt; else binary. */
    ONNXSURG_FORMAT_AUTOMATIC = 0,
    ONNXSURG_FORMAT_BINARY = 1,
    ONNXSURG_FORMAT_TEXT = 2
} onnxsurg_format;

typedef struct onnxsurg_save_options {
    size_t size;
    onnxsurg_layout layout;
    onnxsurg_format format;
} onnxsurg_save_options;

/* Sets the defaults. `size` is `sizeof *options`. */
ONNXSURG_API void onnxsurg_load_options_init(onnxsurg_load_options *options, size_t size);

/* Sets the defaults. `size` is `sizeof *options`. */
ONNXSURG_API void onnxsurg_save_options_init(onnxsurg_save_options *options, size_t size);

/*
 * Reads a model in the binary or the text form. Large weights stay in the file, which is held
 * open, until they are needed. The caller frees the model with onnxsurg_model_free().
 */
ONNXSURG_API onnxsurg_status onnxsurg_model_load(const char *path,
                                                 const onnxsurg_load_options *options,
                                                 onnxsurg_model **model);

/* The same from memory, which is copied unless `lend` is set. The caller frees the model. */
ONNXSURG_API onnxsurg_status onnxsurg_model_load_memory(const void *bytes, size_t size,
                                                        const onnxsurg_load_options *options,
                                                        onnxsurg_model **model);

/*
 * Sorts the model and writes it. `path` may be the file that the model came from. A save that
 * fails leaves the old files as they were.
 */
ONNXSURG_API onnxsurg_status onnxsurg_model_save(onnxsurg_model *model, const char *path,
                                                 const onnxsurg_save_options *options);

/* The number of data files that onnxsurg_model_saved_file() tells of. */
ONNXSURG_API size_t onnxsurg_model_saved_file_count(const onnxsurg_model *model);

/*
 * Names a data file that the last save concerned: one that the saved model uses, or one that only
 * the model it replaced used. The path lives as long as the model.
 */
ONNXSURG_API onnxsurg_status onnxsurg_model_saved_file(const onnxsurg_model *model, size_t index,
                                                       const char **path, bool *used);

/* The same into memory, always as a single file. The caller frees the buffer. */
ONNXSURG_API onnxsurg_status onnxsurg_model_save_memory(onnxsurg_model *model,
                                                        const onnxsurg_save_options *options,
                                                        onnxsurg_buffer **buffer);

#ifdef __cplusplus
}
#endif

#endif
