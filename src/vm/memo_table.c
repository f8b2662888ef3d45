#include "src/vm/memo_table.h"

#include <stdlib.h>

enum { FIRST_BUCKETS = 256 };

static size_t filter_word(uint64_t digest)
{
    return (size_t)(digest >> 38) % MEMO_FILTER_WORDS;
}

static uint64_t filter_bit(uint64_t digest)
{
    return (uint64_t)1 << (digest >> 32) % 64;
}

static size_t depth_slot(struct hash code)
{
    return (size_t)random_mix(code.low ^ code.high) % MEMO_DEPTH_SLOTS;
}

static void add_hints(struct memo_table *table, const struct memo_link *link)
{
    atomic_fetch_or_explicit(&table->filter[filter_word(link->digest)], filter_bit(link->digest),
                             memory_order_relaxed);
    atomic_fetch_or_explicit(&table->depths[depth_slot(link->memo->code)], link->memo->depth_bit,
                             memory_order_relaxed);
}

static struct memo_link **bucket_of(const struct memo_table *table, uint64_t digest)
{
    return &table->buckets[digest & (table->bucket_count - 1)];
}

static void link_at(struct memo_link **place, struct memo_link *link)
{
    link->next = *place;
    link->back = place;
    if (link->next)
        link->next->back = &link->next;
    *place = link;
}

static void take_out(struct memo_table *table, struct memo_link *link)
{
    *link->back = link->next;
    if (link->next)
        link->next->back = link->back;
    link->back = NULL;
    table->count--;
    table->removed++;
}

/* It holds a lock, so it may not leave through the memory guard. */
static void grow(struct memo_table *table)
{
    const size_t old_count = table->bucket_count;
    struct memo_link **old = table->buckets;
    struct memo_link **buckets = calloc(MAX(4 * old_count, FIRST_BUCKETS), sizeof *buckets);
    if (!buckets)
        return;
    table->buckets = buckets;
    table->bucket_count = MAX(4 * old_count, FIRST_BUCKETS);
    for (size_t i = 0; i < old_count; i++) {
        for (struct memo_link *link = old[i], *next; link; link = next) {
            next = link->next;
            struct memo_link **end = bucket_of(table, link->digest);
            while (*end)
                end = &(*end)->next;
            link_at(end, link);
        }
    }
    free(old);
}

static void add_link(struct memo_table *table, struct memo_link *link)
{
    link_at(bucket_of(table, link->digest), link);
    add_hints(table, link);
    table->count++;
    size_t alike = 0;
    for (struct memo_link *other = link; other; other = other->next) {
        if (other->digest == link->digest && ++alike > MOST_CANDIDATES) {
            take_out(table, other);
            return;
        }
    }
}

void memo_table_add(struct memo_table *table, struct memo *memo)
{
    if (table->count >= table->bucket_count)
        grow(table);
    for (size_t i = 0; table->buckets && i < memo_link_count(memo); i++)
        add_link(table, &memo->links[i]);
}

void memo_table_remove(struct memo_table *table, struct memo *memo)
{
    for (size_t i = 0; i < memo_link_count(memo); i++)
        if (memo->links[i].back)
            take_out(table, &memo->links[i]);
}

size_t memo_table_find(const struct memo_table *table, uint64_t digest,
                       const struct memo *found[MOST_CANDIDATES])
{
    size_t count = 0;
    const struct memo_link *link = table->buckets ? *bucket_of(table, digest) : NULL;
    for (; link && count < MOST_CANDIDATES; link = link->next)
        if (link->digest == digest)
            found[count++] = link->memo;
    return count;
}

bool memo_table_may_have(const struct memo_table *table, uint64_t digest)
{
    return atomic_load_explicit(&table->filter[filter_word(digest)], memory_order_relaxed) &
           filter_bit(digest);
}

uint64_t memo_table_depths(const struct memo_table *table, struct hash code)
{
    return atomic_load_explicit(&table->depths[depth_slot(code)], memory_order_relaxed);
}

void memo_table_tidy(struct memo_table *table)
{
    if (table->removed < MAX(table->count, MEMO_DEPTH_SLOTS))
        return;
    table->removed = 0;
    for (size_t i = 0; i < MEMO_FILTER_WORDS; i++)
        atomic_store_explicit(&table->filter[i], 0, memory_order_relaxed);
    for (size_t i = 0; i < MEMO_DEPTH_SLOTS; i++)
        atomic_store_explicit(&table->depths[i], 0, memory_order_relaxed);
    for (size_t i = 0; i < table->bucket_count; i++)
        for (const struct memo_link *link = table->buckets[i]; link; link = link->next)
            add_hints(table, link);
}

void memo_table_free(struct memo_table *table)
{
    free(table->buckets);
}
