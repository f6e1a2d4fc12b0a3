/* The files of tests/fuzz/inputs: samples, and every input that has ever made a fuzzer stop. */
#pragma once

#include "base/error.h"

/* Calls `visit` with each file of that subfolder whose name ends so. There must be one. */
void for_each_sample(const char *folder, const char *ending,
                     void (*visit)(const char *name, Bytes contents, int job), int job);
