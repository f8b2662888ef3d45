#include "src/vm/resume.h"

#include "src/base/memory.h"
#include "src/ops/convert.h"
#include "src/vm/branch.h"
#include "src/vm/profile.h"

#include <assert.h>
#include <stdlib.h>

typedef ARRAY(struct part *) part_list;

struct resumption {
    struct synthesis *synthesis;
    struct type type;
    const void *value;
    part_list roots;
    part_list pending;
    part_list wave; /* the suspended parts that are being built */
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

/* Makes the wave of the suspended parts at and below those pending, in order and each once. */
static void gather_wave(struct resumption *resumption)
{
    resumption->wave.count = 0;
    while (resumption->pending.count > 0) {
        struct part *part = ARRAY_POP(&resumption->pending);
        if (!part_has_details(part) || part->flags & PART_VISITED)
            continue;
        part->flags |= PART_VISITED;
        if (part->kind == PART_DETAIL)
            ARRAY_PUSH(NULL, &resumption->wave, part);
        if (part->kind == PART_PAIR)
            ARRAY_PUSH(NULL, &resumption->pending, part->second);
        ARRAY_PUSH(NULL, &resumption->pending, part->child);
    }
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
    struct part *part = resumption->wave.items[index];
    if (index > atomic_load(&resumption->first_failed))
        return;
    const struct branch branch =
        branch_build(resumption->synthesis, part->detail, &state->options.world);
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
        ARRAY_PUSH(NULL, &resumption->pending, resumption->roots.items[i]);

    for (gather_wave(resumption); resumption->wave.count > 0; gather_wave(resumption)) {
        pool_for(synthesis->state->options.pool, resumption->wave.count, build_branch, resumption);
        if (resumption->failure.message) {
            diagnostics_add(&resumption->synthesis->diagnostics, &resumption->failure);
            return;
        }
        for (size_t i = resumption->wave.count; i-- > 0;)
            ARRAY_PUSH(NULL, &resumption->pending, resumption->wave.items[i]->child);
    }
    for (size_t i = 0; i < resumption->roots.count; i++)
        summarise_from(resumption, resumption->roots.items[i]);
}

bool resume_details(struct synthesis *synthesis, struct type type, const void *value)
{
    if (synthesis->state->options.leaves_details)
        return true;
    struct resumption resumption = {synthesis, type, value, .first_failed = SIZE_MAX};
    const bool finished = memory_guard(resume_all, &resumption);
    free(resumption.roots.items);
    free(resumption.pending.items);
    free(resumption.wave.items);
    if (!finished)
        memory_fail();
    synthesis->tally.has_read_time |= resumption.has_read_time;
    return !resumption.failure.message;
}
