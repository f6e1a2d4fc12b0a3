/* Each test file is a program of its own, and defines add_tests(). */
#pragma once

#include <check.h>

#include "base/error.h"

void add_tests(TCase *tests);

#define ASSERT_OK(call) ck_assert_msg((call) == ONNXSURG_OK, "%s: %s", #call, error_message())
