/* What the one-file program takes along from the system that builds it. */
#ifndef CORBEL_TUI_CLI_STATIC_CONTENTS_H
#define CORBEL_TUI_CLI_STATIC_CONTENTS_H

#include "src/base/common.h"

struct packed_terminal {
    const char *name;        /* NULL ends the list */
    const char *description; /* as ncurses takes it in TERMINFO */
};

extern const struct packed_terminal packed_terminals[];

/* Characters that are alike, up to the next run's first. */
struct character_run {
    uint32_t first;
    int8_t width; /* as wcwidth() gives it */
    bool is_letter;
};

/* In rising order from 0. The last holds all that lies beyond Unicode. */
extern const struct character_run character_runs[];
extern const size_t character_run_count;

#endif
