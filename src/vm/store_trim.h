/* Choosing what the store drops. The caller has its lock. */
#ifndef CORBEL_VM_STORE_TRIM_H
#define CORBEL_VM_STORE_TRIM_H

#include "src/vm/store_state.h"

/* After a batch was closed. */
void store_trim(struct store *store, struct batch *closed, bool has_failed,
                struct store_limits limits);

/* Frees the batches that nothing lists or holds. */
void store_sweep(struct store *store);

#endif
