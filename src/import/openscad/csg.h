/* Reading the tree that `openscad -o part.csg` writes. */
#ifndef CORBEL_IMPORT_OPENSCAD_CSG_H
#define CORBEL_IMPORT_OPENSCAD_CSG_H

#include "src/base/diagnostic.h"

enum { CSG_MAX_NESTING = 2000 };

enum csg_kind { CSG_UNDEFINED, CSG_BOOL, CSG_NUMBER, CSG_STRING, CSG_LIST };

struct csg_value {
    enum csg_kind kind;
    double number; /* 0 or 1 for a Bool; it may be infinite or NaN */
    const char *string;
    ARRAY(struct csg_value) items;
};

struct csg_argument {
    const char *name; /* NULL if it goes by position */
    struct csg_value value;
};

struct csg_node {
    const char *name;
    struct span at; /* of the name */
    ARRAY(struct csg_argument) arguments;
    ARRAY(struct csg_node *) children; /* without those that % or * leaves out */
};

/* A group of the file's nodes, or of just the first that has a `!`. NULL after an error. */
struct csg_node *csg_read(struct arena *arena, const struct source *source,
                          struct diagnostics *errors);

#endif
