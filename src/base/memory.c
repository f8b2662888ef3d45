#include "src/base/memory.h"

#include <assert.h>
#include <setjmp.h>
#include <stdlib.h>
#include <string.h>

static _Thread_local jmp_buf *innermost_guard;

bool memory_guard(void (*work)(void *context), void *context)
{
    jmp_buf *const outer = innermost_guard;
    jmp_buf escape;
    if (setjmp(escape)) {
        innermost_guard = outer;
        return false;
    }
    innermost_guard = &escape;
    work(context);
    innermost_guard = outer;
    return true;
}

_Noreturn void memory_fail(void)
{
    assert(innermost_guard && "every thread allocates under a guard");
    longjmp(*innermost_guard, 1);
}

static size_t whole_lines(size_t bytes)
{
    return (bytes / CACHE_LINE + 1) * CACHE_LINE;
}

void *memory_uncleared(size_t bytes)
{
    void *memory = aligned_alloc(CACHE_LINE, whole_lines(bytes));
    if (!memory)
        memory_fail();
    return memory;
}

void *memory_zeroed(size_t count, size_t size)
{
    const size_t bytes = memory_bytes(count, size);
    return memset(memory_uncleared(bytes), 0, whole_lines(bytes));
}

void *memory_resize(void *memory, size_t count, size_t size)
{
    const size_t bytes = memory_bytes(count, size);
    void *resized = realloc(memory, bytes ? bytes : 1);
    if (!resized)
        memory_fail();
    return resized;
}

char *memory_string(const char *bytes, size_t length)
{
    char *copy = memory_resize(NULL, length + 1, 1);
    memcpy(copy, bytes, length);
    copy[length] = '\0';
    return copy;
}
