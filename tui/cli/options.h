/* Reading a command line. The same tables serve parsing and --help. */
#ifndef CORBEL_TUI_CLI_OPTIONS_H
#define CORBEL_TUI_CLI_OPTIONS_H

#include "tui/cli/option_table.h"

/* False after appending what is wrong to `error`. */
bool options_parse(struct options *options, int count, char **arguments, struct text *error);
void options_free(struct options *options);

/* The name of some option that was given and is in none of the groups, or NULL. */
const char *options_outside(const struct options *options, uint32_t groups);

/* Appends a line or two for each option in the groups. */
void options_describe(struct text *out, uint32_t groups);

#endif
