/* A model made from nothing, with every kind of attribute, also when memory runs out on the way. */
#include <stdlib.h>
#include <string.h>

#include "base/limits.h"
#include "support/handles.h"

/* Fails one allocation, and counts the blocks that are out. */
typedef struct Heap {
    long until_failure;
    long blocks;
} Heap;

static void *heap_reallocate(void *user, void *block, size_t size)
{
    Heap *heap = user;
    if (heap->until_failure-- == 0) {
        return NULL;
    }
    heap->blocks += block == NULL;
    return realloc(block, size);
}

static void heap_release(void *user, void *block)
{
    Heap *heap = user;
    heap->blocks -= block != NULL;
    free(block);
}

static const int64_t ints[] = {INT64_MIN, 0, 7};
static const float floats[] = {0.5F, -1};
static const onnxsurg_bytes strings[] = {{"a\0b", 3}, {"", 0}};

static Status set_plain_attributes(onnxsurg_model *model, onnxsurg_node node)
{
    const onnxsurg_type *type = NULL;
    TRY(onnxsurg_attribute_set_string(model, node, "int", "replaced by another kind"));
    TRY(onnxsurg_attribute_set_int(model, node, "int", -3));
    TRY(onnxsurg_attribute_set_float(model, node, "float", 0.25F));
    TRY(onnxsurg_attribute_set_string(model, node, "string", "text"));
    TRY(onnxsurg_attribute_set_ints(model, node, "ints", ints, COUNT_OF(ints)));
    TRY(onnxsurg_attribute_set_ints(model, node, "none", NULL, 0));
    TRY(onnxsurg_attribute_set_floats(model, node, "floats", floats, COUNT_OF(floats)));
    TRY(onnxsurg_attribute_set_strings(model, node, "strings", strings, COUNT_OF(strings)));
    TRY(onnxsurg_type_new_tensor(model, ONNXSURG_INT64, 0, NULL, &type));
    TRY(onnxsurg_type_new_map(model, ONNXSURG_STRING, type, &type));
    TRY(onnxsurg_type_new_sequence(model, type, &type));
    TRY(onnxsurg_attribute_set_type(model, node, "type", type));
    return onnxsurg_attribute_set_types(model, node, "types", &type, 1);
}

static Status set_owning_attributes(onnxsurg_model *model, onnxsurg_node node)
{
    onnxsurg_graph graphs[2];
    TRY(onnxsurg_attribute_set_graph(model, node, "graph", graphs));
    TRY(onnxsurg_attribute_set_graphs(model, node, "graphs", 2, graphs));
    TRY(onnxsurg_graph_rename(model, graphs[1], "second"));

    onnxsurg_data *data = NULL;
    int64_t count = COUNT_OF(strings);
    TRY(onnxsurg_data_new(model, ONNXSURG_STRING, 1, &count, strings, sizeof strings, &data));
    const onnxsurg_data *both[] = {data, data};
    Status status = onnxsurg_attribute_set_tensor(model, node, "tensor", data);
    if (status == ONNXSURG_OK) {
        status = onnxsurg_attribute_set_tensors(model, node, "tensors", both, 2);
    }
    onnxsurg_data_free(data);
    return status;
}

/* Fills the graph with `y = op(x)`. */
static Status fill_graph(onnxsurg_model *model, onnxsurg_graph graph, const char *domain,
                         const char *op, onnxsurg_node *node)
{
    const onnxsurg_type *type = NULL;
    onnxsurg_tensor x;
    onnxsurg_tensor y;
    onnxsurg_node_options options = {sizeof options, .domain = domain, .outputs = &y,
                                     .output_count = 1};

    TRY(onnxsurg_type_new_tensor(model, ONNXSURG_FLOAT, 1, &(onnxsurg_dim){.name = "N"}, &type));
    TRY(onnxsurg_tensor_new(model, graph, "x", type, &x));
    TRY(onnxsurg_tensor_new(model, graph, "y", type, &y));
    TRY(onnxsurg_graph_add_input(model, graph, x));
    TRY(onnxsurg_node_new(model, graph, op, &x, 1, &options, node));
    return onnxsurg_graph_add_output(model, graph, y);
}

