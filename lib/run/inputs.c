#include "run/inputs.h"

#include <math.h>

#include "analysis/analysis.h"
#include "base/words.h"
#include "ir/attribute.h"
#include "ir/declared.h"
#include "run/random.h"
#include "run/state.h"
#include "tensor/cast.h"
#include "tensor/extent.h"

enum {
    VALUE_STYLES = 4,
    MOVES_FOLLOWED = 6,
    USUAL_INDICES = 8
};

/* Sizes for dynamic dimensions. */
typedef struct Sizes {
    int64_t batch;
    int64_t other;
    int64_t step; /* What each further name adds to `other`. */
    int64_t past; /* The tokens in a key-value cache. */
} Sizes;

/* Small, then as an image that is halved five times, and at last with a batch of 1. */
static const Sizes SIZES[2][9] = {
    {{1, 3, 1, 2},
     {1, 3, 0, 2},
     {1, 32, 0, 8},
     {1, 224, 0, 8},
     {1, 1, 0, 2},
     {3, 3, 0, 3},
     {1, 3, 0, 0},
     {1, 4096, 0, 0},
     {1, 1, 0, 1}},
    {{2, 5, 1, 4},
     {2, 5, 0, 4},
     {2, 64, 0, 16},
     {2, 256, 0, 16},
     {2, 1, 0, 4},
     {5, 5, 0, 5},
     {1, 5, 0, 0},
     {1, 64, 0, 16},
     {1, 256, 0, 16}},
};

typedef struct Generator {
    Model *model;
    Arrays *inputs;
    InputChoice choice;
    Sizes sizes;
    int style; /* 0: as the input's name and readers suggest. Later ones suit more models. */
    bool has_cache;
    int64_t new_tokens; /* The tokens of this step. */
    Map by_name;        /* From a dimension's name to its int64_t. */
    Arena arena;
} Generator;

static const DeclaredType *type_of(const Tensor *input)
{
    return input->input->declaration.type;
}

static bool is_of_encoder(const Tensor *input)
{
    return name_contains(input->name, "encoder") || name_contains(input->name, "cross");
}

static bool is_cache(const Tensor *input)
{
    return (name_contains(input->name, "past") || name_contains(input->name, "cache")) &&
           type_of(input)->rank >= 3 && dtype_is_float(type_of(input)->dtype) &&
           !is_of_encoder(input);
}

/* A decoder's mask covers the cache and the new tokens, whatever its axis is called. */
static bool spans_cache(const Generator *generator, const Tensor *input, int axis)
{
    const char *name = type_of(input)->dims[axis].name;
    return generator->has_cache && axis > 0 && axis == type_of(input)->rank - 1 &&
           !is_of_encoder(input) &&
           (name_contains(input->name, "mask") || name_contains(name, "total"));
}

static int64_t guess_size(const Generator *generator, const Tensor *input, int axis)
{
    const DeclaredType *type = type_of(input);
    const char *name = type->dims[axis].name;
    if (name_contains(name, "batch") ||
        (axis == 0 && type->rank > 1 && !name_contains(name, "seq"))) {
        return generator->sizes.batch;
    }
    if (name_contains(name, "channel")) {
        return 3;
    }
    bool steps = name && !generator->has_cache;
    return generator->sizes.other +
           (steps ? generator->sizes.step * (int64_t)(generator->by_name.count % 8) : 0);
}

static void remember_size(Generator *generator, Name name, int64_t size)
{
    if (name && !map_get(&generator->by_name, name_id(name))) {
        map_put(&generator->model->context, &generator->by_name, name_id(name),
                arena_copy(&generator->arena, &size, 1, sizeof size));
    }
}

static int64_t size_of(Generator *generator, const Tensor *input, int axis)
{
    const DeclaredDim *dim = &type_of(input)->dims[axis];
    if (declared_size(type_of(input), axis) >= 0) {
        return dim->value;
    }
    if (spans_cache(generator, input, axis)) {
        return generator->sizes.past + generator->new_tokens;
    }
    if (is_cache(input) && axis > 0 && !name_contains(dim->name, "batch")) {
        return generator->sizes.past;
    }
    const int64_t *known = dim->name ? map_get(&generator->by_name, name_id(dim->name)) : NULL;
    int64_t size = known ? *known : guess_size(generator, input, axis);
    remember_size(generator, dim->name, size);
    return size;
}

