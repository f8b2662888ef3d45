/* The corners of a model's triangles, by numbers that stay while it moves and deforms.
 *
 * Triangles count through the model in the order of their making, and a corner is three times its
 * triangle and 0, 1 or 2. That holds for geometry that `numbers_triangles`: see model.h. */
#ifndef CORBEL_MESH_CORNERS_H
#define CORBEL_MESH_CORNERS_H

#include "src/base/stop.h"
#include "src/model/visit.h"

/* A model with more has no numbers for its corners. */
#define MOST_NUMBERED_TRIANGLES (UINT64_MAX / 4)

/* The corners that meet at a vertex. The first is the vertex itself, should they part later. */
typedef ARRAY(uint64_t) corner_list;

/* Of the vertex that is nearest to the point. The model has triangles and no suspended details.
 * Empty if it was stopped. */
corner_list model_nearest_vertex(struct arena *arena, const struct part *model, struct vec3 point,
                                 struct stop *stop);

/* The corner's place, and then those of its triangle's other two, anticlockwise. */
void model_corner(const struct part *model, uint64_t corner, struct vec3 places[3]);

#endif
