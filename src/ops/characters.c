#include "src/ops/characters.h"

#include "src/base/utf8.h"

#include <assert.h>

static size_t count_starts(const char *bytes, size_t length)
{
    size_t count = 0;
    for (size_t i = 0; i < length; i++)
        count += !utf8_is_continuation(bytes[i]);
    return count;
}

/* NULL if it has none. Threads that fill it at the same time store the same numbers. */
static const atomic_size_t *index_of(const struct block *string)
{
    const unsigned char state = atomic_load_explicit(&string->index, memory_order_acquire);
    if (state == INDEX_NONE)
        return NULL;
    struct block *owner = (struct block *)string;
    atomic_size_t *counts = (atomic_size_t *)(owner->items + string_index_offset(string->count));
    if (state == INDEX_FILLED)
        return counts;
    size_t count = 0;
    for (size_t at = 0; at <= string->count; at += STRING_STRIDE) {
        atomic_store_explicit(&counts[at / STRING_STRIDE], count, memory_order_relaxed);
        count += count_starts(string->items + at, MIN(string->count - at, STRING_STRIDE));
    }
    atomic_store_explicit(&owner->index, INDEX_FILLED, memory_order_release);
    return counts;
}

static size_t count_at(const atomic_size_t *counts, size_t stride)
{
    return counts ? atomic_load_explicit(&counts[stride], memory_order_relaxed) : 0;
}

size_t characters_before(const struct block *string, size_t offset)
{
    assert(offset <= string->count);
    const atomic_size_t *counts = index_of(string);
    const size_t stride = counts ? offset / STRING_STRIDE : 0;
    const size_t from = stride * STRING_STRIDE;
    return count_at(counts, stride) + count_starts(string->items + from, offset - from);
}

size_t character_offset(const struct block *string, size_t number)
{
    const atomic_size_t *counts = index_of(string);
    size_t stride = 0;
    for (size_t last = counts ? string->count / STRING_STRIDE : 0; stride < last;) {
        const size_t middle = (stride + last + 1) / 2;
        if (count_at(counts, middle) <= number)
            stride = middle;
        else
            last = middle - 1;
    }
    size_t left = number - count_at(counts, stride);
    size_t at = stride * STRING_STRIDE;
    while (at < string->count && (utf8_is_continuation(string->items[at]) || left-- > 0))
        at++;
    return at;
}
