/* Edits of nodes, tensors and ports, and the refusals that leave the model as it was. */
#include "support/handles.h"

static const char chain[] = "g (float[N,2] x) => (float[N,2] y) { a = Abs(x)  y = Relu(a) }";

static const char branches[] =
    "g (bool c, float[2] x) => (float[2] y) {"
    "  a = Abs(x)"
    "  y = If<then_branch = yes () => (float[2] t) { m = Neg(a)  t = Exp(m) },"
    "         else_branch = no () => (float[2] e) { e = Relu(a) }>(c)"
    "}";

static onnxsurg_graph graph_of(const onnxsurg_model *model, const char *tensor)
{
    onnxsurg_graph graph;
    ASSERT_OK(onnxsurg_tensor_graph(model, named_tensor(model, tensor), &graph));
    return graph;
}

START_TEST(a_node_put_after_an_output_takes_its_name)
{
    onnxsurg_model *model = text_model(chain);
    onnxsurg_tensor old = named_tensor(model, "y");
    onnxsurg_node added = add_unary(model, onnxsurg_model_graph(model), "Sqrt", old);

    ASSERT_OK(onnxsurg_tensor_replace_uses(model, old, output_of(model, added, 0)));
    ck_assert_uint_eq(input_of(model, added, 0).id, old.id);
    model = reloaded(model);
    ASSERT_OK(onnxsurg_model_validate(model));
    ck_assert(onnxsurg_node_is(model, named_node(model, "y"), "Sqrt"));
    ck_assert_str_eq(type_text_of(model, named_tensor(model, "y")), "float[N,2]");
    onnxsurg_model_free(model);
}
END_TEST

START_TEST(an_output_replaced_by_an_input_gets_an_identity)
{
    onnxsurg_model *model = text_model(chain);
    size_t removed = 0;
    ASSERT_OK(
        onnxsurg_tensor_replace_uses(model, named_tensor(model, "y"), named_tensor(model, "x")));
    ASSERT_OK(onnxsurg_model_prune(model, &removed));
    ck_assert_uint_eq(removed, 2);
    ck_assert_str_eq(model_ops(model), "Identity");
    ck_assert_str_eq(name_of(model, input_of(model, named_node(model, "y"), 0)), "x");
    onnxsurg_model_free(model);
}
END_TEST

START_TEST(a_new_node_can_take_over_a_tensor)
{
    onnxsurg_model *model = text_model(chain);
    onnxsurg_tensor a = named_tensor(model, "a");
    onnxsurg_tensor x = named_tensor(model, "x");
    onnxsurg_node old = named_node(model, "a");
    onnxsurg_node_options options = {sizeof options, .name = "new", .before = old, .outputs = &a,
                                     .output_count = 1};
    onnxsurg_node added;

    ASSERT_OK(onnxsurg_node_set_output(model, old, 0, (onnxsurg_tensor){0}));
    ASSERT_FAILS(onnxsurg_model_validate(model), ONNXSURG_ERROR_GRAPH, "'a', which nothing makes");
    ASSERT_OK(
        onnxsurg_node_new(model, onnxsurg_model_graph(model), "Neg", &x, 1, &options, &added));
    ck_assert_str_eq(model_ops(model), "Neg Abs Relu");
    ASSERT_OK(onnxsurg_node_remove(model, old));
    ASSERT_OK(onnxsurg_model_validate(model));
    ck_assert_uint_eq(named_node(model, "new").id, named_node(model, "a").id);
    onnxsurg_model_free(model);
}
END_TEST

START_TEST(moving_sorting_and_cycles)
{
    onnxsurg_model *model = text_model(chain);
    onnxsurg_node first = named_node(model, "a");

    ASSERT_OK(onnxsurg_node_move(model, first, onnxsurg_model_graph(model), (onnxsurg_node){0}));
    ck_assert_str_eq(model_ops(model), "Relu Abs");
    ASSERT_OK(onnxsurg_model_sort(model));
    ck_assert_str_eq(model_ops(model), "Abs Relu");
    ASSERT_OK(onnxsurg_node_set_input(model, first, 0, named_tensor(model, "y")));
    ASSERT_FAILS(onnxsurg_model_validate(model), ONNXSURG_ERROR_GRAPH, "cycle");
    onnxsurg_model_free(model);
}
END_TEST

