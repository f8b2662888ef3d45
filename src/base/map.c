#include "src/base/map.h"

#include <string.h>

uint64_t fnv_hash(const char *bytes, size_t length)
{
    uint64_t hash = 0xcbf29ce484222325;
    for (size_t i = 0; i < length; i++)
        hash = (hash ^ (unsigned char)bytes[i]) * 0x100000001b3;
    return hash;
}

/* The entry that holds the key, or the free one where it belongs. */
static struct map_entry *locate(const struct map *map, const char *key)
{
    const uint64_t hash = fnv_hash(key, strlen(key));
    for (size_t i = (size_t)(hash ^ hash >> 32);; i++) {
        struct map_entry *entry = &map->entries[i & (map->capacity - 1)];
        if (!entry->key || strcmp(entry->key, key) == 0)
            return entry;
    }
}

void *map_get(const struct map *map, const char *key)
{
    return map->count ? locate(map, key)->value : NULL;
}

static void grow(struct arena *arena, struct map *map)
{
    struct map larger = {.capacity = map->capacity ? map->capacity * 4 : 16, .count = map->count};
    larger.entries = ARENA_ARRAY(arena, struct map_entry, larger.capacity);
    for (size_t i = 0; i < map->capacity; i++)
        if (map->entries[i].key)
            *locate(&larger, map->entries[i].key) = map->entries[i];
    *map = larger;
}

void map_put(struct arena *arena, struct map *map, const char *key, void *value)
{
    if (map->count * 2 >= map->capacity)
        grow(arena, map);
    struct map_entry *entry = locate(map, key);
    if (!entry->key)
        map->count++;
    *entry = (struct map_entry){key, value};
}
