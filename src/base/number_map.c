#include "src/base/number_map.h"

#include "src/base/random.h"

static struct number_entry *entry_for(const struct number_map *map, uint64_t key)
{
    size_t slot = random_mix(key) & (map->capacity - 1);
    while (map->entries[slot].value && map->entries[slot].key != key)
        slot = (slot + 1) & (map->capacity - 1);
    return &map->entries[slot];
}

void *number_map_get(const struct number_map *map, uint64_t key)
{
    return map->count ? entry_for(map, key)->value : NULL;
}

void number_map_put(struct arena *arena, struct number_map *map, uint64_t key, void *value)
{
    if (2 * map->count >= map->capacity) {
        const struct number_map old = *map;
        const size_t capacity = MAX(4 * old.capacity, 16);
        *map = (struct number_map){ARENA_ARRAY(arena, struct number_entry, capacity), capacity,
                                   old.count};
        for (size_t i = 0; i < old.capacity; i++)
            if (old.entries[i].value)
                *entry_for(map, old.entries[i].key) = old.entries[i];
    }
    struct number_entry *entry = entry_for(map, key);
    map->count += !entry->value;
    *entry = (struct number_entry){key, value};
}
