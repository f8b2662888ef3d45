/* Lists of numbered things: making room for them, sorting them, and joining them into sets. */
#ifndef CORBEL_SOLID_LISTS_H
#define CORBEL_SOLID_LISTS_H

#include "src/base/array.h"
#include "src/base/memory.h"

#include <string.h>

/* In place of a number. */
#define NONE UINT32_MAX

typedef ARRAY(uint32_t) number_list;

/* Uninitialised. More items than 32 bits can number, four to each, count as too much memory. */
void *list_room(struct arena *arena, size_t count, size_t size);

#define LIST_ROOM(arena, type, count) ((type *)list_room(arena, count, sizeof(type)))

/* Sets an array's count. If that needs more room, its items are lost. */
#define LIST_RESET(arena, array, wanted)                                                  \
    do {                                                                                  \
        (array)->count = (wanted);                                                        \
        if ((array)->count > (array)->capacity) {                                         \
            (array)->capacity = MAX((array)->count, 2 * (array)->capacity);               \
            (array)->items = list_room(arena, (array)->capacity, sizeof *(array)->items); \
        }                                                                                 \
    } while (0)

void *list_grow(struct arena *arena, const void *items, size_t *capacity, size_t size);

/* As ARRAY_PUSH, for an array that may become very long: its spare room is left untouched. */
#define LIST_PUSH(arena, array, ...)                                                          \
    do {                                                                                      \
        if (UNLIKELY((array)->count == (array)->capacity))                                    \
            (array)->items =                                                                  \
                list_grow(arena, (array)->items, &(array)->capacity, sizeof *(array)->items); \
        (array)->items[(array)->count] = (__VA_ARGS__);                                       \
        (array)->count++;                                                                     \
    } while (0)

/* Each is NONE. */
uint32_t *list_of_none(struct arena *arena, size_t count);

/* A power of two, at which a hash table of so many is never too full. */
static inline size_t table_size_for(size_t count)
{
    size_t size = 16;
    while (size < count + count / 2)
        size *= 2;
    return size;
}

struct keyed {
    uint64_t key;
    uint32_t item;
};

typedef ARRAY(struct keyed) keyed_list;

/* A key that sorts as the number does. */
static inline uint64_t key_of_number(double number)
{
    uint64_t bits;
    number += 0.0;
    memcpy(&bits, &number, sizeof bits);
    return bits >> 63 ? ~bits : bits | (uint64_t)1 << 63;
}

/* Equal keys keep their order. `spare` is working room, which may be kept for the next time. */
void keyed_sort(struct arena *arena, struct keyed *items, size_t count, keyed_list *spare);

/* Items in the order of their bins: bin i has those from starts[i] up to starts[i + 1]. */
struct bins {
    uint32_t *starts;
    uint32_t *items;
};

/* Items whose bin is NONE are left out. */
struct bins bins_fill(struct arena *arena, const uint32_t *bin_of, size_t count, size_t bin_count);

/* Disjoint sets, at first of one item each. A set is named by its lowest item. */
uint32_t *sets_new(struct arena *arena, size_t count);

static inline uint32_t sets_find(uint32_t *sets, uint32_t item)
{
    for (; sets[item] != item; item = sets[item])
        sets[item] = sets[sets[item]];
    return item;
}

static inline void sets_join(uint32_t *sets, uint32_t a, uint32_t b)
{
    a = sets_find(sets, a);
    b = sets_find(sets, b);
    sets[MAX(a, b)] = MIN(a, b);
}

/* Replaces each entry with the number of its set, counted in order, and returns how many there are.
 * An entry of NONE is in no set, and stays. */
uint32_t sets_number(uint32_t *sets, size_t count);

#endif
