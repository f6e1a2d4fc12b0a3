/* Showing a model to people, as text or as a drawing. See docs/inspecting.md. */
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

/* Sets the defaults. `size` is `sizeof *options`. */
ONNXSURG_API void onnxsurg_print_options_init(onnxsurg_print_options *options, size_t size);

/*
 * The text leaves things out; to get text that loads again, save with ONNXSURG_FORMAT_TEXT. The
 * nodes are put in order, and nothing else changes. The caller frees the buffer.
 */
ONNXSURG_API onnxsurg_status onnxsurg_print(onnxsurg_model *model,
                                            const onnxsurg_print_options *options,
                                            onnxsurg_buffer **text);

#ifdef __cplusplus
}
#endif

#endif
