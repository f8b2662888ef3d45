#include "src/vm/recall.h"

#include "src/base/memory.h"
#include "src/ops/likeness.h"
#include "src/vm/batch.h"

/* Reusing a call that would take for ever counts as no more work than this. */
#define MOST_WORK ((int64_t)1 << 32)

enum { SPARE_EFFORT = 1024, SPARE_ROOM = 4096, BYTES_THAT_HALVE_WORTH = 2 << 20 };

static uint64_t add_argument(uint64_t digest, const struct memo_value *argument)
{
    return value_digest(digest + argument->pin, argument->type, argument->bytes);
}

static uint64_t digest_of(const struct occasion *occasion, uint32_t argument_count)
{
    uint64_t digest = digest_add(occasion->code.low, occasion->code.high);
    for (uint32_t i = 0; i < argument_count; i++)
        digest = add_argument(digest, &occasion->arguments[i]);
    return digest;
}

static bool is_in_same_world(const struct memo *memo, const struct world *world)
{
    const struct world *then = &memo->world;
    return worlds_agree(then, world) &&
           (!memo->effects.reads_time ||
            (then->time == world->time && signbit(then->time) == signbit(world->time)));
}

static bool has_same_files(const struct memo *memo)
{
    for (size_t i = 0; i < memo->effects.file_count; i++)
        if (!file_has_stamp(memo->effects.files[i].path, &memo->effects.files[i].stamp))
            return false;
    return true;
}

/* Whether the occasion, as far as it has come, is bound to go on as the memo did. */
static bool follows(struct machine *machine, const struct occasion *occasion,
                    const struct memo *memo)
{
    if (!hash_equal(memo->code, occasion->code) || memo->given_count != occasion->given_count ||
        memo->argument_count < occasion->argument_count ||
        (uint64_t)machine_frame(machine)->depth + memo->depth > machine->max_depth ||
        !is_in_same_world(memo, &machine->call.world))
        return false;
    const int64_t allowed = SPARE_EFFORT + memo->work / 4;
    int64_t effort = allowed;
    bool is_same = true;
    for (uint32_t i = 0; is_same && i < occasion->argument_count; i++) {
        const struct memo_value *then = &memo->arguments[i];
        const struct memo_value *now = &occasion->arguments[i];
        is_same = then->pin == now->pin && type_same(then->type, now->type) &&
                  values_are_same(now->type, then->bytes, now->bytes, &effort);
    }
    machine->call.fuel -= allowed - effort;
    return is_same && has_same_files(memo);
}

struct recollection recall(struct machine *machine, const struct occasion *occasion,
                           uint32_t most_probed_calls)
{
    struct recollection found = {.wanted_pin = -1};
    struct search search;
    batch_search(machine->state->batch, random_mix(digest_of(occasion, occasion->argument_count)),
                 &search);
    for (size_t i = 0; i < search.count && !found.memo && found.wanted_pin < 0; i++) {
        const struct memo *memo = search.found[i];
        if (memo->batch == machine->state->batch && !occasion->is_shared)
            continue;
        if (memo->probed_calls > most_probed_calls || !follows(machine, occasion, memo))
            continue;
        if (memo->argument_count == occasion->argument_count)
            found.memo = memo;
        else
            found.wanted_pin = (int32_t)memo->arguments[occasion->argument_count].pin;
    }
    if (!batch_end_search(machine->state->batch, &search, found.memo))
        found.memo = NULL;
    return found;
}

static void cover(struct machine *machine, int64_t date)
{
    machine->reuse.covered_from = date;
    machine->reuse.covered_work = machine->call.effects.work - date;
}

void replay(struct machine *machine, const struct memo *memo, const struct occasion *occasion,
            bool unshared)
{
    struct op_call *call = &machine->call;
    for (uint32_t i = 0; i < memo->result_count; i++) {
        const struct memo_value *result = &occasion->results[i];
        value_copy(result->bytes, memo->results[i].bytes, type_bytes(result->type));
        if (unshared && type_may_hold_model(result->type))
            value_detach(&call->geometry->parts, result->type, result->bytes);
    }
    const int64_t date = call->effects.work;
    for (size_t i = 0; i < memo->effects.note_count; i++) {
        const struct note_effect *note = &memo->effects.notes[i];
        op_note_at(call, tapes_maker(machine->state->tapes, note->maker)->at, note->maker,
                   note->severity, note->message);
    }
    struct effect_list others = memo->effects;
    others.note_count = 0;
    effects_add_all(&call->effects, &others);
    call->effects.work += memo->work;
    machine->reuse.others_work += memo->work;
    machine->tally.has_reused = true;
    machine->tally.depth =
        MAX(machine->tally.depth, (uint64_t)machine_frame(machine)->depth + memo->depth);
    cover(machine, date);
}

