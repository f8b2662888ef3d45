#include "src/ops/block.h"

#include "src/base/memory.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

#define CREDIT_STEP ((size_t)64 << 10)

static void charge(struct heap *heap, size_t bytes)
{
    if (UNLIKELY(bytes > heap->credit)) {
        budget_take(heap->budget, BUDGET_CONTROL, bytes + CREDIT_STEP);
        heap->credit += bytes + CREDIT_STEP;
    }
    heap->credit -= bytes;
    heap->allocated += bytes;
}

static void refund(struct heap *heap, size_t bytes)
{
    heap->credit += bytes;
    if (UNLIKELY(heap->credit > 4 * CREDIT_STEP)) {
        budget_return(heap->budget, BUDGET_CONTROL, heap->credit - CREDIT_STEP);
        heap->credit = CREDIT_STEP;
    }
}

void scope_merge(struct scope *to, struct scope *from)
{
    if (!from->last)
        return;
    if (to->last) {
        struct block *first = to->last->next;
        to->last->next = from->last->next;
        from->last->next = first;
    }
    to->last = from->last;
    from->last = NULL;
}

static void adopt(struct scope *scope, struct block *block)
{
    block->next = block;
    scope_merge(scope, &(struct scope){block});
}

struct block *block_new(struct heap *heap, struct scope *scope, size_t count, size_t item_bytes)
{
    const size_t bytes = sizeof(struct block) + memory_bytes(count, item_bytes);
    charge(heap, bytes);
    struct block *block = memory_resize(NULL, bytes, 1);
    *block = (struct block){.count = count, .bytes = bytes};
    adopt(scope, block);
    return block;
}

static enum string_index index_for(size_t length)
{
    return length >= 2 * (size_t)STRING_STRIDE ? INDEX_EMPTY : INDEX_NONE;
}

static size_t string_bytes(size_t length)
{
    if (index_for(length) == INDEX_NONE)
        return length;
    return string_index_offset(length) + (length / STRING_STRIDE + 1) * sizeof(atomic_size_t);
}

struct block *block_new_string(struct heap *heap, struct scope *scope, size_t length)
{
    struct block *string = block_new(heap, scope, string_bytes(length), 1);
    string->count = length;
    atomic_init(&string->index, index_for(length));
    return string;
}

struct block *block_in_arena(struct arena *arena, const void *items, size_t count,
                             size_t item_bytes)
{
    const bool is_string = item_bytes == 1;
    struct block *block = arena_zeroed(
        arena, 1, sizeof *block + (is_string ? string_bytes(count) : count * item_bytes));
    block->count = count;
    atomic_init(&block->kept, true);
    atomic_init(&block->index, (unsigned char)(is_string ? index_for(count) : INDEX_NONE));
    if (count > 0)
        memcpy(block->items, items, count * item_bytes);
    return block;
}

void *block_extend(struct heap *heap, struct scope *builder, size_t count, size_t item_bytes)
{
    enum { FIRST_ITEMS = 8 };
    struct block *block = builder->last;
    if (!block) {
        block = block_new(heap, builder, MAX(count, FIRST_ITEMS), item_bytes);
        block->count = 0;
    }
    assert(block->next == block && block->index == INDEX_NONE);
    const size_t needed = sizeof *block + (block->count + count) * item_bytes;
    if (needed > block->bytes) {
        const size_t bytes = MAX(needed, block->bytes * 2);
        charge(heap, bytes - block->bytes);
        block = memory_resize(block, bytes, 1);
        block->bytes = bytes;
        block->next = block;
        builder->last = block;
    }
    block->count += count;
    return block->items + (block->count - count) * item_bytes;
}

static struct block *take_first(struct scope *scope)
{
    struct block *block = scope->last->next;
    if (block == scope->last)
        scope->last = NULL;
    else
        scope->last->next = block->next;
    return block;
}

static void free_block(struct heap *heap, struct block *block)
{
    refund(heap, block->bytes);
    free(block);
}

void scope_release(struct heap *heap, struct scope *scope, const struct block *survivor,
                   struct scope *heir)
{
    while (scope->last) {
        struct block *block = take_first(scope);
        if (atomic_load_explicit(&block->kept, memory_order_relaxed)) {
            adopt(&heap->kept, block);
        } else if (block == survivor) {
            adopt(heir, block);
        } else {
            struct scope *inner = (struct scope *)(block->items + block->scopes_at);
            for (uint32_t i = 0; i < block->scope_count; i++)
                scope_merge(scope, &inner[i]);
            free_block(heap, block);
        }
    }
}

void heap_free(struct heap *heap)
{
    while (heap->kept.last)
        free_block(heap, take_first(&heap->kept));
    budget_return(heap->budget, BUDGET_CONTROL, heap->credit);
    heap->credit = 0;
}
