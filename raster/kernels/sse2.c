/* The kernels in 4 lanes, for every x86-64. */
#include "raster/kernels/sets.h"

#include <emmintrin.h>

enum { LANES = 4 };
typedef float floats __attribute__((vector_size(16)));
typedef int32_t ints __attribute__((vector_size(16)));
typedef ints mask;

ALWAYS_INLINE floats lanes_min(floats a, floats b)
{
    return _mm_min_ps(a, b);
}

ALWAYS_INLINE floats lanes_max(floats a, floats b)
{
    return _mm_max_ps(a, b);
}

ALWAYS_INLINE float least_lane(floats a)
{
    const floats half = _mm_min_ps(a, _mm_movehl_ps(a, a));
    return MIN(half[0], half[1]);
}

ALWAYS_INLINE floats lanes_sqrt(floats a)
{
    return _mm_sqrt_ps(a);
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
    return (uint32_t)_mm_movemask_ps((__m128)m);
}

ALWAYS_INLINE ints choose_ints(mask m, ints yes, ints no)
{
    return (m & yes) | (~m & no);
}

ALWAYS_INLINE void gather_quads(const void *base, ints index, floats quads[4])
{
    UNROLLED_FOR (int i = 0; i < 4; i++)
        quads[i] = _mm_loadu_ps((const float *)base + index[i]);
    _MM_TRANSPOSE4_PS(quads[0], quads[1], quads[2], quads[3]);
}

ALWAYS_INLINE ints gather_words(const int32_t *base, ints index)
{
    return (ints){base[index[0]], base[index[1]], base[index[2]], base[index[3]]};
}

ALWAYS_INLINE floats load_rows(const float *first, ptrdiff_t stride)
{
    (void)stride;
    return _mm_loadu_ps(first);
}

#include "raster/kernels/body.h"

const struct kernels kernels_sse2 = KERNELS("sse2");
