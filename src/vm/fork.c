#include "src/vm/fork.h"

#include "src/base/memory.h"
#include "src/vm/closure.h"
#include "src/vm/failure.h"
#include "src/vm/lookout.h"

#include <assert.h>

/* Looking for work may take this fraction of the time at most, however deep the stack is. */
enum { SEARCH_SHARE = 16, MAX_PATIENCE = 64 * HEARTBEAT, MOST_STACK_AHEAD = 4 << 20 };

struct offer {
    struct machine *machine;
    struct machine *fork; /* while it is being made */
    int64_t cost;
};

static struct machine **find_fork(struct call_frame *frame, const struct fork_point *point)
{
    struct machine **link = &frame->forks;
    while (*link && (*link)->point != point)
        link = &(*link)->next_fork;
    return link;
}

static bool is_on_offer(const struct machine *machine, size_t level, struct call_frame *frame,
                        uint32_t at, const struct fork_point *point)
{
    /* In its first frame, a fork has only its own stretch of the code. */
    if (level == 0 && machine->point && point->end > machine->point->end)
        return false;
    if (!point->loop)
        return at >= point->zone && at < point->begin && !*find_fork(frame, point);
    const struct loop_state *state = frame_slot(frame, point->loop->state);
    return at >= point->begin && at < point->end && state->end - state->index > 1;
}

/* Of a loop, the fork takes the later half of the turns that have not begun. */
static void start_fork(struct offer *offer, struct call_frame *frame,
                       const struct fork_point *point)
{
    struct machine *machine = offer->machine;
    struct machine *fork = machine_new(machine->state);
    fork->call.world = machine->call.world;
    offer->fork = fork;
    closure_restore(fork, machine->worker->closure.bytes, machine->worker->closure.length);
    offer->fork = NULL;
    machine_start_at(fork, point->loop ? point->begin : point->begin + 1);
    if (point->loop) {
        struct loop_state *own = frame_slot(frame, point->loop->state);
        const int64_t middle = own->index + (own->end - own->index + 1) / 2;
        *(struct loop_state *)frame_slot(machine_frame(fork), point->loop->state) =
            (struct loop_state){own->list, middle - 1, own->end};
        own->end = middle;
    }
    assert(machine->group && "a machine that is run by hand never forks");
    fork->task.run = machine->task.run;
    fork->group = machine->group;
    fork->parent = machine;
    fork->forked_from = frame;
    fork->started = machine->started;
    fork->reuse.has_foreign_models = machine->reuse.has_foreign_models;
    if (frame->depth >= machine->reuse.rehearsed_depth)
        fork->reuse.rehearsed_depth = machine->reuse.rehearsed_depth;
    fork->point = point;
    fork->next_fork = frame->forks;
    frame->forks = fork;
    pool_submit(machine->state->options.pool, fork->group, &fork->task);
}

static bool offer_from(struct offer *offer, size_t level, struct continuation place)
{
    const struct tape *tape = place.frame->tape;
    const uint32_t at = (uint32_t)(place.at - tape->code);
    offer->cost += 1 + (int64_t)tape->forks.count;
    for (size_t i = tape->forks.count; i-- > 0;) {
        const struct fork_point *point = tape->forks.items[i];
        if (is_on_offer(offer->machine, level, place.frame, at, point) &&
            closure_for_fork(offer->machine, place.frame, at, point, &offer->cost)) {
            start_fork(offer, place.frame, point);
            return true;
        }
    }
    return false;
}

static void offer_oldest(void *context)
{
    struct offer *offer = context;
    const struct machine *machine = offer->machine;
    for (size_t level = 0; level < machine->waiting.count; level++)
        if (offer_from(offer, level, machine->waiting.items[level]))
            return;
    offer_from(offer, machine->waiting.count,
               (struct continuation){machine_frame(machine), machine->at});
}

static bool is_cancelled(const struct machine *machine)
{
    for (; machine; machine = machine->parent)
        if (atomic_load_explicit(&machine->cancelled, memory_order_relaxed))
            return true;
    return false;
}

bool fork_is_ahead(const struct machine *machine)
{
    for (const struct machine *fork = machine; fork->parent; fork = fork->parent)
        if (atomic_load(&fork->fork_state) != FORK_AWAITED)
            return !is_cancelled(machine);
    return false;
}

/* A runaway recursion would otherwise fill a stack on every thread, and spend the budget before
 * any of them reached the depth limit. Only a call can be taken up again where it stopped. */
