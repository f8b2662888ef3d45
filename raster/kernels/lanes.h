/* Operations on lanes that are the same for every instruction set.
 *
 * The including file defines LANES, the types floats, ints and mask, and lanes_min, lanes_max,
 * lanes_sqrt, lanes_less, lanes_negative, mask_bits and choose_ints. */
#ifndef CORBEL_RASTER_KERNELS_LANES_H
#define CORBEL_RASTER_KERNELS_LANES_H

#include <string.h>

#ifdef SCALAR_LANES
#define CONVERT_LANES(value, type) ((type)(value))
#else
#define CONVERT_LANES(value, type) __builtin_convertvector(value, type)
#endif

union lane_bits {
    floats as_floats;
    ints as_ints;
};

ALWAYS_INLINE floats every(float value)
{
    return value - (floats){0};
}

ALWAYS_INLINE ints every_int(int32_t value)
{
    return value + (ints){0};
}

ALWAYS_INLINE floats load(const float *from)
{
    floats lanes;
    memcpy(&lanes, from, sizeof lanes);
    return lanes;
}

ALWAYS_INLINE ints load_ints(const int32_t *from)
{
    ints lanes;
    memcpy(&lanes, from, sizeof lanes);
    return lanes;
}

ALWAYS_INLINE void store(float *to, floats lanes)
{
    memcpy(to, &lanes, sizeof lanes);
}

ALWAYS_INLINE void store_ints(int32_t *to, ints lanes)
{
    memcpy(to, &lanes, sizeof lanes);
}

ALWAYS_INLINE floats choose(mask m, floats yes, floats no)
{
    const union lane_bits chosen = {
        .as_ints = choose_ints(m, (union lane_bits){yes}.as_ints, (union lane_bits){no}.as_ints)};
    return chosen.as_floats;
}

ALWAYS_INLINE floats lanes_abs(floats a)
{
    const union lane_bits cleared = {.as_ints = (union lane_bits){a}.as_ints & INT32_MAX};
    return cleared.as_floats;
}

/* NaN gives `low`. */
ALWAYS_INLINE floats lanes_clamp(floats a, float low, float high)
{
    return lanes_min(lanes_max(a, every(low)), every(high));
}

struct vectors {
    floats x;
    floats y;
    floats z;
};

ALWAYS_INLINE struct vectors load_vectors(const float from[3][BATCH], int lane, float scale)
{
    return (struct vectors){load(&from[0][lane]) * scale, load(&from[1][lane]) * scale,
                            load(&from[2][lane]) * scale};
}

ALWAYS_INLINE floats dot(struct vectors a, struct vectors b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

ALWAYS_INLINE floats along(struct vectors a, struct vec3f b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

#endif
