/* Allocation that never returns NULL: a failure leaves through the innermost guard.
 *
 * Code under a guard keeps what it allocates reachable from something that the guard's caller
 * frees, which is usually an arena. */
#ifndef CORBEL_BASE_MEMORY_H
#define CORBEL_BASE_MEMORY_H

#include "src/base/common.h"

/* Runs work(context). False if it ran out of memory and was abandoned. Guards nest. */
bool memory_guard(void (*work)(void *context), void *context);

/* Abandons the work of this thread's innermost guard. */
_Noreturn void memory_fail(void);

/* Zeroed memory for `count` items, aligned to a cache line. Release it with free(). */
void *memory_zeroed(size_t count, size_t size);

/* The same for some bytes, uninitialised. */
void *memory_uncleared(size_t bytes);

/* As realloc(). On failure the old memory stays valid. */
void *memory_resize(void *memory, size_t count, size_t size);

/* A terminated copy of `length` bytes. Release it with free(). */
char *memory_string(const char *bytes, size_t length);

/* count * size; an overflow counts as running out of memory. */
static inline size_t memory_bytes(size_t count, size_t size)
{
    size_t bytes;
    if (__builtin_mul_overflow(count, size, &bytes) || bytes > SIZE_MAX / 2)
        memory_fail();
    return bytes;
}

#endif
