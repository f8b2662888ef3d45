/* `stats` of several files, or with --closed: a line for each one's model. */
#ifndef CORBEL_TUI_CLI_MESH_STATS_H
#define CORBEL_TUI_CLI_MESH_STATS_H

#include "tui/cli/job.h"

/* A file that cannot be read is a fault, and the others are still reported. */
enum status report_mesh_stats(struct job *job);

#endif
