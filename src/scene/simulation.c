#include "src/scene/simulation.h"

#include "src/base/memory.h"
#include "src/scene/contacts.h"
#include "src/scene/player.h"
#include "src/scene/step_length.h"

#include <stdlib.h>

#ifdef ODE_LIBRARY

enum { SOLVER_ROUNDS = 40, MOST_MASS_RATIO = 50 };

struct simulation {
    struct simulated *result;
    struct arena arena;
    struct ode ode;
    dSpaceID space;
    struct contacts contacts;
    struct map by_name;
    ARRAY(struct player *) present; /* in the scene at this frame */
    ARRAY(struct reach) reaches;    /* one for each of those */
    actor_list followers;           /* what depends on an active body, and is none */
    bool has_passive_follower;
    bool has_warned_of_masses;
    bool has_warned_of_speed;
};

static bool fail(struct simulation *simulation, struct span at, const char *name, const char *why)
{
    diagnostics_error(&simulation->result->diagnostics, at, "'%s' %s", name, why);
    return false;
}

static void warn(struct simulation *simulation, struct span at, const char *message)
{
    diagnostics_add(&simulation->result->diagnostics,
                    &(struct diagnostic){SEVERITY_WARNING, at, .message = message});
}

/* One that has joined may shrink to nothing, and a passive one may grow from nothing. */
static bool measure(struct simulation *simulation, const struct actor *actor, bool is_new,
                    struct body_form *form)
{
    const struct body *body = actor->object.body;
    const struct part *model = actor_model(actor);
    const struct body_form own = body_own_form(body, model ? &model->bounds : NULL);
    *form = body_scaled_form(body, &own, actor->world);
    const double length = vec3_length(vec3_multiply(own.size, linear_sizes(&actor->world->linear)));
    if (is_new && vec3_length(own.size) == 0)
        return fail(simulation, actor->object.at, actor->name,
                    "has no size: give it a model, or its body a size");
    const bool is_too_small = is_new && body->is_active && length < LEAST_THICKNESS;
    if (is_too_small || !(length <= 1e6 && body->mass >= 1e-6 && body->mass <= 1e9))
        return fail(simulation, actor->object.at, actor->name,
                    "cannot be simulated: sizes are from 0.1 mm to 1000 km, and masses from 1 mg "
                    "to a million tonnes");
    return true;
}

static struct motion *add_motion(struct simulated *result, const struct actor *actor)
{
    struct motion *motion = ARENA_NEW(&result->arena, struct motion);
    motion->name = arena_format(&result->arena, "%s", actor->name_in_cache);
    ARRAY_PUSH(&result->arena, &result->motions.all, motion);
    map_put(&result->arena, &result->caches, motion->name,
            arena_format(&result->arena, "%s", actor->object.body->cache));
    return motion;
}

static bool add_player(struct simulation *simulation, const struct actor *actor)
{
    struct player *player = ARENA_NEW(&simulation->arena, struct player);
    struct rigid *rigid = &player->rigid;
    *rigid = (struct rigid){&simulation->ode, arena_format(&simulation->arena, "%s", actor->name),
                            actor->object.at, .settings = *actor->object.body};
    if (!measure(simulation, actor, true, &rigid->form))
        return false;
    const struct affine pose = pose_of(actor->world);
    rigid_create(rigid, simulation->contacts.world, simulation->space, &pose);
    player->acceleration = vec3(0, 0, -GRAVITY);
    if (rigid->settings.is_active)
        player->motion = add_motion(simulation->result, actor);
    map_put(&simulation->arena, &simulation->by_name, rigid->name, player);
    rigid_set_present(rigid, false); /* until the next frame */
    return true;
}

/* A root that reads the time makes its actors anew, and perhaps other ones, for each frame. */
static bool find_players(struct simulation *simulation, const struct scene *scene)
{
    for (size_t i = 0; i < simulation->present.count; i++)
        rigid_set_present(&simulation->present.items[i]->rigid, false);
    simulation->present.count = 0;
    simulation->reaches.count = 0;
    for (size_t i = 0; i < scene->cast.all.count; i++) {
        struct actor *actor = scene->cast.all.items[i];
        struct player *player = map_get(&simulation->by_name, actor->name);
        if (!player || !actor->object.body)
            continue;
        if (object_is_active(&actor->object) != player->rigid.settings.is_active)
            return fail(simulation, actor->object.at, actor->name,
                        "cannot change between active and passive during a simulation");
        player->actor = actor;
        player->forms[0] = player->rigid.form;
        if (!measure(simulation, actor, false, &player->forms[1]))
            return false;
        rigid_set_present(&player->rigid, true);
        ARRAY_PUSH(&simulation->arena, &simulation->present, player);
        ARRAY_PUSH(&simulation->arena, &simulation->reaches,
                   (struct reach){.rigid = &player->rigid});
    }
    return true;
}

