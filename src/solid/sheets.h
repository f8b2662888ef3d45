/* Sheets: flats that lie in one plane and are traced together. Tracing one finds the rim of what
 * stays of it, and needs nothing from any other, so they are all traced at once. */
#ifndef CORBEL_SOLID_SHEETS_H
#define CORBEL_SOLID_SHEETS_H

#include "src/solid/surface.h"

struct rim_corner {
    struct vec3 at;  /* rounded, so that every sheet that has the point has the same numbers */
    uint32_t vertex; /* that it is, or NONE */
};

struct sheet {
    const struct flat *first_flat;
    struct rim_corner *corners;
    uint32_t corner_count;
    uint32_t edge_count;
    uint32_t (*edges)[2]; /* anticlockwise about what stays, from outside the result */
};

struct sheets {
    struct sheet *items;
    uint32_t count;
    double step; /* of the rounding */
    /* By triangle, for those in no flat: whether it is part of the result. */
    bool *stays;
};

/* False if it was stopped. */
bool sheets_trace(struct surface *surface, struct sheets *sheets);

#endif
