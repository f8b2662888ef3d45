/* The kernels in 8 lanes. Only this file is compiled with -mavx2. */
#include "raster/kernels/sets.h"

#include <immintrin.h>

enum { LANES = 8 };
typedef float floats __attribute__((vector_size(32)));
typedef int32_t ints __attribute__((vector_size(32)));
typedef ints mask;

ALWAYS_INLINE floats lanes_min(floats a, floats b)
{
    return _mm256_min_ps(a, b);
}

ALWAYS_INLINE floats lanes_max(floats a, floats b)
{
    return _mm256_max_ps(a, b);
}

ALWAYS_INLINE float least_lane(floats a)
{
    __m128 least = _mm_min_ps(_mm256_castps256_ps128(a), _mm256_extractf128_ps(a, 1));
    least = _mm_min_ps(least, _mm_movehl_ps(least, least));
    return MIN(least[0], least[1]);
}

ALWAYS_INLINE floats lanes_sqrt(floats a)
{
    return _mm256_sqrt_ps(a);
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
    return (uint32_t)_mm256_movemask_ps((__m256)m);
}

ALWAYS_INLINE ints choose_ints(mask m, ints yes, ints no)
{
    return (ints)_mm256_blendv_ps((__m256)no, (__m256)yes, (__m256)m);
}

ALWAYS_INLINE void gather_quads(const void *base, ints index, floats quads[4])
{
    const float *words = base;
    alignas(ints) volatile uint32_t
        at[LANES]; /* reading these from memory is quicker than taking lanes apart */
    *(volatile ints *)at = index;
    floats rows[4];
    UNROLLED_FOR (int i = 0; i < 4; i++)
        rows[i] = _mm256_loadu2_m128(words + at[i + 4], words + at[i]);
    const floats low[2] = {_mm256_unpacklo_ps(rows[0], rows[1]),
                           _mm256_unpacklo_ps(rows[2], rows[3])};
    const floats high[2] = {_mm256_unpackhi_ps(rows[0], rows[1]),
                            _mm256_unpackhi_ps(rows[2], rows[3])};
    quads[0] = _mm256_shuffle_ps(low[0], low[1], 0x44);
    quads[1] = _mm256_shuffle_ps(low[0], low[1], 0xee);
    quads[2] = _mm256_shuffle_ps(high[0], high[1], 0x44);
    quads[3] = _mm256_shuffle_ps(high[0], high[1], 0xee);
}

ALWAYS_INLINE ints gather_words(const int32_t *base, ints index)
{
    return (ints)_mm256_i32gather_epi32(base, (__m256i)index, sizeof *base);
}

ALWAYS_INLINE floats load_rows(const float *first, ptrdiff_t stride)
{
    return _mm256_loadu2_m128(first + stride, first);
}

#include "raster/kernels/body.h"

const struct kernels kernels_avx2 = KERNELS("avx2");
