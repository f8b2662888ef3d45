/* What the cache and the building of its queue share. */
#ifndef CORBEL_DETAIL_SHELF_H
#define CORBEL_DETAIL_SHELF_H

#include "src/detail/cache.h"

struct shelf {
    struct tapes *tapes;
    int level;
    struct synthesis *synthesis; /* NULL if the cache has a host */
    struct arena arena;
    struct cached_block *blocks;
    size_t count;
    uint64_t last_used;
    enum { SHELF_AT_REST, SHELF_BUILDING, SHELF_ROLLED_BACK } state;
};

/* Of the shelves that this picture has not used so far. */
size_t idle_shelf_bytes(const struct block_cache *cache);
void drop_idle_shelves(struct block_cache *cache);

#endif
