/* Working out constants before anything runs. */
#ifndef CORBEL_CHECK_FOLD_H
#define CORBEL_CHECK_FOLD_H

#include "src/check/program.h"

/* Turns a typed operator on constants into a constant, if that is cheap and does not fail. */
void fold_operator(struct program *program, struct node *node);

/* A typed node's value, or NULL if it is not a constant. */
const void *node_constant(const struct node *node);

#endif
