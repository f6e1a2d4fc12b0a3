/* ONNX's text syntax. onnxsurg/file.h describes what is added so that nothing is lost. */
#pragma once

#include "io/data_files.h"
#include "io/external_plan.h"

/* Fills an empty model from decoded text that ends in NUL. Messages start "LABEL:LINE:COLUMN:". */
Status parse_model(Model *model, Bytes source, const char *label, DataFiles *files);

/* A ModelWriter: the text that reads back as the same model. */
Status write_model_text(Model *model, const ExternalPlan *plan, Output *output);

/*
 * For people: without notes and value_info, with what analysis knows in comments, and without the
 * elements of a tensor that has more than `element_limit`. It is safe on a terminal. `remarks`,
 * which may be NULL, maps the ids of nodes to lines that are shown above them.
 */
void display_model(const Model *model, size_t element_limit, const Map *remarks, Text *text);

/* The same for one node, without the end of the line. A subgraph shows as its name. */
void display_node(const Node *node, size_t element_limit, const Map *remarks, Text *text);

/* `float[2] {1.0, 2.0}`, and with a name `float[2] w = {1.0, 2.0}`. */
void display_data(const Data *data, Name name, size_t element_limit, Text *text);

/* The same for an attribute's value. A graph shows as its name. */
void display_attribute_value(const Attribute *attribute, size_t element_limit, Text *text);

/* With control characters and invalid UTF-8 as escapes. */
void display_bytes(Bytes bytes, Text *text);
