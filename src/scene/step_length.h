/* Choosing a simulation's next step from its bodies' sizes and speeds. */
#ifndef CORBEL_SCENE_STEP_LENGTH_H
#define CORBEL_SCENE_STEP_LENGTH_H

#include "src/scene/rigid.h"

#ifdef ODE_LIBRARY

#define LONGEST_STEP (1.0 / 480)
#define SHORTEST_STEP (LONGEST_STEP / 512)

/* The room that a body could take in the longest step. Set `rigid`, and keep them between steps. */
struct reach {
    const struct rigid *rigid;
    struct bounds bounds;
};

struct step_length {
    double seconds;              /* it may be below SHORTEST_STEP */
    const struct rigid *pair[2]; /* the bodies that need it, if it is */
};

/* Short enough that no body gets through another, or deep into it. It reorders the reaches. */
struct step_length step_length_choose(struct reach *reaches, size_t count);

#endif

#endif
