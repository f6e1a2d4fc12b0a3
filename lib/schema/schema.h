/* The signature of each version of each standard operator. The tables are generated. */
#pragma once

#include "tensor/dtype.h"

/* Numbered as in ONNX's AttributeProto.AttributeType. */
typedef enum AttributeKind {
    ATTRIBUTE_UNDEFINED = 0,
    ATTRIBUTE_FLOAT = 1,
    ATTRIBUTE_INT = 2,
    ATTRIBUTE_STRING = 3,
    ATTRIBUTE_TENSOR = 4,
    ATTRIBUTE_GRAPH = 5,
    ATTRIBUTE_FLOATS = 6,
    ATTRIBUTE_INTS = 7,
    ATTRIBUTE_STRINGS = 8,
    ATTRIBUTE_TENSORS = 9,
    ATTRIBUTE_GRAPHS = 10,
    ATTRIBUTE_SPARSE_TENSOR = 11,
    ATTRIBUTE_SPARSE_TENSORS = 12,
    ATTRIBUTE_TYPE = 13,
    ATTRIBUTE_TYPES = 14
} AttributeKind;

typedef struct SchemaAttribute {
    const char *name;
    AttributeKind kind;
    bool required;
    bool has_default;
    size_t count; /* Of the default's values; 1 for a single one. */
    const int64_t *ints;
    const float *floats;
    const char *const *strings;
} SchemaAttribute;

/* The types that a type variable may take. Bit `dtype` of a mask allows that element type. */
typedef struct SchemaConstraint {
    const char *name; /* "T", or the type itself where the parameter has a fixed one. */
    uint64_t tensors;
    uint64_t sequences;
    uint64_t optional_tensors;
    uint64_t optional_sequences;
    bool others; /* Maps, sequences of maps and the like. */
} SchemaConstraint;

#define DTYPE_BIT(dtype) (UINT64_C(1) << (dtype))

static inline bool dtype_in_mask(uint64_t mask, DType dtype)
{
    return (unsigned)dtype < DTYPE_COUNT && (mask & DTYPE_BIT(dtype)) != 0;
}

typedef enum Arity {
    ARITY_SINGLE,
    ARITY_OPTIONAL,
    ARITY_VARIADIC
} Arity;

typedef struct SchemaParameter {
    const char *name;
    Arity arity;
    bool homogeneous; /* Whether all operands of a variadic parameter share one type. */
    int constraint;   /* Index into the schema's constraints. */
} SchemaParameter;

typedef struct Schema {
    const char *domain; /* "" for the default domain. */
    const char *name;
    int since_version;
    bool deprecated;
    int min_inputs;
    int max_inputs; /* INT_MAX when variadic. */
    int min_outputs;
    int max_outputs;
    const SchemaParameter *inputs;
    size_t input_count;
    const SchemaParameter *outputs;
    size_t output_count;
    const SchemaAttribute *attributes;
    size_t attribute_count;
    const SchemaConstraint *constraints;
    size_t constraint_count;
} Schema;

/* The version in force at `opset`, or NULL. The domain "ai.onnx" is the same as "". */
const Schema *schema_find(const char *domain, const char *name, int64_t opset);

/* All versions of one op, oldest first. */
const Schema *schema_versions(const char *domain, const char *name, size_t *count);

/* NULL after the newest. */
const Schema *schema_next_version(const Schema *schema);

/* The whole table, sorted by domain, name and version. */
const Schema *schema_table(size_t *count);

/* 0 for a domain that the standard does not define. */
int schema_latest_opset(const char *domain);
int schema_latest_ir_version(void);

/* The IR version that the opset was released with; 0 outside the standard's domains. */
int schema_ir_version_for_opset(const char *domain, int64_t opset);

const SchemaAttribute *schema_attribute(const Schema *schema, const char *name);

/* The parameter that takes operand `index`, a variadic one included. NULL past the last. */
const SchemaParameter *schema_input(const Schema *schema, size_t index);
const SchemaParameter *schema_output(const Schema *schema, size_t index);

/* -1 when no input has that name. */
int schema_input_index(const Schema *schema, const char *name);

/* Whether that operand may be a tensor of `dtype`. */
bool schema_input_allows(const Schema *schema, size_t index, DType dtype);
bool schema_output_allows(const Schema *schema, size_t index, DType dtype);
