#include "src/vm/resume.h"

#include "src/base/memory.h"
#include "src/ops/convert.h"
#include "src/vm/branch.h"
#include "src/vm/closure.h"
#include "src/vm/profile.h"

#include <assert.h>
#include <stdlib.h>

typedef ARRAY(struct part *) part_list;

/* A wave is built on all threads, and what it brings comes before the rest. So an endless detail
 * is followed downwards, and does not first fill the memory with its breadth. Waves narrow as they
 * go down. None of this depends on the threads, so neither does which error is the first. */
enum { WIDEST_WAVE = 4096, GENERATIONS_TO_HALVE = 4 };

/* A part, with what is known of the details that it came out of. */
struct descendant {
    struct part *part;
    uint64_t generation;
    const struct detail *landmark; /* the latest whose generation is a power of two, or NULL */
};

typedef ARRAY(struct descendant) descendants;

struct resumption {
    struct synthesis *synthesis;
    struct type type;
    const void *value;
    struct world world;
    struct op_call *call; /* that asks for it, and so may change only copies; or NULL */
    part_list roots;
    part_list pending;  /* to be summarised */
    descendants unseen; /* the last is the first in order */
    descendants wave;   /* the suspended parts that are being built */
    atomic_size_t first_failed;
    atomic_bool has_read_time;
    struct diagnostic failure;
};

static void find_roots(struct resumption *resumption, struct type type, const void *value)
{
    value = value_unboxed(&type, value);
    if (!type_may_hold_model(type))
        return;
    if (type.depth == 0) {
        const struct model *model = value;
        if (model->run_length == 0 && part_has_details(model->part))
            ARRAY_PUSH(NULL, &resumption->roots, model->part);
        return;
    }
    const struct block *list = value_block(value);
    for (size_t i = 0; i < list->count; i++)
        find_roots(resumption, type_item(type), list->items + i * type_bytes(type_item(type)));
}

/* Copies the parts that have details below them, each once, with those still to be built. */
static struct part *own_copy(struct op_call *call, struct part *root)
{
    struct hash_map copies = {0};
    ARRAY(struct part **) links = {0};
    ARRAY_PUSH(&call->scratch, &links, &root);
    while (links.count > 0) {
        struct part **link = ARRAY_POP(&links);
        if (!part_has_details(*link))
            continue;
        const struct hash key = number_key((uintptr_t)*link);
        struct part *copy = hash_map_get(&copies, key);
        if (!copy) {
            copy = arena_copy(&call->geometry->parts, *link, sizeof *copy);
            hash_map_put(&call->scratch, &copies, key, copy);
            copy->flags &= ~(uint32_t)PART_VISITED;
            copy->child = copy->kind == PART_DETAIL ? NULL : copy->child;
            ARRAY_PUSH(&call->scratch, &links, &copy->child);
            if (copy->kind == PART_PAIR)
                ARRAY_PUSH(&call->scratch, &links, &copy->second);
        }
        *link = copy;
    }
    arena_free(&call->scratch);
    return root;
}

static void add_unseen(struct resumption *resumption, struct descendant from, struct part *part)
{
    from.part = part;
    if (part_has_details(part))
        ARRAY_PUSH(NULL, &resumption->unseen, from);
}

static size_t wave_width(uint64_t generation)
{
    const uint64_t halvings = generation / GENERATIONS_TO_HALVE;
    return halvings < 12 ? WIDEST_WAVE >> halvings : 1;
}

/* Makes a wave of the next suspended parts, in order and each once. */
static void gather_wave(struct resumption *resumption)
{
    descendants *wave = &resumption->wave;
    wave->count = 0;
    while (resumption->unseen.count > 0 &&
           (wave->count == 0 || wave->count < wave_width(wave->items[0].generation))) {
        const struct descendant next = ARRAY_POP(&resumption->unseen);
        struct part *part = next.part;
        if (part->flags & PART_VISITED)
            continue;
        part->flags |= PART_VISITED;
        if (part->kind == PART_DETAIL)
            ARRAY_PUSH(NULL, wave, next);
        if (part->kind == PART_PAIR)
            add_unseen(resumption, next, part->second);
        add_unseen(resumption, next, part->child);
    }
}

static void add_branch(struct resumption *resumption, struct descendant built)
{
    if (resumption->call)
        built.part->child = own_copy(resumption->call, built.part->child);
    built.generation++;
    if ((built.generation & (built.generation - 1)) == 0)
        built.landmark = built.part->detail;
    add_unseen(resumption, built, built.part->child);
}

static bool is_endless(const struct descendant *descendant)
{
    const struct detail *detail = descendant->part->detail;
    const struct detail *landmark = descendant->landmark;
    return landmark && landmark->suspension && detail->suspension &&
           suspensions_are_alike(landmark->suspension, detail->suspension);
}

