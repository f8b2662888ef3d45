/* Ending a machine with an error at its current instruction, and the chain of calls that led there.
 */
#ifndef CORBEL_VM_FAILURE_H
#define CORBEL_VM_FAILURE_H

#include "src/vm/endless.h"

/* None of these leaves through the memory guard. */
void machine_fail(struct machine *machine); /* with the message of op_fail */
void machine_fail_for_depth(struct machine *machine);
void machine_fail_for_repeat(struct machine *machine, const struct repeat *repeat);
void machine_fail_for_memory(struct machine *machine);

/* Adds the failure of a machine that has ended. */
void failure_report(const struct machine *machine, struct diagnostics *diagnostics);

/* Says whether the budget or the system refused. */
void describe_lack_of_memory(const struct budget *budget, struct text *message);

#endif
