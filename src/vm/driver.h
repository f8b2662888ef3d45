/* Running a scene's drivers: many brief evaluations, one after another on one machine. */
#ifndef CORBEL_VM_DRIVER_H
#define CORBEL_VM_DRIVER_H

#include "src/ops/object.h"
#include "src/vm/synthesis.h"

/* A copy that lies in one piece. Running thousands is mostly waiting for memory otherwise. */
const struct driver *drivers_pack(struct arena *arena, const struct driver *drivers);

/* For one thread of the host's pool, which has the drivers' tapes. It never waits for another. */
struct machine *driver_machine_new(struct synthesis *host, const struct world *world, int thread);
void driver_machine_free(struct machine *machine);

/* Runs a list of drivers into their settings, and sets the flag if any read the time. False after
 * setting the failure, whose text lasts as long as the machine; which then runs no more. */
bool drivers_run(struct machine *machine, const struct driver *drivers, void *settings,
                 bool *has_read_time, struct diagnostic *failure);

#endif
