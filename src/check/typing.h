/* Finding loops, giving each node its type, and putting conversions on the wires that need them. */
#ifndef CORBEL_CHECK_TYPING_H
#define CORBEL_CHECK_TYPING_H

#include "src/check/program.h"

/* The procedure is lowered, and the `needs` of those it calls are known. */
void type_proc(struct program *program, struct proc *proc);

#endif
