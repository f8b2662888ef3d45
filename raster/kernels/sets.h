/* The kernels of each instruction set, and the choice among them. */
#ifndef CORBEL_RASTER_KERNELS_SETS_H
#define CORBEL_RASTER_KERNELS_SETS_H

#include "raster/draw/kernels.h"

extern const struct kernels kernels_plain;
extern const struct kernels kernels_sse2;
extern const struct kernels kernels_avx2;
extern const struct kernels kernels_avx512;
extern const struct kernels kernels_neon;

enum { KERNELS_MAX = 4 };

/* The sets that this processor can run, from plain to fastest. Returns their number. */
size_t kernels_usable(const struct kernels *usable[KERNELS_MAX]);
const struct kernels *kernels_best(void);

#endif
