#include "src/scene/schedule.h"

#include <stdalign.h>
#include <stdlib.h>
#include <string.h>

#include "src/base/memory.h"

enum { ROOTS_AT_ONCE = 128, NODES_BETWEEN_LOOKS = 64 };

struct sweep {
    struct schedule *schedule;
    struct stop *stop;
    struct task_group group;
    _Atomic(struct hand *) hands;
    atomic_bool is_abandoned;
    atomic_uint first_failed;
    alignas(CACHE_LINE) atomic_uint next_root;
};

/* A task that works through ready nodes, latest first. */
struct hand {
    struct task task;
    struct sweep *sweep;
    struct hand *next;
    ARRAY(uint32_t) ready;
    struct node_kit kit;
    uint32_t failed_node;
    struct diagnostics failures; /* the last is that node's */
    bool ran_out;
};

uint32_t schedule_add(struct schedule *schedule, void *subject, uint8_t work, bool is_heavy)
{
    if (schedule->nodes.count + schedule->edges.count > INT32_MAX)
        memory_fail();
    ARRAY_PUSH(schedule->arena, &schedule->nodes,
               (struct schedule_node){subject, work, .is_heavy = is_heavy});
    return (uint32_t)schedule->nodes.count - 1;
}

void schedule_depend(struct schedule *schedule, uint32_t parent)
{
    ARRAY_PUSH(schedule->arena, &schedule->edges,
               (struct schedule_edge){parent, (uint32_t)schedule->nodes.count - 1});
}

/* Lists the children and the roots among the nodes that are not steady. */
static void link_nodes(struct schedule *schedule)
{
    struct schedule_node *nodes = schedule->nodes.items;
    const struct schedule_edge *edges = schedule->edges.items;
    for (size_t i = 0; i < schedule->nodes.count; i++) {
        nodes[i].parent_count = 0;
        nodes[i].child_count = 0;
    }
    for (size_t i = 0; i < schedule->edges.count; i++) {
        nodes[edges[i].parent].child_count += !nodes[edges[i].parent].is_steady;
        nodes[edges[i].child].parent_count += !nodes[edges[i].parent].is_steady;
    }
    uint32_t end = 0;
    for (size_t i = 0; i < schedule->nodes.count; i++) {
        end += nodes[i].child_count;
        nodes[i].first_child = end;
        atomic_init(&nodes[i].waiting, nodes[i].parent_count);
    }
    for (size_t i = 0; i < schedule->edges.count; i++)
        if (!nodes[edges[i].parent].is_steady)
            schedule->children[--nodes[edges[i].parent].first_child] = edges[i].child;

    schedule->root_count = 0;
    for (int heavy = 1; heavy >= 0; heavy--)
        for (uint32_t i = 0; i < schedule->nodes.count; i++)
            if (!nodes[i].is_steady && nodes[i].parent_count == 0 && nodes[i].is_heavy == heavy)
                schedule->roots[schedule->root_count++] = i;
    schedule->is_linked = true;
}

/* Until now `is_steady` has told only of each node itself. */
static void narrow(struct schedule *schedule)
{
    struct schedule_node *nodes = schedule->nodes.items;
    for (size_t i = 0; i < schedule->edges.count; i++)
        nodes[schedule->edges.items[i].child].is_steady &=
            nodes[schedule->edges.items[i].parent].is_steady;
    for (size_t i = 0; i < schedule->nodes.count; i++)
        schedule->live_count += !nodes[i].is_steady;
    schedule->is_narrowed = true;
    schedule->is_linked = false;
}

static void run_hand(struct task *task, int thread);

/* The new hand takes the older half of the giver's nodes, if there is a giver. */
static void start_hand(struct sweep *sweep, struct hand *giver)
{
    struct hand *hand = memory_zeroed(1, sizeof *hand);
    *hand = (struct hand){.task.run = run_hand, .sweep = sweep, .failed_node = UINT32_MAX};
    hand->next = atomic_exchange(&sweep->hands, hand);
    const size_t given = giver ? giver->ready.count / 2 : 0;
    for (size_t i = 0; i < given; i++)
        ARRAY_PUSH(NULL, &hand->ready, giver->ready.items[i]);
    if (given > 0) {
        giver->ready.count -= given;
        memmove(giver->ready.items, giver->ready.items + given,
                giver->ready.count * sizeof(uint32_t));
    }
    pool_submit(sweep->schedule->pool, &sweep->group, &hand->task);
}

/* False if the hand should stop. */
static bool look_around(struct hand *hand)
{
    struct sweep *sweep = hand->sweep;
    const bool has_roots = atomic_load(&sweep->next_root) < sweep->schedule->root_count;
    if ((has_roots || hand->ready.count > 1) && pool_has_idle_thread(sweep->schedule->pool))
        start_hand(sweep, has_roots ? NULL : hand);
    if (stop_requested(sweep->stop))
        atomic_store(&sweep->is_abandoned, true);
    return !atomic_load(&sweep->is_abandoned);
}

