/* Part of a world, at one size of detail. */
#ifndef CORBEL_DETAIL_REGION_H
#define CORBEL_DETAIL_REGION_H

#include "src/detail/selection.h"

/* Resolves a selection that has a region and has been started, by its world's `detail`. */
void select_region(struct selection *selection);

#endif
