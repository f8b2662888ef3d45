/* From a procedure as written to untyped nodes: names, calls and defaults are resolved. */
#ifndef CORBEL_CHECK_LOWER_H
#define CORBEL_CHECK_LOWER_H

#include "src/check/program.h"

/* Every procedure of the program must have been declared. */
void lower_proc(struct program *program, struct proc *proc);

/* Fills a launch procedure with a call of `root`. `arguments` has an expression or NULL for each
 * of the root's inputs. */
void lower_launch(struct program *program, struct proc *launch, struct proc *root,
                  struct expr *const *arguments);

#endif
