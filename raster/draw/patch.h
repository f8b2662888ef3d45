/* Drawing a mesh's patch into a tile. */
#ifndef CORBEL_RASTER_DRAW_PATCH_H
#define CORBEL_RASTER_DRAW_PATCH_H

#include "raster/draw/tile.h"

/* `is_cut` if the cutaway may cross it. */
void draw_patch(struct tile *tile, const struct instance *instance, bool is_cut);

/* In place of tile_keep_surface, for a patch in the batch that has been filled as a box. */
void keep_box_patch(struct tile *tile, int lane, const struct vec3f normals[3]);

#endif
