/* Where a model is open, and which of its faces are flipped, as geometry to show. */
#ifndef CORBEL_MESH_FLAWS_H
#define CORBEL_MESH_FLAWS_H

#include "src/base/stop.h"
#include "src/model/model.h"

#define OPEN_EDGE_RGBA 0xff2020ffU
#define FLIPPED_FACE_RGBA 0xffff7020U

/* Either is NULL if there are none. */
struct flaws {
    struct part *open_edges; /* as seams.h counts them */
    /* In each connected surface, those that are wound against most of its area. Of a closed model
     * that is inside out, the others. */
    struct part *flipped_faces;
};

/* The model may be NULL. Working memory is left in the arena. False if it was stopped. */
bool flaws_find(struct flaws *flaws, const struct part *model, struct geometry *geometry,
                struct arena *arena, struct stop *stop);

#endif
