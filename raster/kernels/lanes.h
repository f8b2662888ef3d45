/* Operations on lanes that are the same for every instruction set.
 *
 * The including file defines LANES, the types floats, ints and mask, and lanes_min, lanes_max,
 * least_lane, lanes_sqrt, lanes_less, lanes_negative, mask_bits, choose_ints, and three loads.
 * gather_words gives each lane the word at its index, and gather_quads the four that start there.
 * load_rows fills the lanes from rows of four. */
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

ALWAYS_INLINE ints bits_of(floats lanes)
{
    return (union lane_bits){.as_floats = lanes}.as_ints;
}

ALWAYS_INLINE floats floats_of(ints bits)
{
    return (union lane_bits){.as_ints = bits}.as_floats;
}

ALWAYS_INLINE floats choose(mask m, floats yes, floats no)
{
    return floats_of(choose_ints(m, bits_of(yes), bits_of(no)));
}

ALWAYS_INLINE floats lanes_abs(floats a)
{
    return floats_of(bits_of(a) & INT32_MAX);
}

/* Neither may be negative. */
ALWAYS_INLINE mask lanes_equal(ints a, ints b)
{
    return lanes_negative((a ^ b) - 1);
}

/* 0, 1, 2 and so on. */
ALWAYS_INLINE ints lane_numbers(void)
{
    static const int32_t numbers[] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    return load_ints(numbers);
}

ALWAYS_INLINE floats byte_of(ints words, int byte)
{
    return CONVERT_LANES(words >> 8 * byte & 255, floats);
}

/* From four numbers in 0..255, which are rounded. */
ALWAYS_INLINE ints pack_bytes(floats low, floats second, floats third, floats high)
{
    const ints top =
        (CONVERT_LANES(high + 0.5F, ints) ^ 128) - 128; /* with the sign of its high bit */
    return CONVERT_LANES(low + 0.5F, ints) | CONVERT_LANES(second + 0.5F, ints) << 8 |
           CONVERT_LANES(third + 0.5F, ints) << 16 | top * (1 << 24);
}

/* NaN gives `low`. */
ALWAYS_INLINE floats lanes_clamp(floats a, float low, float high)
{
    return lanes_min(lanes_max(a, every(low)), every(high));
}

ALWAYS_INLINE floats lanes_saturate(floats a)
{
    return lanes_clamp(a, 0, 1);
}

struct vectors {
    floats x;
    floats y;
    floats z;
};

ALWAYS_INLINE struct vectors every_vector(struct vec3f a)
{
    return (struct vectors){every(a.x), every(a.y), every(a.z)};
}

ALWAYS_INLINE struct vectors choose_vectors(mask m, struct vectors yes, struct vectors no)
{
    return (struct vectors){choose(m, yes.x, no.x), choose(m, yes.y, no.y), choose(m, yes.z, no.z)};
}

ALWAYS_INLINE struct vectors scaled(struct vectors a, floats factor)
{
    return (struct vectors){a.x * factor, a.y * factor, a.z * factor};
}

ALWAYS_INLINE struct vectors stepped(struct vectors from, struct vectors direction, floats distance)
{
    return (struct vectors){from.x + direction.x * distance, from.y + direction.y * distance,
                            from.z + direction.z * distance};
}

ALWAYS_INLINE struct vectors mixed(struct vectors a, struct vectors b, floats share_of_b)
{
    return stepped(scaled(a, 1 - share_of_b), b, share_of_b);
}

ALWAYS_INLINE floats dot(struct vectors a, struct vectors b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

/* The zero vector stays zero. */
ALWAYS_INLINE struct vectors unit(struct vectors a)
{
    return scaled(a, 1 / lanes_sqrt(dot(a, a) + 1e-37F));
}

ALWAYS_INLINE floats along(struct vectors a, struct vec3f b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

#endif
