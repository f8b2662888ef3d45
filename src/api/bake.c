#include "src/api/bake.h"

#include "src/base/memory.h"
#include "src/maths/maths.h"
#include "src/scene/ode.h"

#ifdef ODE_LIBRARY

#define GRAVITY 9.81
#define STEPS_PER_SECOND 480

enum { MOST_CONTACTS = 8, SOLVER_ROUNDS = 40 };

struct rigid {
    const char *name;
    struct body settings;
    struct vec3 centre;    /* of its shape, from its object's origin along its axes */
    dBodyID body;          /* a passive one is pushed by nothing */
    struct motion *motion; /* if it is active */
};

struct simulation {
    struct bake *bake;
    const struct ode *ode;
    dWorldID world;
    dSpaceID space;
    dJointGroupID contacts;
    ARRAY(struct rigid *) rigids;
    bool succeeded;
};

bool bake_is_available(void)
{
    return true;
}

static struct vec3 from_ode(const dReal *v)
{
    return vec3(v[0], v[1], v[2]);
}

static struct quaternion rotation_of(const struct ode *ode, dBodyID body)
{
    const dReal *q = ode->dBodyGetQuaternion(body);
    return (struct quaternion){q[0], from_ode(q + 1)};
}

/* The place of the shape's middle, for an object at `world`. */
static struct motion_sample sample_of(const struct rigid *rigid, const struct affine *world)
{
    struct vec3 scale;
    const struct quaternion rotation = linear_decompose(&world->linear, &scale);
    const struct linear turn = quaternion_rotation(rotation);
    return (struct motion_sample){0, vec3_add(world->move, linear_apply(&turn, rigid->centre)),
                                  rotation};
}

static void put(const struct ode *ode, dBodyID body, struct motion_sample sample)
{
    const struct vec3 axis = sample.rotation.v;
    ode->dBodySetPosition(body, (dReal)sample.place.x, (dReal)sample.place.y,
                          (dReal)sample.place.z);
    ode->dBodySetQuaternion(
        body, (dQuaternion){(dReal)sample.rotation.w, (dReal)axis.x, (dReal)axis.y, (dReal)axis.z});
}

static dGeomID make_shape(const struct ode *ode, dSpaceID space, const struct body *body,
                          struct vec3 size, dMass *mass)
{
    const dReal width = (dReal)fmax(size.x, size.y);
    if (body->shape == BODY_SPHERE) {
        const dReal radius = (dReal)fmax(width, size.z) / 2;
        ode->dMassSetSphereTotal(mass, (dReal)body->mass, radius);
        return ode->dCreateSphere(space, radius);
    }
    if (body->shape == BODY_CYLINDER) {
        ode->dMassSetCylinderTotal(mass, (dReal)body->mass, 3, width / 2, (dReal)size.z);
        return ode->dCreateCylinder(space, width / 2, (dReal)size.z);
    }
    ode->dMassSetBoxTotal(mass, (dReal)body->mass, (dReal)size.x, (dReal)size.y, (dReal)size.z);
    return ode->dCreateBox(space, (dReal)size.x, (dReal)size.y, (dReal)size.z);
}

static void add_motion(struct bake *bake, struct rigid *rigid, const struct actor *actor)
{
    rigid->motion = ARENA_NEW(&bake->arena, struct motion);
    rigid->motion->name = arena_format(&bake->arena, "%s", actor->name_in_cache);
    ARRAY_PUSH(&bake->arena, &bake->motions.all, rigid->motion);
    map_put(&bake->arena, &bake->caches, rigid->motion->name,
            arena_format(&bake->arena, "%s", rigid->settings.cache));
}

