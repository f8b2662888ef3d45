/* What each thread did, as a file. */
#ifndef CORBEL_TUI_CLI_TRACE_H
#define CORBEL_TUI_CLI_TRACE_H

#include "src/os/timeline.h"
#include "tui/cli/report.h"

/* In Chrome's trace format, or as a chart if the path ends in .png. */
enum status write_trace(const struct timeline *timeline, const char *path);

#endif
