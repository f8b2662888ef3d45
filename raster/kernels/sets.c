#include "raster/kernels/sets.h"

size_t kernels_usable(const struct kernels *usable[KERNELS_MAX])
{
    size_t count = 0;
    usable[count++] = &kernels_plain;
#if defined(__x86_64__)
    usable[count++] = &kernels_sse2;
    if (__builtin_cpu_supports("avx2"))
        usable[count++] = &kernels_avx2;
    if (__builtin_cpu_supports("avx512f"))
        usable[count++] = &kernels_avx512;
#elif defined(__aarch64__)
    usable[count++] = &kernels_neon;
#endif
    return count;
}

const struct kernels *kernels_best(void)
{
    const struct kernels *usable[KERNELS_MAX];
    return usable[kernels_usable(usable) - 1];
}
