#include "tui/cli/progress.h"

#include "src/base/stop.h"

#include <math.h>
#include <stdio.h>
#include <unistd.h>

#define QUIET_SECONDS 0.5
#define SECONDS_BETWEEN 0.1

enum { BAR_CELLS = 30 };

struct progress progress_start(const char *doing)
{
    return (struct progress){
        doing, .next_at = isatty(STDERR_FILENO) ? clock_seconds() + QUIET_SECONDS : INFINITY};
}

void progress_show(void *progress, double share)
{
    struct progress *own = progress;
    if (clock_seconds() < own->next_at)
        return;
    own->next_at = clock_seconds() + SECONDS_BETWEEN;
    own->is_shown = true;
    fprintf(stderr, "\r%s [%-*.*s] %3.0f%%", own->doing, BAR_CELLS, (int)(share * BAR_CELLS),
            "##############################", 100 * share);
}

void progress_end(struct progress *progress)
{
    if (progress->is_shown)
        fputs("\r\033[K", stderr);
    progress->is_shown = false;
}
