/* Finding where bodies touch, and telling the solver what each touch is like. */
#ifndef CORBEL_SCENE_CONTACTS_H
#define CORBEL_SCENE_CONTACTS_H

#include "src/scene/rigid.h"

#ifdef ODE_LIBRARY

/* The share of an overlap that the solver undoes in a step. */
#define CORRECTED_SHARE 0.2

/* Set the first three and zero the rest. */
struct contacts {
    const struct ode *ode;
    dWorldID world;
    dJointGroupID joints;

    double seconds;            /* of the step */
    const struct rigid *heavy; /* of the active bodies that have touched, the two whose masses */
    const struct rigid *light; /* differ most; or NULL */
};

/* Replaces the joints by those for the next step. */
void contacts_find(struct contacts *contacts, dSpaceID space, double seconds);

/* 1 if no active bodies have touched. */
double contacts_mass_ratio(const struct contacts *contacts);

#endif

#endif
