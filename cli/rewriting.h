/* What the commands `rewrite` and `simplify` share. */
#pragma once

#include "command.h"

/* From --target, --plugin, --skip, --only, --enable and --stop-after. */
onnxsurg_rewrite_options read_rewrite_options(const Invocation *call);

/* A list with the rules of each --rules file. Free it whatever the result. */
ExitStatus load_rules(const Invocation *call, onnxsurg_rules **rules);

/* Names and summaries, as text or as JSON. */
void print_rules(const Invocation *call, const onnxsurg_rules *rules);
