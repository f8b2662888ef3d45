/* Taking a model apart at its names, for operators that make its solids again and keep those. */
#ifndef CORBEL_MODEL_NAMES_H
#define CORBEL_MODEL_NAMES_H

#include "src/model/model.h"
#include "src/model/visit.h"

/* Names inside more than so many others are dropped. */
enum { MOST_NAME_LEVELS = 64 };

/* Yields, in order, the outermost names and the largest parts that have none. It is used as
 * next_run is, but what is pushed keeps its wrappers. */
bool next_name_or_nameless(placed_parts *pending, size_t floor, struct placed_part *piece);

/* A model that appears as the placed part does. */
struct model model_of_placed(struct geometry *geometry, const struct placed_part *placed);

#endif
