#include "tui/cli/commands.h"

enum status run_edit(struct job *job)
{
    (void)job;
    return STATUS_USAGE;
}
