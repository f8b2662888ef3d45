#include "src/io/numbering.h"

struct numbered {
    struct vec3 vector;
    uint64_t number;
};

static struct numbered *place_for(const struct numbering *numbering, struct vec3 vector)
{
    for (uint64_t slot = vec3_hash(vector);; slot++) {
        struct numbered *entry = &numbering->table[slot & (numbering->size - 1)];
        if (entry->number <= numbering->floor || vec3_equal(entry->vector, vector))
            return entry;
    }
}

uint64_t numbering_take(struct arena *arena, struct numbering *numbering, struct vec3 vector)
{
    if (2 * (numbering->count - numbering->floor) >= numbering->size) {
        const struct numbering old = *numbering;
        numbering->size = MAX(2 * old.size, 256);
        numbering->table = ARENA_ARRAY(arena, struct numbered, numbering->size);
        for (size_t i = 0; i < old.size; i++)
            if (old.table[i].number > old.floor)
                *place_for(numbering, old.table[i].vector) = old.table[i];
    }
    struct numbered *entry = place_for(numbering, vector);
    if (entry->number <= numbering->floor)
        *entry = (struct numbered){vector, ++numbering->count};
    return entry->number;
}
