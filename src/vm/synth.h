/* The synthesiser: runs compiled tapes on the task pool, within limits. */
#ifndef CORBEL_VM_SYNTH_H
#define CORBEL_VM_SYNTH_H

#include "src/vm/synthesis.h"

/* The result owns the lists and models in its outputs. */
struct synthesis *synthesise(const struct tapes *tapes, const struct synth_options *options);
/* One that has run nothing, to build branches in: see branch.h. */
struct synthesis *synthesis_empty(const struct tapes *tapes, const struct synth_options *options);

/* For the branches that are built in it from now on. */
void synthesis_set_stop(struct synthesis *synthesis, struct stop *stop);

/* Moves the notes and warnings of the branches that were built in it. */
void synthesis_take_notes(struct synthesis *synthesis, struct diagnostics *into);

/* Rolling back releases the branches that were built in it since the checkpoint, but for their
 * failures. It is refused, with false, if a probe has kept inputs from them. */
void synthesis_checkpoint(struct synthesis *synthesis);
bool synthesis_roll_back(struct synthesis *synthesis);

/* It will not be rolled back before the next checkpoint, so what it has built may be reused. */
void synthesis_settle(struct synthesis *synthesis);

/* Of its geometry. */
size_t synthesis_bytes(const struct synthesis *synthesis);

/* It lasts until each holder, of which its maker is the first, has freed it. */
struct synthesis *synthesis_hold(struct synthesis *synthesis);
void synthesis_free(struct synthesis *synthesis);

#endif
