/* Smooth shapes and text on a finished picture. Places are in pixels from its top left corner, and
 * whatever falls outside is left out. */
#ifndef CORBEL_RASTER_IMAGE_INK_H
#define CORBEL_RASTER_IMAGE_INK_H

#include "raster/image/image.h"
#include "src/mesh/figure.h"

struct spot {
    double x;
    double y;
};

/* The arena is for working memory, which is left in it. */
struct inking {
    struct image *image;
    struct arena *arena;
};

/* Colours may be translucent. */
void ink_box(struct inking on, struct spot corner, struct spot size, uint32_t rgba);
void ink_line(struct inking on, struct spot from, struct spot to, double width, uint32_t rgba);
void ink_dot(struct inking on, struct spot middle, double radius, uint32_t rgba);

/* One line of text in the built-in font, with capitals of a height. */
struct caption {
    outline_loops loops;
    double height;
    double width;
};

/* A character that the font lacks is a question mark. */
struct caption caption_of(struct arena *arena, const char *text, size_t length, double height);

/* From the left end of its baseline. */
void ink_caption(struct inking on, const struct caption *caption, struct spot start, uint32_t rgba);

#endif
