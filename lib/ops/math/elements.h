/*
 * Arithmetic on the symbolic elements of tensors that are computed from shapes.
 *
 * Sizes, and whole numbers computed from them, are taken to fit an int32 and to lie below 2^24 when
 * they pass through a float. Whatever could round within those bounds comes out unknown.
 */
#pragma once

#include "ops/inference.h"

typedef struct Algebra {
    Sym *sym;
    DType dtype;      /* Of the operands. */
    bool small_sizes; /* Sizes are taken to stay below 2^24, where float32 still counts exactly. */
} Algebra;

typedef Element (*UnaryRule)(Algebra algebra, Element a);
typedef Element (*BinaryRule)(Algebra algebra, Element a, Element b);

/* False unless the element is a number that a double holds exactly. */
bool element_number(Element element, double *number);

/* Rounds `number` to the type. */
Element element_of_number(Algebra algebra, double number);
Element element_cast(Algebra algebra, Element a, DType to);

Element element_negate(Algebra algebra, Element a);
Element element_abs(Algebra algebra, Element a);
Element element_sign(Algebra algebra, Element a);
Element element_relu(Algebra algebra, Element a);
Element element_floor(Algebra algebra, Element a);
Element element_ceil(Algebra algebra, Element a);
Element element_round(Algebra algebra, Element a);
Element element_not(Algebra algebra, Element a);

Element element_add(Algebra algebra, Element a, Element b);
Element element_subtract(Algebra algebra, Element a, Element b);
Element element_multiply(Algebra algebra, Element a, Element b);
Element element_divide(Algebra algebra, Element a, Element b);
Element element_modulo(Algebra algebra, Element a, Element b);
Element element_remainder(Algebra algebra, Element a, Element b);
Element element_power(Algebra algebra, Element a, Element b);
Element element_min(Algebra algebra, Element a, Element b);
Element element_max(Algebra algebra, Element a, Element b);

Element element_equal(Algebra algebra, Element a, Element b);
Element element_less(Algebra algebra, Element a, Element b);
Element element_less_equal(Algebra algebra, Element a, Element b);
Element element_greater(Algebra algebra, Element a, Element b);
Element element_greater_equal(Algebra algebra, Element a, Element b);
Element element_and(Algebra algebra, Element a, Element b);
Element element_or(Algebra algebra, Element a, Element b);
Element element_xor(Algebra algebra, Element a, Element b);

/* The first output's elements to fill. NULL unless it is small and some input is symbolic. */
Element *infer_computed_elements(Inference *call, size_t *count);

/* An input's elements, stretched to the shape of the first output. NULL when they are unknown. */
const Element *infer_stretched_elements(Inference *call, size_t index);
