/* A node while it is translated: reading its arguments, writing values, and saying what cannot be
 * done. */
#ifndef CORBEL_IMPORT_OPENSCAD_NODE_H
#define CORBEL_IMPORT_OPENSCAD_NODE_H

#include "src/import/openscad/csg.h"
#include "src/import/openscad/openscad.h"
#include "src/import/openscad/shape.h"
#include "src/maths/affine.h"

struct found_font {
    const char *name;
    const char *path; /* or NULL */
};

struct translation {
    struct shapes shapes;
    struct diagnostics *diagnostics;
    const char *way_back; /* from the folder of the file that is written to the tree's; empty, or
                             with a final slash */
    struct text content;  /* of a file that a node names; to be freed by the owner */
    font_finder *find_font;
    ARRAY(struct found_font) fonts;
};

struct visit {
    struct translation *translation;
    struct arena *arena;
    struct shapes *shapes;
    const struct csg_node *node;
    const char *parameters; /* its arguments' names in order, with a space around each */
    shape_list children;    /* all of one dimension; the empty ones are NULL */
};

/* Undefined if it is not given. */
const struct csg_value *visit_value(const struct visit *visit, const char *name);
/* Bools count as numbers. */
double visit_number(const struct visit *visit, const char *name, double otherwise);
const char *visit_string(const struct visit *visit, const char *name);
/* The first numbers of a list, or one number for all. */
struct vec3 value_vector(const struct csg_value *value, double otherwise);
/* How many sides OpenSCAD gives a circle, by $fn, $fa and $fs. */
int visit_sides(const struct visit *visit, double radius);
/* Those three as further arguments of a procedure in compat/openscad.corbel. */
const char *visit_fineness(const struct visit *visit);

const char *number_text(struct arena *arena, double number);
const char *vector_text(struct arena *arena, struct vec3 vector);
const char *quoted_text(const struct visit *visit, const char *string);

void visit_warn(const struct visit *visit, const char *message);
/* Adds an error that names the node, and returns a comment that says the same. `why` is printable.
 */
const char *visit_fail(const struct visit *visit, const char *why);
/* The same, and an unwired row in the node's place. */
struct shape *visit_refuse(const struct visit *visit, bool is_flat, const char *why);

#endif
