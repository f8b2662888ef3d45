#include "src/detail/cache.h"

#include "src/base/memory.h"
#include "src/detail/shelf.h"

#include <assert.h>
#include <stdlib.h>

enum { SHELF_BYTES = 3 << 20, SHELF_BLOCKS = 2048, MOST_IDLE_PICTURES = 2000 };

/* Of shelves that the last picture did not use. */
#define MOST_IDLE_BYTES ((size_t)64 << 20)

struct block_cache *block_cache_new(const struct synth_options *options)
{
    struct block_cache *cache = memory_zeroed(1, sizeof *cache);
    cache->options = *options;
    cache->options.budget = &cache->budget;
    cache->budget.limit = options->memory;
    cache->records.limit = options->memory;
    return cache;
}

static void free_shelf(struct shelf *shelf)
{
    synthesis_free(shelf->synthesis);
    tapes_free(shelf->tapes);
    arena_free(&shelf->arena);
    free(shelf);
}

void block_cache_free(struct block_cache *cache)
{
    if (!cache)
        return;
    for (size_t i = 0; i < cache->shelves.count; i++)
        free_shelf(cache->shelves.items[i]);
    free(cache->shelves.items);
    free(cache->table);
    free(cache->queue.items);
    free(cache->runaways.items);
    arena_free(&cache->arena);
    free(cache);
}

static struct cached_block **place_for(const struct block_cache *cache, struct hash key)
{
    size_t slot = key.low & (cache->table_size - 1);
    while (cache->table[slot] && !hash_equal(cache->table[slot]->key, key))
        slot = (slot + 1) & (cache->table_size - 1);
    return &cache->table[slot];
}

static void rebuild_table(struct block_cache *cache)
{
    cache->count = 0;
    for (size_t i = 0; i < cache->shelves.count; i++)
        cache->count += cache->shelves.items[i]->count;
    size_t size = 1024;
    while (size < 4 * cache->count)
        size *= 2;
    free(cache->table);
    cache->table = NULL; /* it may point to dropped shelves, and the next line may fail */
    cache->table = memory_zeroed(size, sizeof *cache->table);
    cache->table_size = size;
    for (size_t i = 0; i < cache->shelves.count; i++)
        for (struct cached_block *block = cache->shelves.items[i]->blocks; block;
             block = block->next)
            if (block->state <= BLOCK_BUILT || !*place_for(cache, block->key))
                *place_for(cache, block->key) = block;
    atomic_store(&cache->monitor.blocks, cache->count);
}

static size_t shelf_bytes(const struct shelf *shelf)
{
    return (shelf->synthesis ? synthesis_bytes(shelf->synthesis) : 0) + arena_used(&shelf->arena);
}

size_t idle_shelf_bytes(const struct block_cache *cache)
{
    size_t bytes = 0;
    for (size_t i = 0; i < cache->shelves.count; i++)
        if (cache->shelves.items[i]->last_used != cache->picture)
            bytes += shelf_bytes(cache->shelves.items[i]);
    return bytes;
}

void drop_idle_shelves(struct block_cache *cache)
{
    size_t kept = 0;
    for (size_t i = 0; i < cache->shelves.count; i++) {
        struct shelf *shelf = cache->shelves.items[i];
        if (shelf->last_used == cache->picture)
            cache->shelves.items[kept++] = shelf;
        else
            free_shelf(shelf);
    }
    cache->shelves.count = kept;
    rebuild_table(cache);
}

static int latest_first(const void *first, const void *second)
{
    const uint64_t a = (*(struct shelf *const *)first)->last_used;
    const uint64_t b = (*(struct shelf *const *)second)->last_used;
    return (a < b) - (a > b);
}

void block_cache_begin(struct block_cache *cache, struct stop *stop)
{
    for (size_t i = 0; i < cache->queue.count; i++)
        cache->queue.items[i]->state = BLOCK_PUT_OFF; /* left by a picture that was abandoned */
    cache->queue.count = 0;
    const bool ran_out = atomic_exchange(&cache->records.spent, false) || cache->is_full;
    atomic_store(&cache->budget.spent, false);
    const size_t room = ran_out ? 0 : MIN(MOST_IDLE_BYTES, cache->budget.limit / 4);
    struct shelf **shelves = cache->shelves.items;
    if (cache->shelves.count > 1)
        qsort(shelves, cache->shelves.count, sizeof *shelves, latest_first);
    size_t idle_bytes = 0;
    size_t kept = 0;
    for (size_t i = 0; i < cache->shelves.count; i++) {
        const uint64_t idle = cache->picture - shelves[i]->last_used;
        idle_bytes += idle ? shelf_bytes(shelves[i]) + (64 << 10) : 0;
        if (ran_out || (idle && (idle_bytes > room || idle > MOST_IDLE_PICTURES))) {
            free_shelf(shelves[i]);
            continue;
        }
        synthesis_set_stop(cache->host ? cache->host : shelves[i]->synthesis, stop);
        shelves[kept++] = shelves[i];
    }
    const bool has_dropped = kept < cache->shelves.count;
    cache->shelves.count = kept;
    if (has_dropped || !cache->table)
        rebuild_table(cache);
    for (size_t i = 0; i < kept; i++)
        shelves[i]->state = SHELF_AT_REST;
    cache->is_full = false;
    cache->runaways.count = 0;
    cache->had_runaways = cache->runaways_seen >= RUNAWAYS_BEFORE_RATIONING;
    cache->runaways_seen = 0;
    cache->options.stop = stop;
    cache->picture++;
    atomic_store(&cache->monitor.hits, 0);
    atomic_store(&cache->monitor.misses, 0);
}

