/* The kernels in 4 lanes, for every AArch64. NEON's own minimum and maximum treat NaN and the
 * sign of zero differently from the reference, so they are written as choices. */
#include "raster/kernels/sets.h"

#include <arm_neon.h>

enum { LANES = 4 };
typedef float floats __attribute__((vector_size(16)));
typedef int32_t ints __attribute__((vector_size(16)));
typedef ints mask;

ALWAYS_INLINE floats lanes_min(floats a, floats b)
{
    return vbslq_f32(vcltq_f32(a, b), a, b);
}

ALWAYS_INLINE floats lanes_max(floats a, floats b)
{
    return vbslq_f32(vcgtq_f32(a, b), a, b);
}

ALWAYS_INLINE float least_lane(floats a)
{
    return vminvq_f32(a);
}

ALWAYS_INLINE floats lanes_sqrt(floats a)
{
    return vsqrtq_f32(a);
}

ALWAYS_INLINE mask lanes_less(floats a, floats b)
{
    return a < b;
}

ALWAYS_INLINE mask lanes_negative(ints a)
{
    return a < 0;
}

ALWAYS_INLINE uint32_t mask_bits(mask m)
{
    return vaddvq_u32((uint32x4_t)(m & (ints){1, 2, 4, 8}));
}

ALWAYS_INLINE ints choose_ints(mask m, ints yes, ints no)
{
    return (m & yes) | (~m & no);
}

ALWAYS_INLINE void gather_quads(const void *base, ints index, floats quads[4])
{
    float32x4_t rows[4];
    UNROLLED_FOR (int i = 0; i < 4; i++)
        rows[i] = vld1q_f32((const float *)base + index[i]);
    const float32x4x2_t even = vzipq_f32(rows[0], rows[2]);
    const float32x4x2_t odd = vzipq_f32(rows[1], rows[3]);
    UNROLLED_FOR (int i = 0; i < 4; i++)
        quads[i] = vzipq_f32(even.val[i / 2], odd.val[i / 2]).val[i % 2];
}

ALWAYS_INLINE ints gather_words(const int32_t *base, ints index)
{
    return (ints){base[index[0]], base[index[1]], base[index[2]], base[index[3]]};
}

ALWAYS_INLINE floats load_rows(const float *first, ptrdiff_t stride)
{
    (void)stride;
    return vld1q_f32(first);
}

#include "raster/kernels/body.h"

const struct kernels kernels_neon = KERNELS("neon");
