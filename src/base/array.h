/* Growable arrays. A zeroed array is empty. */
#ifndef CORBEL_BASE_ARRAY_H
#define CORBEL_BASE_ARRAY_H

#include "src/base/arena.h"

#define ARRAY(type)      \
    struct {             \
        type *items;     \
        size_t count;    \
        size_t capacity; \
    }

void *array_grow(struct arena *arena, void *items, size_t *capacity, size_t item_size);

/* Appends a value. With a NULL arena the items are on the heap: release them with free(). */
#define ARRAY_PUSH(arena, array, ...)                                                          \
    do {                                                                                       \
        if (UNLIKELY((array)->count == (array)->capacity))                                     \
            (array)->items =                                                                   \
                array_grow(arena, (array)->items, &(array)->capacity, sizeof *(array)->items); \
        (array)->items[(array)->count] = (__VA_ARGS__);                                        \
        (array)->count++;                                                                      \
    } while (0)

#define ARRAY_LAST(array) ((array)->items[(array)->count - 1])
#define ARRAY_POP(array) ((array)->items[--(array)->count])

#endif
