/* From a checked program to tapes. */
#ifndef CORBEL_SYNTH_COMPILE_H
#define CORBEL_SYNTH_COMPILE_H

#include "src/graph/program.h"

struct tapes;

/* NULL if `launch` reaches a broken procedure; the program's errors say what is wrong with it. */
struct tapes *tapes_compile(const struct program *program, const struct proc *launch);
void tapes_free(struct tapes *tapes);

#endif
