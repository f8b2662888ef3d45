/* The kernels one sample at a time, in plain C: the reference for the others. */
#include <string.h>

#include "raster/kernels/sets.h"

/* Where they are only the reference, they are built for size, which these two would undo. */
#ifdef __OPTIMIZE_SIZE__
#undef ALWAYS_INLINE
#undef UNROLLED_FOR
#define ALWAYS_INLINE static inline
#define UNROLLED_FOR for
#endif

#define SCALAR_LANES
enum { LANES = 1 };
typedef float floats;
typedef int32_t ints;
typedef int32_t mask;

ALWAYS_INLINE floats lanes_min(floats a, floats b)
{
    return a < b ? a : b;
}

ALWAYS_INLINE floats lanes_max(floats a, floats b)
{
    return a > b ? a : b;
}

ALWAYS_INLINE float least_lane(floats a)
{
    return a;
}

ALWAYS_INLINE floats lanes_sqrt(floats a)
{
    return sqrtf(a);
}

ALWAYS_INLINE mask lanes_less(floats a, floats b)
{
    return a < b ? -1 : 0;
}

ALWAYS_INLINE mask lanes_negative(ints a)
{
    return a < 0 ? -1 : 0;
}

ALWAYS_INLINE uint32_t mask_bits(mask m)
{
    return m ? 1 : 0;
}

ALWAYS_INLINE ints choose_ints(mask m, ints yes, ints no)
{
    return m ? yes : no;
}

ALWAYS_INLINE void gather_quads(const void *base, ints index, floats quads[4])
{
    memcpy(quads, (const float *)base + index, 4 * sizeof *quads);
}

ALWAYS_INLINE ints gather_words(const int32_t *base, ints index)
{
    return base[index];
}

ALWAYS_INLINE floats load_rows(const float *first, ptrdiff_t stride)
{
    (void)stride;
    return *first;
}

#include "raster/kernels/body.h"

const struct kernels kernels_plain = KERNELS("plain");