/* Keeps it if it is the first in the wave's order so far. */
static void note_failure(struct resumption *resumption, size_t index, const struct branch *branch)
{
    pthread_mutex_lock(&resumption->synthesis->state->lock);
    if (index < atomic_load(&resumption->first_failed)) {
        atomic_store(&resumption->first_failed, index);
        resumption->failure = branch->failure;
    }
    pthread_mutex_unlock(&resumption->synthesis->state->lock);
}

static void build_branch(void *context, size_t index, int thread)
{
    struct resumption *resumption = context;
    struct synth_state *state = resumption->synthesis->state;
    struct part *part = resumption->wave.items[index].part;
    if (index > atomic_load(&resumption->first_failed))
        return;
    if (is_endless(&resumption->wave.items[index])) {
        const struct diagnostic endless = {
            SEVERITY_ERROR, detail_node(part->detail)->at,
            "this detail holds itself for ever; if it is to have no end, give --detail SIZE", NULL};
        note_failure(resumption, index, &(struct branch){.failure = endless});
        return;
    }
    const struct branch branch =
        branch_build(resumption->synthesis, part->detail, &resumption->world);
    if (branch.failure.message) {
        note_failure(resumption, index, &branch);
        return;
    }
    profile_detail(&state->workers[thread], detail_node(part->detail), &part->bounds,
                   &branch.extent);
    assert(part->kind == PART_DETAIL && !part->child && "a detail is completed once");
    part->child = branch.part;
    if (branch.tally.has_read_time)
        atomic_store(&resumption->has_read_time, true);
}

/* Brings the counts and bounds up to date, from the branches upwards. */
static void summarise_from(struct resumption *resumption, struct part *root)
{
    ARRAY_PUSH(NULL, &resumption->pending, root);
    while (resumption->pending.count > 0) {
        struct part *part = ARRAY_LAST(&resumption->pending);
        if (part_has_details(part) && part_has_details(part->child)) {
            ARRAY_PUSH(NULL, &resumption->pending, part->child);
        } else if (part_has_details(part) && part->kind == PART_PAIR &&
                   part_has_details(part->second)) {
            ARRAY_PUSH(NULL, &resumption->pending, part->second);
        } else {
            if (part_has_details(part))
                part_summarise(part);
            resumption->pending.count--;
        }
    }
}

static void resume_all(void *context)
{
    struct resumption *resumption = context;
    const struct synthesis *synthesis = resumption->synthesis;
    find_roots(resumption, resumption->type, resumption->value);
    for (size_t i = resumption->roots.count; i-- > 0;)
        add_unseen(resumption, (struct descendant){0}, resumption->roots.items[i]);

    for (gather_wave(resumption); resumption->wave.count > 0; gather_wave(resumption)) {
        pool_for(synthesis->state->options.pool, resumption->wave.count, build_branch, resumption);
        if (resumption->failure.message)
            return;
        for (size_t i = resumption->wave.count; i-- > 0;)
            add_branch(resumption, resumption->wave.items[i]);
    }
    for (size_t i = 0; i < resumption->roots.count; i++)
        summarise_from(resumption, resumption->roots.items[i]);
}

static bool resume(struct resumption *resumption)
{
    atomic_store(&resumption->first_failed, SIZE_MAX);
    const bool finished = memory_guard(resume_all, resumption);
    free(resumption->roots.items);
    free(resumption->pending.items);
    free(resumption->unseen.items);
    free(resumption->wave.items);
    if (!finished)
        memory_fail();
    return !resumption->failure.message;
}

bool resume_details(struct synthesis *synthesis, struct type type, const void *value)
{
    const struct synth_options *options = &synthesis->state->options;
    if (options->leaves_details)
        return true;
    struct resumption resumption = {synthesis, type, value, .world = options->world};
    const bool succeeded = resume(&resumption);
    if (!succeeded)
        diagnostics_add(&synthesis->diagnostics, &resumption.failure);
    synthesis->tally.has_read_time |= resumption.has_read_time;
    return succeeded;
}

bool resume_for_operator(struct op_call *call, const struct part **part)
{
    const struct machine *machine =
        (const struct machine *)((char *)call - offsetof(struct machine, call));
    const struct model copy = model_of_part(own_copy(call, (struct part *)*part));
    const struct world *root = &machine->state->options.world;
    struct resumption resumption = {
        machine->state->synthesis, type_of(TYPE_MODEL), &copy,
        .world = {call->world.time, .detail = root->is_above_blocks ? 0 : root->detail},
        .call = call};
    if (!resume(&resumption))
        return op_fail(call, "%s", resumption.failure.message);
    if (resumption.has_read_time)
        effects_read_time(&call->effects);
    /* Other machines have built the branches, and had their notes and files. */
    if (machine->state->tapes->launch->proc->knows_place)
        effects_lose_track(&call->effects);
    *part = copy.part;
    return true;
}
