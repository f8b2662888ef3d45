/* Text as outlines. */
#ifndef CORBEL_FONT_TYPESET_H
#define CORBEL_FONT_TYPESET_H

#include "src/font/font.h"
#include "src/maths/bounds.h"

/* A character in its line. */
struct sort {
    const struct glyph *glyph;
    uint32_t code;
    double x; /* of the pen */
};

struct typesetting {
    const char *text; /* UTF-8 */
    size_t length;
    double spacing; /* added between letters */
    double leading; /* from one baseline to the next */
    double align;   /* the share of each line's width that is left of x = 0 */
    /* The results, in the font's arena. The first baseline is at y = 0. */
    outline_loops loops;
    size_t line_count;
    ARRAY(struct sort) line; /* the last, before it was aligned */
    double em;               /* of a font file */
    uint32_t culprit;        /* the character that could not be drawn */
};

/* A line is as wide as its ink, and spaces count between letters only. */
enum glyph_outcome typeset(const struct font *font, struct typesetting *setting);

#endif
