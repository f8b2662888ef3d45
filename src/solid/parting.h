/* Parting a vertex that has to lie on more planes than it can.
 *
 * A flat that cannot have the vertex gets a copy, a hair's breadth away, where its plane meets
 * those of its two neighbours. Slivers keep the solid closed, and nearly all of them lie in a
 * neighbour's plane and become part of it. They are gone once the result is tidied. */
#ifndef CORBEL_SOLID_PARTING_H
#define CORBEL_SOLID_PARTING_H

#include "src/solid/surface.h"

struct conflict {
    struct flat *flat;
    uint32_t vertex;
};

typedef ARRAY(struct conflict) conflict_list;

/* How far any vertex may go along an axis to reach its planes. */
static inline double usual_slide(const struct flat *flat)
{
    return 8 * flat->tolerance;
}

/* Between planes that are nearly parallel a vertex may slide far, and still keep to the surface. */
static inline double furthest_slide(const struct flat *flat)
{
    return CLAMP(flat->span.width / 16, usual_slide(flat), 256 * flat->tolerance);
}

/* There is a list for each member, in which those of a flat are together. False if it was stopped.
 */
bool surface_part(struct surface *surface, const conflict_list *conflicts);

#endif