START_TEST(uses_in_subgraphs_count_and_follow_a_rename)
{
    onnxsurg_model *model = text_model(branches);
    onnxsurg_use uses[3] = {0};
    size_t count = 0;

    ASSERT_OK(onnxsurg_tensor_uses(model, named_tensor(model, "a"), uses, 3, &count));
    ck_assert_uint_eq(count, 2);
    ck_assert_uint_eq(uses[0].graph.id ^ uses[1].graph.id,
                      graph_of(model, "t").id ^ graph_of(model, "e").id);
    ck_assert_uint_eq(uses[2].graph.id, 0);
    ASSERT_OK(onnxsurg_tensor_uses(model, named_tensor(model, "y"), uses, 1, &count));
    ck_assert_uint_eq(uses[0].node.id, 0);

    ASSERT_OK(onnxsurg_tensor_rename(model, named_tensor(model, "a"), "renamed"));
    model = reloaded(model);
    ck_assert_str_eq(name_of(model, input_of(model, named_node(model, "e"), 0)), "renamed");
    onnxsurg_model_free(model);
}
END_TEST

START_TEST(a_node_can_leave_a_branch)
{
    onnxsurg_model *model = text_model(branches);
    onnxsurg_graph outer = onnxsurg_model_graph(model);
    ASSERT_OK(onnxsurg_node_move(model, named_node(model, "m"), outer, (onnxsurg_node){0}));
    ASSERT_OK(onnxsurg_model_validate(model));
    ck_assert_str_eq(model_ops(model), "Abs Neg If Exp Relu");
    onnxsurg_model_free(model);
}
END_TEST

START_TEST(refused_edits_change_nothing)
{
    onnxsurg_model *model = text_model(branches);
    uint64_t digest = model_digest(model);
    onnxsurg_graph outer = onnxsurg_model_graph(model);
    onnxsurg_tensor a = named_tensor(model, "a");
    onnxsurg_tensor inner = named_tensor(model, "m");
    onnxsurg_node node = named_node(model, "a");
    onnxsurg_node added;
    const onnxsurg_status refused = ONNXSURG_ERROR_GRAPH;

    ASSERT_FAILS(onnxsurg_node_remove(model, node), refused, "still read");
    ASSERT_FAILS(onnxsurg_node_remove(model, named_node(model, "y")), refused, "still an output");
    ASSERT_FAILS(onnxsurg_node_set_output_count(model, node, 0), refused, "still read");
    ASSERT_FAILS(onnxsurg_node_set_input(model, node, 3, inner), refused, "cannot be seen");
    ASSERT_FAILS(onnxsurg_node_set_input(model, node, SIZE_MAX, a), ONNXSURG_ERROR_LIMIT,
                 "at most");
    ASSERT_FAILS(onnxsurg_node_set_output(model, node, 1, named_tensor(model, "x")), refused,
                 "already");
    ASSERT_FAILS(onnxsurg_node_new(model, graph_of(model, "e"), "Neg", &inner, 1, NULL, &added),
                 refused, "cannot be seen");
    ASSERT_FAILS(onnxsurg_node_move(model, node, graph_of(model, "m"), (onnxsurg_node){0}), refused,
                 "cannot see into");
    ASSERT_FAILS(onnxsurg_tensor_replace_uses(model, a, inner), refused, "cannot see into");
    ASSERT_FAILS(onnxsurg_tensor_rename(model, a, "m"), refused, "already has");
    ASSERT_FAILS(onnxsurg_tensor_rename(model, inner, "x"), refused, "already has");
    ASSERT_FAILS(onnxsurg_tensor_rename(model, a, ""), ONNXSURG_ERROR_ARGUMENT, "empty");
    ASSERT_FAILS(onnxsurg_tensor_remove(model, a), refused, "still read");
    ASSERT_FAILS(onnxsurg_graph_add_input(model, outer, a), refused, "made by a node");
    ASSERT_FAILS(onnxsurg_graph_add_output(model, outer, inner), refused, "belongs to");
    ASSERT_FAILS(onnxsurg_graph_remove_output(model, outer, 1), ONNXSURG_ERROR_ARGUMENT,
                 "no output 1");
    ck_assert_uint_eq(model_digest(model), digest);

    /* Siblings do not see each other, so they may share a name. */
    ASSERT_OK(onnxsurg_tensor_rename(model, inner, "e"));
    ASSERT_OK(onnxsurg_model_validate(model));
    onnxsurg_model_free(model);
}
END_TEST

