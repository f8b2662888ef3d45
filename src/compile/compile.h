/* From a checked program to tapes. */
#ifndef CORBEL_COMPILE_COMPILE_H
#define CORBEL_COMPILE_COMPILE_H

#include "src/check/program.h"

struct tapes;

/* NULL if `launch` reaches a broken procedure; the program's errors say what is wrong with it.
 * Unless `probed` is NULL, these typed nodes of it get a probe; none is inside a loop (probe.h). */
struct tapes *tapes_compile(struct program *program, const struct proc *launch,
                            const struct proc *probed, node_list nodes);
/* Of the launch procedure. */
struct type tapes_output_type(const struct tapes *tapes, size_t output);

/* Whether anything in them may read the time. */
bool tapes_read_time(const struct tapes *tapes);

/* Whether anything in them may read an object's matrix; or follow a vertex of its model. */
bool tapes_read_objects(const struct tapes *tapes);
bool tapes_follow_meshes(const struct tapes *tapes);

/* They hold it. */
const struct program *tapes_program(const struct tapes *tapes);
const struct proc *tapes_launch(const struct tapes *tapes);

/* They last until each holder, of which the compiler's caller is the first, has freed them. */
struct tapes *tapes_hold(const struct tapes *tapes);
void tapes_free(struct tapes *tapes);

/* The operator that a primitive's `maker` stands for, or NULL. The numbers are scattered. */
const struct node *tapes_maker(const struct tapes *tapes, uint32_t maker);

#endif
