#include "src/detail/audit.h"

#include "src/base/memory.h"
#include "src/check/query.h"
#include "src/detail/inquest.h"
#include "src/detail/shelf.h"

#include <stdlib.h>

enum { HELD_TOGETHER = 128 };

struct share {
    struct account *account;
    struct cost cost;
};

struct shares {
    size_t count;
    struct share items[];
};

static void forget_addresses(struct audit *audit)
{
    arena_free(&audit->scratch);
    audit->known = (struct hash_map){0};
}

static struct account *account_for(struct audit *audit, const struct proc *proc,
                                   const struct node *node)
{
    const struct hash key = number_key(node ? (uintptr_t)node : (uintptr_t)proc);
    struct account *account = hash_map_get(&audit->known, key);
    if (!account) {
        account = ledger_account(&audit->ledger, proc, node);
        hash_map_put(&audit->scratch, &audit->known, key, account);
    }
    return account;
}

static void gather(struct audit *audit, struct account *account, const struct cost *cost)
{
    if (account->share >= audit->gathered.count ||
        audit->gathered.items[account->share].account != account) {
        account->share = audit->gathered.count;
        ARRAY_PUSH(NULL, &audit->gathered, (struct share){.account = account});
    }
    cost_add(&audit->gathered.items[account->share].cost, cost);
}

static const struct shares *shares_of(struct audit *audit, const struct analysis *analysis,
                                      struct arena *arena)
{
    audit->gathered.count = 0;
    for (size_t i = 0; i < analysis->entries.count; i++) {
        const struct analysed *entry = &analysis->entries.items[i];
        gather(audit, account_for(audit, proc_charged_for(entry), NULL), &entry->own);
        const struct cost of_row = cost_charged_to_row(entry);
        if (entry->node)
            gather(audit, account_for(audit, entry->within, entry->node), &of_row);
    }
    const size_t count = audit->gathered.count;
    struct shares *shares = arena_push(arena, sizeof *shares + count * sizeof(struct share));
    shares->count = count;
    for (size_t i = 0; i < count; i++)
        shares->items[i] = audit->gathered.items[i];
    return shares;
}

void audit_set_root(struct audit *audit, const struct analysis *analysis)
{
    forget_addresses(audit);
    audit->root = NULL;
    arena_free(&audit->root_arena);
    audit->root = shares_of(audit, analysis, &audit->root_arena);
}

struct hearing {
    const struct selection *selection;
    struct inquest *inquests;
    const struct sighting *sightings[HELD_TOGETHER];
    size_t count;
};

static void hold_one(void *context, size_t index, int thread)
{
    const struct hearing *hearing = context;
    (void)thread;
    inquest_hold(&hearing->inquests[index], hearing->selection, hearing->sightings[index]);
}

static void free_inquests(struct audit *audit)
{
    for (size_t i = 0; audit->inquests && i < HELD_TOGETHER; i++)
        analysis_free(&audit->inquests[i].analysis);
}

static void hear(struct audit *audit, struct hearing *hearing)
{
    const struct synth_options *options = &hearing->selection->cache->options;
    free_inquests(audit);
    pool_for(options->pool, hearing->count, hold_one, hearing);
    for (size_t i = 0; i < hearing->count && !stop_requested(options->stop); i++) {
        struct cached_block *block = (struct cached_block *)hearing->sightings[i]->block;
        if (!block->shares)
            block->shares = shares_of(audit, &hearing->inquests[i].analysis, &block->shelf->arena);
    }
    hearing->count = 0;
}

static void audit_new_blocks(struct audit *audit, const struct selection *selection)
{
    if (!audit->inquests)
        audit->inquests = memory_zeroed(HELD_TOGETHER, sizeof *audit->inquests);
    struct hearing hearing = {selection, .inquests = audit->inquests};
    for (size_t i = 0; i < selection->resolved.count; i++) {
        const struct sighting *sighting = selection->resolved.items[i];
        if (sighting->block && !sighting->block->shares && !sighting->failure)
            hearing.sightings[hearing.count++] = sighting;
        if (hearing.count == HELD_TOGETHER)
            hear(audit, &hearing);
    }
    hear(audit, &hearing);
}

static void add_shares(const struct shares *shares)
{
    for (size_t i = 0; shares && i < shares->count; i++)
        cost_add(&shares->items[i].account->cost, &shares->items[i].cost);
}

void audit_selection(struct audit *audit, const struct selection *selection)
{
    forget_addresses(audit);
    audit_new_blocks(audit, selection);
    for (enum account_kind kind = 0; kind < ACCOUNT_KINDS; kind++)
        for (size_t i = 0; i < audit->ledger.accounts[kind].count; i++)
            audit->ledger.accounts[kind].items[i]->cost = (struct cost){0};
    add_shares(audit->root);
    for (size_t i = 0; i < selection->resolved.count; i++)
        if (selection->resolved.items[i]->block)
            add_shares(selection->resolved.items[i]->block->shares);
}

const struct account *audit_account_of(struct audit *audit, const struct sighting *sighting,
                                       uint32_t maker, enum account_kind kind)
{
    const struct node *node = sighting->tapes ? tapes_maker(sighting->tapes, maker) : NULL;
    if (!node || !node->at.source)
        return NULL;
    /* Addresses are even, so this is not the node's own key. */
    const struct hash key = number_key((uintptr_t)node + 1);
    const struct proc *proc = hash_map_get(&audit->known, key);
    if (!proc)
        proc = query_proc_at(tapes_program(sighting->tapes), node->at.source->path, node->at.begin);
    if (!proc)
        return NULL;
    hash_map_put(&audit->scratch, &audit->known, key, (void *)proc);
    return account_for(audit, proc, kind == ACCOUNT_OF_ROW ? node : NULL);
}

void audit_free(struct audit *audit)
{
    free_inquests(audit);
    free(audit->inquests);
    free(audit->gathered.items);
    ledger_free(&audit->ledger);
    arena_free(&audit->root_arena);
    arena_free(&audit->scratch);
    *audit = (struct audit){0};
}