START_TEST(a_refused_node_hands_its_outputs_back)
{
    onnxsurg_model *model = text_model(chain);
    onnxsurg_graph graph = onnxsurg_model_graph(model);
    onnxsurg_tensor twice[2];
    onnxsurg_node_options options = {sizeof options, .outputs = twice, .output_count = 2};
    onnxsurg_node node;

    ASSERT_OK(onnxsurg_tensor_new(model, graph, "part", NULL, &twice[0]));
    twice[1] = twice[0];
    ASSERT_FAILS(onnxsurg_node_new(model, graph, "Split", NULL, 0, &options, &node),
                 ONNXSURG_ERROR_GRAPH, "already");
    ck_assert_str_eq(model_ops(model), "Abs Relu");
    ASSERT_OK(onnxsurg_tensor_remove(model, twice[0]));
    onnxsurg_model_free(model);
}
END_TEST

START_TEST(types_travel_with_ports)
{
    onnxsurg_model *model = text_model(chain);
    onnxsurg_graph graph = onnxsurg_model_graph(model);
    onnxsurg_tensor a = named_tensor(model, "a");
    const onnxsurg_dim dims[] = {{.name = "batch"}, {-1}, {0}};
    const onnxsurg_type *type = NULL;

    ASSERT_OK(onnxsurg_graph_add_output(model, graph, a));
    ASSERT_FAILS(onnxsurg_model_validate(model), ONNXSURG_ERROR_GRAPH, "output 'a' has no type");
    ASSERT_OK(onnxsurg_type_new_tensor(model, ONNXSURG_FLOAT16, 3, dims, &type));
    ASSERT_OK(onnxsurg_tensor_set_type(model, a, type));
    ASSERT_OK(onnxsurg_graph_move_output(model, graph, 1, 0));
    ASSERT_OK(onnxsurg_graph_remove_output(model, graph, 1));

    model = reloaded(model);
    ASSERT_OK(onnxsurg_graph_output(model, onnxsurg_model_graph(model), 0, &a));
    ck_assert_str_eq(type_text_of(model, a), "float16[batch,?,0]");
    ck_assert_str_eq(type_text_of(model, named_tensor(model, "y")), "float[N,2]");
    ASSERT_OK(onnxsurg_tensor_type(model, a, &type));
    ck_assert_str_eq(onnxsurg_type_dim(type, -3).name, "batch");
    ck_assert_int_eq(onnxsurg_type_dim(type, 1).value, -1);
    ck_assert_int_eq(onnxsurg_type_dim(type, 2).value, 0);
    ck_assert_int_eq(onnxsurg_type_dim(type, 3).value, -1);
    onnxsurg_model_free(model);
}
END_TEST

