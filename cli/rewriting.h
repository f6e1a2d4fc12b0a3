/* What the commands `rewrite` and `simplify` share. */
#pragma once

#include "command.h"

/* The values of a list option with commas between, to be freed. NULL when it was not given. */
ExitStatus joined_option(const Invocation *call, const char *name, char **joined);

/* The options that choose among rewrites, as the library takes them. */
typedef struct Choice {
    char *skip;
    char *only;
    char *enable;
    int64_t stop_after;
} Choice;

/* Free the choice whatever the result. */
ExitStatus choice_read(const Invocation *call, Choice *choice);
void choice_free(Choice *choice);

/* A list with the rules of each --rules file. Free it whatever the result. */
ExitStatus load_rules(const Invocation *call, onnxsurg_rules **rules);

/* Names and summaries, as text or as JSON. */
void print_rules(const Invocation *call, const onnxsurg_rules *rules);
