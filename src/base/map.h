/* A hash table from strings to pointers, in an arena. A zeroed map is empty. */
#ifndef CORBEL_BASE_MAP_H
#define CORBEL_BASE_MAP_H

#include "src/base/arena.h"

struct map_entry {
    const char *key; /* NULL in a free entry */
    void *value;
};

struct map {
    struct map_entry *entries;
    size_t capacity;
    size_t count;
};

/* FNV-1a, which journals store. It is too weak to stand for its bytes: hash.h has one that is not.
 */
uint64_t fnv_hash(const char *bytes, size_t length);

/* NULL if the key is absent. */
void *map_get(const struct map *map, const char *key);

/* Adds or replaces. The key is not copied. */
void map_put(struct arena *arena, struct map *map, const char *key, void *value);

#endif
