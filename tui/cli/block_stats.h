/* What `stats` says of a picture's blocks. */
#ifndef CORBEL_TUI_CLI_BLOCK_STATS_H
#define CORBEL_TUI_CLI_BLOCK_STATS_H

#include "src/vm/analysis.h"
#include "tui/cli/job.h"

/* For a job that has made a choice. It has the JSON form if the options ask for that. */
enum status report_block_stats(struct job *job);

/* Writes the file of --tree. */
enum status write_tree(struct job *job, const struct analysis *analysis);

#endif
