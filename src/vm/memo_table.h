/* Memos by the digests of their code and arguments. Its user locks it. A zeroed one is empty. */
#ifndef CORBEL_VM_MEMO_TABLE_H
#define CORBEL_VM_MEMO_TABLE_H

#include "src/vm/memo.h"

/* Of one digest only so many are kept, the latest. */
enum { MOST_CANDIDATES = 8, MEMO_FILTER_WORDS = 1 << 13, MEMO_DEPTH_SLOTS = 1 << 10 };

struct memo_table {
    struct memo_link **buckets;
    size_t bucket_count;
    size_t count;
    size_t removed; /* since the hints were made */
    /* Hints, which may be read without the lock. They may have bits for what has gone. */
    atomic_uint_fast64_t filter[MEMO_FILTER_WORDS];
    atomic_uint_fast64_t depths[MEMO_DEPTH_SLOTS];
};

/* Its links have their digests. Without memory for it, it is left out. */
void memo_table_add(struct memo_table *table, struct memo *memo);
void memo_table_remove(struct memo_table *table, struct memo *memo);

/* Latest first. Returns their number. */
size_t memo_table_find(const struct memo_table *table, uint64_t digest,
                       const struct memo *found[MOST_CANDIDATES]);

/* These two need no lock. */
bool memo_table_may_have(const struct memo_table *table, uint64_t digest);
uint64_t memo_table_depths(const struct memo_table *table, struct hash code);

/* Clears the hints of what has gone, if that is much. */
void memo_table_tidy(struct memo_table *table);

void memo_table_free(struct memo_table *table);

#endif
