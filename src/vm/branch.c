#include "src/vm/branch.h"

#include "src/base/memory.h"
#include "src/vm/closure.h"
#include "src/vm/failure.h"
#include "src/vm/finish.h"

static const struct detail *original_of(const struct detail *detail)
{
    while (detail->remaking)
        detail = detail->remaking->source.part->detail;
    return detail;
}

/* Does to the original's branch what was done to the detail, innermost first. */
static bool remake_branch(const struct geometry_pool *geometry_pool, const struct detail *detail,
                          struct model *branch)
{
    for (const struct detail *done = original_of(detail); done != detail;) {
        const struct detail *next = detail;
        while (next->remaking->source.part->detail != done)
            next = next->remaking->source.part->detail;
        struct placed_part source = next->remaking->source;
        source.part =
            model_part(&geometry_pool->geometries[pool_this_thread(geometry_pool->pool)], branch);
        if (!source.part)
            return true;
        if (!model_remake(geometry_pool, &source, &next->remaking->recipe, branch))
            return false;
        done = next;
    }
    return true;
}

const struct tapes *detail_tapes(const struct detail *detail)
{
    return original_of(detail)->suspension->tapes;
}

const struct node *detail_node(const struct detail *detail)
{
    return original_of(detail)->suspension->detail;
}

const struct proc *detail_proc(const struct detail *detail)
{
    return closure_frame(original_of(detail)->suspension->closure)->tape->proc;
}

size_t detail_bytes(const struct detail *detail)
{
    return original_of(detail)->suspension->bytes;
}

struct building {
    struct machine *machine;
    const struct detail *detail;
    struct branch branch;
};

static void run_branch(void *context)
{
    struct building *building = context;
    struct machine *machine = building->machine;
    const struct suspension *suspension = original_of(building->detail)->suspension;
    const struct geometry_pool *geometry_pool = &machine->state->geometry_pool;
    closure_restore(machine, suspension->closure, suspension->bytes);
    machine_start_at(machine, suspension->branch->entry);
    machine->reuse.has_foreign_models =
        suspension->models_of && suspension->models_of != machine->state->serial;
    /* It looks around at once, so that even an endless run of brief branches can be stopped. */
    machine->call.fuel = 0;
    machine->patience = MAX(machine->patience, 4 * HEARTBEAT);
    machine_finish(machine);
    const int thread = pool_this_thread(geometry_pool->pool);
    struct geometry *geometry = &geometry_pool->geometries[thread];
    struct branch *branch = &building->branch;
    branch->tally = machine->tally;
    if (machine->failed) {
        const struct failure *failure = &machine->failure;
        /* Outside the budget, which may be what has run out. */
        struct arena *arena = &machine->state->workers[thread].notes.arena;
        branch->failure.at = failure->node ? failure->node->at : branch->failure.at;
        branch->failure.notes = failure->notes ? arena_format(arena, "%s", failure->notes) : NULL;
        branch->failure.message =
            arena_format(arena, "%s", failure->message ? failure->message : "out of memory");
        branch->failed_call = failure->call;
        return;
    }
    struct model model = *(const struct model *)(machine->last_frame + suspension->branch->slot);
    if (!remake_branch(geometry_pool, building->detail, &model))
        branch->failure.message = stop_requested(geometry_pool->stop)
                                      ? "stopped"
                                      : "a deformation moves this detail out of reach";
    branch->extent = model.extent;
    branch->part = branch->failure.message ? NULL : model_part(geometry, &model);
}

struct branch branch_build(struct synthesis *host, const struct detail *detail,
                           const struct world *world)
{
    struct building building = {machine_new(host->state), detail,
                                .branch.failure.at = detail_node(detail)->at};
    building.machine->call.world = *world;
    if (!memory_guard(run_branch, &building))
        building.branch.failure.message = "this detail needs more memory than the budget "
                                          "(--memory); if it has no end, give --detail SIZE";
    machine_free(building.machine);
    return building.branch;
}
