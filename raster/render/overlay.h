/* Marks laid over a finished picture. They show through whatever is in front of them. */
#ifndef CORBEL_RASTER_RENDER_OVERLAY_H
#define CORBEL_RASTER_RENDER_OVERLAY_H

#include "raster/render/render.h"

#define OVERLAY_RGBA 0xff10d4ffU

/* Appends a wire box to `marks`. */
void overlay_add_box(struct geometry *geometry, struct model *marks, const struct frame *frame,
                     uint32_t rgba);

/* The same with its X, Y and Z in red, green and blue. */
void overlay_add_frame(struct geometry *geometry, struct model *marks, const struct frame *frame);

enum overlay_kind { OVERLAY_LINES, OVERLAY_OUTLINE };

/* Lays the shot's model over the image. `scratch` is resized. False if it was stopped. */
bool overlay_draw(struct renderer *renderer, const struct shot *shot, enum overlay_kind kind,
                  struct image *image, struct image *scratch);

void overlay_crosshair(struct image *image, int x, int y, int thickness);

#endif
