/* The store: results of costly calls and operators, kept from one synthesis to the next. Any number
 * of syntheses may use one at once. It has to outlast them, and the mesh files have to outlast it.
 */
#ifndef CORBEL_VM_STORE_H
#define CORBEL_VM_STORE_H

#include "src/vm/store_figures.h"

struct store;

struct store *store_new(void);
void store_free(struct store *store);

/* Since it was made. */
struct store_figures store_figures(struct store *store);

#endif
