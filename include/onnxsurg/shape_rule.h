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

/*
 * Gives an operator a shape rule, for this model alone.
 *
 * @param model The model.
 * @param domain The operator's domain: NULL or "" for the default one.
 * @param op The operator's name.
 * @param rule Is called for each node of that operator.
 * @param user Is passed to `rule`, and must outlive the model.
 * @return ONNXSURG_OK or ONNXSURG_ERROR_MEMORY.
 */
ONNXSURG_API onnxsurg_status onnxsurg_model_register_shape_rule(onnxsurg_model *model,
                                                                const char *domain, const char *op,
                                                                onnxsurg_shape_rule_fn rule,
                                                                void *user);

/*
 * Gives the element type of one of the node's inputs.
 *
 * @param call What the rule was given.
 * @param input The input's position, from 0.
 * @return The type, or ONNXSURG_UNDEFINED when it is unknown or the input is omitted.
 */
ONNXSURG_API onnxsurg_dtype onnxsurg_inference_dtype(const onnxsurg_inference *call, size_t input);

/*
 * Gives the rank of one of the node's inputs.
 *
 * @param call What the rule was given.
 * @param input The input's position, from 0.
 * @return The rank, or -1 when it is unknown or the input is omitted.
 */
ONNXSURG_API int onnxsurg_inference_rank(const onnxsurg_inference *call, size_t input);

/*
 * Gives a dimension of one of the node's inputs.
 *
 * @param call What the rule was given.
 * @param input The input's position, from 0.
 * @param axis The axis. A negative one counts from the end.
 * @return An expression that lives until the rule returns, or NULL when it is unknown.
 */
ONNXSURG_API const onnxsurg_expr *onnxsurg_inference_dim(const onnxsurg_inference *call,
                                                         size_t input, int axis);

/*
 * Gives an element of a small integer input, such as one that holds a shape.
 *
 * @param call What the rule was given.
 * @param input The input's position, from 0.
 * @param index The element's position, from 0.
 * @return An expression that lives until the rule returns, or NULL when it is unknown.
 */
ONNXSURG_API const onnxsurg_expr *onnxsurg_inference_element(onnxsurg_inference *call, size_t input,
                                                             size_t index);

/*
 * Makes an expression of a number.
 *
 * @param call What the rule was given.
 * @param value The number.
 * @return An expression that lives until the rule returns, or NULL when memory runs out.
 */
ONNXSURG_API const onnxsurg_expr *onnxsurg_inference_number(onnxsurg_inference *call,
                                                            int64_t value);

/*
 * Makes a size, from 0 up, that depends on the data.
 *
 * @param call What the rule was given.
 * @param output The position of the output that will have this size.
 * @param axis Its axis there, from 0.
 * @return An expression that lives until the rule returns, or NULL if there is no such output or
 *     axis.
 */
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

/*
 * Computes `a op b`.
 *
 * @param call What the rule was given.
 * @param op The operation.
 * @param a The first operand, or NULL.
 * @param b The second operand, or NULL.
 * @return An expression that lives until the rule returns, or NULL when either operand is unknown.
 */
ONNXSURG_API const onnxsurg_expr *onnxsurg_inference_combine(onnxsurg_inference *call,
                                                             onnxsurg_expr_op op,
                                                             const onnxsurg_expr *a,
                                                             const onnxsurg_expr *b);

/*
 * Tells whether an expression is a plain number.
 *
 * @param expr The expression, or NULL.
 * @param value Receives the number, if it is one.
 * @return True if it is a number.
 */
ONNXSURG_API bool onnxsurg_expr_number(const onnxsurg_expr *expr, int64_t *value);

/*
 * Says that one of the node's outputs is a tensor of some type and shape.
 *
 * @param call What the rule was given.
 * @param output The output's position, from 0.
 * @param dtype Its element type.
 * @param rank Its rank, or -1 to leave the shape unknown.
 * @param dims An expression for each axis, with NULL for an unknown one.
 * @return ONNXSURG_OK, or ONNXSURG_ERROR_ARGUMENT for an output that the node lacks, a rank past 64
 *     or a negative size.
 */
ONNXSURG_API onnxsurg_status onnxsurg_inference_set_output(onnxsurg_inference *call, size_t output,
                                                           onnxsurg_dtype dtype, int rank,
                                                           const onnxsurg_expr *const *dims);

/*
 * Says that no run can get past the node. It becomes a finding.
 *
 * @param call What the rule was given.
 * @param message The reason, or NULL.
 */
ONNXSURG_API void onnxsurg_inference_contradict(onnxsurg_inference *call, const char *message);

#ifdef __cplusplus
}
#endif

#endif
