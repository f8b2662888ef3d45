/* The drawings of the built-in font. Users' models depend on them, so they never change.
 *
 * A drawing lists the middle lines of strokes, parted by `;`. A stroke lists points as `x,y`, and
 * one point alone is a dot. A point after `~` is a corner that is rounded off by a quarter of an
 * ellipse, from the point before it to the one after. x starts at 0. The baseline is at y = 0,
 * small letters reach 14 and go down to -6, and capitals reach 20. */
#ifndef CORBEL_FONT_STROKES_H
#define CORBEL_FONT_STROKES_H

#include "src/base/common.h"

enum { STROKES_SMALL = 14, STROKES_CAPITAL = 20 };

struct drawing {
    const char *strokes; /* NULL if the font lacks the character */
    const char *accent;  /* about x = 0, and as high as for a small letter; or NULL */
    bool is_raised;      /* the accent goes above a tall letter */
};

struct drawing drawing_of(uint32_t code);

#endif
