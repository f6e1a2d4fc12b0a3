/* Loading and saving models. docs/files.md says what is promised. */
#ifndef ONNXSURG_FILE_H
#define ONNXSURG_FILE_H

#include <onnxsurg/buffer.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum onnxsurg_load_flag {
    ONNXSURG_LOAD_DEFAULT = 0,

    /*
     * Opens no data file. Such weights have a type and a shape but no values, and are saved with
     * the references that they had. For the binary form only.
     */
    ONNXSURG_LOAD_SKIP_EXTERNAL_DATA = 1
} onnxsurg_load_flag;

typedef struct onnxsurg_load_options {
    size_t size;
    const onnxsurg_allocator *allocator; /* Copied. NULL means malloc. */
    onnxsurg_progress_fn progress; /* Stays with the model: see onnxsurg_model_set_progress(). */
    void *progress_user;

    /* Where external data lies. By default beside the file; a model in memory has no default. */
    const char *external_data_dir;

    /* From memory: the bytes outlive the model and all its data, so weights are not copied. */
    bool lend;

    uint64_t flags; /* A set of onnxsurg_load_flag bits. */
} onnxsurg_load_options;

typedef enum onnxsurg_layout {
    /* External if the model was loaded so, or is too large for one file. */
    ONNXSURG_LAYOUT_AUTOMATIC = 0,
    ONNXSURG_LAYOUT_SINGLE_FILE = 1,
    ONNXSURG_LAYOUT_EXTERNAL = 2
} onnxsurg_layout;

/*
 * The form of a saved model. The text form is ONNX's text syntax, with additions so that nothing is
 * lost.
 *
 * A line that starts with `#@ <` gives fields of what follows it: `doc_string`, `metadata_props`,
 * `spelling`, for how the binary file wrote a field, and `type`, `sparse_initializer` and
 * `unparsed`, which hold protobuf in hexadecimal. To other readers it is a comment.
 *
 * ONNX's own parser does not read these rarer additions: `\xHH` and `\n` in strings, a NaN by its
 * bits (`0x7fa00001`), unknown fields of a metadata entry (`"key": "value" + "7801"`), a quoted
 * name for a subgraph, and attributes that are sparse tensors or lists of tensors, graphs or types.
 */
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

/*
 * Fills in the default options.
 *
 * @param options The options to fill in.
 * @param size `sizeof *options`.
 */
ONNXSURG_API void onnxsurg_load_options_init(onnxsurg_load_options *options, size_t size);

/*
 * Fills in the default options.
 *
 * @param options The options to fill in.
 * @param size `sizeof *options`.
 */
ONNXSURG_API void onnxsurg_save_options_init(onnxsurg_save_options *options, size_t size);

/*
 * Reads a model in the binary or the text form. Large weights stay in their files, which are held
 * open, until they are needed.
 *
 * A weight of 8 KiB or more is large. The first 128 data files are held open, so they may be
 * deleted or replaced meanwhile. Any other change makes the next read fail with
 * ONNXSURG_ERROR_SOURCE_CHANGED.
 *
 * A model that breaks the standard loads too, so that it can be repaired. Of two constants with one
 * name the last counts, as in onnxruntime.
 *
 * @param path The file, or a pipe.
 * @param options The options, or NULL for the defaults.
 * @param model Receives the model, which the caller frees with onnxsurg_model_free().
 * @return ONNXSURG_OK; ONNXSURG_ERROR_IO if a file cannot be read; ONNXSURG_ERROR_FORMAT if it is
 * no model.
 */
ONNXSURG_API onnxsurg_status onnxsurg_model_load(const char *path,
                                                 const onnxsurg_load_options *options,
                                                 onnxsurg_model **model);

/*
 * Reads a model from memory, which is copied unless the option `lend` is set.
 *
 * @param bytes The model in the binary or the text form.
 * @param size The number of bytes.
 * @param options The options, or NULL for the defaults.
 * @param model Receives the model, which the caller frees with onnxsurg_model_free().
 * @return ONNXSURG_OK; ONNXSURG_ERROR_FORMAT if it is no model; ONNXSURG_ERROR_NOT_FOUND if it has
 * external data and no folder is given.
 */
ONNXSURG_API onnxsurg_status onnxsurg_model_load_memory(const void *bytes, size_t size,
                                                        const onnxsurg_load_options *options,
                                                        onnxsurg_model **model);

/*
 * Sorts the model and writes it. A save that fails leaves the old files as they were, and no save
 * changes a data file: see onnxsurg_model_saved_file().
 *
 * A valid model that is loaded and saved gives an equal protobuf message. Edits keep what runtimes
 * look up by name: the inputs and outputs of a custom operator's subgraph, the initializers that
 * quantization annotations name, and denotations. Checksums of data files are computed anew.
 * Training info is carried along, but is not brought up to date.
 *
 * Saving renames tensors whose names clash, lists weights as inputs for IR version 3, and turns a
 * function's weights into Constant nodes.
 *
 * With external data, weights of 1 KiB or more go into the data file, except strings, sparse
 * tensors and lists of up to 8,192 integers, which onnxruntime may need for shapes. Weights that
 * the replaced model's data file already holds stay there, as long as they fill at least half of
 * it.
 *
 * A replaced file keeps its permissions, and a link is replaced, not followed. On Windows the path
 * is UTF-8, and replacing a file takes two renames: a crash between them leaves the old file beside
 * its place, under a name that starts with ".onnxsurg-".
 *
 * @param model The model.
 * @param path The file to write. It may be the one that the model came from.
 * @param options The options, or NULL for the defaults.
 * @return ONNXSURG_OK; ONNXSURG_ERROR_IO if it cannot be written, or is a data file;
 * ONNXSURG_ERROR_UNSUPPORTED for a name such as .json; ONNXSURG_ERROR_LIMIT for a single file past
 * 2 GiB; ONNXSURG_ERROR_GRAPH for a cycle.
 */
ONNXSURG_API onnxsurg_status onnxsurg_model_save(onnxsurg_model *model, const char *path,
                                                 const onnxsurg_save_options *options);

/*
 * Counts the data files that the model's last save concerned.
 *
 * @param model The model.
 * @return Their number; 0 before the first save and after one that failed.
 */
ONNXSURG_API size_t onnxsurg_model_saved_file_count(const onnxsurg_model *model);

/*
 * Names a data file that the last save concerned.
 *
 * @param model The model.
 * @param index Its position, from 0.
 * @param path Receives its path, which lives as long as the model.
 * @param used Receives true if the saved model needs it, and false if only the model that it
 * replaced did.
 * @return ONNXSURG_OK, or ONNXSURG_ERROR_ARGUMENT for an index that is out of range.
 */
ONNXSURG_API onnxsurg_status onnxsurg_model_saved_file(const onnxsurg_model *model, size_t index,
                                                       const char **path, bool *used);

/*
 * Sorts the model and writes it into memory, always as a single file.
 *
 * @param model The model.
 * @param options The options, or NULL for the defaults.
 * @param buffer Receives the bytes, which the caller frees with onnxsurg_buffer_free().
 * @return ONNXSURG_OK; ONNXSURG_ERROR_LIMIT past 2 GiB; ONNXSURG_ERROR_GRAPH for a cycle.
 */
ONNXSURG_API onnxsurg_status onnxsurg_model_save_memory(onnxsurg_model *model,
                                                        const onnxsurg_save_options *options,
                                                        onnxsurg_buffer **buffer);

#ifdef __cplusplus
}
#endif

#endif
