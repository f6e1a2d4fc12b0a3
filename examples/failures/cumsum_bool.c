/*
 * DETA in onnxruntime: "Type 'tensor(bool)' of input parameter ... of operator (CumSum) is
 * invalid".
 *
 * torch counts a bool tensor in int64, but exports no cast. Put one in.
 */
#include <stdio.h>

#include "example.h"

static void count_in_int64(onnxsurg_model *model, onnxsurg_node cumsum, onnxsurg_tensor flags)
{
    onnxsurg_graph graph;
    onnxsurg_node cast;
    onnxsurg_tensor numbers;
    must(onnxsurg_node_graph(model, cumsum, &graph));
    must(onnxsurg_node_new(model, graph, "Cast", &flags, 1, NULL, &cast));
    must(onnxsurg_node_move(model, cast, graph, cumsum));
    must(onnxsurg_attribute_set_int(model, cast, "to", ONNXSURG_INT64));
    must(onnxsurg_node_output(model, cast, 0, &numbers));

    /* Only CumSum reads the numbers. Other nodes keep the flags. */
    must(onnxsurg_node_set_input(model, cumsum, 0, numbers));

    /* The exporter declares the result as bool too. It is of the type of the numbers. */
    onnxsurg_tensor counts;
    const onnxsurg_type *type = NULL;
    must(onnxsurg_node_output(model, cumsum, 0, &counts));
    must(onnxsurg_tensor_inferred_type(model, numbers, &type));
    must(onnxsurg_tensor_set_type(model, counts, type));
}

int main(int argc, char **argv)
{
    onnxsurg_model *model = load_example(argc, argv, "deta_rank.onnx");

    for (onnxsurg_node cumsum = {0}; next_node_of(model, "CumSum", &cumsum);) {
        onnxsurg_tensor input;
        const onnxsurg_type *type = NULL;
        must(onnxsurg_node_input(model, cumsum, 0, &input));
        must(onnxsurg_tensor_inferred_type(model, input, &type));
        if (onnxsurg_type_dtype(type) == ONNXSURG_BOOL) {
            count_in_int64(model, cumsum, input);
            printf("%s: counts in int64\n", name_of(model, cumsum));
        }
    }

    bool accepted = print_verdict(model, "ort");
    save_example(argc, argv, model);
    return accepted ? 0 : 1;
}
