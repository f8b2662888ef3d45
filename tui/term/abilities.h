/* What the terminal can show: first guessed from the environment, then learnt from its replies. */
#ifndef CORBEL_TUI_TERM_ABILITIES_H
#define CORBEL_TUI_TERM_ABILITIES_H

#include "raster/encode/cells.h"

enum display {
    DISPLAY_AUTO,
    DISPLAY_ASCII,
    DISPLAY_BLOCKS,
    DISPLAY_SIXEL,
    DISPLAY_KITTY,
    DISPLAY_ITERM,
    DISPLAY_COUNT
};

/* By the values above; NULL ends them. */
extern const char *const display_names[];

enum { MAX_SCREEN_ROWS = 1000 };

enum probe_stage { PROBE_NOT_STARTED, PROBE_ASKED_NAME, PROBE_ASKED_DETAILS, PROBE_DONE };

struct abilities {
    int columns;
    int rows;
    int cell_width; /* in pixels */
    int cell_height;
    bool knows_cell_size;
    bool utf8;
    bool no_colour; /* NO_COLOR is set */
    enum colour_depth depth;
    bool multiplexed; /* inside tmux or screen, which answer queries themselves */
    bool is_terminal; /* and not a file or a pipe */
    bool sixel;
    int sixel_colours;
    int sixel_width; /* the largest picture; 0 if it did not say */
    int sixel_height;
    bool kitty;
    bool asks_background; /* only a program that goes on reading should, as an answer may be late */
    uint32_t background;  /* an opaque colour, or 0 if it is not known */
    bool synchronised;    /* it can hold a frame back until it is whole */
    char name[64];
    enum probe_stage stage;
};

/* Reads the environment, and the size of the terminal on `descriptor` if it is one. */
struct abilities abilities_guess(int descriptor);

/* After the window has changed. Appends any queries to send. */
void abilities_resize(struct abilities *abilities, int descriptor, struct text *queries);

/* Append the queries to send next, if any. */
void abilities_ask(struct abilities *abilities, struct text *queries);
void abilities_learn(struct abilities *abilities, const char *reply, struct text *queries);

static inline bool abilities_expect_replies(const struct abilities *abilities)
{
    return abilities->stage == PROBE_ASKED_NAME || abilities->stage == PROBE_ASKED_DETAILS;
}

/* Asks and waits, for a program that does not otherwise read the terminal. */
void abilities_probe(struct abilities *abilities);

/* Why a form cannot be used even by force, or NULL. */
const char *abilities_obstacle(const struct abilities *abilities, enum display wanted);

/* `wanted`, or the best form if that is DISPLAY_AUTO or has an obstacle. */
enum display abilities_display(const struct abilities *abilities, enum display wanted);

#endif
