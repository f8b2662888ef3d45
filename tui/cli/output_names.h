/* The name of each file of a series: %d, as for printf, stands for a number, and {name} for what
 * that input or column is. */
#ifndef CORBEL_TUI_CLI_OUTPUT_NAMES_H
#define CORBEL_TUI_CLI_OUTPUT_NAMES_H

#include "tui/cli/variants.h"

/* Whether there is any such field in it. The pattern may be NULL. */
bool names_many_files(const char *pattern, const struct variants *variants);

/* Replaces what `name` held. */
void name_output(struct text *name, const char *pattern, struct variants *variants, size_t index,
                 int64_t number);

/* An error if two runs would write one file. */
enum status check_output_names(const char *pattern, struct variants *variants);

#endif
