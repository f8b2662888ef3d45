/* Blocks are built side by side in one budget, so one that runs away starves whichever others are
 * being built. Then their shelves are rolled back and they are built again one at a time, the
 * hungriest last. Only a block that fails alone, with a fair part of the budget free, is blamed. */
#include "src/base/pages.h"
#include "src/detail/shelf.h"

#include <assert.h>

/* Shares of the budget: the least in which a block is to blame for not fitting, and the most that
 * the others may have taken for its first try to count as if it had been alone. */
enum { FAIR_SHARE = 16, SLIGHT_SHARE = 32 };

/* What a failed block may leave on its shelf, and the least that a rationed one gets. */
enum { MOST_WASTE = 4 << 20, LEAST_RATION = 16 << 20 };

/* A host only counts calls, and has to keep room for reading their values. */
enum { HOSTED_RATION = 128 << 20 };

struct building {
    struct block_cache *cache;
    double deadline;
};

static struct synthesis *host_of(const struct block_cache *cache, const struct cached_block *block)
{
    return cache->host ? cache->host : block->shelf->synthesis;
}

static struct budget *budget_of(struct block_cache *cache)
{
    return cache->host ? &cache->host->budget : &cache->budget;
}

static bool has_failed(const struct cached_block *block)
{
    return block->state != BLOCK_PUT_OFF && block->branch.failure.message;
}

static uint64_t appetite_of(const struct cached_block *block)
{
    return block->branch.tally.bytes + block->branch.tally.stack_bytes;
}

static void build(struct block_cache *cache, struct cached_block *block, int thread)
{
    _Atomic(const char *) *shown = &cache->monitor.building[thread % MONITOR_THREADS];
    atomic_store_explicit(shown, block->name, memory_order_relaxed);
    block->branch = branch_build(host_of(cache, block), block->detail, &block->world);
    atomic_store_explicit(shown, NULL, memory_order_relaxed);
    const bool may_pass = block->branch.failure.message && (stop_requested(cache->options.stop) ||
                                                            atomic_load(&budget_of(cache)->spent));
    block->state = may_pass ? BLOCK_PASSING : BLOCK_BUILT;
}

/* NULL if it is put off. */
static struct cached_block *take_from_queue(const struct building *building, size_t index)
{
    struct block_cache *cache = building->cache;
    struct cached_block *block = cache->queue.items[index];
    assert(block->state == BLOCK_QUEUED);
    block->state = BLOCK_PUT_OFF;
    atomic_store_explicit(&cache->monitor.queued, cache->queue.count - index - 1,
                          memory_order_relaxed);
    const bool is_late = block->world.branch == BRANCH_FINE && isfinite(building->deadline) &&
                         clock_seconds() > building->deadline;
    return is_late ? NULL : block;
}

static void build_beside_others(void *context, size_t index, int thread)
{
    const struct building *building = context;
    struct cached_block *block = take_from_queue(building, index);
    if (block)
        build(building->cache, block, thread);
}

static void blame(struct block_cache *cache, struct cached_block *block, size_t room, size_t ration)
{
    struct text message = {0};
    if (block->verdict) {
        room = block->verdict->room;
        ration = room;
        block->branch.tally = block->verdict->tally;
    }
    block->state = BLOCK_BUILT;
    block->room = room;
    block->was_rationed = ration < room;
    cache->runaways_seen += !block->was_rationed;
    ARRAY_PUSH(NULL, &cache->runaways, detail_node(block->detail));
    text_format(&message, "a block of '%s' needs more memory than the ", block->name);
    text_add_size(&message, ration);
    text_add(&message, block->was_rationed ? " that it gets, since others like it have used up"
                                           : " that the others leave of");
    text_add(&message, " the budget of ");
    text_add_size(&message, cache->budget.limit);
    text_add(&message, " (--memory)");
    block->branch.failure.message = arena_format(&cache->arena, "%s", message.bytes);
    text_free(&message);
}

/* Or else a thousand runaways would each take as long as it takes to fill the memory. */
static size_t ration_for(const struct block_cache *cache, const struct cached_block *block,
                         size_t room)
{
    if (block->verdict)
        return MIN(room, LEAST_RATION);
    size_t ration = cache->host ? MIN(room / 2, HOSTED_RATION) : room;
    size_t alike = 0;
    for (size_t i = 0; i < cache->runaways.count && ration > LEAST_RATION; i++)
        if (cache->runaways.items[i] == detail_node(block->detail) &&
            ++alike >= RUNAWAYS_BEFORE_RATIONING)
            ration /= 4;
    return MIN(room, MAX(ration, LEAST_RATION));
}

/* An arena grows by as much as a huge page, so in little room a small block can be refused. */
static bool is_to_blame(const struct cached_block *block, size_t room, size_t limit)
{
    const bool was_room_ample = room > 2 * PAGES_HUGE || room > limit / 2;
    return room >= limit / FAIR_SHARE && (was_room_ample || appetite_of(block) >= room / 2);
}

