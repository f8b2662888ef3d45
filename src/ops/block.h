/* Blocks: the memory of lists, strings and call frames that outlive their call.
 *
 * Each belongs to a scope, which is a call or one turn of a loop. When the scope ends its blocks
 * are freed, except what its result needs, so memory follows depth and not the number of calls. */
#ifndef CORBEL_OPS_BLOCK_H
#define CORBEL_OPS_BLOCK_H

#include "src/base/arena.h"

#include <stdalign.h>

struct block {
    struct block *next;   /* in its scope, which is a ring */
    size_t count;         /* of items */
    size_t bytes;         /* allocated, with this header */
    uint32_t scope_count; /* in a call frame: scopes of its own, */
    uint16_t scopes_at;   /* this far into the items */
    atomic_bool kept;     /* lives until the synthesis ends */
    atomic_uchar index;   /* an enum string_index */
    alignas(8) char items[];
};

/* A long String has room after its bytes for the number of characters before every STRING_STRIDE of
 * them. It is the one part of a value that is filled in later, by whoever first needs it. */
enum string_index { INDEX_NONE, INDEX_EMPTY, INDEX_FILLED };
enum { STRING_STRIDE = 128 };

static inline size_t string_index_offset(size_t length)
{
    return (length + alignof(atomic_size_t) - 1) / alignof(atomic_size_t) * alignof(atomic_size_t);
}

/* A zeroed scope is empty. */
struct scope {
    struct block *last;
};

/* One thread's access to the budget, which it draws on in large steps. */
struct heap {
    struct budget *budget;
    size_t credit;
    uint64_t allocated; /* bytes, ever */
    struct scope kept;  /* kept blocks whose own scope has ended */
};

/* The items are not initialised. */
struct block *block_new(struct heap *heap, struct scope *scope, size_t count, size_t item_bytes);

struct block *block_new_string(struct heap *heap, struct scope *scope, size_t length);

/* A kept block in an arena, for constants. Items of one byte make a String. */
struct block *block_in_arena(struct arena *arena, const void *items, size_t count,
                             size_t item_bytes);

/* Room for `count` more items at the end of the one block in `builder`, which may be empty. */
void *block_extend(struct heap *heap, struct scope *builder, size_t count, size_t item_bytes);

/* Moves every block of `from` into `to`. */
void scope_merge(struct scope *to, struct scope *from);

/* Frees the blocks. If `survivor` is among them it moves to `heir` instead. */
void scope_release(struct heap *heap, struct scope *scope, const struct block *survivor,
                   struct scope *heir);

/* Frees the kept blocks as well, and returns the credit. */
void heap_free(struct heap *heap);

#endif
