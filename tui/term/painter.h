/* Putting pictures on the screen beside curses' text, sending only what changed. */
#ifndef CORBEL_TUI_TERM_PAINTER_H
#define CORBEL_TUI_TERM_PAINTER_H

#include "src/base/hash.h"
#include "tui/term/picture.h"
#include "tui/term/screen.h"

struct shown_strip {
    struct hash hash;
    uint64_t number; /* among all that were sent */
};

/* A zeroed painter has shown nothing. */
struct painter {
    struct picture picture; /* the newest */
    bool unfinished;        /* the screen may differ from it */
    int next_row;           /* where the last flight left off */
    struct cell_grid shown_cells;
    ARRAY(struct shown_strip) shown_strips; /* for each row, the one that covers it */
    uint64_t strips_sent;
};

/* Swaps the picture with the painter's last one. */
void painter_take(struct painter *painter, struct picture *picture);

/* After the screen was cleared. */
void painter_forget(struct painter *painter);

/* Appends rows that differ, until `budget` bytes are used; at least one if there is any. The
 * picture must fit the area. */
void painter_paint(struct painter *painter, struct rect area, size_t budget, struct text *out);
void painter_free(struct painter *painter);

#endif
