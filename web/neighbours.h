/* What the page draws around a node. */
#pragma once

#include <onnxsurg/onnxsurg.h>

#include "../cli/json.h"

/* Adds `sources`, a tree of what feeds the node, and `readers`. Long lists are cut short. */
void json_neighbours(Json *json, onnxsurg_model *model, onnxsurg_node node);