static struct shelf *open_shelf(struct block_cache *cache, const struct tapes *tapes, int level)
{
    for (size_t i = cache->shelves.count; i-- > 0;) {
        struct shelf *shelf = cache->shelves.items[i];
        if (shelf->level == level && shelf->tapes == tapes && shelf->count < SHELF_BLOCKS &&
            shelf_bytes(shelf) < SHELF_BYTES)
            return shelf;
    }
    struct shelf *shelf = memory_zeroed(1, sizeof *shelf);
    *shelf = (struct shelf){tapes_hold(tapes), level, .arena.budget = &cache->records};
    ARRAY_PUSH(NULL, &cache->shelves, shelf);
    shelf->synthesis = cache->host ? NULL : synthesis_empty(tapes, &cache->options);
    return shelf;
}

const struct tapes *block_tapes(const struct cached_block *block)
{
    return block->shelf->tapes;
}

struct world block_world(const struct block_request *request)
{
    struct world world = request->world;
    if (world.detail < 0) {
        const struct bounds block = octant_bounds(octant_of(&request->bounds));
        world.detail = bounds_size(&block).x;
        world.block = block.low;
    }
    return world;
}

static struct cached_block *add_block(struct block_cache *cache,
                                      const struct block_request *request, struct hash key)
{
    struct shelf *shelf =
        open_shelf(cache, detail_tapes(request->detail), octant_of(&request->bounds).level);
    struct cached_block *block = ARENA_NEW(&shelf->arena, struct cached_block);
    *block =
        (struct cached_block){key, .state = BLOCK_PUT_OFF, .shelf = shelf, .next = shelf->blocks};
    shelf->blocks = block;
    shelf->count++;
    if (2 * ++cache->count > cache->table_size)
        rebuild_table(cache);
    *place_for(cache, key) = block;
    return block;
}

/* The monitor's readers need a name that outlasts the program. */
static const char *lasting_name(struct block_cache *cache, const char *name)
{
    char *kept = map_get(&cache->names, name);
    if (!kept) {
        kept = arena_format(&cache->arena, "%s", name);
        map_put(&cache->arena, &cache->names, kept, kept);
    }
    return kept;
}

static struct hash key_of(const struct block_request *request)
{
    struct hasher key = hasher_start();
    hasher_add_hash(&key, request->detail->key);
    hasher_add_words(&key, &request->bounds, sizeof request->bounds);
    hasher_add_float(&key, request->world.detail);
    hasher_add_word(&key, request->world.branch);
    if (request->detail->is_tied)
        hasher_add_word(&key, request->owner);
    return hasher_finish(&key);
}

static struct hash key_at_time(struct hash timeless, double time)
{
    struct hasher key = hasher_start();
    hasher_add_hash(&key, timeless);
    hasher_add_float(&key, time);
    return hasher_finish(&key);
}

/* A block that ran out of memory is tried again only if it would now get much more. */
static bool deserves_another_try(const struct block_cache *cache, const struct cached_block *block)
{
    if (block->state != BLOCK_BUILT || !block->room || block->last_tried == cache->picture)
        return false;
    return budget_room(&cache->budget) / 2 > block->room ||
           (block->was_rationed && !cache->had_runaways);
}

static const struct verdict *verdict_on(const struct block_cache *cache,
                                        const struct block_request *request)
{
    for (size_t i = 0; i < cache->verdicts.count && request->world.branch == BRANCH_FINE; i++) {
        const struct verdict *verdict = &cache->verdicts.items[i];
        if (vec3_equal(verdict->bounds.low, request->bounds.low) &&
            vec3_equal(verdict->bounds.high, request->bounds.high))
            return verdict;
    }
    return NULL;
}

const struct cached_block *block_cache_get(struct block_cache *cache,
                                           const struct block_request *request, bool may_queue)
{
    assert(cache->table && "block_cache_begin comes first");
    const struct detail *detail = request->detail;
    struct hash key = key_of(request);
    struct cached_block *block = *place_for(cache, key);
    /* A block serves every time, unless building it showed that it reads the time. */
    if (block && block->state == BLOCK_BUILT && block->branch.tally.has_read_time &&
        block->world.time != request->world.time) {
        block->shelf->last_used = cache->picture;
        key = key_at_time(key, request->world.time);
        block = *place_for(cache, key);
    }
    const bool is_there =
        block && block->state <= BLOCK_BUILT && !deserves_another_try(cache, block);
    if (!is_there && !may_queue)
        return NULL;
    atomic_fetch_add_explicit(is_there ? &cache->monitor.hits : &cache->monitor.misses, 1,
                              memory_order_relaxed);
    if (block && !is_there && block->state == BLOCK_BUILT)
        block->state = BLOCK_PASSING;
    /* One that is tried again is built on its shelf, which must have its code. */
    block = block && (is_there || block->shelf->tapes == detail_tapes(detail)) ? block : NULL;
    block = block ? block : add_block(cache, request, key);
    block->shelf->last_used = cache->picture;
    if (is_there) {
        cache->runaways_seen += block->room && !block->was_rationed;
        return block;
    }
    ARRAY_PUSH(NULL, &cache->queue, block);
    block->state = BLOCK_QUEUED;
    block->serial = fresh_serial();
    block->room = 0;
    block->shares = NULL;
    block->last_tried = cache->picture;
    block->detail = detail;
    block->verdict = verdict_on(cache, request);
    block->world = block_world(request);
    block->name = lasting_name(cache, detail_proc(detail)->decl->name.text);
    return block;
}