/* The rows of the table that the tensor soon indexes; 0 when it indexes none. */
static int64_t table_rows(const Tensor *indices, int steps)
{
    size_t seen = 0;
    for (const Use *use = indices->first_use; use && steps > 0 && seen < 3; use = use->next) {
        const Node *node = use->node;
        const Op *op = node ? analysis_op(node) : NULL;
        int64_t rows = 0;
        if (node_is(node, "Gather") && use->index == 1 && node_input(node, 0)) {
            rows = value_static_dim(&node_input(node, 0)->value, node_int(node, "axis", 0));
        } else if (op && use->index == 0 && node_output(node, 0) &&
                   (op->moves || op_has(op, OP_RESHAPES | OP_CONVERTS))) {
            rows = table_rows(node->outputs[0], steps - 1);
            seen++;
        }
        if (rows > 0) {
            return rows;
        }
    }
    return 0;
}

/* The last row is padded. None is masked throughout: that gives NaN, which hides differences. */
static double mask_element(const Tensor *input, const Data *data, size_t index)
{
    size_t length = data->rank > 0 ? (size_t)data->dims[data->rank - 1] : 1;
    bool is_padding = length > 2 && index >= data->count - (length + 3) / 4;
    return is_padding == name_contains(input->name, "padding");
}

typedef enum Content {
    CONTENT_NOISE,
    CONTENT_MASK,
    CONTENT_POSITIONS,
    CONTENT_LENGTHS,
    CONTENT_SWITCH,
    CONTENT_INDICES
} Content;

static Content content_of(const Generator *generator, const Tensor *input, const Data *data)
{
    if (data->dtype == ONNXSURG_BOOL && data->count == 1) {
        return CONTENT_SWITCH;
    }
    if (name_contains(input->name, "mask") && (data->rank < 4 || !dtype_is_float(data->dtype))) {
        return CONTENT_MASK;
    }
    if (dtype_is_float(data->dtype)) {
        return CONTENT_NOISE;
    }
    if (generator->style == 0 && name_contains(input->name, "position") && data->rank > 0) {
        return CONTENT_POSITIONS;
    }
    return generator->style == 0 && name_contains(input->name, "len") ? CONTENT_LENGTHS
                                                                      : CONTENT_INDICES;
}

static double element_of(const Generator *generator, Content content, const Tensor *input,
                         const Data *data, size_t index, uint64_t *random)
{
    switch (content) {
    case CONTENT_NOISE:
        return generator->style == 0 ? random_normal(random) : 0.05 + 0.9 * random_uniform(random);
    case CONTENT_MASK:
        return mask_element(input, data, index);
    case CONTENT_POSITIONS:
        return (double)(generator->sizes.past + (int64_t)index % data->dims[data->rank - 1]);
    case CONTENT_LENGTHS:
        return (double)generator->sizes.other;
    default:
        return name_contains(input->name, "cache") ? generator->sizes.past > 0
                                                   : generator->choice.variant == 0;
    }
}

/*
 * A vocabulary starts with its special and its commonest tokens, and a language model's largest
 * activations are theirs: T5's are a thousand times those of other tokens. So each order of
 * magnitude is as likely as the next, and a sequence starts with the table's ends.
 */
static int64_t draw_token(int64_t rows, size_t index, size_t count, uint64_t *random)
{
    static const int64_t specials[] = {1, 2, -1, 0, 3};
    int bits = 1;
    while (bits < 62 && rows >> bits > 0) {
        bits++;
    }
    if (count >= 4 * COUNT_OF(specials) && index < COUNT_OF(specials)) {
        return (specials[index] + rows) % rows;
    }
    uint64_t span = (uint64_t)2 << random_bits(random) % (uint64_t)bits;
    return (int64_t)(random_bits(random) % span % (uint64_t)rows);
}

static void fill_indices(const Generator *generator, const Tensor *input, Data *data,
                         uint64_t *random)
{
    static const int64_t firsts[VALUE_STYLES] = {0, 0, 1, 0};
    static const int64_t counts[VALUE_STYLES] = {USUAL_INDICES, 2, 1, 1};
    int64_t rows = generator->style == 0 ? table_rows(input, MOVES_FOLLOWED) : 0;
    bool is_image = generator->style == 0 && data->dtype == ONNXSURG_UINT8 && data->rank >= 3;
    int64_t count = data->dtype == ONNXSURG_BOOL ? 2
                    : is_image                   ? UINT8_MAX + 1
                                                 : counts[generator->style];
    for (size_t i = 0; i < data->count; i++) {
        int64_t value =
            rows > 0 ? draw_token(rows, i, data->count, random)
                     : firsts[generator->style] + (int64_t)(random_bits(random) % (uint64_t)count);
        if (data->dtype == ONNXSURG_STRING) {
            char digit = (char)('0' + value % 10);
            data_set_string(&generator->model->context, data, i, (Bytes){&digit, 1});
        } else {
            element_set_int(data->dtype, data_fill_pointer(data), i, value);
        }
    }
}

