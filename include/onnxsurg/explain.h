/* From an error log to its cause. */
#ifndef ONNXSURG_EXPLAIN_H
#define ONNXSURG_EXPLAIN_H

#include <onnxsurg/report.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Options of onnxsurg_explain() and onnxsurg_explain_file(). */
typedef struct onnxsurg_explain_options {
    size_t size;

    /* The runtime that wrote the log, such as "trt8.4". NULL means: find that in the log. */
    const char *target;

    /* As for onnxsurg_check(). */
    const char *const *plugins;
    size_t plugin_count;

    /* Used when there is no model, whose own allocator is used otherwise. NULL means malloc. */
    const onnxsurg_allocator *allocator;

    /* The path of a target file whose wordings count too, or NULL. */
    const char *target_file;
} onnxsurg_explain_options;

/*
 * What a log says. The library allocates it, and may add fields at its end. All that it points to
 * lives until onnxsurg_explanation_free(). No string is NULL: one that does not apply is empty.
 */
typedef struct onnxsurg_explanation {
    /*
     * The log's errors, under the rule names of onnxsurg_check(). With a model, each rule comes
     * with all nodes that break it. Without one, `fixable` only says that the rule has a repair.
     */
    const onnxsurg_report *report;

    const char *source;  /* Who wrote the first error: "tensorrt", "onnxruntime", "torch"... */
    const char *version; /* As the log states it, such as "8.4.3". */
    const char *target;  /* For onnxsurg_fix(). Empty when no runtime wrote the log. */
    bool target_assumed; /* The log does not state that release; a note says what was assumed. */

    /* The likeliest line, when the log shows an error and its words are not known. */
    const char *unknown_error;

    /* Sentences for people: what was assumed, and which lines of the log are harmless. */
    const char *const *notes;
    size_t note_count;

    /* Where the first error lies: "model", "file" or "setup". Empty when the log does not say. */
    const char *fault;
} onnxsurg_explanation;

/*
 * Sets the defaults.
 *
 * @param options the struct to fill in
 * @param size `sizeof *options`
 */
ONNXSURG_API void onnxsurg_explain_options_init(onnxsurg_explain_options *options, size_t size);

/*
 * Finds the errors in a log of a runtime, onnx's checker or torch's exporter. The log may be part
 * of a forum post, in UTF-8, UTF-16 or a code page. One that says nothing known is no failure: it
 * gives no findings.
 *
 * Colour codes, prefixes, JSON lines and wrapped lines are understood, but not a prefix in the
 * middle of a wrapped message. Lines marked [I] or [V] never count as errors, and a known message
 * on a [W] line is a warning. Each runtime's errors are kept apart: the writer of the first one
 * gives the target, and a note names the target for each other one.
 *
 * A version in the log decides the release, and one without a table is read as the nearest that has
 * one. With no version, or two that disagree, it assumes the newest release that fits the log's
 * wording, has its error, and would refuse the model with that error.
 *
 * Without a model, the rule is chosen by the message and the operator, and a note names other rules
 * with the same message. A node of which the log gives only the number is called "#143".
 *
 * @param model the one that the log is about, or NULL; it is treated as by onnxsurg_check()
 * @param log the bytes of the log
 * @param size their number
 * @param options NULL for the defaults
 * @param explanation receives the result, which the caller frees with onnxsurg_explanation_free()
 * @return ONNXSURG_OK; ONNXSURG_ERROR_LIMIT for a log of more than 256 MiB, or
 *         ONNXSURG_ERROR_NOT_FOUND for an unknown target
 */
ONNXSURG_API onnxsurg_status onnxsurg_explain(onnxsurg_model *model, const void *log, size_t size,
                                              const onnxsurg_explain_options *options,
                                              onnxsurg_explanation **explanation);

/*
 * Does as onnxsurg_explain(), for a log in a file or a pipe.
 *
 * @param model the one that the log is about, or NULL
 * @param path the file to read
 * @param options NULL for the defaults
 * @param explanation receives the result, which the caller frees with onnxsurg_explanation_free()
 * @return as onnxsurg_explain(), or the error of reading the file
 */
ONNXSURG_API onnxsurg_status onnxsurg_explain_file(onnxsurg_model *model, const char *path,
                                                   const onnxsurg_explain_options *options,
                                                   onnxsurg_explanation **explanation);

/*
 * Frees an explanation, with its report and its strings.
 *
 * @param explanation may be NULL
 */
ONNXSURG_API void onnxsurg_explanation_free(onnxsurg_explanation *explanation);

#ifdef __cplusplus
}
#endif

#endif
