/* Showing a model to people, as text or as a drawing. See docs/editing.md. */
#ifndef ONNXSURG_PRINT_H
#define ONNXSURG_PRINT_H

#include <onnxsurg/buffer.h>
#include <onnxsurg/report.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum onnxsurg_print_format {
    ONNXSURG_PRINT_TEXT = 0, /* ONNX's text syntax, with inferred types in comments. */
    ONNXSURG_PRINT_DOT = 1   /* Graphviz, with inferred types on the edges. */
} onnxsurg_print_format;

typedef struct onnxsurg_print_options {
    size_t size;
    onnxsurg_print_format format;
    onnxsurg_node around; /* Unless its id is 0, only this node and its neighbours are shown. */
    size_t depth;         /* How many steps before and after that node count as neighbours. */
    size_t max_elements;  /* A constant with more is shown without them. 0 means 8. */
    const onnxsurg_report *findings; /* A report on this model, whose nodes are marked; or NULL. */
} onnxsurg_print_options;

/*
 * Fills in the default options of onnxsurg_print().
 *
 * @param options The struct to fill.
 * @param size `sizeof *options`.
 */
ONNXSURG_API void onnxsurg_print_options_init(onnxsurg_print_options *options, size_t size);

/*
 * Shows a model as text or as a drawing. The text leaves things out; for text that loads again,
 * save with ONNXSURG_FORMAT_TEXT.
 *
 * @param model The model. Its nodes are put in order, and nothing else changes.
 * @param options The options, or NULL for the defaults.
 * @param text Receives the text, which the caller frees with onnxsurg_buffer_free().
 * @return ONNXSURG_OK; ONNXSURG_ERROR_ARGUMENT for an unknown format; ONNXSURG_ERROR_GRAPH for a
 *     cycle.
 */
ONNXSURG_API onnxsurg_status onnxsurg_print(onnxsurg_model *model,
                                            const onnxsurg_print_options *options,
                                            onnxsurg_buffer **text);

#ifdef __cplusplus
}
#endif

#endif
