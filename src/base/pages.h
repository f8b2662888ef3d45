/* Large blocks of memory, recycled: faulting fresh pages in costs as much as filling them. */
#ifndef CORBEL_BASE_PAGES_H
#define CORBEL_BASE_PAGES_H

#include "src/base/common.h"

/* Blocks of exactly this size are huge pages where the system has them. */
#define PAGES_HUGE ((size_t)2 << 20)

/* Uninitialised memory aligned to a cache line, or NULL. Any thread may return it. */
void *pages_take(size_t bytes);
void pages_return(void *memory, size_t bytes);

/* The spare blocks of one engine, which its threads share. A thread without one keeps none. */
struct page_cache;

/* NULL if there is no memory for it. */
struct page_cache *page_cache_new(void);

/* Gives its blocks back to the system. No thread may use it any more. It may be NULL. */
void page_cache_free(struct page_cache *cache);

/* For the calling thread. */
void page_cache_use(struct page_cache *cache);
struct page_cache *page_cache_in_use(void);

#endif