static bool should_sleep(const struct machine *machine)
{
    const uint64_t own_stack =
        machine_frame(machine)->stack_bytes - machine->roots.items[0]->stack_bytes;
    return machine->at->code != DO_LOOP_TURN && (int64_t)own_stack > MOST_STACK_AHEAD &&
           fork_is_ahead(machine);
}

bool look_around(struct machine *machine)
{
    machine->patience -= HEARTBEAT - machine->call.fuel;
    machine->call.effects.work -= MIN(machine->call.fuel, 0); /* what long operators have burnt */
    machine->call.fuel = HEARTBEAT;
    machine->brief = false;
    if (is_cancelled(machine)) {
        machine->failed = true; /* nobody will ask why */
        return false;
    }
    if (!op_poll(&machine->call)) {
        machine_fail(machine);
        return false;
    }
    if (UNLIKELY(machine->state->options.lookout))
        lookout_answer(machine->state->options.lookout, machine);
    if (should_sleep(machine)) {
        machine->sleepy = true;
        machine->call.fuel = 0;
        return false;
    }
    if (machine->patience > 0 || atomic_load(&machine->state->has_sleepers) ||
        !pool_has_idle_thread(machine->state->options.pool)) {
        machine->patience = MAX(machine->patience, 0);
        return true;
    }
    /* Without the memory for a fork, the work is done here. */
    struct offer offer = {.machine = machine};
    memory_guard(offer_oldest, &offer);
    machine_free(offer.fork);
    machine->patience = offer.cost * SEARCH_SHARE + machine->reluctance;
    return true;
}

/* Takes an ended fork off its frame. NULL if the machine has to pause for it, or fails as it did.
 */
static struct machine *receive(struct machine *machine, struct machine **link)
{
    struct machine *fork = *link;
    if (atomic_load(&fork->fork_state) != FORK_DONE) {
        machine->awaited = fork;
        return NULL;
    }
    if (fork->failed) {
        machine->failed = true;
        machine->failure = fork->failure;
        fork->failure = (struct failure){0};
        return NULL;
    }
    machine->reluctance = fork->brief ? MIN(2 * machine->reluctance + HEARTBEAT, MAX_PATIENCE) : 0;
    return fork;
}

static void take_effects(struct machine *machine, const struct machine *fork)
{
    struct effects *effects = &machine->call.effects;
    const struct effect_list all = effects_since(&fork->call.effects, 0);
    effects_add_all(effects, &all);
    if (fork->call.effects.lost)
        effects_lose_track(effects);
    effects->work += fork->call.effects.work;
    machine->reuse.others_work += fork->call.effects.work;
}

static void dismiss(struct machine *machine, struct machine **link)
{
    struct machine *fork = *link;
    take_effects(machine, fork);
    *link = fork->next_fork;
    tally_add(&machine->tally, &fork->tally);
    machine->joined_depth = machine->tally.depth;
    scope_merge(frame_slot(machine_frame(machine), fork->point->scope), &fork->blocks);
    machine_free(fork);
}

const struct instruction *join_segment(struct machine *machine, const struct instruction *at)
{
    struct call_frame *frame = machine_frame(machine);
    const struct fork_point *point = at->fork;
    struct machine **link = find_fork(frame, point);
    if (!*link)
        return at + 1;
    const struct machine *fork = receive(machine, link);
    if (!fork)
        return NULL;
    for (uint32_t i = point->trace.begin; i < point->trace.end; i++) {
        const struct trace_entry *entry = &frame->tape->trace[i];
        const struct tape_value *value = entry->value;
        if (entry->defines && value->slot && value->region == point->region)
            memcpy(frame_slot(frame, value->slot), fork->last_frame + value->slot, value->bytes);
    }
    dismiss(machine, link);
    return &frame->tape->code[point->end];
}

bool join_loop(struct machine *machine, const struct fork_point *point)
{
    struct call_frame *frame = machine_frame(machine);
    const struct loop_plan *loop = point->loop;
    for (struct machine **link; *(link = find_fork(frame, point));) {
        const struct machine *fork = receive(machine, link);
        if (!fork)
            return false;
        const struct block *items = fork->built.last;
        if (items)
            memcpy(block_extend(&machine->call.heap, frame_slot(frame, loop->builder), items->count,
                                loop->yield_bytes),
                   items->items, items->count * loop->yield_bytes);
        dismiss(machine, link);
    }
    return true;
}
