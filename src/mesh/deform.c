#include "src/mesh/deform.h"

#include "src/maths/maths.h"

/* These work from the middle of the frame's bottom, where `rise` is 0; it is 1 at the top. */
static struct vec3 twisted(struct vec3 local, double degrees)
{
    const struct sine_cosine angle = maths_sine_cosine(degrees);
    return vec3(local.x * angle.cosine - local.y * angle.sine,
                local.x * angle.sine + local.y * angle.cosine, local.z);
}

/* What lies beyond the frame's ends goes straight on. */
static struct vec3 bent(struct vec3 local, double degrees, double height)
{
    if (fabs(degrees) < 1e-6)
        return local;
    const double within = CLAMP(local.z, 0, height);
    const double radius = height / (degrees * MATHS_PI / 180);
    const struct sine_cosine angle = maths_sine_cosine(degrees * within / height);
    const double arm = radius - local.x;
    const double beyond = local.z - within;
    return vec3(radius - arm * angle.cosine + beyond * angle.sine, local.y,
                arm * angle.sine + beyond * angle.cosine);
}

static struct vec3 deform_in_frame(const struct deformation *deformation, struct vec3 point)
{
    const struct frame *frame = &deformation->frame;
    const struct vec3 foot = vec3(frame->size.x / 2, frame->size.y / 2, 0);
    const double height = frame_solid_size(frame).z;
    struct vec3 local = vec3_subtract(frame_local(frame, point), foot);
    const double rise = CLAMP(local.z / height, 0, 1);
    /* The top of a model is a float's rounding off its frame, which would blunt a point. */
    const double share = rise > 1 - 1e-6 ? 1 : rise;
    const struct vec3 amount = deformation->amount;
    if (deformation->kind == DEFORM_TAPER)
        local =
            vec3_multiply(local, vec3(1 + (amount.x - 1) * share, 1 + (amount.y - 1) * share, 1));
    else if (deformation->kind == DEFORM_TWIST)
        local = twisted(local, amount.x * share);
    else
        local = bent(local, amount.x, height);
    return frame_reach(frame, vec3_add(local, foot));
}

struct vec3 deform_point(const struct deformation *deformation, struct vec3 point)
{
    const struct frame *frame = &deformation->frame;
    if (deformation->kind == DEFORM_SPHERISE) {
        const struct vec3 out = vec3_subtract(point, frame->origin);
        return vec3_step(point, vec3_unit(out),
                         (frame->size.x - vec3_length(out)) * deformation->amount.x);
    }
    if (deformation->kind != DEFORM_NOISE)
        return deform_in_frame(deformation, point);
    const struct vec3 sample = vec3_multiply(point, frame->size);
    for (int i = 0; i < 3; i++) {
        struct noise noise = deformation->noise;
        noise.seed = random_branch(noise.seed, (uint64_t)i);
        if (deformation->amount.at[i] != 0)
            point.at[i] += deformation->amount.at[i] * noise_at(&noise, sample);
    }
    return point;
}

struct vec3 deform_normal(const struct deformation *deformation, struct vec3 point,
                          struct vec3 normal, double step)
{
    const struct vec3 across = vec3_level_across(normal);
    const struct vec3 here = deform_point(deformation, point);
    const struct vec3 first = deform_point(deformation, vec3_step(point, across, step));
    const struct vec3 second =
        deform_point(deformation, vec3_step(point, vec3_cross(normal, across), step));
    const struct vec3 turned = vec3_cross(vec3_subtract(first, here), vec3_subtract(second, here));
    return vec3_length(turned) > 0 ? vec3_unit(turned) : normal;
}

struct bounds deform_bounds(const struct deformation *deformation, const struct bounds *bounds)
{
    enum { STEPS = 6 };
    struct bounds image = bounds_empty();
    struct vec3 margin = vec3_abs(deformation->amount);
    if (deformation->kind == DEFORM_NOISE)
        return (struct bounds){vec3_subtract(bounds->low, margin), vec3_add(bounds->high, margin)};
    for (int z = 0; z <= STEPS; z++)
        for (int y = 0; y <= STEPS; y++)
            for (int x = 0; x <= STEPS; x++)
                bounds_include(
                    &image, deform_point(deformation, vec3_step(bounds->low,
                                                                vec3_multiply(bounds_size(bounds),
                                                                              vec3(x, y, z)),
                                                                1.0 / STEPS)));
    margin = vec3_scale(vec3(1, 1, 1), vec3_length(bounds_size(&image)) / 8);
    return (struct bounds){vec3_subtract(image.low, margin), vec3_add(image.high, margin)};
}
