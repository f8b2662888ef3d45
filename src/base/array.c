#include "src/base/array.h"

#include "src/base/memory.h"

#include <string.h>

void *array_grow(struct arena *arena, void *items, size_t *capacity, size_t item_size)
{
    const size_t larger = *capacity ? *capacity * 2 : 4;
    void *grown;
    if (arena) {
        grown = arena_uncleared(arena, larger, item_size);
        if (items)
            memcpy(grown, items, *capacity * item_size);
    } else {
        grown = memory_resize(items, larger, item_size);
    }
    *capacity = larger;
    return grown;
}
