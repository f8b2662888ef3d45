/* A picture in the form that a terminal takes. */
#ifndef CORBEL_TUI_TERM_PICTURE_H
#define CORBEL_TUI_TERM_PICTURE_H

#include "raster/camera/style.h"
#include "src/base/array.h"
#include "src/base/stop.h"
#include "tui/term/abilities.h"

/* A thinner line would be lost in a character cell. */
enum { TEXT_LINE_WIDTH = 2 };

/* tmux redraws a window from the sixels that it has kept. It starts to drop the oldest at 10 or 20,
 * by version, and ignores one of more than a megabyte. */
enum { TMUX_KEPT_SIXELS = 9, TMUX_MOST_STRIPS = 6, TMUX_MOST_SIXEL_BYTES = 1000000 };

struct picture_form {
    enum display display; /* not DISPLAY_AUTO */
    enum colour_depth depth;
    int width; /* of the image to draw, in pixels */
    int height;
    int zoom; /* sixel and kitty: how many of the terminal's pixels each of those is, each way */
    int sixel_colours;
    int columns;
    int rows;
    int cell_height;
    int strip_rows; /* sixel: so many rows make a picture of their own, which can be sent alone */
    bool in_tmux;   /* sixel: its limits hold */
    bool in_place;  /* kitty: replace the last picture, fill the cells, and leave the cursor */
};

/* A zeroed picture is empty. */
struct picture {
    struct picture_form form;
    struct cell_grid grid;    /* ASCII and blocks */
    struct text bytes;        /* sixel and kitty */
    ARRAY(size_t) strip_ends; /* in `bytes` */
};

static inline bool display_is_text(enum display display)
{
    return display == DISPLAY_ASCII || display == DISPLAY_BLOCKS;
}

/* The form that fills so many cells. On a terminal that is narrower, it shrinks in proportion. */
struct picture_form picture_form_for(const struct abilities *abilities, enum display wanted,
                                     int columns, int rows);

/* Gives a form of pixels this size, which shrinks likewise to what the terminal can show. */
void picture_form_resize(struct picture_form *form, const struct abilities *abilities,
                         const int size[2]);

enum { PICTURE_MOST_THRIFT = 3 };

/* Makes a form that replaces the last picture. With `in_strips` it can be sent bit by bit, and each
 * step of `thrift` gives up some detail for fewer bytes. */
void picture_form_in_place(struct picture_form *form, bool in_strips, int thrift);

/* Roughly how many bytes it takes to send. */
size_t picture_cost(const struct picture *picture);

/* Characters stand on the terminal's own background, and ASCII has no shades to spare for shadows.
 */
void picture_suit_style(const struct picture_form *form, struct style *style, bool keep_background);

/* False if it was stopped. */
bool picture_encode(struct picture *picture, const struct picture_form *form,
                    const struct image *image, struct stop *stop);
void picture_free(struct picture *picture);

#define KITTY_DELETE_PICTURE "\033_Ga=d,d=I,i=7391,q=2\033\\"

#endif
