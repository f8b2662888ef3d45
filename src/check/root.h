/* The root: the procedure that a command runs, and the values of its inputs. */
#ifndef CORBEL_CHECK_ROOT_H
#define CORBEL_CHECK_ROOT_H

#include "src/check/program.h"

struct root_request {
    const char *name;               /* NULL for the default */
    const char *const *definitions; /* each NAME=EXPRESSION; a later one wins */
    size_t definition_count;
    bool first_if_unclear;
    bool model_only;         /* ask for just the output that pictures and meshes show */
    bool outlines_only;      /* or for its outlines */
    const char *only_output; /* or for just this one, which it has; else NULL */
    bool defers_nothing;     /* a scene's models and drivers are evaluated with the rest */
};

/* Whether it has an output that pictures and meshes can show. */
bool proc_can_be_shown(const struct proc_decl *proc);

/* Finds the first output that is an outline or a list of them. False after an error. */
bool root_find_outlines(const struct proc_decl *root, size_t *output, struct diagnostics *errors);

/* Whether an output has Objects. */
bool proc_makes_scene(const struct proc *proc);

/* The named procedure of the main file, else `main`, else the one that no other there calls.
 * NULL after an error. */
struct proc *root_find(const struct program *program, const struct root_request *request,
                       struct diagnostics *errors);

/* Adds a procedure without inputs that calls the root and has its outputs. NULL after an error,
 * which goes to `errors` and not to the program's. */
struct proc *root_launch(struct program *program, struct proc *root,
                         const struct root_request *request, struct diagnostics *errors);

#endif
