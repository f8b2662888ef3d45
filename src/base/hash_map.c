#include "src/base/hash_map.h"

#include <assert.h>

static struct hash_entry *entry_for(const struct hash_map *map, struct hash key)
{
    size_t slot = key.low & (map->capacity - 1);
    while (map->entries[slot].value && !hash_equal(map->entries[slot].key, key))
        slot = (slot + 1) & (map->capacity - 1);
    return &map->entries[slot];
}

void *hash_map_get(const struct hash_map *map, struct hash key)
{
    return map->count ? entry_for(map, key)->value : NULL;
}

void hash_map_put(struct arena *arena, struct hash_map *map, struct hash key, void *value)
{
    assert(value);
    if (2 * map->count >= map->capacity) {
        const struct hash_map old = *map;
        const size_t capacity = MAX(4 * old.capacity, 16);
        *map =
            (struct hash_map){ARENA_ARRAY(arena, struct hash_entry, capacity), capacity, old.count};
        for (size_t i = 0; i < old.capacity; i++)
            if (old.entries[i].value)
                *entry_for(map, old.entries[i].key) = old.entries[i];
    }
    struct hash_entry *entry = entry_for(map, key);
    map->count += !entry->value;
    *entry = (struct hash_entry){key, value};
}
