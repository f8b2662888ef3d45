/* The faces that a cutaway leaves on solids. They are filled along lines of samples, wherever more
 * of the section's edges have been entered than left. So overlaps and holes need no triangles. */
#ifndef CORBEL_RASTER_DRAW_CAPS_H
#define CORBEL_RASTER_DRAW_CAPS_H

#include "raster/draw/tile.h"

/* Where a line of samples meets an edge. */
struct cap_crossing {
    int32_t line;
    int32_t step; /* 1 into the solid, and -1 out of it */
    double x;
    size_t solid;
};

struct cap_span {
    int32_t line;
    float from;
    float to;
    size_t solid;
};

/* A solid that a line is inside, so many times over. */
struct cap_winding {
    size_t solid;
    int32_t turns;
};

/* For one pass. A zeroed one has none. */
struct caps {
    ARRAY(struct cap_span) spans; /* by line */
    ARRAY(struct cap_crossing) crossings;
    ARRAY(struct cap_winding) windings;
};

/* There are none if the pass has no section, or sees it from behind. */
void caps_lay_out(struct caps *caps, const struct pass *pass);

/* Into a tile that has just begun. */
void caps_draw(const struct caps *caps, struct tile *tile);

void caps_free(struct caps *caps);

#endif
