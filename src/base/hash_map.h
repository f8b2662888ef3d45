/* A table from hashes, numbers or addresses to pointers, in an arena. A zeroed one is empty. */
#ifndef CORBEL_BASE_HASH_MAP_H
#define CORBEL_BASE_HASH_MAP_H

#include "src/base/arena.h"
#include "src/base/hash.h"
#include "src/base/random.h"

struct hash_entry {
    struct hash key;
    void *value; /* NULL in a free entry */
};

struct hash_map {
    struct hash_entry *entries;
    size_t capacity;
    size_t count;
};

/* The key for a number or an address. No two share one. */
static inline struct hash number_key(uint64_t number)
{
    return (struct hash){.low = random_mix(number)};
}

/* NULL if the key is absent. */
void *hash_map_get(const struct hash_map *map, struct hash key);

/* Adds or replaces. The value is not NULL. */
void hash_map_put(struct arena *arena, struct hash_map *map, struct hash key, void *value);

#endif
