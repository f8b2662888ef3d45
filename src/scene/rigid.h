/* One body in the Open Dynamics Engine. A pose is that of its object's origin, with no scale. */
#ifndef CORBEL_SCENE_RIGID_H
#define CORBEL_SCENE_RIGID_H

#include "src/scene/form.h"
#include "src/scene/ode.h"

#ifdef ODE_LIBRARY

#define GRAVITY 9.81

struct rigid {
    const struct ode *ode;
    const char *name;
    struct span at;
    struct body settings;
    dBodyID body; /* a passive one is pushed by nothing */
    dGeomID shape;
    struct body_form form;
    struct vec3 growth;          /* of its size, in a second */
    bool is_follower;            /* it is passive, and where it is depends on an active body */
    const struct rigid *carrier; /* the active body that takes it along, or NULL */
};

/* Makes the body and the shape for a rigid that has its other fields. */
void rigid_create(struct rigid *rigid, dWorldID world, dSpaceID space, const struct affine *pose);

/* One that is not present neither moves nor touches. */
void rigid_set_present(const struct rigid *rigid, bool is_present);

/* Its middle stays where it is. */
void rigid_reshape(struct rigid *rigid, const struct body_form *form);
void rigid_put(const struct rigid *rigid, const struct affine *pose);

/* Gives a passive body the speeds that take it to a pose and a centre, so that it can push. */
void rigid_steer(const struct rigid *rigid, const struct affine *pose, struct vec3 centre,
                 double seconds);
void rigid_halt(const struct rigid *rigid);

struct vec3 rigid_middle(const struct rigid *rigid);
struct vec3 rigid_velocity(const struct rigid *rigid);
struct vec3 rigid_spin(const struct rigid *rigid); /* in radians a second */
struct quaternion rigid_rotation(const struct rigid *rigid);
struct affine rigid_pose(const struct rigid *rigid);
struct bounds rigid_bounds(const struct rigid *rigid);

/* The pose after so long at this velocity and at its own spin. */
struct affine rigid_pose_after(const struct rigid *rigid, struct vec3 velocity, double seconds);

/* The velocity that its growth gives to a point of it. */
struct vec3 rigid_swelling(const struct rigid *rigid, struct vec3 point);

/* Whether a meeting of the two would move either. */
bool rigids_interact(const struct rigid *a, const struct rigid *b);

#endif

#endif