static bool add_rigid(struct simulation *simulation, const struct actor *actor)
{
    struct bake *bake = simulation->bake;
    const struct ode *ode = simulation->ode;
    const struct body *settings = actor->object.body;
    const struct part *model = actor_model(actor);
    const struct vec3 scale = linear_sizes(&actor->world->linear);
    const bool has_size = vec3_length(settings->size) > 0;
    const struct vec3 own_size =
        has_size || !model ? vec3_abs(settings->size) : bounds_size(&model->bounds);
    const struct vec3 size = vec3_multiply(own_size, scale);
    const double length = vec3_length(size);
    if (!(length >= 1e-4 && length <= 1e6 && settings->mass >= 1e-6 && settings->mass <= 1e9)) {
        diagnostics_error(&bake->film->diagnostics, actor->object.at,
                          length == 0 ? "'%s' has no size: give it a model, or its body a size"
                                      : "'%s' cannot be simulated: sizes are from 0.1 mm to 1000 "
                                        "km, and masses from 1 mg to a million tonnes",
                          actor->name);
        return false;
    }

    struct rigid *rigid = ARENA_NEW(&bake->arena, struct rigid);
    *rigid =
        (struct rigid){arena_format(&bake->arena, "%s", actor->name), *settings,
                       model ? vec3_multiply(bounds_centre(&model->bounds), scale) : vec3(0, 0, 0),
                       .body = ode->dBodyCreate(simulation->world)};
    dMass mass;
    /* A sheet needs some thickness to stop anything. */
    dGeomID shape = make_shape(ode, simulation->space, settings,
                               vec3_max(size, vec3_scale(vec3(1, 1, 1), length / 1000)), &mass);
    ode->dGeomSetBody(shape, rigid->body);
    ode->dGeomSetData(shape, rigid);
    ode->dBodySetMass(rigid->body, &mass);
    put(ode, rigid->body, sample_of(rigid, actor->world));
    if (settings->is_active)
        add_motion(bake, rigid, actor);
    else
        ode->dBodySetKinematic(rigid->body);
    ARRAY_PUSH(&bake->arena, &simulation->rigids, rigid);
    return true;
}

/* Friction is the geometric mean of the two, and the bouncier one decides the bounce. */
static void touch(void *context, dGeomID first, dGeomID second)
{
    const struct simulation *simulation = context;
    const struct ode *ode = simulation->ode;
    const struct rigid *a = ode->dGeomGetData(first);
    const struct rigid *b = ode->dGeomGetData(second);
    if (!a->motion && !b->motion)
        return;
    dContactGeom points[MOST_CONTACTS];
    const int count = ode->dCollide(first, second, MOST_CONTACTS, points, sizeof *points);
    for (int i = 0; i < count; i++) {
        const dContact contact = {
            .surface = {.mode = dContactApprox1 | dContactBounce,
                        .mu = (dReal)sqrt(a->settings.friction * b->settings.friction),
                        .bounce = (dReal)fmax(a->settings.bounce, b->settings.bounce),
                        .bounce_vel = (dReal)0.2},
            .geom = points[i],
        };
        ode->dJointAttach(
            ode->dJointCreateContact(simulation->world, simulation->contacts, &contact), a->body,
            b->body);
    }
}

/* Gives a passive body the speed that takes it to its next place, so that it can push others. */
static void steer(const struct ode *ode, const struct rigid *rigid, const struct affine *world,
                  double seconds)
{
    const struct motion_sample goal = sample_of(rigid, world);
    const struct vec3 speed = vec3_divide(
        vec3_subtract(goal.place, from_ode(ode->dBodyGetPosition(rigid->body))), seconds);
    const struct quaternion now = rotation_of(ode, rigid->body);
    const struct quaternion to = goal.rotation;
    const double cosine = to.w * now.w + vec3_dot(to.v, now.v);
    const struct vec3 axis =
        vec3_step(vec3_step(vec3_cross(now.v, to.v), to.v, now.w), now.v, -to.w);
    const double radians = maths_atan2(vec3_length(axis), fabs(cosine)) * MATHS_PI / 90;
    const struct vec3 spin = vec3_scale(vec3_unit(axis), copysign(radians, cosine) / seconds);
    ode->dBodySetLinearVel(rigid->body, (dReal)speed.x, (dReal)speed.y, (dReal)speed.z);
    ode->dBodySetAngularVel(rigid->body, (dReal)spin.x, (dReal)spin.y, (dReal)spin.z);
}

static void record(const struct ode *ode, struct bake *bake, const struct rigid *rigid,
                   double frame)
{
    const struct quaternion rotation = rotation_of(ode, rigid->body);
    const struct linear turn = quaternion_rotation(rotation);
    const struct vec3 place = vec3_subtract(from_ode(ode->dBodyGetPosition(rigid->body)),
                                            linear_apply(&turn, rigid->centre));
    ARRAY_PUSH(&bake->arena, &rigid->motion->samples,
               (struct motion_sample){frame, place, rotation});
    map_put(&bake->arena, &bake->motions.by_name, rigid->motion->name, rigid->motion);
}

