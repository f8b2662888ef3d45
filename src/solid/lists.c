#include "src/solid/lists.h"

enum { SHORT_RUN = 12, LEAST_CAPACITY = 16 };

void *list_room(struct arena *arena, size_t count, size_t size)
{
    if (count >= UINT32_MAX / 4)
        memory_fail();
    return arena_push_apart(arena, (memory_bytes(count, size) / ARENA_ALIGN + 1) * ARENA_ALIGN);
}

void *list_grow(struct arena *arena, const void *items, size_t *capacity, size_t size)
{
    const size_t count = *capacity;
    void *grown = list_room(arena, MAX(3 * count, LEAST_CAPACITY), size);
    *capacity = MAX(3 * count, LEAST_CAPACITY);
    return count ? memcpy(grown, items, count * size) : grown;
}

uint32_t *list_of_none(struct arena *arena, size_t count)
{
    return memset(LIST_ROOM(arena, uint32_t, count), 0xff, count * sizeof(uint32_t));
}

static void insertion_sort(struct keyed *items, size_t count)
{
    for (size_t i = 1; i < count; i++) {
        const struct keyed moved = items[i];
        size_t at = i;
        for (; at > 0 && items[at - 1].key > moved.key; at--)
            items[at] = items[at - 1];
        items[at] = moved;
    }
}

static void merge_sort(struct keyed *items, size_t count, struct keyed *spare)
{
    if (count <= SHORT_RUN) {
        insertion_sort(items, count);
        return;
    }
    const size_t half = count / 2;
    merge_sort(items, half, spare);
    merge_sort(items + half, count - half, spare);
    if (items[half - 1].key <= items[half].key)
        return;
    memcpy(spare, items, half * sizeof *items);
    const struct keyed *left = spare;
    const struct keyed *right = items + half;
    struct keyed *next = items;
    while (left < spare + half && right < items + count) {
        const bool takes_right = right->key < left->key;
        *next++ = *(takes_right ? right : left);
        right += takes_right;
        left += !takes_right;
    }
    memcpy(next, left, (size_t)(spare + half - left) * sizeof *items);
}

void keyed_sort(struct arena *arena, struct keyed *items, size_t count, keyed_list *spare)
{
    if (count > SHORT_RUN)
        LIST_RESET(arena, spare, count / 2);
    merge_sort(items, count, spare->items);
}

struct bins bins_fill(struct arena *arena, const uint32_t *bin_of, size_t count, size_t bin_count)
{
    uint32_t *starts = ARENA_ARRAY(arena, uint32_t, bin_count + 2);
    for (size_t i = 0; i < count; i++)
        if (bin_of[i] != NONE)
            starts[bin_of[i] + 2]++;
    for (size_t i = 0; i < bin_count; i++)
        starts[i + 2] += starts[i + 1];
    uint32_t *items = LIST_ROOM(arena, uint32_t, starts[bin_count + 1]);
    for (uint32_t i = 0; i < count; i++)
        if (bin_of[i] != NONE)
            items[starts[bin_of[i] + 1]++] = i;
    return (struct bins){starts, items};
}

uint32_t *sets_new(struct arena *arena, size_t count)
{
    uint32_t *sets = LIST_ROOM(arena, uint32_t, count);
    for (uint32_t i = 0; i < count; i++)
        sets[i] = i;
    return sets;
}

uint32_t sets_number(uint32_t *sets, size_t count)
{
    uint32_t found = 0;
    for (size_t i = 0; i < count; i++)
        if (sets[i] != NONE)
            sets[i] = sets[i] == i ? found++ : sets[sets[i]];
    return found;
}