static void find_followers(struct simulation *simulation, const struct scene *scene)
{
    simulation->followers.count = 0;
    simulation->has_passive_follower = false;
    for (size_t i = 0; i < scene->cast.all.count; i++) {
        struct actor *actor = scene->cast.all.items[i];
        if (actor->is_led && !object_is_active(&actor->object))
            ARRAY_PUSH(&simulation->arena, &simulation->followers, actor);
    }
    for (size_t i = 0; i < simulation->present.count; i++) {
        struct player *player = simulation->present.items[i];
        const struct actor *actor = player->actor;
        const struct player *carrier = actor->carrier && !player->motion
                                           ? map_get(&simulation->by_name, actor->carrier->name)
                                           : NULL;
        player->rigid.carrier = carrier ? &carrier->rigid : NULL;
        player->rigid.is_follower = actor->is_led && !player->motion;
        simulation->has_passive_follower |= player->rigid.is_follower;
    }
}

/* Moves the active bodies' actors to where they will be in so many seconds, and what follows them.
 * The jolt of a collision does not last, so it is not carried forward. */
static void lead_followers(const struct simulation *simulation, double seconds)
{
    for (size_t i = 0; i < simulation->present.count; i++) {
        const struct player *player = simulation->present.items[i];
        if (!player->motion)
            continue;
        struct vec3 velocity = player->velocity;
        if (vec3_length(player->acceleration) < 2 * GRAVITY)
            velocity = vec3_step(velocity, player->acceleration, seconds);
        const struct affine pose = rigid_pose_after(&player->rigid, velocity, seconds);
        actor_put_body(player->actor, &pose);
    }
    for (size_t i = 0; i < simulation->followers.count; i++)
        actor_follow(simulation->followers.items[i]);
}

static void place_players(const struct simulation *simulation, double share)
{
    if (simulation->has_passive_follower)
        lead_followers(simulation, 0);
    for (size_t i = 0; i < simulation->present.count; i++)
        player_place(simulation->present.items[i], share);
}

static void steer_players(const struct simulation *simulation, double share, double seconds)
{
    if (simulation->has_passive_follower)
        lead_followers(simulation, seconds);
    for (size_t i = 0; i < simulation->present.count; i++)
        player_steer(simulation->present.items[i], share, seconds);
}

/* An equal part of the seconds that are left. */
static double choose_step(struct simulation *simulation, double left, double frame)
{
    const struct step_length step =
        step_length_choose(simulation->reaches.items, simulation->reaches.count);
    if (step.seconds < SHORTEST_STEP && !simulation->has_warned_of_speed) {
        simulation->has_warned_of_speed = true;
        warn(simulation, step.pair[0]->at,
             arena_format(&simulation->arena,
                          "by frame %g '%s' and '%s' are too fast for their thickness, and may "
                          "pass through each other",
                          frame, step.pair[0]->name, step.pair[1]->name));
    }
    return left / fmax(ceil(left / fmax(step.seconds, SHORTEST_STEP) - 1e-6), 1);
}

static bool take_step(struct simulation *simulation, double seconds)
{
    contacts_find(&simulation->contacts, simulation->space, seconds);
    if (!simulation->ode.dWorldQuickStep(simulation->contacts.world, (dReal)seconds))
        memory_fail();
    for (size_t i = 0; i < simulation->present.count; i++) {
        struct player *player = simulation->present.items[i];
        const struct rigid *rigid = &player->rigid;
        const struct vec3 velocity = rigid_velocity(rigid);
        player->acceleration = vec3_divide(vec3_subtract(velocity, player->velocity), seconds);
        player->velocity = velocity;
        /* The engine ends the process when its numbers overflow. */
        if (!(vec3_length(velocity) < 1e9 && vec3_length(rigid_spin(rigid)) < 1e9))
            return fail(simulation, rigid->at, rigid->name, "moves too fast to be simulated");
    }
    return true;
}

