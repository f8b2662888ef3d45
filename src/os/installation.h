/* Where the procedures that come with Corbel are. */
#ifndef CORBEL_OS_INSTALLATION_H
#define CORBEL_OS_INSTALLATION_H

#include <limits.h>

/* Inside the running program, or else beside it, or else where configure was told to put them. The
 * result is a constant, or is in `buffer`. */
const char *installation_procs_folder(char buffer[PATH_MAX]);

/* The same for libcorbel: beside the file that it was loaded from, and not beside its host. */
const char *installation_procs_of_library(char buffer[PATH_MAX]);

#endif