static Status make_input(Generator *generator, const Tensor *input, size_t place)
{
    Context *context = &generator->model->context;
    const DeclaredType *type = type_of(input);
    int64_t dims[LIMIT_RANK];
    size_t count = 0;
    for (int axis = 0; axis < type->rank; axis++) {
        dims[axis] = size_of(generator, input, axis);
    }
    if (!dims_count(type->rank, dims, &count) || count > LIMIT_MADE_UP_ELEMENTS) {
        return FAIL(ONNXSURG_ERROR_GRAPH, "the input '%s' is too large to make up", input->name);
    }
    Data *data = data_new(context, type->dtype, type->rank, dims);
    if (!data) {
        return context->failure;
    }
    uint64_t random =
        hash_combine(generator->choice.seed, 2 * place + (size_t)generator->choice.variant);
    Content content = content_of(generator, input, data);
    if (content == CONTENT_INDICES || data->dtype == ONNXSURG_STRING) {
        fill_indices(generator, input, data, &random);
    } else {
        for (size_t i = 0; i < count; i++) {
            element_set_real(data->dtype, data_fill_pointer(data), i,
                             element_of(generator, content, input, data, i, &random));
        }
    }
    return arrays_take(context, generator->inputs, input->name, data);
}

static bool is_missing(const Generator *generator, const Tensor *input)
{
    return tensor_is_fed(input) && !arrays_find(generator->inputs, input->name);
}

/* Learns from what is given or fixed: sizes by name, and the length of a cache. */
static Status inspect_input(Generator *generator, const Tensor *input)
{
    const DeclaredType *type = type_of(input);
    const Data *given = arrays_find(generator->inputs, input->name);
    if (!type || type->kind != TYPE_TENSOR || type->rank < 0 || type->rank > LIMIT_RANK ||
        (!dtype_is_real(type->dtype) && type->dtype != ONNXSURG_STRING)) {
        return is_missing(generator, input)
                   ? FAIL(ONNXSURG_ERROR_UNSUPPORTED, "no input can be made up for '%s': supply it",
                          input->name)
                   : ONNXSURG_OK;
    }
    given = given && given->rank == type->rank ? given : NULL;
    for (int axis = 0; given && axis < type->rank; axis++) {
        remember_size(generator, type->dims[axis].name, given->dims[axis]);
    }
    if (is_cache(input) && !generator->has_cache) {
        bool is_dynamic = false;
        for (int axis = 1; axis < type->rank; axis++) {
            is_dynamic |= declared_size(type, axis) < 0;
        }
        generator->has_cache = true;
        generator->sizes.past = given        ? given->dims[type->rank - 2]
                                : is_dynamic ? generator->sizes.past
                                             : type->dims[type->rank - 2].value;
    }
    return ONNXSURG_OK;
}

/* The new tokens are those of the first input that is neither a mask nor a cache. */
static int64_t count_new_tokens(Generator *generator)
{
    const Graph *graph = generator->model->graph;
    for (size_t i = 0; i < graph->inputs.count; i++) {
        const Tensor *input = graph_input(graph, i);
        const DeclaredType *type = type_of(input);
        if (tensor_is_fed(input) && type && type->rank >= 2 && !is_cache(input) &&
            !is_of_encoder(input) && !name_contains(input->name, "mask")) {
            return size_of(generator, input, 1);
        }
    }
    return generator->sizes.other;
}

static Status make_all(Generator *generator)
{
    const Graph *graph = generator->model->graph;
    for (size_t i = 0; i < graph->inputs.count; i++) {
        TRY(tensor_is_fed(graph_input(graph, i)) ? inspect_input(generator, graph_input(graph, i))
                                                 : ONNXSURG_OK);
    }
    generator->sizes.past = generator->has_cache ? generator->sizes.past : 0;
    generator->new_tokens = generator->has_cache ? count_new_tokens(generator) : 0;
    for (size_t i = 0; i < graph->inputs.count; i++) {
        TRY(is_missing(generator, graph_input(graph, i))
                ? make_input(generator, graph_input(graph, i), i)
                : ONNXSURG_OK);
    }
    return generator->model->context.failure;
}

