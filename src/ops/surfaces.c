/* Finding places on a model. */
#include "src/mesh/ray.h"
#include "src/mesh/scatter.h"
#include "src/ops/modelling.h"
#include "src/ops/table.h"

enum { MOST_SCATTERED = 100000000 };

struct hit_outputs {
    struct vec3 point;
    struct vec3 normal;
    double distance;
    int64_t found;
};

static bool hit(struct op_call *call)
{
    const struct part *part;
    struct ray_cast cast = {pin_vector(call, 1), .direction = pin_vector(call, 2)};
    if (!is_within_reach(cast.from))
        return fail_for_reach(call);
    if (!check_direction(call, &cast.direction) || !pin_built_part(call, 0, &part))
        return false;
    if (!ray_cast(&cast, part, &call->scratch, call->stop))
        return op_fail_stopped(call);
    arena_free(&call->scratch);
    call->fuel -= 256 + 8 * (int64_t)cast.tried;
    struct hit_outputs *outputs = op_result(call);
    *outputs = (struct hit_outputs){.point = cast.from};
    if (isfinite(cast.distance))
        *outputs = (struct hit_outputs){vec3_step(cast.from, cast.direction, cast.distance),
                                        cast.normal, cast.distance, true};
    return true;
}

static struct frame frame_on(const struct spot *spot, struct vec3 size, bool upright,
                             double degrees)
{
    const struct linear spin = linear_rotation(vec3(0, 0, 1), degrees);
    const struct linear lean =
        upright ? linear_identity() : linear_arc(vec3(0, 0, 1), spot->normal);
    const struct linear axes = linear_multiply(&lean, &spin);
    struct frame frame = {.axes = {axes.columns[0], axes.columns[1], axes.columns[2]},
                          .size = size};
    frame_pin(&frame, vec3(0.5, 0.5, 0), spot->point);
    return frame;
}

static bool scatter(struct op_call *call)
{
    const double density = pin_float(call, 1);
    const struct vec3 size = pin_vector(call, 4);
    struct scattering scattering = {&call->scratch, call->stop, .steepest = pin_float(call, 5),
                                    .spacing = pin_float(call, 2),
                                    .seed = (uint64_t)pin_int(call, 3)};
    if (!is_within_reach(size))
        return fail_for_reach(call);
    if (!check_not_negative(call, "a density", density) ||
        !check_not_negative(call, "a spacing", scattering.spacing) ||
        !check_not_negative(call, "a frame's size", MIN(size.x, MIN(size.y, size.z))) ||
        !pin_built_part(call, 0, &scattering.model))
        return false;
    if (!scatter_measure(&scattering))
        return op_fail_stopped(call);
    const double count = round(fmin(density * scattering.area, scatter_room(&scattering)));
    if (count > MOST_SCATTERED)
        return op_fail(call, "%g frames to the square metre over %g of them are more than %d",
                       density, scattering.area, MOST_SCATTERED);
    spot_list spots = {0};
    if (!scatter_spots(&scattering, (size_t)count, &spots))
        return op_fail_stopped(call);
    const double spin = CLAMP(pin_float(call, 7), -360, 360);
    struct frame *frames = give_list(call, spots.count);
    for (size_t i = 0; i < spots.count; i++) {
        const double share = random_unit(random_branch(~scattering.seed, i)) - 0.5;
        frames[i] = frame_on(&spots.items[i], size, pin_int(call, 6), spin * share);
        call->fuel -= 64;
        if (!op_may_continue(call))
            return false;
    }
    arena_free(&call->scratch);
    return true;
}

static const struct op ops[] = {
    {"hit",
     "(model: Model, from: Vector, direction: Vector = (0, 0, -1)) -> (point: Vector, normal: "
     "Vector, distance: Float, found: Bool)",
     hit,
     .help =
         "Where a ray first meets a face of the model. The normal points out of a solid, and on a "
         "sheet towards the ray. If nothing is found, the point is from and the rest are zero.",
     .example = "hit(wedge(frame((2, 2, 1))), (0, 0, 9))"},
    {"scatter",
     "(model: Model, density: Float = 1, spacing: Float = 0, seed: Int = 0, size: Vector = (1, 1, "
     "1), steepest: Float = 180, upright: Bool = true, spin: Float = 360) -> (frames: [Frame])",
     scatter,
     .help = "Frames that stand at random on the model's faces, density to the square metre, or "
             "fewer where they would be nearer than spacing. Faces that slope by more than "
             "steepest degrees get none. Unless a frame is upright, its Z is the face's normal; it "
             "is turned about that within a range of spin degrees.",
     .example = "scatter(sphere(frame()), 30, 0.15, size: (0.08, 0.08, 0.15), upright: false)",
     .flags = OP_COSTLY, .words = "instance distribute sprinkle"},
};

const struct op_family surface_ops = {"Places on models", ops, COUNT_OF(ops)};
