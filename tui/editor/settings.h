/* What the editor is started with. It never changes, so every thread may read it. */
#ifndef CORBEL_TUI_EDITOR_SETTINGS_H
#define CORBEL_TUI_EDITOR_SETTINGS_H

#include "raster/render/render.h"
#include "raster/view/framing.h"
#include "raster/view/scenery.h"
#include "src/api/film.h"
#include "src/check/load.h"
#include "src/check/root.h"
#include "src/vm/synth.h"
#include "tui/term/abilities.h"

struct editor_settings {
    const char *path; /* NULL for a file that has no name yet */
    /* For such a file: a name to suggest, and a text to start from. Both may be NULL. */
    const char *suggested_path;
    const char *first_text;
    struct search_path search;
    struct root_request root;
    struct synth_options synth; /* without a pool */
    double timeout;             /* of each build; 0 for none */
    int threads;
    struct frame_range frames; /* that playing goes through */
    double frames_per_second;
    struct framing framing;
    struct style style;
    struct inspection inspection;
    bool has_background;
    const struct kernels *kernels;
    enum display display;
    enum colour_depth depth; /* COLOURS_NONE to ask the terminal */
};

#endif
