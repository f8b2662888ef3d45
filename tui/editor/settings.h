/* What the editor is started with. It never changes, so every thread may read it. */
#ifndef CORBEL_TUI_EDITOR_SETTINGS_H
#define CORBEL_TUI_EDITOR_SETTINGS_H

#include "src/api/settings.h"
#include "src/check/load.h"
#include "src/check/root.h"
#include "src/vm/synth.h"
#include "tui/term/abilities.h"

struct editor_settings {
    const char *path; /* NULL for a file that has no name yet */
    /* For such a file: a name to suggest, and a text to start from. Both may be NULL. */
    const char *suggested_path;
    const char *first_text;
    bool is_browsing; /* that text steps through files, under a camera that stays */
    struct search_path search;
    struct root_request root;
    struct settings engine;
    struct synth_options synth; /* what those come to, with the mesh files but without a pool */
    int threads;
    enum display display;
    enum colour_depth depth; /* COLOURS_NONE to ask the terminal */
};

#endif
