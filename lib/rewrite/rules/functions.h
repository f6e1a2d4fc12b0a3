/* The functions that rules may call. Each gives unknown for arguments that do not fit it. */
#pragma once

#include "base/spelling.h"
#include "rewrite/rules/lexer.h"
#include "rewrite/rules/operators.h"

typedef struct Call {
    Attempt *attempt;
    const Datum *arguments;
    size_t count;
    int variant;
} Call;

typedef struct RuleFunction {
    const char *name; /* NULL ends a table. */
    Datum (*run)(const Call *call);
    size_t fewest;
    size_t most;
    int variant; /* For those that share `run`. */
    bool emits;
} RuleFunction;

extern const RuleFunction rule_tensor_functions[];
extern const RuleFunction rule_list_functions[];

const RuleFunction *rule_function_find(Lexeme name);
void rule_functions_offer(Nearest *nearest);

/* `list[index]`, where a negative index counts from the end. */
Datum rule_list_item(Attempt *attempt, Datum list, Datum index);
