#include "src/base/pages.h"

#include <pthread.h>
#include <stdlib.h>
#include <sys/mman.h>

#ifdef __GLIBC__
#include <malloc.h>
#endif

/* Spare blocks are kept of each power of two from 64 KiB to a huge page. */
enum { LEAST_KEPT_BITS = 16, SIZES = 6, MOST_SPARE_HUGE = 64, MOST_SPARE = 16 };

struct shelf {
    void *blocks[MOST_SPARE_HUGE];
    size_t count;
};

struct page_cache {
    pthread_mutex_t lock;
    struct shelf shelves[SIZES];
};

static _Thread_local struct page_cache *own_cache;

struct page_cache *page_cache_new(void)
{
    struct page_cache *cache = calloc(1, sizeof *cache);
    if (cache)
        pthread_mutex_init(&cache->lock, NULL);
    return cache;
}

void page_cache_use(struct page_cache *cache)
{
    own_cache = cache;
}

struct page_cache *page_cache_in_use(void)
{
    return own_cache;
}

static size_t shelf_bytes(int shelf)
{
    return (size_t)1 << (LEAST_KEPT_BITS + shelf);
}

/* NULL for a size that is not kept. */
static struct shelf *shelf_for(size_t bytes)
{
    for (int i = 0; own_cache && i < SIZES; i++)
        if (bytes == shelf_bytes(i))
            return &own_cache->shelves[i];
    return NULL;
}

static void prefer_huge_pages(char *memory, size_t bytes)
{
#ifdef MADV_HUGEPAGE
    const size_t lead = -(uintptr_t)memory % PAGES_HUGE;
    madvise(memory + lead, (bytes - lead) / PAGES_HUGE * PAGES_HUGE, MADV_HUGEPAGE);
#endif
}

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
    prefer_huge_pages(page, PAGES_HUGE);
    return page;
}

void *pages_take(size_t bytes)
{
    struct shelf *shelf = shelf_for(bytes);
    void *block = NULL;
    if (shelf) {
        pthread_mutex_lock(&own_cache->lock);
        block = shelf->count ? shelf->blocks[--shelf->count] : NULL;
        pthread_mutex_unlock(&own_cache->lock);
    }
    if (block)
        return block;
    if (bytes == PAGES_HUGE)
        return map_huge_page();
    const size_t alignment = bytes > PAGES_HUGE ? PAGES_HUGE : CACHE_LINE;
    bytes = (bytes + alignment - 1) / alignment * alignment;
    block = aligned_alloc(alignment, bytes);
    if (block && bytes > PAGES_HUGE)
        prefer_huge_pages(block, bytes);
    return block;
}

static bool keep_spare(void *memory, size_t bytes)
{
    struct shelf *shelf = shelf_for(bytes);
    if (!shelf)
        return false;
    pthread_mutex_lock(&own_cache->lock);
    const bool has_room = shelf->count < (bytes == PAGES_HUGE ? MOST_SPARE_HUGE : MOST_SPARE);
    if (has_room)
        shelf->blocks[shelf->count++] = memory;
    pthread_mutex_unlock(&own_cache->lock);
    return has_room;
}

static void release(void *memory, size_t bytes)
{
    if (bytes == PAGES_HUGE)
        munmap(memory, PAGES_HUGE);
    else
        free(memory);
}

void pages_return(void *memory, size_t bytes)
{
    if (!keep_spare(memory, bytes))
        release(memory, bytes);
}

void page_cache_free(struct page_cache *cache)
{
    if (!cache)
        return;
    for (int i = 0; i < SIZES; i++)
        for (size_t k = 0; k < cache->shelves[i].count; k++)
            release(cache->shelves[i].blocks[k], shelf_bytes(i));
    pthread_mutex_destroy(&cache->lock);
    free(cache);
#ifdef __GLIBC__
    malloc_trim(0); /* it would keep what each thread has freed */
#endif
}
