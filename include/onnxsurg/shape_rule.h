/* A host's own shape rule, for an op that the library does not know. */
#ifndef ONNXSURG_SHAPE_RULE_H
#define ONNXSURG_SHAPE_RULE_H

#include <onnxsurg/base.h>

#ifdef __cplusplus
extern "C" {
#endif

/* One run of a rule at one node. It is valid until the rule returns. */
typedef struct onnxsurg_inference onnxsurg_inference;

/* A number or an expression over dimension names; NULL is unknown. Valid until the rule returns. */
typedef struct onnxsurg_expr onnxsurg_expr;

/*
 * Sets what it can prove about the node's outputs. It may read the node and its attributes through
 * `model`, but must not change the model or ask it for anything inferred.
 */
typedef void (*onnxsurg_shape_rule_fn)(void *user, onnxsurg_model *model, onnxsurg_node node,
                                       onnxsurg_inference *call);

/* `domain` is NULL or "" for the default one. `user` must outlive the model. */
ONNXSURG_API onnxsurg_status onnxsurg_model_register_shape_rule(onnxsurg_model *model,
                                                                const char *domain, const char *op,
                                                                onnxsurg_shape_rule_fn rule,
                                                                void *user);

/* The element type of an input; ONNXSURG_UNDEFINED when it is unknown or omitted. */
ONNXSURG_API onnxsurg_dtype onnxsurg_inference_dtype(const onnxsurg_inference *call, size_t input);

/* The rank of an input; -1 when it is unknown or omitted. */
ONNXSURG_API int onnxsurg_inference_rank(const onnxsurg_inference *call, size_t input);

/* A dimension of an input. A negative axis counts from the end. */
ONNXSURG_API const onnxsurg_expr *onnxsurg_inference_dim(const onnxsurg_inference *call,
                                                         size_t input, int axis);

/* An element of a small integer input, such as one that holds a shape. */
ONNXSURG_API const onnxsurg_expr *onnxsurg_inference_element(onnxsurg_inference *call, size_t input,
                                                             size_t index);

/* A number as an expression. */
ONNXSURG_API const onnxsurg_expr *onnxsurg_inference_number(onnxsurg_inference *call,
                                                            int64_t value);

/* A size from 0 up, for that axis of that output, that depends on the data. */
ONNXSURG_API const onnxsurg_expr *onnxsurg_inference_data_dependent(onnxsurg_inference *call,
                                                                    size_t output, int axis);

typedef enum onnxsurg_expr_op {
    ONNXSURG_EXPR_ADD = 0,
    ONNXSURG_EXPR_SUBTRACT = 1,
    ONNXSURG_EXPR_MULTIPLY = 2,
    ONNXSURG_EXPR_FLOOR_DIVIDE = 3, /* As Python's //. */
    ONNXSURG_EXPR_MODULO = 4,       /* As Python's %. */
    ONNXSURG_EXPR_MIN = 5,
    ONNXSURG_EXPR_MAX = 6
} onnxsurg_expr_op;

/* `a op b`; unknown when either is. */
ONNXSURG_API const onnxsurg_expr *onnxsurg_inference_combine(onnxsurg_inference *call,
                                                             onnxsurg_expr_op op,
                                                             const onnxsurg_expr *a,
                                                             const onnxsurg_expr *b);

/* False, with `*value` untouched, unless the expression is a number. */
ONNXSURG_API bool onnxsurg_expr_number(const onnxsurg_expr *expr, int64_t *value);

/* Makes an output a tensor. A rank of -1 leaves its shape unknown. */
ONNXSURG_API onnxsurg_status onnxsurg_inference_set_output(onnxsurg_inference *call, size_t output,
                                                           onnxsurg_dtype dtype, int rank,
                                                           const onnxsurg_expr *const *dims);

/* Says that no run can get past the node. It becomes a finding; the message is copied. */
ONNXSURG_API void onnxsurg_inference_contradict(onnxsurg_inference *call, const char *message);

#ifdef __cplusplus
}
#endif

#endif
