/* Help, made from the table of commands. */
#pragma once

#include "command.h"

void print_overview(void);
void print_command_help(const Command *command);