START_TEST(an_input_becomes_a_constant_whose_data_outlives_the_model)
{
    onnxsurg_model *model = text_model(chain);
    onnxsurg_tensor x = named_tensor(model, "x");
    const float values[] = {1.5F, -2};
    const int64_t dims[] = {1, 2};
    onnxsurg_data *data = NULL;
    unsigned roles = 0;

    ASSERT_FAILS(onnxsurg_data_new(model, ONNXSURG_DOUBLE, 2, dims, values, sizeof values, &data),
                 ONNXSURG_ERROR_ARGUMENT, "16 bytes, not 8");
    ASSERT_OK(onnxsurg_data_new(model, ONNXSURG_FLOAT, 2, dims, values, sizeof values, &data));
    ASSERT_FAILS(onnxsurg_tensor_set_data(model, named_tensor(model, "a"), data),
                 ONNXSURG_ERROR_GRAPH, "made by node");
    ASSERT_OK(onnxsurg_tensor_set_data(model, x, data));
    onnxsurg_data_free(data);
    ASSERT_OK(onnxsurg_tensor_roles(model, x, &roles));
    ck_assert_uint_eq(roles, ONNXSURG_ROLE_INPUT | ONNXSURG_ROLE_INITIALIZER);
    ASSERT_OK(onnxsurg_graph_remove_input(model, onnxsurg_model_graph(model), 0));
    ASSERT_OK(onnxsurg_tensor_roles(model, x, &roles));
    ck_assert_uint_eq(roles, ONNXSURG_ROLE_CONSTANT | ONNXSURG_ROLE_INITIALIZER);

    model = reloaded(model);
    ASSERT_OK(onnxsurg_graph_first_initializer(model, onnxsurg_model_graph(model), &x));
    ck_assert_str_eq(type_text_of(model, x), "float[1,2]");
    ASSERT_OK(onnxsurg_tensor_data(model, x, &data));
    onnxsurg_model_free(model);

    int64_t whole = 0;
    const float *elements = onnxsurg_data_elements(data);
    ck_assert_float_eq(elements[0], values[0]);
    ck_assert_float_eq(elements[1], values[1]);
    ASSERT_OK(onnxsurg_data_int(data, 1, &whole));
    ck_assert_int_eq(whole, -2);
    ASSERT_FAILS(onnxsurg_data_int(data, 2, &whole), ONNXSURG_ERROR_ARGUMENT, "no element 2");
    onnxsurg_data_free(data);
}
END_TEST

START_TEST(docs_and_metadata_survive_on_every_owner)
{
    onnxsurg_model *model = text_model(chain);
    for (int pass = 0; pass < 2; pass++) {
        const uint64_t owners[] = {onnxsurg_model_id(model),    onnxsurg_model_graph(model).id,
                                   named_node(model, "a").id,   named_tensor(model, "x").id,
                                   named_tensor(model, "a").id, named_tensor(model, "y").id};
        for (size_t i = 0; i < COUNT_OF(owners); i++) {
            const char mark[] = {(char)('a' + i), '\0'};
            const char *text = NULL;
            size_t count = 0;
            if (pass == 0) {
                ASSERT_OK(onnxsurg_metadata_set_doc(model, owners[i], mark));
                ASSERT_OK(onnxsurg_metadata_set(model, owners[i], "gone", "soon"));
                ASSERT_OK(onnxsurg_metadata_set(model, owners[i], "key", mark));
                ASSERT_OK(onnxsurg_metadata_set(model, owners[i], "gone", NULL));
            }
            ASSERT_OK(onnxsurg_metadata_doc(model, owners[i], &text));
            ck_assert_str_eq(text, mark);
            ASSERT_OK(onnxsurg_metadata_value(model, owners[i], "key", &text));
            ck_assert_str_eq(text, mark);
            ASSERT_OK(onnxsurg_metadata_count(model, owners[i], &count));
            ck_assert_uint_eq(count, 1);
        }
        model = reloaded(model);
    }
    onnxsurg_model_free(model);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_node_put_after_an_output_takes_its_name);
    tcase_add_test(tests, an_output_replaced_by_an_input_gets_an_identity);
    tcase_add_test(tests, a_new_node_can_take_over_a_tensor);
    tcase_add_test(tests, moving_sorting_and_cycles);
    tcase_add_test(tests, uses_in_subgraphs_count_and_follow_a_rename);
    tcase_add_test(tests, a_node_can_leave_a_branch);
    tcase_add_test(tests, refused_edits_change_nothing);
    tcase_add_test(tests, a_refused_node_hands_its_outputs_back);
    tcase_add_test(tests, types_travel_with_ports);
    tcase_add_test(tests, an_input_becomes_a_constant_whose_data_outlives_the_model);
    tcase_add_test(tests, docs_and_metadata_survive_on_every_owner);
}
