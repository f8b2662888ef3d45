/* Large blocks of memory, recycled: faulting fresh pages in costs as much as filling them. */
#ifndef CORBEL_BASE_PAGES_H
#define CORBEL_BASE_PAGES_H

#include "src/base/common.h"

/* Blocks of exactly this size are huge pages where the system has them. */
#define PAGES_HUGE ((size_t)2 << 20)

/* Uninitialised memory aligned to a cache line, or NULL. */
void *pages_take(size_t bytes);
void pages_return(void *memory, size_t bytes);

#endif
