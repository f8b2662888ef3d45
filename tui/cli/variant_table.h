/* Reading the table of --variants. */
#ifndef CORBEL_TUI_CLI_VARIANT_TABLE_H
#define CORBEL_TUI_CLI_VARIANT_TABLE_H

#include "src/syntax/tree.h"
#include "tui/cli/report.h"
#include "tui/cli/variable.h"

/* Adds a variable for each column that is an input, or is in the output's name, which may be NULL.
 */
enum status variants_read_table(struct arena *arena, variable_list *variables, const char *path,
                                const struct text *content, const pin_decls *inputs,
                                const char *output);

#endif
