/* A hash table from numbers or addresses to pointers, in an arena. A zeroed one is empty. */
#ifndef CORBEL_BASE_NUMBER_MAP_H
#define CORBEL_BASE_NUMBER_MAP_H

#include "src/base/arena.h"

struct number_entry {
    uint64_t key;
    void *value; /* NULL in a free entry */
};

struct number_map {
    struct number_entry *entries;
    size_t capacity;
    size_t count;
};

/* NULL if the key is absent. */
void *number_map_get(const struct number_map *map, uint64_t key);

/* Adds or replaces. The value is not NULL. */
void number_map_put(struct arena *arena, struct number_map *map, uint64_t key, void *value);

#endif
