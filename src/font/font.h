/* What setting text needs of a font. Lengths are in heights of a capital, in the XY plane. */
#ifndef CORBEL_FONT_FONT_H
#define CORBEL_FONT_FONT_H

#include "src/mesh/figure.h"

struct glyph {
    outline_loops loops; /* as a figure's; the pen is at the origin, on the baseline */
    double advance;
};

enum glyph_outcome {
    GLYPH_DRAWN,
    GLYPH_MISSING,
    GLYPH_FAILED, /* the font is damaged, or the work was stopped */
};

struct font {
    struct arena *arena; /* for the glyphs */
    struct stop *stop;
    uint32_t steps; /* to a quarter turn of a curve */
    double weight;  /* the width of a stroke, in a font that is made of them */
    enum glyph_outcome (*draw)(const struct font *font, uint32_t code, struct glyph *glyph);
    /* What to add to the advance between two characters. It may be NULL. */
    double (*kerning)(const struct font *font, uint32_t first, uint32_t second);
    void *file; /* for those two */
};

#endif
