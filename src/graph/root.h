/* The root: the procedure that a command runs, and the values of its inputs. */
#ifndef CORBEL_GRAPH_ROOT_H
#define CORBEL_GRAPH_ROOT_H

#include "src/graph/program.h"

struct root_request {
    const char *name;               /* NULL for the default */
    const char *const *definitions; /* each NAME=EXPRESSION; a later one wins */
    size_t definition_count;
    bool first_if_unclear;
    bool model_only; /* ask for just the output that pictures and meshes show */
};

/* The named procedure of the main file, else `main`, else the one that no other there calls.
 * NULL after an error. */
struct proc *root_find(const struct program *program, const struct root_request *request,
                       struct diagnostics *errors);

/* Adds a procedure without inputs that calls the root and has its outputs. NULL after an error,
 * which goes to `errors` and not to the program's. */
struct proc *root_launch(struct program *program, struct proc *root,
                         const struct root_request *request, struct diagnostics *errors);

#endif
