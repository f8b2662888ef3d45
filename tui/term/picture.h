/* A picture in the form that a terminal takes. */
#ifndef CORBEL_TUI_TERM_PICTURE_H
#define CORBEL_TUI_TERM_PICTURE_H

#include "raster/style.h"
#include "src/base/stop.h"
#include "tui/term/abilities.h"

struct picture_form {
    enum display display; /* not DISPLAY_AUTO */
    enum colour_depth depth;
    int width; /* of the image to draw, in pixels */
    int height;
    int zoom; /* sixel and kitty: how many of the terminal's pixels each of those is, each way */
    int sixel_colours;
    int columns;
    int rows;
    bool in_place; /* kitty: replace the last picture, fill the cells, and leave the cursor */
};

/* A zeroed picture is empty. */
struct picture {
    struct picture_form form;
    struct cell_grid grid; /* ASCII and blocks */
    struct text bytes;     /* sixel and kitty */
};

static inline bool display_is_text(enum display display)
{
    return display == DISPLAY_ASCII || display == DISPLAY_BLOCKS;
}

/* The form that fills so many cells. */
struct picture_form picture_form_for(const struct abilities *abilities, enum display wanted,
                                     int columns, int rows);

/* Characters stand on the terminal's own background, and ASCII has no shades to spare for shadows.
 */
void picture_suit_style(const struct picture_form *form, struct style *style, bool keep_background);

/* False if it was stopped. */
bool picture_encode(struct picture *picture, const struct picture_form *form,
                    const struct image *image, struct stop *stop);
void picture_free(struct picture *picture);

#define KITTY_DELETE_PICTURE "\033_Ga=d,d=I,i=7391,q=2\033\\"

#endif
