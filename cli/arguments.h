/* From the words of a command line to an Invocation. */
#pragma once

#include "command.h"

/* `words` are those after the command's name. Free the invocation whatever the result. */
ExitStatus invocation_parse(Invocation *call, const Command *command, int count, char **words);
void invocation_free(Invocation *call);

/* True when the words ask for help, whatever else is wrong with them. */
bool asks_for_help(int count, char **words);
