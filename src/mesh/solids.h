/* Shapes that fill the unit cube. Each is made once and then placed in any number of frames. */
#ifndef CORBEL_MESH_SOLIDS_H
#define CORBEL_MESH_SOLIDS_H

#include "src/model/model.h"
#include "src/os/pool.h"

enum solid_kind {
    SOLID_BOX,   /* counts: cells along X, Y and Z. faces: bit 2 * axis, plus 1 for the high side */
    SOLID_PRISM, /* counts: sides, rings of each end, slices. faces: bottom, top, wall */
    SOLID_SPHERE, /* counts: sides, rings */
    SOLID_CONE,   /* counts: sides. share: the top's width */
    SOLID_TORUS,  /* counts: sides, sides of the tube. share: the tube's width */
    SOLID_WEDGE,
};

enum { BOX_ALL_FACES = 63, PRISM_ALL_FACES = 7 };

struct solid {
    enum solid_kind kind;
    uint32_t faces;
    uint32_t counts[3];
    double share;
};

/* NULL if it has no faces. The part belongs to the geometry. The pool may be NULL. */
struct part *solid_part(struct geometry *geometry, struct arena *scratch, struct pool *pool,
                        const struct solid *solid);

#endif
