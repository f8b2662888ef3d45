/* From a file to the tapes of its root: the one way in which programs are compiled. */
#ifndef CORBEL_API_LAUNCH_H
#define CORBEL_API_LAUNCH_H

#include "src/api/settings.h"
#include "src/check/root.h"
#include "src/compile/compile.h"

/* Appends a procedure file that would show a mesh file if it stood beside it. `up` is the mesh's.
 */
void write_mesh_viewer(struct text *out, const char *path, const struct settings *settings);

/* The same for several, which are the choices of its inputs. It is to lie in the current folder. */
void write_mesh_browser(struct text *out, const char *const *paths, size_t count,
                        const struct settings *settings);

/* The user wrote no procedure for a mesh file, so what is said of it has no place in one. */
void forget_places(struct diagnostics *diagnostics);

struct launch_request {
    struct root_request root;
    const char *root_path; /* the file of a named root, if that may be a used one */
    bool leaves_details;   /* as the synthesis will */
    /* For work in progress: inputs without a value get plain ones, and a root without a model
     * gives all its outputs. */
    bool is_lenient;
    struct proc *probed; /* or NULL; see probe.h */
    node_list probed_nodes;
};

/* It adds to the program, which therefore serves only once. NULL after an error: one in `errors`,
 * or among the program's own if the root reaches a broken procedure. */
struct tapes *launch_compile(struct program *program, const struct launch_request *request,
                             struct diagnostics *errors);

#endif
