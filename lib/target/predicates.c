#include "target/predicates.h"

#include "base/words.h"

extern const Predicate COMMON_PREDICATES[];
extern const Predicate WEIGHT_PREDICATES[];
extern const Predicate OP_PREDICATES[];
extern const Predicate ATTRIBUTE_PREDICATES[];
extern const Predicate FUSION_PREDICATES[];
extern const Predicate CONTROL_FLOW_PREDICATES[];
extern const Predicate INTERFACE_PREDICATES[];
extern const Predicate KERNEL_LIMIT_PREDICATES[];
extern const Predicate OPERAND_PREDICATES[];
extern const Predicate PATH_PREDICATES[];
extern const Predicate PLACEMENT_PREDICATES[];
extern const Predicate QUANTIZATION_PREDICATES[];
extern const Predicate RANK_PREDICATES[];
extern const Predicate RESIZE_PREDICATES[];
extern const Predicate SIZE_PREDICATES[];
extern const Predicate TYPE_PREDICATES[];
extern const Predicate STANDARD_ASSIGNMENT_PREDICATES[];
extern const Predicate STANDARD_DECLARATION_PREDICATES[];
extern const Predicate STANDARD_OPERAND_PREDICATES[];
extern const Predicate STANDARD_SIGNATURE_PREDICATES[];
extern const Predicate STANDARD_SIZE_PREDICATES[];
extern const Predicate STANDARD_STAMP_PREDICATES[];
extern const Predicate STANDARD_STRUCTURE_PREDICATES[];

static const Predicate *const TABLES[] = {
    COMMON_PREDICATES,
    WEIGHT_PREDICATES,
    OP_PREDICATES,
    ATTRIBUTE_PREDICATES,
    FUSION_PREDICATES,
    CONTROL_FLOW_PREDICATES,
    INTERFACE_PREDICATES,
    KERNEL_LIMIT_PREDICATES,
    OPERAND_PREDICATES,
    PATH_PREDICATES,
    PLACEMENT_PREDICATES,
    QUANTIZATION_PREDICATES,
    RANK_PREDICATES,
    RESIZE_PREDICATES,
    SIZE_PREDICATES,
    TYPE_PREDICATES,
    STANDARD_ASSIGNMENT_PREDICATES,
    STANDARD_DECLARATION_PREDICATES,
    STANDARD_OPERAND_PREDICATES,
    STANDARD_SIGNATURE_PREDICATES,
    STANDARD_SIZE_PREDICATES,
    STANDARD_STAMP_PREDICATES,
    STANDARD_STRUCTURE_PREDICATES,
};

const Predicate *predicate_find(Bytes name)
{
    for (size_t i = 0; i < COUNT_OF(TABLES); i++) {
        for (const Predicate *predicate = TABLES[i]; predicate->name; predicate++) {
            if (word_is(name, predicate->name)) {
                return predicate;
            }
        }
    }
    return NULL;
}

void predicates_offer(Nearest *nearest)
{
    for (size_t i = 0; i < COUNT_OF(TABLES); i++) {
        for (const Predicate *predicate = TABLES[i]; predicate->name; predicate++) {
            nearest_offer(nearest, predicate->name);
        }
    }
}
