#include "src/scene/step_length.h"

#ifdef ODE_LIBRARY

#include <stdlib.h>

/* The solver brakes a body that tumbles by more radians than this in a step. */
#define MOST_TURN 0.25

/* A sphere's spin changes nothing about the room that it takes. */
static double tumbling_of(const struct rigid *rigid)
{
    return rigid->settings.shape == BODY_SPHERE ? 0 : vec3_length(rigid_spin(rigid));
}

static double radius_of(const struct rigid *rigid)
{
    return vec3_length(rigid->form.size) / 2;
}

/* How fast its surface may move, within a distance of its middle, beyond its velocity. A follower
 * learns only after a step that its leader has stopped, so its whole velocity is in doubt. */
static double surface_speed(const struct rigid *rigid, double distance)
{
    return tumbling_of(rigid) * fmin(distance, radius_of(rigid)) + vec3_length(rigid->growth) / 2 +
           (rigid->is_follower ? vec3_length(rigid_velocity(rigid)) : 0) +
           (rigid->settings.is_active ? GRAVITY * LONGEST_STEP : 0);
}

static struct bounds reach_of(const struct rigid *rigid)
{
    const double speed = vec3_length(rigid_velocity(rigid)) + surface_speed(rigid, INFINITY);
    const struct bounds now = rigid_bounds(rigid);
    return (struct bounds){vec3_step(now.low, vec3(1, 1, 1), -speed * LONGEST_STEP),
                           vec3_step(now.high, vec3(1, 1, 1), speed * LONGEST_STEP)};
}

/* Once their middles have passed, two bodies are parted the wrong way. They may go half so far. */
static double step_for_pair(const struct rigid *a, const struct rigid *b)
{
    const double travel = fmin((form_thickness(&a->form) + form_thickness(&b->form)) / 4,
                               fmin(form_length(&a->form), form_length(&b->form)) / 2);
    const double apart = vec3_length(vec3_subtract(rigid_middle(a), rigid_middle(b)));
    return travel /
           (vec3_length(vec3_subtract(rigid_velocity(a), rigid_velocity(b))) +
            surface_speed(a, apart + radius_of(b)) + surface_speed(b, apart + radius_of(a)));
}

static int leftmost_first(const void *first, const void *second)
{
    const double a = ((const struct reach *)first)->bounds.low.x;
    const double b = ((const struct reach *)second)->bounds.low.x;
    return (a > b) - (a < b);
}

struct step_length step_length_choose(struct reach *reaches, size_t count)
{
    struct step_length step = {.seconds = LONGEST_STEP};
    for (size_t i = 0; i < count; i++) {
        const struct rigid *rigid = reaches[i].rigid;
        reaches[i].bounds = reach_of(rigid);
        if (rigid->settings.is_active && tumbling_of(rigid) * step.seconds > MOST_TURN)
            step.seconds = fmax(MOST_TURN / tumbling_of(rigid), LONGEST_STEP / 16);
    }
    if (count > 1)
        qsort(reaches, count, sizeof *reaches, leftmost_first);
    for (const struct reach *a = reaches; a < reaches + count; a++) {
        for (const struct reach *b = a + 1;
             b < reaches + count && b->bounds.low.x <= a->bounds.high.x; b++) {
            if (!bounds_touch(&a->bounds, &b->bounds) || !rigids_interact(a->rigid, b->rigid))
                continue;
            const double seconds = step_for_pair(a->rigid, b->rigid);
            if (seconds < step.seconds)
                step = (struct step_length){seconds, {a->rigid, b->rigid}};
        }
    }
    return step;
}

#endif
