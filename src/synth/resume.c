#include "src/synth/resume.h"

#include "src/base/memory.h"
#include "src/ops/convert.h"
#include "src/synth/closure.h"
#include "src/synth/failure.h"
#include "src/synth/profile.h"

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
    struct machine *failed;
};

static bool is_unfinished(const struct part *part)
{
    return part && part->flags & PART_HAS_SUSPENDED;
}

static void find_roots(struct resumption *resumption, struct type type, const void *value)
{
    value = value_unboxed(&type, value);
    if (!type_may_hold_model(type))
        return;
    if (type.depth == 0) {
        const struct model *model = value;
        if (model->run_length == 0 && is_unfinished(model->part))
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
        if (!is_unfinished(part) || part->flags & PART_VISITED)
            continue;
        part->flags |= PART_VISITED;
        if (part->kind == PART_DETAIL)
            ARRAY_PUSH(NULL, &resumption->wave, part);
        if (part->kind == PART_PAIR)
            ARRAY_PUSH(NULL, &resumption->pending, part->second);
        ARRAY_PUSH(NULL, &resumption->pending, part->child);
    }
}

/* Keeps the machine if its failure is the first in the wave's order so far. */
static struct machine *note_failure(struct resumption *resumption, size_t index,
                                    struct machine *machine)
{
    pthread_mutex_lock(&resumption->synthesis->state->lock);
    struct machine *surplus = machine;
    if (index < atomic_load(&resumption->first_failed)) {
        atomic_store(&resumption->first_failed, index);
        surplus = resumption->failed;
        resumption->failed = machine;
    }
    pthread_mutex_unlock(&resumption->synthesis->state->lock);
    return surplus;
}

static const struct detail *original_of(const struct detail *detail)
{
    while (detail->remaking)
        detail = detail->remaking->source.part->detail;
    return detail;
}

/* Does to the original's branch what was done to the detail, innermost first. */
static bool remake_branch(const struct foundry *foundry, const struct detail *detail,
                          struct model *branch)
{
    for (const struct detail *done = original_of(detail); done != detail;) {
        const struct detail *next = detail;
        while (next->remaking->source.part->detail != done)
            next = next->remaking->source.part->detail;
        struct placed_part source = next->remaking->source;
        source.part = model_part(&foundry->geometries[pool_this_thread()], branch);
        if (!source.part)
            return true;
        placed_unwrap(&source);
        if (!model_remake(foundry, &source, &next->remaking->recipe, branch))
            return false;
        done = next;
    }
    return true;
}

static void build_branch(void *context, size_t index, int thread)
{
    struct resumption *resumption = context;
    struct synth_state *state = resumption->synthesis->state;
    struct part *part = resumption->wave.items[index];
    const struct suspension *suspension = original_of(part->detail)->suspension;
    if (index > atomic_load(&resumption->first_failed))
        return;
    struct machine *machine = machine_new(state);
    closure_restore(machine, suspension->closure, suspension->bytes);
    machine_start_at(machine, suspension->branch->entry);
    machine->call.fuel = 0; /* so that even an endless run of brief branches can be stopped */
    machine_finish(machine);
    if (machine->failed) {
        machine_free(note_failure(resumption, index, machine));
        return;
    }
    struct model branch = *(const struct model *)(machine->last_frame + suspension->branch->slot);
    if (!remake_branch(&state->foundry, part->detail, &branch)) {
        op_fail(&machine->call, "a deformation moves this detail out of reach");
        op_poll(&machine->call);
        machine_fail(machine);
        machine_free(note_failure(resumption, index, machine));
        return;
    }
    machine_free(machine);
    profile_detail(&state->workers[thread], suspension->detail, &part->bounds, &branch);
    part->child = model_part(&state->foundry.geometries[thread], &branch);
}

/* Brings the counts and bounds up to date, from the branches upwards. */
static void summarise_from(struct resumption *resumption, struct part *root)
{
    ARRAY_PUSH(NULL, &resumption->pending, root);
    while (resumption->pending.count > 0) {
        struct part *part = ARRAY_LAST(&resumption->pending);
        if (is_unfinished(part) && is_unfinished(part->child)) {
            ARRAY_PUSH(NULL, &resumption->pending, part->child);
        } else if (is_unfinished(part) && part->kind == PART_PAIR && is_unfinished(part->second)) {
            ARRAY_PUSH(NULL, &resumption->pending, part->second);
        } else {
            if (is_unfinished(part))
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
        if (resumption->failed) {
            failure_report(resumption->failed, &resumption->synthesis->diagnostics);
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
    struct resumption resumption = {synthesis, type, value, .first_failed = SIZE_MAX};
    const bool finished = memory_guard(resume_all, &resumption);
    const bool failed = resumption.failed != NULL;
    machine_free(resumption.failed);
    free(resumption.roots.items);
    free(resumption.pending.items);
    free(resumption.wave.items);
    if (!finished)
        memory_fail();
    return !failed;
}