Status make_inputs(Model *model, InputChoice choice, Arrays *inputs)
{
    /* The first two sets of sizes are tiny, so `avoids_tiny` leaves them to the end. */
    size_t size_count = COUNT_OF(SIZES[0]);
    size_t place = (choice.attempt % size_count + (choice.avoids_tiny ? 2 : 0)) % size_count;
    if (choice.attempt >= size_count * VALUE_STYLES) {
        return FAIL(ONNXSURG_ERROR_NOT_FOUND, "there are no more inputs to propose");
    }
    TRY(analysis_update(model));
    Generator generator = {model, inputs, choice, SIZES[choice.variant != 0][place]};
    generator.style = (int)(choice.attempt / size_count);
    arena_init(&generator.arena, &model->context);
    Status status = make_all(&generator);
    map_free(&model->context, &generator.by_name);
    arena_free(&generator.arena);
    return status;
}

RunOptions limited_run(void)
{
    return (RunOptions){.work_limit = LIMIT_RUN_GIGA_STEPS * 1e9,
                        .byte_limit = (uint64_t)LIMIT_RUN_TENSOR_MEGABYTES << 20};
}

void sample_free(Sample *sample)
{
    arrays_free(sample->inputs);
    arrays_free(sample->outputs);
    *sample = (Sample){0};
}

bool data_is_all_nan(Context *context, const Data *data)
{
    return dtype_is_float(data->dtype) && data->count > 0 &&
           data_extent(context, data).nans == data->count;
}

static Status start_sample(Model *model, const Arrays *given, InputChoice choice, Sample *sample)
{
    Context *context = &model->context;
    sample_free(sample);
    *sample = (Sample){arrays_copy(context, given), arrays_new(context)};
    TRY(context->failure);
    return make_inputs(model, choice, sample->inputs);
}

static uint64_t fingerprint(Context *context, const Arrays *arrays)
{
    uint64_t hash = 0;
    for (size_t i = 0; i < arrays->items.count; i++) {
        hash = hash_combine(hash, data_fingerprint(context, arrays_at(arrays, i)->data));
    }
    return hash;
}

static bool has_all_nan_output(Context *context, const Arrays *outputs)
{
    for (size_t i = 0; i < outputs->items.count; i++) {
        if (data_is_all_nan(context, arrays_at(outputs, i)->data)) {
            return true;
        }
    }
    return false;
}

/* Whether an attempt after the first gives results. It leaves `choice` at that attempt. */
static bool find_attempt(Model *model, const Arrays *given, InputChoice *choice, double work_limit,
                         Sample *sample)
{
    Context *context = &model->context;
    Map tried = {0};
    bool found = false;
    double spent = 0;
    map_put(context, &tried, fingerprint(context, sample->inputs), model);
    while (!found && !context->failure && (work_limit == 0 || spent < work_limit)) {
        choice->attempt++;
        Status status = start_sample(model, given, *choice, sample);
        if (status == ONNXSURG_ERROR_NOT_FOUND) {
            break;
        }
        uint64_t key = status == ONNXSURG_OK ? fingerprint(context, sample->inputs) : 0;
        if (status == ONNXSURG_OK && !map_get(&tried, key) &&
            map_put(context, &tried, key, model)) {
            double work = 0;
            RunOptions options = limited_run();
            options.work_done = &work;
            found = run_model(model, sample->inputs, &options, sample->outputs) == ONNXSURG_OK &&
                    !has_all_nan_output(context, sample->outputs);
            spent += work;
        }
    }
    map_free(context, &tried);
    return found;
}

static bool knows_all_nodes(const Model *model)
{
    for (const Node *node = model->graph->first_node; node; node = node->next) {
        if (!node_is_dead(node) && !run_knows(node)) {
            return false;
        }
    }
    return true;
}

Status run_sample(Model *model, const Arrays *given, InputChoice choice, const RunOptions *options,
                  Sample *sample)
{
    Context *context = &model->context;
    TRY(start_sample(model, given, choice, sample));
    Status status = run_model(model, sample->inputs, options, sample->outputs);
    bool is_useless = status == ONNXSURG_OK
                          ? has_all_nan_output(context, sample->outputs)
                          : status == ONNXSURG_ERROR_GRAPH ||
                                (status == ONNXSURG_ERROR_UNSUPPORTED && knows_all_nodes(model));
    if (!is_useless || context->failure) {
        return status;
    }
    InputChoice later = choice;
    choice = find_attempt(model, given, &later, options->work_limit, sample) ? later : choice;
    TRY(start_sample(model, given, choice, sample));
    return run_model(model, sample->inputs, options, sample->outputs);
}
