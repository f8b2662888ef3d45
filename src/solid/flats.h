/* Finding the flat faces of a solid among its triangles, whose corners have been rounded. */
#ifndef CORBEL_SOLID_FLATS_H
#define CORBEL_SOLID_FLATS_H

#include "src/solid/surface.h"

/* There is at least one point. */
struct span3 span_of(const struct vec3 *points, size_t count);

/* Whether they all lie within `tolerance` of the span's plane. */
bool span_holds(const struct span3 *span, const struct vec3 *points, size_t count,
                double tolerance);

/* How far from flat a face of the member may be. */
static inline double flatness_tolerance(const struct member *member)
{
    return member->is_primitive ? 0x1p-20 * member->tolerance + 8 * SPACE_STEP : member->tolerance;
}

/* Gives the member a flat around each triangle that has a contact and no flat yet. */
void flats_grow(const struct surface *surface, struct member *member, struct worker *worker);

/* Adds to the surface's list those of the members' flats that are in no face yet, each as a face of
 * its own. */
void flats_collect(struct surface *surface);

#endif
