/* The kernels in 16 lanes. Only this file is compiled with -mavx512f. */
#include "raster/kernels/sets.h"

#include <immintrin.h>

enum { LANES = 16 };
typedef float floats __attribute__((vector_size(64)));
typedef int32_t ints __attribute__((vector_size(64)));
typedef __mmask16 mask;

ALWAYS_INLINE floats lanes_min(floats a, floats b)
{
    return _mm512_min_ps(a, b);
}

ALWAYS_INLINE floats lanes_max(floats a, floats b)
{
    return _mm512_max_ps(a, b);
}

ALWAYS_INLINE float least_lane(floats a)
{
    return _mm512_reduce_min_ps(a);
}

ALWAYS_INLINE floats lanes_sqrt(floats a)
{
    return _mm512_sqrt_ps(a);
}

ALWAYS_INLINE mask lanes_less(floats a, floats b)
{
    return _mm512_cmp_ps_mask(a, b, _CMP_LT_OQ);
}

ALWAYS_INLINE mask lanes_negative(ints a)
{
    return _mm512_cmplt_epi32_mask((__m512i)a, _mm512_setzero_si512());
}

ALWAYS_INLINE uint32_t mask_bits(mask m)
{
    return m;
}

ALWAYS_INLINE ints choose_ints(mask m, ints yes, ints no)
{
    return (ints)_mm512_mask_blend_epi32(m, (__m512i)no, (__m512i)yes);
}

ALWAYS_INLINE void gather_quads(const void *base, ints index, floats quads[4])
{
    const float *words = base;
    alignas(ints) volatile uint32_t
        at[LANES]; /* reading these from memory is quicker than taking lanes apart */
    *(volatile ints *)at = index;
    floats rows[4];
    UNROLLED_FOR (int i = 0; i < 4; i++) {
        rows[i] = _mm512_castps128_ps512(_mm_loadu_ps(words + at[i]));
        rows[i] = _mm512_insertf32x4(rows[i], _mm_loadu_ps(words + at[i + 4]), 1);
        rows[i] = _mm512_insertf32x4(rows[i], _mm_loadu_ps(words + at[i + 8]), 2);
        rows[i] = _mm512_insertf32x4(rows[i], _mm_loadu_ps(words + at[i + 12]), 3);
    }
    const floats low[2] = {_mm512_unpacklo_ps(rows[0], rows[1]),
                           _mm512_unpacklo_ps(rows[2], rows[3])};
    const floats high[2] = {_mm512_unpackhi_ps(rows[0], rows[1]),
                            _mm512_unpackhi_ps(rows[2], rows[3])};
    quads[0] = _mm512_shuffle_ps(low[0], low[1], 0x44);
    quads[1] = _mm512_shuffle_ps(low[0], low[1], 0xee);
    quads[2] = _mm512_shuffle_ps(high[0], high[1], 0x44);
    quads[3] = _mm512_shuffle_ps(high[0], high[1], 0xee);
}

ALWAYS_INLINE ints gather_words(const int32_t *base, ints index)
{
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wsign-conversion" /* in GCC's own macro, without -O */
    return (ints)_mm512_i32gather_epi32((__m512i)index, base, sizeof *base);
#pragma GCC diagnostic pop
}

ALWAYS_INLINE floats load_rows(const float *first, ptrdiff_t stride)
{
    floats rows = _mm512_castps128_ps512(_mm_loadu_ps(first));
    rows = _mm512_insertf32x4(rows, _mm_loadu_ps(first + stride), 1);
    rows = _mm512_insertf32x4(rows, _mm_loadu_ps(first + 2 * stride), 2);
    return _mm512_insertf32x4(rows, _mm_loadu_ps(first + 3 * stride), 3);
}

#include "raster/kernels/body.h"

const struct kernels kernels_avx512 = KERNELS("avx512");
