/* The built-in font: lines of one width, with round ends. */
#ifndef CORBEL_FONT_STROKE_FONT_H
#define CORBEL_FONT_STROKE_FONT_H

#include "src/font/font.h"

#define HEAVIEST_STROKE 0.3

/* A font's `draw`. The weight is above 0, and at most HEAVIEST_STROKE. */
enum glyph_outcome stroke_font_draw(const struct font *font, uint32_t code, struct glyph *glyph);

#endif
