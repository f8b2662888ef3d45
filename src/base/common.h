/* The standard types and the few macros that every file uses. */
#ifndef CORBEL_BASE_COMMON_H
#define CORBEL_BASE_COMMON_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* These evaluate their arguments more than once. */
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))
#define CLAMP(x, low, high) MIN(MAX(x, low), high)

#define UNLIKELY(condition) __builtin_expect(!!(condition), 0)
#define ALWAYS_INLINE static inline __attribute__((always_inline))
#define COLD __attribute__((cold, noinline))
/* A short loop in hot code, which -O2 would leave rolled. */
#define UNROLLED_FOR _Pragma("GCC unroll 16") for
#define PRINTF_LIKE(format_at) __attribute__((format(printf, format_at, (format_at) + 1)))

/* Data that different threads write is kept this far apart. */
#define CACHE_LINE 64

/* The ending of a plural noun in a message. */
static inline const char *plural(uint64_t count)
{
    return count == 1 ? "" : "s";
}

static inline uint64_t saturating_add(uint64_t a, uint64_t b)
{
    return a > UINT64_MAX - b ? UINT64_MAX : a + b;
}

/* Copies aligned words one by one. A wider load of words that have just been stored singly would
 * stall the processor until all earlier work is done. */
ALWAYS_INLINE void copy_words(void *to, const void *from, size_t bytes)
{
    UNROLLED_FOR (size_t i = 0; i < bytes / sizeof(uint64_t); i++)
        ((uint64_t *)to)[i] = ((const volatile uint64_t *)from)[i];
}

#endif
