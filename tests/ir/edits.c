#include "ir/attribute.h"
#include "ir/clone.h"
#include "ir/graph.h"
#include "ir/invariants.h"
#include "ir/model.h"
#include "ir/node.h"
#include "ir/order.h"
#include "ir/prune.h"
#include "ir/tensor.h"
#include "support/suite.h"

static Model *model;
static Tensor *x;

static void set_up(void)
{
    model = model_new(NULL);
    x = tensor_new(model->graph, model_name(model, "x"));
    graph_add_input(model->graph, x, NULL);
}

static void tear_down(void)
{
    ASSERT_OK(model_check_invariants(model));
    model_free(model);
}

static Tensor *insert(Graph *graph, Node *before, const char *op, Tensor *input, const char *name)
{
    NodeSpec spec = {.op = model_name(model, op), .input_count = 1, .output_count = 1};
    Node *node = node_new(graph, before, &spec);
    node_set_input(node, 0, input);
    node_set_output(node, 0, tensor_new(graph, model_fresh_tensor_name(model, name)));
    return node->outputs[0];
}

static Tensor *append(const char *op, Tensor *input, const char *name)
{
    return insert(model->graph, NULL, op, input, name);
}

/* An If whose one branch negates `captured`. */
static Tensor *append_if(Tensor *captured)
{
    Graph *branch = graph_new(model, NULL);
    graph_add_output(branch, insert(branch, NULL, "Neg", captured, "inner"), NULL);
    Tensor *result = append("If", x, "chosen");
    ASSERT_OK(node_set_graph(result->producer, "then_branch", branch));
    return result;
}

START_TEST(a_replacement_takes_over_the_name_of_an_output)
{
    Tensor *hidden = append("Relu", x, "hidden");
    Tensor *y = append("Identity", hidden, "y");
    graph_add_output(model->graph, y, NULL);
    ASSERT_OK(tensor_replace(y, hidden));
    prune_from(y, NULL);
    ck_assert_ptr_eq(graph_output(model->graph, 0), hidden);
    ck_assert_str_eq(hidden->name, "y");
    ck_assert_uint_eq(model->graph->node_count, 1);
}
END_TEST

START_TEST(an_input_that_replaces_an_output_keeps_its_name)
{
    Tensor *y = append("Relu", x, "y");
    graph_add_output(model->graph, y, NULL);
    ASSERT_OK(tensor_replace(y, x));
    ck_assert_str_eq(x->name, "x");
    ck_assert_str_eq(graph_output(model->graph, 0)->name, "y");
    ck_assert_ptr_eq(node_input(tensor_made_by(graph_output(model->graph, 0), "Identity"), 0), x);
}
END_TEST

START_TEST(sorting_sees_what_a_subgraph_reads)
{
    Tensor *late = append("Tanh", x, "late");
    Node *owner = append_if(late)->producer;
    node_move(late->producer, model->graph, NULL);
    ck_assert_ptr_eq(graph_first_unsorted(model->graph), owner);
    ASSERT_OK(model_sort(model));
    ck_assert_ptr_eq(model->graph->last_node, owner);
}
END_TEST

START_TEST(a_cycle_is_named_and_leaves_the_order_alone)
{
    Tensor *a = append("Relu", x, "a");
    Tensor *b = append("Tanh", a, "b");
    node_set_input(a->producer, 0, b);
    ck_assert_int_eq(model_sort(model), ONNXSURG_ERROR_GRAPH);
    ck_assert_ptr_nonnull(strstr(error_message(), "cycle"));
    ck_assert_ptr_eq(model->graph->first_node, a->producer);
}
END_TEST

START_TEST(pruning_keeps_what_only_a_subgraph_reads)
{
    Tensor *captured = append("Tanh", x, "captured");
    append("Sin", append("Cos", x, "dead"), "deader");
    graph_add_output(model->graph, append_if(captured), NULL);
    size_t removed = 0;
    ASSERT_OK(model_prune(model, &removed));
    ck_assert_uint_eq(removed, 2);
    ck_assert(!captured->object.removed);

    graph_remove_output(model->graph, 0);
    ASSERT_OK(model_prune(model, NULL));
    ck_assert_uint_eq(model->graph->node_count, 0);
}
END_TEST

START_TEST(positions_stay_in_order_when_the_gaps_run_out)
{
    Node *before = append("Relu", x, "last")->producer;
    for (int i = 0; i < 5000; i++) {
        Node *node = insert(model->graph, before, "Neg", x, "n")->producer;
        before = i % 3 == 0 ? before : node;
    }
    ck_assert_uint_eq(model->graph->node_count, 5001);
    ck_assert(!model->order_stale);
}
END_TEST

START_TEST(a_clone_reads_its_own_tensors)
{
    graph_add_output(model->graph, append_if(append("Tanh", x, "captured")), NULL);
    Model *copy = NULL;
    ASSERT_OK(model_clone(model, &copy));
    ASSERT_OK(model_check_invariants(copy));
    const Node *inner = model_find_tensor(copy, "inner")->producer;
    ck_assert_ptr_eq(node_input(inner, 0), model_find_tensor(copy, "captured"));
    model_free(copy);
}
END_TEST

START_TEST(subgraphs_nest_up_to_the_limit)
{
    Graph *graph = model->graph;
    for (int depth = 1; depth <= LIMIT_NESTING + 1; depth++) {
        Graph *inner = graph_new(model, NULL);
        Node *owner = insert(graph, NULL, "If", x, "chosen")->producer;
        ck_assert_int_eq(node_set_graph(owner, "then_branch", inner),
                         depth <= LIMIT_NESTING ? ONNXSURG_OK : ONNXSURG_ERROR_LIMIT);
        graph = inner;
    }
}
END_TEST

START_TEST(the_checker_notices_a_broken_link)
{
    append("Relu", x, "y");
    x->use_count++;
    ck_assert_int_eq(model_check_invariants(model), ONNXSURG_ERROR_GRAPH);
    x->use_count--;
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, set_up, tear_down);
    tcase_add_test(tests, a_replacement_takes_over_the_name_of_an_output);
    tcase_add_test(tests, an_input_that_replaces_an_output_keeps_its_name);
    tcase_add_test(tests, sorting_sees_what_a_subgraph_reads);
    tcase_add_test(tests, a_cycle_is_named_and_leaves_the_order_alone);
    tcase_add_test(tests, pruning_keeps_what_only_a_subgraph_reads);
    tcase_add_test(tests, positions_stay_in_order_when_the_gaps_run_out);
    tcase_add_test(tests, a_clone_reads_its_own_tensors);
    tcase_add_test(tests, subgraphs_nest_up_to_the_limit);
    tcase_add_test(tests, the_checker_notices_a_broken_link);
}
