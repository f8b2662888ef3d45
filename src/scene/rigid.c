#include "src/scene/rigid.h"

#ifdef ODE_LIBRARY

#include "src/maths/maths.h"

#define DEGREES_PER_RADIAN (180 / MATHS_PI)

void rigid_create(struct rigid *rigid, dWorldID world, dSpaceID space, const struct affine *pose)
{
    const struct ode *ode = rigid->ode;
    rigid->body = ode->dBodyCreate(world);
    if (rigid->settings.shape == BODY_SPHERE)
        rigid->shape = ode->dCreateSphere(space, 1);
    else if (rigid->settings.shape == BODY_CYLINDER)
        rigid->shape = ode->dCreateCylinder(space, 1, 1);
    else
        rigid->shape = ode->dCreateBox(space, 1, 1, 1);
    ode->dGeomSetBody(rigid->shape, rigid->body);
    ode->dGeomSetData(rigid->shape, rigid);
    /* A marble turns by a radian or more in a step. */
    ode->dBodySetFiniteRotationMode(rigid->body, 1);
    if (!rigid->settings.is_active)
        ode->dBodySetKinematic(rigid->body);
    rigid_reshape(rigid, &rigid->form);
    rigid_put(rigid, pose);
}

void rigid_set_present(const struct rigid *rigid, bool is_present)
{
    if (is_present) {
        rigid->ode->dBodyEnable(rigid->body);
        rigid->ode->dGeomEnable(rigid->shape);
    } else {
        rigid->ode->dBodyDisable(rigid->body);
        rigid->ode->dGeomDisable(rigid->shape);
    }
}

/* A needle is weighed as if it were stouter, or a touch would set it spinning without bound. */
static void weigh(const struct rigid *rigid)
{
    const struct ode *ode = rigid->ode;
    const double least = form_length(&rigid->form) / 1000;
    const struct vec3 size = vec3_max(rigid->form.size, vec3(least, least, least));
    const dReal total = (dReal)rigid->settings.mass;
    dMass mass;
    if (rigid->settings.shape == BODY_SPHERE)
        ode->dMassSetSphereTotal(&mass, total, (dReal)size.x / 2);
    else if (rigid->settings.shape == BODY_CYLINDER)
        ode->dMassSetCylinderTotal(&mass, total, 3, (dReal)size.x / 2, (dReal)size.z);
    else
        ode->dMassSetBoxTotal(&mass, total, (dReal)size.x, (dReal)size.y, (dReal)size.z);
    ode->dBodySetMass(rigid->body, &mass);
}

void rigid_reshape(struct rigid *rigid, const struct body_form *form)
{
    const struct ode *ode = rigid->ode;
    const struct vec3 size = form->size;
    rigid->form = *form;
    if (rigid->settings.shape == BODY_SPHERE)
        ode->dGeomSphereSetRadius(rigid->shape, (dReal)size.x / 2);
    else if (rigid->settings.shape == BODY_CYLINDER)
        ode->dGeomCylinderSetParams(rigid->shape, (dReal)size.x / 2, (dReal)size.z);
    else
        ode->dGeomBoxSetLengths(rigid->shape, (dReal)size.x, (dReal)size.y, (dReal)size.z);
    if (rigid->settings.is_active)
        weigh(rigid);
}

void rigid_put(const struct rigid *rigid, const struct affine *pose)
{
    const struct vec3 middle = affine_apply(pose, rigid->form.centre);
    const struct quaternion q = quaternion_of(&pose->linear);
    rigid->ode->dBodySetPosition(rigid->body, (dReal)middle.x, (dReal)middle.y, (dReal)middle.z);
    rigid->ode->dBodySetQuaternion(
        rigid->body, (dQuaternion){(dReal)q.w, (dReal)q.v.x, (dReal)q.v.y, (dReal)q.v.z});
}

