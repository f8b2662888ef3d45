/* What `stats` says of the model as a solid. */
#ifndef CORBEL_TUI_CLI_SOLID_STATS_H
#define CORBEL_TUI_CLI_SOLID_STATS_H

#include "tui/cli/job.h"

/* Appends a sentence, or with --json some members of an object. False if it was cancelled. */
bool add_solid_stats(const struct job *job, struct text *out);

#endif