static bool claim_roots(struct hand *hand)
{
    const struct schedule *schedule = hand->sweep->schedule;
    uint32_t first = atomic_load(&hand->sweep->next_root);
    uint32_t end;
    do {
        if (first == schedule->root_count)
            return false;
        const bool is_heavy = schedule->nodes.items[schedule->roots[first]].is_heavy;
        end = MIN(first + (is_heavy ? 1 : ROOTS_AT_ONCE), schedule->root_count);
    } while (!atomic_compare_exchange_weak(&hand->sweep->next_root, &first, end));
    while (end > first)
        ARRAY_PUSH(NULL, &hand->ready, schedule->roots[--end]);
    return true;
}

static void note_failure(struct hand *hand, uint32_t number)
{
    diagnostics_add(&hand->failures, &hand->kit.failure);
    hand->failed_node = number;
    hand->sweep->schedule->free_tool(hand->kit.tool);
    hand->kit.tool = NULL;
    uint32_t first = atomic_load(&hand->sweep->first_failed);
    while (number < first &&
           !atomic_compare_exchange_weak(&hand->sweep->first_failed, &first, number))
        continue;
}

static void run_node(struct hand *hand, uint32_t number)
{
    const struct schedule *schedule = hand->sweep->schedule;
    struct schedule_node *node = &schedule->nodes.items[number];
    if (number > atomic_load_explicit(&hand->sweep->first_failed, memory_order_relaxed))
        return;
    const enum node_outcome outcome = schedule->run(schedule->context, node, &hand->kit);
    if (outcome == OUTCOME_FAILED) {
        note_failure(hand, number);
        return;
    }
    if (!schedule->is_narrowed)
        node->is_steady = outcome == OUTCOME_STEADY;
    atomic_store_explicit(&node->waiting, node->parent_count, memory_order_relaxed);
    for (uint32_t i = 0; i < node->child_count; i++) {
        const uint32_t child = schedule->children[node->first_child + i];
        struct schedule_node *next = &schedule->nodes.items[child];
        if (next->parent_count == 1 || atomic_fetch_sub(&next->waiting, 1) == 1)
            ARRAY_PUSH(NULL, &hand->ready, child);
    }
}

static void work(void *context)
{
    struct hand *hand = context;
    const struct schedule_node *nodes = hand->sweep->schedule->nodes.items;
    for (size_t done = 1; hand->ready.count > 0 || claim_roots(hand); done++) {
        const bool is_due =
            done % NODES_BETWEEN_LOOKS == 0 || nodes[ARRAY_LAST(&hand->ready)].is_heavy;
        if (is_due && !look_around(hand))
            return;
        run_node(hand, ARRAY_POP(&hand->ready));
    }
}

static void run_hand(struct task *task, int thread)
{
    struct hand *hand = (struct hand *)task;
    hand->kit.thread = thread;
    hand->ran_out = !memory_guard(work, hand);
    if (hand->ran_out)
        atomic_store(&hand->sweep->is_abandoned, true);
    hand->sweep->schedule->free_tool(hand->kit.tool);
    free(hand->ready.items);
}

/* Frees the hands, and gives the failures of the one that has the earliest. */
static struct diagnostics collect_hands(struct sweep *sweep, bool *ran_out)
{
    struct diagnostics earliest = {0};
    for (struct hand *hand = sweep->hands, *next; hand; hand = next) {
        next = hand->next;
        *ran_out |= hand->ran_out;
        if (hand->failures.all.count > 0 && hand->failed_node == sweep->first_failed)
            earliest = hand->failures;
        else
            diagnostics_free(&hand->failures);
        free(hand);
    }
    return earliest;
}

bool schedule_run(struct schedule *schedule, struct stop *stop, struct diagnostics *errors)
{
    if (!schedule->roots) {
        schedule->children = ARENA_ARRAY(schedule->arena, uint32_t, schedule->edges.count);
        schedule->roots = ARENA_ARRAY(schedule->arena, uint32_t, schedule->nodes.count);
    }
    for (size_t i = 0; !schedule->is_narrowed && i < schedule->nodes.count; i++)
        schedule->nodes.items[i].is_steady = false;
    if (!schedule->is_linked)
        link_nodes(schedule);

    struct sweep sweep = {schedule, stop, .first_failed = UINT32_MAX};
    const enum activity before = pool_set_activity(schedule->pool, ACTIVITY_UPDATE);
    start_hand(&sweep, NULL);
    pool_wait(schedule->pool, &sweep.group);
    pool_set_activity(schedule->pool, before);

    bool ran_out = false;
    struct diagnostics failures = collect_hands(&sweep, &ran_out);
    const bool succeeded = !sweep.is_abandoned && failures.all.count == 0;
    schedule->is_linked = succeeded; /* or else the counts are left half way */
    char reason[128];
    if (failures.all.count > 0)
        diagnostics_add(errors, &ARRAY_LAST(&failures.all));
    else if (!succeeded)
        diagnostics_error(errors, NOWHERE, "%s",
                          ran_out ? "out of memory" : stop_describe(stop, reason, sizeof reason));
    diagnostics_free(&failures);
    if (succeeded && !schedule->is_narrowed)
        narrow(schedule);
    return succeeded;
}