static void build_alone(struct block_cache *cache, struct cached_block *block)
{
    struct budget *budget = budget_of(cache);
    const size_t limit = budget->limit;
    const size_t room = budget_room(budget);
    const size_t ration = ration_for(cache, block, room);
    synthesis_checkpoint(host_of(cache, block));
    atomic_store(&budget->spent, false);
    budget->limit -= room - ration;
    build(cache, block, pool_this_thread(cache->options.pool));
    budget->limit = limit;
    const bool was_refused = atomic_exchange(&budget->spent, false);
    if (!has_failed(block))
        return;
    synthesis_roll_back(host_of(cache, block));
    if (!was_refused || stop_requested(cache->options.stop))
        return;
    if (is_to_blame(block, room, budget->limit))
        blame(cache, block, room, ration);
    else
        cache->is_full = true;
}

/* Returns the hungriest of the blocks that may have been starved, or NULL. */
static struct cached_block *roll_back_failures(struct block_cache *cache)
{
    const bool was_refused = atomic_exchange(&cache->budget.spent, false);
    struct cached_block *hungriest = NULL;
    for (size_t i = 0; i < cache->queue.count; i++) {
        struct cached_block *block = cache->queue.items[i];
        const bool is_starved = was_refused && block->state == BLOCK_PASSING;
        if (!is_starved && !(has_failed(block) && block->branch.tally.bytes > MOST_WASTE))
            continue;
        if (block->shelf->state == SHELF_BUILDING)
            synthesis_roll_back(block->shelf->synthesis);
        block->shelf->state = SHELF_ROLLED_BACK;
        if (is_starved && (!hungriest || appetite_of(block) > appetite_of(hungriest)))
            hungriest = block;
    }
    return hungriest;
}

static bool was_as_if_alone(const struct block_cache *cache, const struct cached_block *hungriest)
{
    uint64_t others = idle_shelf_bytes(cache);
    for (size_t i = 0; i < cache->queue.count; i++)
        if (cache->queue.items[i] != hungriest && cache->queue.items[i]->state != BLOCK_PUT_OFF)
            others += appetite_of(cache->queue.items[i]);
    return others <= cache->budget.limit / SLIGHT_SHARE;
}

static void recover(struct block_cache *cache)
{
    struct cached_block *hungriest = roll_back_failures(cache);
    const bool was_alone = hungriest && was_as_if_alone(cache, hungriest);
    if (hungriest && !was_alone)
        drop_idle_shelves(cache);
    for (size_t i = 0; i < cache->queue.count; i++) {
        struct cached_block *block = cache->queue.items[i];
        const bool is_lost = block->state == BLOCK_BUILT && !has_failed(block);
        if (block != hungriest && block->shelf->state == SHELF_ROLLED_BACK &&
            (is_lost || block->state == BLOCK_PASSING))
            build_alone(cache, block);
    }
    if (!hungriest || stop_requested(cache->options.stop))
        return;
    const size_t room = budget_room(&cache->budget);
    if (was_alone && room >= cache->budget.limit / FAIR_SHARE && appetite_of(hungriest) >= room / 2)
        blame(cache, hungriest, room, room);
    else
        build_alone(cache, hungriest);
}

static void build_together(struct building *building)
{
    struct block_cache *cache = building->cache;
    for (size_t i = 0; i < cache->queue.count; i++) {
        struct shelf *shelf = cache->queue.items[i]->shelf;
        if (shelf->state == SHELF_AT_REST)
            synthesis_checkpoint(shelf->synthesis);
        shelf->state = SHELF_BUILDING;
    }
    pool_for(cache->options.pool, cache->queue.count, build_beside_others, building);
    if (!cache->is_full)
        recover(cache);
    for (size_t i = 0; i < cache->queue.count; i++)
        cache->queue.items[i]->shelf->state = SHELF_AT_REST;
}

static void build_in_turn(const struct building *building)
{
    for (size_t i = 0; i < building->cache->queue.count; i++) {
        struct cached_block *block = take_from_queue(building, i);
        if (block)
            build_alone(building->cache, block);
    }
}

static void charge_records(struct block_cache *cache)
{
    budget_return(&cache->budget, BUDGET_CONTROL, cache->records_charged);
    cache->records_charged = MIN(atomic_load(&cache->records.total), budget_room(&cache->budget));
    budget_take(&cache->budget, BUDGET_CONTROL, cache->records_charged);
}

void block_cache_build(struct block_cache *cache, double deadline)
{
    struct building building = {cache, deadline};
    charge_records(cache);
    const enum activity before = pool_set_activity(cache->options.pool, ACTIVITY_SYNTHESIS);
    if (cache->host || cache->verdicts.count > 0 ||
        cache->runaways.count >= RUNAWAYS_BEFORE_RATIONING)
        build_in_turn(&building);
    else
        build_together(&building);
    for (size_t i = 0; i < cache->queue.count; i++)
        synthesis_settle(host_of(cache, cache->queue.items[i]));
    cache->queue.count = 0;
    pool_set_activity(cache->options.pool, before);
    atomic_store(&cache->monitor.queued, 0);
    atomic_store(&cache->monitor.blocks, cache->count);
}