static Status build(onnxsurg_model *model)
{
    onnxsurg_graph body;
    onnxsurg_node node;

    TRY(onnxsurg_function_new(model, "local", "Leaky", NULL, &body));
    TRY(onnxsurg_function_add_parameter(model, body, "float"));
    TRY(onnxsurg_function_defaults(model, body, &node));
    TRY(onnxsurg_attribute_set_int(model, node, "spare", 5));
    TRY(fill_graph(model, body, NULL, "LeakyRelu", &node));
    TRY(onnxsurg_attribute_set_reference(model, node, "alpha", ONNXSURG_ATTRIBUTE_FLOAT, "float"));

    TRY(onnxsurg_model_set_opset(model, "local", 1));
    TRY(onnxsurg_model_set_producer(model, "test", "1"));
    TRY(fill_graph(model, onnxsurg_model_graph(model), "local", "Leaky", &node));
    TRY(set_plain_attributes(model, node));
    return set_owning_attributes(model, node);
}

static onnxsurg_model *built_model(void)
{
    onnxsurg_model *model = NULL;
    ASSERT_OK(onnxsurg_model_new(18, NULL, &model));
    ASSERT_OK(build(model));
    ASSERT_OK(onnxsurg_model_validate(model));
    return reloaded(model);
}

START_TEST(numbers_and_strings_survive_a_save)
{
    onnxsurg_model *model = built_model();
    onnxsurg_node node = named_node(model, "Leaky");
    int64_t whole = 0;
    float real = 0;
    const int64_t *wholes = NULL;
    const float *reals = NULL;
    size_t count = 0;
    onnxsurg_bytes text;

    ck_assert_int_eq(onnxsurg_model_ir_version(model), 8);
    ck_assert_int_eq(onnxsurg_model_opset(model, "ai.onnx"), 18);
    ck_assert_str_eq(onnxsurg_model_producer_name(model), "test");
    ASSERT_OK(onnxsurg_attribute_int(model, node, "int", &whole));
    ck_assert_int_eq(whole, -3);
    ASSERT_OK(onnxsurg_attribute_float(model, node, "float", &real));
    ck_assert_float_eq(real, 0.25F);
    ASSERT_OK(onnxsurg_attribute_ints(model, node, "ints", &wholes, &count));
    ck_assert_int_eq(memcmp(wholes, ints, sizeof ints), 0);
    ASSERT_OK(onnxsurg_attribute_ints(model, node, "none", &wholes, &count));
    ck_assert_uint_eq(count, 0);
    ASSERT_OK(onnxsurg_attribute_floats(model, node, "floats", &reals, &count));
    ck_assert_uint_eq(count, COUNT_OF(floats));
    for (size_t i = 0; i < COUNT_OF(floats); i++) {
        ck_assert_float_eq(reals[i], floats[i]);
    }
    ASSERT_OK(onnxsurg_attribute_string(model, node, "string", 0, &text));
    ck_assert_str_eq(text.data, "text");
    ASSERT_OK(onnxsurg_attribute_string(model, node, "strings", 0, &text));
    ck_assert_mem_eq(text.data, "a\0b", 4);
    ASSERT_FAILS(onnxsurg_attribute_string(model, node, "strings", 2, &text),
                 ONNXSURG_ERROR_ARGUMENT, "no value 2");
    ASSERT_FAILS(onnxsurg_attribute_int(model, node, "ints", &whole), ONNXSURG_ERROR_ARGUMENT,
                 "is a list of integers, not an integer");
    onnxsurg_model_free(model);
}
END_TEST

START_TEST(tensors_graphs_and_types_survive_a_save)
{
    onnxsurg_model *model = built_model();
    onnxsurg_node node = named_node(model, "Leaky");
    onnxsurg_data *data = NULL;
    onnxsurg_graph graph;
    const onnxsurg_type *type = NULL;
    const char *name = NULL;

    ASSERT_OK(onnxsurg_attribute_tensor(model, node, "tensors", 1, &data));
    const onnxsurg_bytes *elements = onnxsurg_data_elements(data);
    ck_assert_uint_eq(elements[0].size, 3);
    onnxsurg_data_free(data);

    ASSERT_OK(onnxsurg_attribute_type(model, node, "type", 0, &type));
    ck_assert_int_eq(onnxsurg_type_kind_of(type), ONNXSURG_TYPE_SEQUENCE);
    ck_assert_int_eq(onnxsurg_type_dtype(onnxsurg_type_inner(type)), ONNXSURG_STRING);

    ASSERT_OK(onnxsurg_attribute_graph(model, node, "graphs", 1, &graph));
    ASSERT_OK(onnxsurg_graph_name(model, graph, &name));
    ck_assert_str_eq(name, "second");
    ASSERT_OK(onnxsurg_attribute_remove(model, node, "graphs"));
    ASSERT_FAILS(onnxsurg_graph_name(model, graph, &name), ONNXSURG_ERROR_HANDLE, "removed");
    onnxsurg_model_free(model);
}
END_TEST

