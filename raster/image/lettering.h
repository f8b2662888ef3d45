/* Plain rectangles and small capitals, for the labels of pictures. */
#ifndef CORBEL_RASTER_IMAGE_LETTERING_H
#define CORBEL_RASTER_IMAGE_LETTERING_H

#include "raster/image/image.h"

/* In dots, with the gap after it. */
enum { LETTER_WIDTH = 4, LETTER_HEIGHT = 5 };

#define LABEL_INK 0xffffffffU
#define LABEL_PAPER 0xff403830U

/* Both leave out what falls outside the image. */
void draw_rectangle(struct image *image, int left, int top, int width, int height, uint32_t rgba);

/* `dot` is a dot's side in pixels. A byte that has no shape is a gap. */
void draw_letters(struct image *image, int left, int top, int dot, const char *text);

#endif
