/* Where a cutaway meets the surfaces of a model's solids. */
#ifndef CORBEL_RASTER_DRAW_SECTION_H
#define CORBEL_RASTER_DRAW_SECTION_H

#include "raster/camera/cutaway.h"
#include "src/base/stop.h"
#include "src/model/visit.h"

/* Seen from the side that is taken away, its solid lies to its left. */
struct section_edge {
    struct vec3 ends[2];
    size_t solid;
};

/* One that is cut, or several of a kind that follow each other. */
struct section_solid {
    uint64_t order; /* of its first primitive that is cut */
    uint32_t rgba;
};

/* A zeroed one is empty. */
struct section {
    ARRAY(struct section_edge) edges;
    ARRAY(struct section_solid) solids;
    placed_parts pending;
};

/* The cutaway is in metres. Surfaces that are not closed have no inside, and are passed over. It is
 * incomplete if it was stopped. */
void section_find(struct section *section, const struct part *model, const struct cutaway *cutaway,
                  struct stop *stop);

void section_free(struct section *section);

#endif
