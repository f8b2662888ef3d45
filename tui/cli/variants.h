/* The runs that one command makes: for each of its files, or for each row of --variants and each
 * value of each --sweep. The last of those changes fastest. */
#ifndef CORBEL_TUI_CLI_VARIANTS_H
#define CORBEL_TUI_CLI_VARIANTS_H

#include "tui/cli/job.h"
#include "tui/cli/variable.h"

/* Zero it first. */
struct variants {
    struct arena arena;
    variable_list variables;
    size_t count;
    struct arena current; /* for what is said of one run */
};

/* Checks the job's file, if its inputs vary. Call variants_free whatever comes of it. */
enum status variants_open(struct variants *variants, struct job *job);

/* It lasts until the next run is chosen. */
struct variant_value variant_value(struct variants *variants, const struct variable *variable,
                                   size_t index);

/* Makes the job's next compilation that of a run. */
void variants_choose(struct variants *variants, struct job *job, size_t index);

/* Such as "wide=2 tall=3". */
const char *variant_label(struct variants *variants, size_t index);

/* Says which run it was that has failed. Returns whether the others are worth making. */
bool variant_failed(struct variants *variants, struct job *job, size_t index, enum status status);

void variants_free(struct variants *variants, struct job *job);

#endif
