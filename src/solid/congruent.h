/* Where curved meshes coincide face for face, their vertices cannot be put on all their planes. But
 * then they need no planes: triangles with the same corners are flush already. */
#ifndef CORBEL_SOLID_CONGRUENT_H
#define CORBEL_SOLID_CONGRUENT_H

#include "src/solid/surface.h"

/* Gives such flats the very same corners, which it pins, and takes their planes away. */
void congruent_flats_pin(struct surface *surface);

#endif