START_TEST(functions_survive_a_save)
{
    onnxsurg_model *model = built_model();
    onnxsurg_node call = named_node(model, "Leaky");
    onnxsurg_node inner = named_node(model, "LeakyRelu");
    onnxsurg_graph body;
    onnxsurg_node defaults;
    const char *name = NULL;
    int64_t spare = 0;
    float alpha = 0;

    ASSERT_OK(onnxsurg_node_callee(model, call, &body));
    ASSERT_OK(onnxsurg_function_parameter(model, body, 0, &name));
    ck_assert_str_eq(name, "float");
    ASSERT_OK(onnxsurg_function_defaults(model, body, &defaults));
    ASSERT_OK(onnxsurg_attribute_int(model, defaults, "spare", &spare));
    ck_assert_int_eq(spare, 5);
    ck_assert_int_eq(onnxsurg_node_remove(model, defaults), ONNXSURG_ERROR_HANDLE);

    ASSERT_FAILS(onnxsurg_attribute_float(model, inner, "alpha", &alpha), ONNXSURG_ERROR_NOT_FOUND,
                 "parameter 'float'");
    ASSERT_OK(onnxsurg_attribute_remove(model, inner, "alpha"));
    ASSERT_OK(onnxsurg_attribute_float(model, inner, "alpha", &alpha));
    ck_assert_float_eq(alpha, 0.01F);

    ASSERT_FAILS(onnxsurg_function_remove(model, body), ONNXSURG_ERROR_GRAPH, "still called");
    ASSERT_OK(onnxsurg_node_set_op(model, call, NULL, "Relu"));
    ASSERT_OK(onnxsurg_function_remove(model, body));
    ck_assert_str_eq(model_ops(model), "Relu");
    ck_assert_int_eq(onnxsurg_attribute_int(model, defaults, "spare", &spare),
                     ONNXSURG_ERROR_HANDLE);
    onnxsurg_model_free(model);
}
END_TEST

START_TEST(subgraphs_nest_up_to_the_limit)
{
    onnxsurg_model *model = NULL;
    ASSERT_OK(onnxsurg_model_new(17, NULL, &model));
    onnxsurg_graph graph = onnxsurg_model_graph(model);
    onnxsurg_node node = add_unary(model, graph, "Loop", (onnxsurg_tensor){0});

    for (int depth = 0; depth < LIMIT_NESTING; depth++) {
        ASSERT_OK(onnxsurg_attribute_set_graph(model, node, "body", &graph));
        node = add_unary(model, graph, "Loop", (onnxsurg_tensor){0});
    }
    ASSERT_FAILS(onnxsurg_attribute_set_graph(model, node, "body", &graph), ONNXSURG_ERROR_LIMIT,
                 "nested");
    model = reloaded(model);
    ck_assert_uint_eq(onnxsurg_model_node_count(model), LIMIT_NESTING + 1);
    onnxsurg_model_free(model);
}
END_TEST

START_TEST(each_allocation_may_fail)
{
    for (long failing = 0;; failing++) {
        Heap heap = {.until_failure = failing};
        onnxsurg_allocator allocator = {heap_reallocate, heap_release, &heap};
        onnxsurg_model *model = NULL;

        Status status = onnxsurg_model_new(18, &allocator, &model);
        status = status == ONNXSURG_OK ? build(model) : status;
        bool met_failure = heap.until_failure < 0;
        ck_assert_int_eq(status, met_failure ? ONNXSURG_ERROR_MEMORY : ONNXSURG_OK);
        heap.until_failure = -1;
        if (model) {
            ASSERT_OK(onnxsurg_model_validate(model));
        }
        onnxsurg_model_free(model);
        ck_assert_int_eq(heap.blocks, 0);
        if (!met_failure) {
            break;
        }
    }
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, numbers_and_strings_survive_a_save);
    tcase_add_test(tests, tensors_graphs_and_types_survive_a_save);
    tcase_add_test(tests, functions_survive_a_save);
    tcase_add_test(tests, subgraphs_nest_up_to_the_limit);
    tcase_add_test(tests, each_allocation_may_fail);
}
