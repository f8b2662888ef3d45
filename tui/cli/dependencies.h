/* Telling make what an output was made from. */
#ifndef CORBEL_TUI_CLI_DEPENDENCIES_H
#define CORBEL_TUI_CLI_DEPENDENCIES_H

#include "tui/cli/job.h"

/* Writes the file of --deps, for a job that has run. */
enum status write_dependencies(const struct job *job);

#endif
