#include "src/vm/driver.h"

#include "src/vm/closure.h"
#include "src/vm/failure.h"
#include "src/vm/interpret.h"
#include "src/vm/probe_hooks.h"

const struct driver *drivers_pack(struct arena *arena, const struct driver *drivers)
{
    const struct driver *first = NULL;
    for (const struct driver **link = &first; drivers; drivers = drivers->next) {
        struct driver *copy = arena_copy(arena, drivers, sizeof *copy);
        copy->code = closure_pack(arena, drivers->code);
        *link = copy;
        link = &copy->next;
    }
    return first;
}

struct machine *driver_machine_new(struct synthesis *host, const struct world *world, int thread)
{
    struct machine *machine = machine_new(host->state);
    machine_bind(machine, thread);
    machine->call.world = *world;
    machine->patience = INT64_MAX;
    machine->reuse.has_foreign_models = true;
    return machine;
}

void driver_machine_free(struct machine *machine)
{
    if (machine)
        machine_gather_frames(machine);
    machine_free(machine);
}

static void run_driver(struct machine *machine, const struct driver *driver, void *settings)
{
    const struct suspension *suspension = driver->code;
    closure_restore(machine, suspension->closure, suspension->bytes);
    machine_start_at(machine, suspension->branch->entry);
    interpret(machine);
    if (machine->failed)
        return;
    setting_store((char *)settings + driver->offset, driver->type,
                  frame_slot(machine_frame(machine), suspension->branch->slot));
    machine_gather_frames(machine);
    if (machine->blocks.last)
        scope_release(&machine->call.heap, &machine->blocks, NULL, NULL);
    while (machine->roots.count > 0)
        arena_pop(&machine->stack, ARRAY_POP(&machine->roots));
    machine->call.bases[0] = NULL;
}

bool drivers_run(struct machine *machine, const struct driver *drivers, void *settings,
                 bool *has_read_time, struct diagnostic *failure)
{
    const int64_t date = machine->call.effects.work;
    for (const struct driver *driver = drivers; driver && !machine->failed; driver = driver->next)
        run_driver(machine, driver, settings);
    *has_read_time |= machine->call.effects.time_read > date;
    const struct failure *own = &machine->failure;
    if (machine->failed)
        *failure = (struct diagnostic){SEVERITY_ERROR, own->node ? own->node->at : NOWHERE,
                                       own->message ? own->message : "out of memory", own->notes};
    return !machine->failed;
}
