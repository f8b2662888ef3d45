/* Finding loops, giving each node its type, and putting conversions on the wires that need them. */
#ifndef CORBEL_GRAPH_TYPING_H
#define CORBEL_GRAPH_TYPING_H

#include "src/graph/program.h"

/* The procedure is lowered, and the `needs` of those it calls are known. */
void type_proc(struct program *program, struct proc *proc);

#endif