void rigid_steer(const struct rigid *rigid, const struct affine *pose, struct vec3 centre,
                 double seconds)
{
    const struct vec3 speed =
        vec3_divide(vec3_subtract(affine_apply(pose, centre), rigid_middle(rigid)), seconds);
    const struct linear now = quaternion_rotation(rigid_rotation(rigid));
    const struct linear back = linear_transposed(&now);
    const struct linear change = linear_multiply(&pose->linear, &back);
    const struct quaternion turn = quaternion_of(&change);
    const double radians = 2 * maths_atan2(vec3_length(turn.v), fabs(turn.w)) / DEGREES_PER_RADIAN;
    const struct vec3 spin = vec3_scale(vec3_unit(turn.v), copysign(radians, turn.w) / seconds);
    rigid->ode->dBodySetLinearVel(rigid->body, (dReal)speed.x, (dReal)speed.y, (dReal)speed.z);
    rigid->ode->dBodySetAngularVel(rigid->body, (dReal)spin.x, (dReal)spin.y, (dReal)spin.z);
}

void rigid_halt(const struct rigid *rigid)
{
    rigid->ode->dBodySetLinearVel(rigid->body, 0, 0, 0);
    rigid->ode->dBodySetAngularVel(rigid->body, 0, 0, 0);
}

struct vec3 rigid_middle(const struct rigid *rigid)
{
    return vec3_from_ode(rigid->ode->dBodyGetPosition(rigid->body));
}

struct vec3 rigid_velocity(const struct rigid *rigid)
{
    return vec3_from_ode(rigid->ode->dBodyGetLinearVel(rigid->body));
}

struct vec3 rigid_spin(const struct rigid *rigid)
{
    return vec3_from_ode(rigid->ode->dBodyGetAngularVel(rigid->body));
}

struct quaternion rigid_rotation(const struct rigid *rigid)
{
    const dReal *q = rigid->ode->dBodyGetQuaternion(rigid->body);
    return (struct quaternion){q[0], vec3_from_ode(q + 1)};
}

static struct affine pose_about(const struct rigid *rigid, struct linear turn, struct vec3 middle)
{
    return (struct affine){turn, vec3_subtract(middle, linear_apply(&turn, rigid->form.centre))};
}

struct affine rigid_pose(const struct rigid *rigid)
{
    return pose_about(rigid, quaternion_rotation(rigid_rotation(rigid)), rigid_middle(rigid));
}

struct affine rigid_pose_after(const struct rigid *rigid, struct vec3 velocity, double seconds)
{
    const struct vec3 spin = rigid_spin(rigid);
    const double degrees = vec3_length(spin) * seconds * DEGREES_PER_RADIAN;
    const struct linear now = quaternion_rotation(rigid_rotation(rigid));
    const struct linear change = linear_rotation(vec3_unit(spin), degrees);
    return pose_about(rigid, linear_multiply(&change, &now),
                      vec3_step(rigid_middle(rigid), velocity, seconds));
}

struct bounds rigid_bounds(const struct rigid *rigid)
{
    dReal box[6];
    rigid->ode->dGeomGetAABB(rigid->shape, box);
    return (struct bounds){vec3(box[0], box[2], box[4]), vec3(box[1], box[3], box[5])};
}

struct vec3 rigid_swelling(const struct rigid *rigid, struct vec3 point)
{
    struct vec3 velocity = vec3(0, 0, 0);
    if (vec3_equal(rigid->growth, velocity))
        return velocity;
    const struct linear turn = quaternion_rotation(rigid_rotation(rigid));
    const struct vec3 offset = vec3_subtract(point, rigid_middle(rigid));
    for (int i = 0; i < 3; i++) {
        const double share = vec3_dot(offset, turn.columns[i]) / rigid->form.size.at[i];
        velocity =
            vec3_step(velocity, turn.columns[i], CLAMP(share, -0.5, 0.5) * rigid->growth.at[i]);
    }
    return velocity;
}

/* A body that met its carrier would push it for ever, since it moves on as the carrier does. */
bool rigids_interact(const struct rigid *a, const struct rigid *b)
{
    return (a->settings.is_active || b->settings.is_active) && a->carrier != b && b->carrier != a;
}

#endif
