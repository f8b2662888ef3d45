#include "src/base/arena.h"

#include "src/base/memory.h"
#include "src/base/pages.h"

#include <assert.h>
#include <stdio.h>
#include <string.h>

#define FIRST_CHUNK ((size_t)8 << 10)

struct arena_chunk {
    struct arena_chunk *older;
    char *older_next; /* where the older chunk's free space starts */
    size_t bytes;     /* with this header */
    char space[];
};

static void release_chunk(struct arena *arena, struct arena_chunk *chunk)
{
    if (!chunk)
        return;
    budget_return(arena->budget, arena->use, chunk->bytes);
    pages_return(chunk, chunk->bytes);
}

static struct arena_chunk *obtain_chunk(struct arena *arena, size_t least)
{
    struct arena_chunk *chunk = arena->spare;
    arena->spare = NULL;
    if (chunk && chunk->bytes >= least)
        return chunk;
    release_chunk(arena, chunk);

    /* A huge page is resident as a whole, so only an arena that has filled one's worth gets it. */
    const size_t used = arena_used(arena);
    size_t usual = used >= PAGES_HUGE ? PAGES_HUGE : FIRST_CHUNK;
    while (usual < MIN(used + used / 2, PAGES_HUGE / 4))
        usual *= 2;
    const size_t bytes = MAX(usual, least);
    budget_take(arena->budget, arena->use, bytes);
    chunk = pages_take(bytes);
    if (!chunk) {
        budget_return(arena->budget, arena->use, bytes);
        memory_fail();
    }
    chunk->bytes = bytes;
    return chunk;
}

static void enter_chunk(struct arena *arena, struct arena_chunk *chunk, char *next)
{
    arena->newest = chunk;
    arena->begin = chunk->space;
    arena->next = next;
    arena->end = (char *)chunk + chunk->bytes;
}

void arena_grow(struct arena *arena, size_t bytes)
{
    assert(bytes % ARENA_ALIGN == 0);
    struct arena_chunk *chunk = obtain_chunk(arena, sizeof *chunk + bytes);
    chunk->older = arena->newest;
    chunk->older_next = arena->next;
    arena->older_bytes = arena_used(arena);
    enter_chunk(arena, chunk, chunk->space);
}

void *arena_push_apart(struct arena *arena, size_t bytes)
{
    struct arena_chunk *newest = arena->newest;
    if (bytes < PAGES_HUGE || !newest)
        return arena_push(arena, bytes);
    struct arena_chunk *chunk = obtain_chunk(arena, sizeof *chunk + bytes);
    chunk->older = newest->older;
    chunk->older_next = newest->older_next;
    newest->older = chunk;
    newest->older_next = chunk->space + bytes;
    arena->older_bytes += bytes;
    return chunk->space;
}

void arena_start_large(struct arena *arena)
{
    arena_grow(arena, PAGES_HUGE - sizeof(struct arena_chunk));
}

void arena_shrink(struct arena *arena)
{
    struct arena_chunk *emptied = arena->newest;
    if (!emptied->older)
        return;
    release_chunk(arena, arena->spare);
    arena->spare = emptied;
    enter_chunk(arena, emptied->older, emptied->older_next);
    arena->older_bytes -= (size_t)(arena->next - arena->begin);
}

void arena_adopt(struct arena *arena, struct arena *other)
{
    assert(arena->budget == other->budget && arena->use == other->use);
    if (!other->newest)
        return;
    struct arena_chunk *oldest = other->newest;
    while (oldest->older)
        oldest = oldest->older;
    oldest->older = arena->newest;
    oldest->older_next = arena->next;
    arena->older_bytes = arena_used(arena) + other->older_bytes;
    enter_chunk(arena, other->newest, other->next);
    other->newest = NULL;
    arena_free(other);
}

void arena_rewind(struct arena *arena, size_t used)
{
    assert(used <= arena_used(arena));
    if (used == 0) {
        arena_free(arena);
        return;
    }
    while (arena->older_bytes >= used)
        arena_shrink(arena);
    arena->next = arena->begin + (used - arena->older_bytes);
    release_chunk(arena, arena->spare);
    arena->spare = NULL;
}

static void *push_unaligned(struct arena *arena, size_t bytes)
{
    return arena_push(arena, (MAX(bytes, 1) + ARENA_ALIGN - 1) / ARENA_ALIGN * ARENA_ALIGN);
}

void *arena_zeroed(struct arena *arena, size_t count, size_t size)
{
    const size_t bytes = memory_bytes(count, size);
    return memset(push_unaligned(arena, bytes), 0, bytes);
}

void *arena_uncleared(struct arena *arena, size_t count, size_t size)
{
    return push_unaligned(arena, memory_bytes(count, size));
}

void *arena_copy(struct arena *arena, const void *memory, size_t bytes)
{
    void *copy = push_unaligned(arena, bytes);
    return bytes ? memcpy(copy, memory, bytes) : copy;
}

char *arena_string(struct arena *arena, const char *bytes, size_t length)
{
    char *copy = push_unaligned(arena, length + 1);
    memcpy(copy, bytes, length);
    copy[length] = '\0';
    return copy;
}

char *arena_vformat(struct arena *arena, const char *format, va_list arguments)
{
    va_list measured;
    va_copy(measured, arguments);
    const size_t bytes = (size_t)vsnprintf(NULL, 0, format, measured) + 1;
    va_end(measured);
    char *string = push_unaligned(arena, bytes);
    vsnprintf(string, bytes, format, arguments);
    return string;
}

char *arena_format(struct arena *arena, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *string = arena_vformat(arena, format, arguments);
    va_end(arguments);
    return string;
}

void arena_leave_budget(struct arena *arena)
{
    release_chunk(arena, arena->spare);
    arena->spare = NULL;
    for (const struct arena_chunk *chunk = arena->newest; chunk; chunk = chunk->older)
        budget_return(arena->budget, arena->use, chunk->bytes);
    arena->budget = NULL;
}

void arena_free(struct arena *arena)
{
    release_chunk(arena, arena->spare);
    while (arena->newest) {
        struct arena_chunk *chunk = arena->newest;
        arena->newest = chunk->older;
        release_chunk(arena, chunk);
    }
    *arena = (struct arena){.budget = arena->budget, .use = arena->use};
}