int64_t worth_since(const struct machine *machine, int64_t date)
{
    const int64_t covered = machine->reuse.covered_from >= date ? machine->reuse.covered_work : 0;
    const int64_t markdown =
        1 + (int64_t)(arena_used(machine->reuse.arena) / BYTES_THAT_HALVE_WORTH);
    return (machine->call.effects.work - date - covered) / markdown;
}

static bool all_can_be_kept(const struct memo_value *values, uint32_t count, int64_t *room)
{
    for (uint32_t i = 0; i < count; i++)
        if (!value_can_be_kept(values[i].type, values[i].bytes, room))
            return false;
    return true;
}

static bool takes_models(const struct occasion *occasion)
{
    for (uint32_t i = 0; i < occasion->argument_count; i++)
        if (type_may_hold_geometry(occasion->arguments[i].type))
            return true;
    return false;
}

static struct memo_value *copy_values(struct arena *arena, const struct memo_value *values,
                                      uint32_t count)
{
    struct memo_value *copies = arena_copy(arena, values, count * sizeof *values);
    for (uint32_t i = 0; i < count; i++) {
        copies[i].bytes = arena_copy(arena, values[i].bytes, type_bytes(values[i].type));
        value_detach(arena, copies[i].type, copies[i].bytes);
    }
    return copies;
}

struct remembering {
    struct machine *machine;
    const struct occasion *occasion;
    struct effect_list effects;
    int64_t work;
};

static void make_memo(void *context)
{
    const struct remembering *remembering = context;
    const struct machine *machine = remembering->machine;
    const struct occasion *occasion = remembering->occasion;
    struct arena *arena = machine->reuse.arena;
    const size_t link_count = occasion->argument_count - occasion->given_count + 1;
    struct memo *memo = arena_push(arena, sizeof *memo + link_count * sizeof *memo->links);
    *memo = (struct memo){
        occasion->code,
        machine->call.world,
        .arguments = copy_values(arena, occasion->arguments, occasion->argument_count),
        .given_count = occasion->given_count,
        .argument_count = occasion->argument_count,
        .results = copy_values(arena, occasion->results, occasion->result_count),
        .result_count = occasion->result_count,
        .depth =
            occasion->is_call ? (uint32_t)machine->tally.depth - machine_frame(machine)->depth : 0,
        .probed_calls = occasion->probed_calls,
        .depth_bit = occasion->depth_bit,
        .work = MIN(remembering->work, MOST_WORK),
        .effects = effect_list_copy(arena, &remembering->effects)};
    uint64_t digest = digest_of(occasion, occasion->given_count);
    for (size_t i = 0; i < link_count; i++) {
        if (i > 0)
            digest = add_argument(digest, &occasion->arguments[occasion->given_count + i - 1]);
        memo->links[i] = (struct memo_link){random_mix(digest), .memo = memo};
    }
    batch_add(machine->state->batch, memo);
}

bool remember(struct machine *machine, const struct occasion *occasion, int64_t date)
{
    const struct effects *effects = &machine->call.effects;
    int64_t room = SPARE_ROOM + worth_since(machine, date);
    /* Even if this one is not kept, its callers need not all try in turn. */
    cover(machine, date);
    if (effects->lost > date || (machine->reuse.has_foreign_models && takes_models(occasion)))
        return false;
    struct remembering remembering = {machine, occasion, effects_since(effects, date),
                                      effects->work - date};
    room -= (int64_t)effect_list_bytes(&remembering.effects);
    return room >= 0 && all_can_be_kept(occasion->arguments, occasion->argument_count, &room) &&
           all_can_be_kept(occasion->results, occasion->result_count, &room) &&
           memory_guard(make_memo, &remembering);
}
