/* Memory that is only bumped, popped and freed as a whole. A zeroed arena is ready for use.
 * Failure leaves through the memory guard. */
#ifndef CORBEL_BASE_ARENA_H
#define CORBEL_BASE_ARENA_H

#include "src/base/budget.h"

#include <stdarg.h>

#define ARENA_ALIGN ((size_t)8)

struct arena {
    char *begin; /* of the newest chunk's free space */
    char *next;
    char *end;
    struct arena_chunk *newest;
    struct arena_chunk *spare; /* emptied by arena_pop */
    size_t older_bytes;        /* in use in the other chunks */
    struct budget *budget;     /* may be NULL */
    enum budget_use use;
};

void arena_grow(struct arena *arena, size_t bytes);
void arena_shrink(struct arena *arena);

static inline bool arena_has_room(const struct arena *arena, size_t bytes)
{
    return bytes <= (size_t)(arena->end - arena->next);
}

/* Uninitialised memory. `bytes` is a multiple of ARENA_ALIGN. */
static inline void *arena_push(struct arena *arena, size_t bytes)
{
    if (UNLIKELY(!arena_has_room(arena, bytes)))
        arena_grow(arena, bytes);
    void *memory = arena->next;
    arena->next += bytes;
    return memory;
}

/* Undoes the latest push that is still in force, which returned `memory`. */
static inline void arena_pop(struct arena *arena, void *memory)
{
    arena->next = memory;
    if (UNLIKELY(arena->next == arena->begin))
        arena_shrink(arena);
}

/* As arena_push, but a large request leaves the newest chunk's free space in use. It is not for an
 * arena that is popped or rewound. */
void *arena_push_apart(struct arena *arena, size_t bytes);

/* For an empty arena that is likely to need a megabyte or more: one huge page is far quicker to get
 * than that many small ones. */
void arena_start_large(struct arena *arena);

static inline size_t arena_used(const struct arena *arena)
{
    return arena->older_bytes + (size_t)(arena->next - arena->begin);
}

void *arena_zeroed(struct arena *arena, size_t count, size_t size);
void *arena_uncleared(struct arena *arena, size_t count, size_t size);
void *arena_copy(struct arena *arena, const void *memory, size_t bytes);
char *arena_string(struct arena *arena, const char *bytes, size_t length);
char *arena_format(struct arena *arena, const char *format, ...) PRINTF_LIKE(2);
char *arena_vformat(struct arena *arena, const char *format, va_list arguments);

#define ARENA_NEW(arena, type) ((type *)arena_zeroed(arena, 1, sizeof(type)))
#define ARENA_ARRAY(arena, type, count) ((type *)arena_zeroed(arena, count, sizeof(type)))
#define ARENA_UNCLEARED(arena, type, count) ((type *)arena_uncleared(arena, count, sizeof(type)))

/* Takes over all that is in another arena of the same budget and use, and leaves that empty. */
void arena_adopt(struct arena *arena, struct arena *other);

/* Releases what was pushed since arena_used() gave this. */
void arena_rewind(struct arena *arena, size_t used);

/* Its memory no longer counts against a budget. */
void arena_leave_budget(struct arena *arena);

/* Releases everything; the arena can be used again. */
void arena_free(struct arena *arena);

#endif
