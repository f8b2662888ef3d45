/* Loading a library when it is first needed. */
#ifndef CORBEL_OS_SHARED_LIBRARY_H
#define CORBEL_OS_SHARED_LIBRARY_H

#include "src/base/common.h"

/* False in the one-file program, which links these functions of its own ahead of the engine. */
bool shared_libraries_can_load(void);

/* The library stays until the process ends. NULL on failure, with the system's words in `error`. */
void *shared_library_open(const char *name, const char **error);

/* Sets the function pointer at `pointer`. False if the library has no such function. */
bool shared_library_find(void *library, const char *name, void *pointer);

#endif
