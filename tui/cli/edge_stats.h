/* `stats --edges`. */
#ifndef CORBEL_TUI_CLI_EDGE_STATS_H
#define CORBEL_TUI_CLI_EDGE_STATS_H

#include "tui/cli/job.h"

enum status report_edge_stats(struct job *job);

#endif
