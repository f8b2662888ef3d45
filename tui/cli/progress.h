/* A line on a terminal that shows how far some long work has come. */
#ifndef CORBEL_TUI_CLI_PROGRESS_H
#define CORBEL_TUI_CLI_PROGRESS_H

#include "src/base/common.h"

struct progress {
    const char *doing;
    double next_at;
    bool is_shown;
};

/* Nothing shows for the first half second, or unless standard error is a terminal. */
struct progress progress_start(const char *doing);

/* Takes a struct progress, and the share that is done. */
void progress_show(void *progress, double share);

void progress_end(struct progress *progress);

#endif