static bool run_frame(struct simulation *simulation, const struct scene *scene, double seconds)
{
    lead_followers(simulation, 0);
    for (size_t i = 0; i < simulation->present.count; i++)
        player_start_frame(simulation->present.items[i], seconds);
    for (double left = seconds; left > 0;) {
        char reason[128];
        if (stop_requested(scene->options.synth.stop)) {
            diagnostics_error(&simulation->result->diagnostics, NOWHERE, "%s",
                              stop_describe(scene->options.synth.stop, reason, sizeof reason));
            return false;
        }
        const double ahead = fmin(left, LONGEST_STEP);
        steer_players(simulation, 1 - (left - ahead) / seconds, ahead);
        const double step = choose_step(simulation, left, scene->time);
        if (!take_step(simulation, step))
            return false;
        left -= step;
        place_players(simulation, 1 - left / seconds);
    }
    return true;
}

static void warn_of_masses(struct simulation *simulation)
{
    const struct contacts *contacts = &simulation->contacts;
    if (simulation->has_warned_of_masses || contacts_mass_ratio(contacts) <= MOST_MASS_RATIO)
        return;
    simulation->has_warned_of_masses = true;
    warn(simulation, contacts->heavy->at,
         arena_format(&simulation->arena,
                      "'%s' has %.0f times the mass of '%s', which it touches; beyond %d times "
                      "the lighter may be crushed or thrown, so bring their masses closer",
                      contacts->heavy->name, contacts_mass_ratio(contacts), contacts->light->name,
                      MOST_MASS_RATIO));
}

static void record(struct simulation *simulation, double frame)
{
    for (size_t i = 0; i < simulation->present.count; i++) {
        const struct player *player = simulation->present.items[i];
        if (player->motion)
            ARRAY_PUSH(&simulation->result->arena, &player->motion->samples,
                       (struct motion_sample){frame, rigid_pose(&player->rigid).move,
                                              rigid_rotation(&player->rigid)});
    }
}

bool simulation_advance(struct simulation *simulation, struct scene *scene, double seconds)
{
    if (!find_players(simulation, scene))
        return false;
    find_followers(simulation, scene);
    if (simulation->present.count > 0 && !run_frame(simulation, scene, seconds))
        return false;
    warn_of_masses(simulation);
    record(simulation, scene->time);
    lead_followers(simulation, 0);
    for (size_t i = 0; i < scene->cast.all.count; i++) {
        const struct actor *actor = scene->cast.all.items[i];
        if (actor->object.body && !map_get(&simulation->by_name, actor->name) &&
            !add_player(simulation, actor))
            return false;
    }
    return true;
}

static void ignore_message(int number, const char *format, va_list arguments)
{
    (void)number;
    (void)format;
    (void)arguments;
}

struct simulation *simulation_new(struct simulated *result)
{
    struct ode loaded;
    if (!ode_load(&loaded, &result->diagnostics))
        return NULL;
    struct simulation *simulation = memory_zeroed(1, sizeof *simulation);
    simulation->result = result;
    simulation->ode = loaded;
    const struct ode *ode = &simulation->ode;
    ode->dInitODE();
    ode->dSetMessageHandler(ignore_message);
    ode->dRandSetSeed(0);
    dWorldID world = ode->dWorldCreate();
    ode->dWorldSetGravity(world, 0, 0, (dReal)-GRAVITY);
    ode->dWorldSetQuickStepNumIterations(world, SOLVER_ROUNDS);
    ode->dWorldSetERP(world, (dReal)CORRECTED_SHARE);
    ode->dWorldSetCFM(world, 0); /* any softness lets a heavy enough body sink */
    simulation->space = ode->dSweepAndPruneSpaceCreate(NULL, dSAP_AXES_XYZ);
    simulation->contacts = (struct contacts){ode, world, .joints = ode->dJointGroupCreate(0)};
    return simulation;
}

void simulation_free(struct simulation *simulation)
{
    if (!simulation)
        return;
    const struct ode *ode = &simulation->ode;
    ode->dJointGroupDestroy(simulation->contacts.joints);
    ode->dSpaceDestroy(simulation->space);
    ode->dWorldDestroy(simulation->contacts.world);
    ode->dCloseODE();
    arena_free(&simulation->arena);
    free(simulation);
}

#else

struct simulation *simulation_new(struct simulated *result)
{
    diagnostics_error(&result->diagnostics, NOWHERE,
                      "this build cannot simulate; install the Open Dynamics Engine (libode-dev, "
                      "ode-devel) and build again");
    return NULL;
}

void simulation_free(struct simulation *simulation)
{
    (void)simulation;
}

bool simulation_advance(struct simulation *simulation, struct scene *scene, double seconds)
{
    (void)simulation;
    (void)scene;
    (void)seconds;
    return false;
}

#endif