/* The scene reads the motions so far, so what hangs from an active body follows a frame behind. */
static bool advance(struct simulation *simulation, double frame)
{
    struct bake *bake = simulation->bake;
    const struct ode *ode = simulation->ode;
    if (!film_go_to(bake->film, frame))
        return false;
    const double seconds = 1 / bake->frames_per_second;
    for (size_t i = 0; i < simulation->rigids.count; i++) {
        const struct rigid *rigid = simulation->rigids.items[i];
        const struct actor *actor = map_get(&bake->film->scene->cast.by_name, rigid->name);
        if (actor && !rigid->motion)
            steer(ode, rigid, actor->world, seconds);
    }
    struct stop *stop = bake->film->options.synth.stop;
    const int steps = (int)ceil(STEPS_PER_SECOND * seconds);
    for (int step = 0; step < steps; step++) {
        char reason[128];
        if (stop_requested(stop)) {
            diagnostics_error(&bake->film->diagnostics, NOWHERE, "%s",
                              stop_describe(stop, reason, sizeof reason));
            return false;
        }
        ode->dSpaceCollide(simulation->space, simulation, touch);
        ode->dWorldQuickStep(simulation->world, (dReal)(seconds / steps));
        ode->dJointGroupEmpty(simulation->contacts);
    }
    for (size_t i = 0; i < simulation->rigids.count; i++)
        if (simulation->rigids.items[i]->motion)
            record(ode, bake, simulation->rigids.items[i], frame);
    return true;
}

static void simulate(void *context)
{
    struct simulation *simulation = context;
    struct bake *bake = simulation->bake;
    bake->film->options.motions = &bake->motions;
    if (!film_go_to(bake->film, bake->frames.first))
        return;
    const actor_list actors = bake->film->scene->cast.all;
    for (size_t i = 0; i < actors.count; i++)
        if (actors.items[i]->object.body && !add_rigid(simulation, actors.items[i]))
            return;
    const size_t count = bake->motions.all.count ? frame_range_count(&bake->frames) : 0;
    for (size_t i = 1; i < count; i++) {
        if (!advance(simulation, frame_range_at(&bake->frames, i)))
            return;
        bake->progress(bake->context, (double)i / (double)count);
    }
    simulation->succeeded = true;
}

static void ignore_message(int number, const char *format, va_list arguments)
{
    (void)number;
    (void)format;
    (void)arguments;
}

bool bake_run(struct bake *bake)
{
    struct ode loaded;
    const struct ode *ode = &loaded;
    if (!ode_load(&loaded, &bake->film->diagnostics))
        return false;
    ode->dInitODE();
    ode->dSetMessageHandler(ignore_message);
    ode->dRandSetSeed(0);
    struct simulation simulation = {bake, ode, ode->dWorldCreate(),
                                    ode->dSweepAndPruneSpaceCreate(NULL, dSAP_AXES_XYZ),
                                    .contacts = ode->dJointGroupCreate(0)};
    ode->dWorldSetGravity(simulation.world, 0, 0, (dReal)-GRAVITY);
    ode->dWorldSetQuickStepNumIterations(simulation.world, SOLVER_ROUNDS);
    ode->dWorldSetContactSurfaceLayer(simulation.world, (dReal)2e-4);
    ode->dWorldSetContactMaxCorrectingVel(simulation.world, 1);
    ode->dWorldSetMaxAngularSpeed(simulation.world, 200);
    const bool has_room = memory_guard(simulate, &simulation);
    ode->dJointGroupDestroy(simulation.contacts);
    ode->dSpaceDestroy(simulation.space);
    ode->dWorldDestroy(simulation.world);
    ode->dCloseODE();
    if (!has_room)
        memory_fail();
    return simulation.succeeded;
}

#else

bool bake_is_available(void)
{
    return false;
}

bool bake_run(struct bake *bake)
{
    diagnostics_error(&bake->film->diagnostics, NOWHERE, "this build cannot simulate");
    return false;
}

#endif
