#include "tui/cli/commands.h"

enum status run_check(struct job *job)
{
    enum status status = STATUS_OK;
    for (size_t i = 0; i < job->options->words.count; i++)
        if (job_check(job, job->options->words.items[i]) != STATUS_OK)
            status = STATUS_FAULT;
    return status;
}
