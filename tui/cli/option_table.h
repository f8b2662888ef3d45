/* What a command line says: the engine's settings, and the options that only commands have. */
#ifndef CORBEL_TUI_CLI_OPTION_TABLE_H
#define CORBEL_TUI_CLI_OPTION_TABLE_H

#include "src/api/setting_table.h"
#include "src/base/array.h"
#include "tui/term/abilities.h"

/* These go on from enum setting_group. Each command takes some groups. */
enum option_group {
    OPTIONS_GENERAL = SETTINGS_END,
    OPTIONS_TERMINAL = SETTINGS_END << 1,
    OPTIONS_OUTPUT = SETTINGS_END << 2,
    OPTIONS_JSON = SETTINGS_END << 3,
    OPTIONS_REPEAT = SETTINGS_END << 4,
    OPTIONS_CHECK = SETTINGS_END << 5,
    OPTIONS_DEPENDENCIES = SETTINGS_END << 6,
    OPTIONS_COSTS = SETTINGS_END << 7,
    OPTIONS_SERIES = SETTINGS_END << 8,
    OPTIONS_TRACE = SETTINGS_END << 9,
    OPTIONS_EXAMPLE = SETTINGS_END << 10,
    OPTIONS_VARIANTS = SETTINGS_END << 11,
};

struct options {
    struct settings settings;
    ARRAY(const char *) words; /* that are no options */
    ARRAY(const struct setting_spec *) given;
    bool help;
    bool version;

    const char *proc;
    ARRAY(const char *) definitions;
    int threads; /* 0 for the default, as with the other numbers */

    int cells[2];
    enum display display;
    enum colour_depth depth;

    const char *output;
    const char *dependency_file;
    const char *tree_file;
    const char *trace_file;
    const char *labels_file;
    const char *camera_file;

    int turntable;              /* its pictures */
    ARRAY(const char *) sweeps; /* each NAME, NAME=RANGE or NAME=LIST */
    const char *variants_file;
    bool skips_existing;
    bool animates;

    const char *example;
    bool counts_edges;
    bool wants_closed;
    bool json;
    bool check;
    int repeat;
    double flight; /* metres a frame */
};

/* In the order of --help; NULL ends them. They apply to the settings of a struct options. */
extern const struct setting_spec *const option_tables[];

static inline bool options_vary_inputs(const struct options *options)
{
    return options->sweeps.count > 0 || options->variants_file;
}

bool set_display(struct settings *settings, const char *value);

#endif
