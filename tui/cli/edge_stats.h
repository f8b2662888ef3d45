/* `stats --edges`. */
#ifndef CORBEL_TUI_CLI_EDGE_STATS_H
#define CORBEL_TUI_CLI_EDGE_STATS_H

#include "src/mesh/seams.h"
#include "tui/cli/job.h"

/* Runs the job's file for its model. */
enum status count_edges(struct job *job, struct seams *seams);

enum status report_edge_stats(struct job *job);

#endif
