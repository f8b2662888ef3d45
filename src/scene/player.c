#include "src/scene/player.h"

#ifdef ODE_LIBRARY

static bool is_reshaped(const struct player *player)
{
    return !vec3_equal(player->forms[0].size, player->forms[1].size) ||
           !vec3_equal(player->forms[0].centre, player->forms[1].centre);
}

/* With a mirror, the actor's pose may jump by half a turn. To swing round would fling whatever the
 * body touches, so it takes the new rotation at once. */
static void take_mirror(struct player *player, const struct linear *rotation)
{
    struct rigid *rigid = &player->rigid;
    const struct affine turned = {*rotation, rigid_pose(rigid).move};
    const struct affine back = affine_inverse(&turned);
    rigid->form.centre = affine_apply(&back, rigid_middle(rigid));
    rigid->form.is_mirrored = player->forms[1].is_mirrored;
    player->forms[0] = rigid->form;
    rigid_put(rigid, &turned);
}

void player_start_frame(struct player *player, double seconds)
{
    struct rigid *rigid = &player->rigid;
    rigid->growth = vec3_divide(vec3_subtract(player->forms[1].size, rigid->form.size), seconds);
    if (rigid->settings.is_active)
        return;
    const struct affine goal = pose_of(player->actor->world);
    if (rigid->form.is_mirrored != player->forms[1].is_mirrored)
        take_mirror(player, &goal.linear);
    const struct affine now = rigid_pose(rigid);
    const struct affine back = affine_inverse(&goal);
    const struct affine lag = affine_multiply(&back, &now);
    player->lag = lag.move;
    player->lag_rotation = quaternion_of(&lag.linear);
    player->is_moving = rigid->is_follower || is_reshaped(player) || vec3_length(lag.move) > 1e-9 ||
                        vec3_length(player->lag_rotation.v) > 1e-9;
    if (!player->is_moving)
        rigid_halt(rigid);
}

static struct body_form form_at(const struct player *player, double share)
{
    const struct body_form *forms = player->forms;
    if (share >= 1)
        return forms[1];
    return (struct body_form){
        vec3_step(forms[0].size, vec3_subtract(forms[1].size, forms[0].size), share),
        vec3_step(forms[0].centre, vec3_subtract(forms[1].centre, forms[0].centre), share),
        forms[1].is_mirrored};
}

static struct affine passive_pose_at(const struct player *player, double share)
{
    const struct affine goal = pose_of(player->actor->world);
    const struct quaternion rotation =
        quaternion_between(player->lag_rotation, (struct quaternion){.w = 1}, share);
    const struct affine lag = {quaternion_rotation(rotation), vec3_scale(player->lag, 1 - share)};
    return affine_multiply(&goal, &lag);
}

void player_place(struct player *player, double share)
{
    if (is_reshaped(player)) {
        const struct body_form form = form_at(player, share);
        rigid_reshape(&player->rigid, &form);
    }
    if (player->is_moving) {
        const struct affine pose = passive_pose_at(player, share);
        rigid_put(&player->rigid, &pose);
    }
}

void player_steer(const struct player *player, double share, double seconds)
{
    if (!player->is_moving)
        return;
    const struct affine pose = passive_pose_at(player, share);
    rigid_steer(&player->rigid, &pose, form_at(player, share).centre, seconds);
}

#endif
