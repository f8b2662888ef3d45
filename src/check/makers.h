/* Makers: the numbers by which primitives and notes name the operators that made them.
 *
 * A number follows from what the operator computes and in which procedure, and not from where its
 * row stands. So what is reused after an edit still names the right row. */
#ifndef CORBEL_CHECK_MAKERS_H
#define CORBEL_CHECK_MAKERS_H

#include "src/check/program.h"

/* Numbers the operators of a procedure, which come in `order` after their operands. No two in the
 * program get the same number. */
void number_makers(struct program *program, const struct proc *proc, node_list order);

/* NULL if the program has none of this number. */
const struct node *program_maker(const struct program *program, uint32_t maker);

#endif
