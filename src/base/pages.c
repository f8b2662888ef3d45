#include "src/base/pages.h"

#include <pthread.h>
#include <stdlib.h>
#include <sys/mman.h>

enum { MAX_SPARE = 64 };

static pthread_mutex_t spare_lock = PTHREAD_MUTEX_INITIALIZER;
static void *spare[MAX_SPARE];
static size_t spare_count;

/* A huge page has to start at a multiple of its size, so map twice as much and trim. */
static void *map_huge_page(void)
{
    char *wide =
        mmap(NULL, 2 * PAGES_HUGE, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (wide == MAP_FAILED)
        return NULL;
    const size_t lead = PAGES_HUGE - (uintptr_t)wide % PAGES_HUGE;
    char *page = wide + lead;
    munmap(wide, lead);
    if (lead < PAGES_HUGE)
        munmap(page + PAGES_HUGE, PAGES_HUGE - lead);
#ifdef MADV_HUGEPAGE
    madvise(page, PAGES_HUGE, MADV_HUGEPAGE);
#endif
    return page;
}

void *pages_take(size_t bytes)
{
    if (bytes != PAGES_HUGE)
        return aligned_alloc(CACHE_LINE, (bytes + CACHE_LINE - 1) / CACHE_LINE * CACHE_LINE);
    pthread_mutex_lock(&spare_lock);
    void *page = spare_count ? spare[--spare_count] : NULL;
    pthread_mutex_unlock(&spare_lock);
    return page ? page : map_huge_page();
}

void pages_return(void *memory, size_t bytes)
{
    if (bytes != PAGES_HUGE) {
        free(memory);
        return;
    }
    pthread_mutex_lock(&spare_lock);
    const bool kept = spare_count < MAX_SPARE;
    if (kept)
        spare[spare_count++] = memory;
    pthread_mutex_unlock(&spare_lock);
    if (!kept)
        munmap(memory, PAGES_HUGE);
}
