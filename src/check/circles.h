/* Procedures that call each other in circles. */
#ifndef CORBEL_CHECK_CIRCLES_H
#define CORBEL_CHECK_CIRCLES_H

#include "src/check/program.h"

typedef ARRAY(proc_list) circle_list;

/* Its callers and then its owner, or NULL past them. A constant default is copied to the owner's
 * callers, and then no longer called. */
struct proc *proc_dependant(const struct proc *proc, size_t index);

/* Every procedure is in one, if only by itself. Each comes after those that depend on it. */
circle_list find_circles(struct arena *arena, const struct program *program);

#endif
