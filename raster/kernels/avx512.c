/* The kernels in 16 lanes. Only this file is compiled with -mavx512f. */
#include "raster/kernels/kernels.h"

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

#include "raster/kernels/body.h"

const struct kernels kernels_avx512 = KERNELS("avx512");
