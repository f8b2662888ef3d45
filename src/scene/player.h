/* A body with what the scene asks of it during one frame. A share is a part of that frame. */
#ifndef CORBEL_SCENE_PLAYER_H
#define CORBEL_SCENE_PLAYER_H

#include "src/scene/rigid.h"

#ifdef ODE_LIBRARY

struct player {
    struct rigid rigid;
    struct actor *actor;       /* of this frame's scene, so it shows the frame's end */
    struct body_form forms[2]; /* at the frame's start and at its end */

    /* Of an active one. */
    struct motion *motion;
    struct vec3 velocity;     /* after the last step */
    struct vec3 acceleration; /* in it */

    /* A passive one starts so far from its actor, along the actor's axes. */
    struct vec3 lag;
    struct quaternion lag_rotation;
    bool is_moving;
};

/* Before each of these, a follower's actor is put where its leaders take it at that moment. The lag
 * is then only what its own animation has still to do. */
void player_start_frame(struct player *player, double seconds);

/* Gives it the form, and if it is passive the pose, that it has at a share. */
void player_place(struct player *player, double share);

/* Sets a passive one going towards the share that is so many seconds ahead. */
void player_steer(const struct player *player, double share, double seconds);

#endif

#endif
