/* `extract --split-at`: one model in, up to three out. */
#pragma once

#include "command.h"

/* Names each stage's file after OUT, and says what was written. */
ExitStatus write_stages(const Invocation *call, onnxsurg_model *model, Strings nodes);
