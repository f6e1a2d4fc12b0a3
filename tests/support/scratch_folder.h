/* A fixture that makes an empty folder the current one, so that a test can use bare file names. */
#pragma once

#include <stddef.h>

void scratch_folder_enter(void);
void scratch_folder_leave(void);

void scratch_folder_clear(void);
size_t scratch_folder_count(void);
