/* Showing a model, or the part around a node, with what analysis and a check have found. */
#pragma once

#include "base/map.h"
#include "base/report.h"
#include "base/text.h"
#include "ir/ir.h"

typedef struct PrintOptions {
    bool as_dot;
    Node *around; /* NULL for the whole model. */
    size_t depth;
    size_t element_limit;
    const Report *findings; /* May be NULL. */
} PrintOptions;

Status model_print(Model *model, const PrintOptions *options, Text *text);

/* What print.c hands to dot.c. */
typedef struct Excerpt {
    Model *model;
    const Node *centre; /* NULL for the whole model. */
    List nodes;         /* The centre's neighbours. */
    Map remarks;        /* Lines that start "error" or "warning", by the id of their node. */
    size_t element_limit;
} Excerpt;

void draw_excerpt(const Excerpt *excerpt, Text *text);
