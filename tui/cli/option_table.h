/* Every option: its name, its help and how its value is read. */
#ifndef CORBEL_TUI_CLI_OPTION_TABLE_H
#define CORBEL_TUI_CLI_OPTION_TABLE_H

#include "tui/cli/options.h"

struct option_spec {
    const char *name;
    const char *letter; /* or NULL */
    enum option_group group;
    const char *help;
    const char *value; /* its name; NULL for a switch */
    bool (*set)(struct options *options, const char *value);
    const char *valid; /* completes "takes ..." */
    size_t switch_at;
};

extern const struct option_spec option_specs[];
extern const size_t option_spec_count;

bool set_display(struct options *options, const char *value);

#endif
