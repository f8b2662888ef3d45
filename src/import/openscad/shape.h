/* What a node becomes: a piece of Corbel with places for other pieces. Equal shapes are one, so
 * that what a module or a loop repeated is written once. NULL is the empty shape. */
#ifndef CORBEL_IMPORT_OPENSCAD_SHAPE_H
#define CORBEL_IMPORT_OPENSCAD_SHAPE_H

#include "src/base/array.h"
#include "src/base/map.h"
#include "src/base/text.h"

/* In a pattern. No quoted string holds either. */
#define PART "\1"    /* the next of the parts */
#define VARYING "\2" /* the argument */

typedef ARRAY(struct shape *) shape_list;

struct shape {
    const char *pattern;
    const char *stem; /* of a name for its row */
    bool is_flat; /* it is a [[Vector]] whose outer outlines run anticlockwise, and not a Model */
    shape_list parts;
    const char *argument; /* what a loop could vary, or NULL */
    const char *argument_name;
    const char *placed;  /* a pattern for the same at another place, or NULL */
    const char *comment; /* or NULL; with one it has a row */
    bool has_paint;
    bool may_vanish; /* it may come to nothing when it is built */

    size_t number; /* its parts have lower ones */
    size_t uses;
    const char *text; /* once written: its row's name, or all of it */
};

/* Set the arena and zero the rest. */
struct shapes {
    struct arena *arena;
    struct map by_content;
    shape_list all;
    struct text scratch; /* to be freed by the owner */
};

/* The one shape that is like this. Its parts are not NULL, and are copied. */
struct shape *shape_of(struct shapes *shapes, struct shape shape);
/* One that is made of a part, whose stem it takes unless it has its own. NULL if that is. */
struct shape *shape_around(struct shapes *shapes, struct shape shape, struct shape *part);
/* The union of shapes of one dimension, of which any may be NULL. Runs that differ only in their
 * argument become loops. */
struct shape *shape_union(struct shapes *shapes, struct shape *const *parts, size_t count);

/* Appends a row for each shape that is long or repeated, and returns the text of the whole. */
const char *shapes_write(struct shapes *shapes, struct shape *whole, struct text *out);
/* Appends a row, broken into lines if it is long. */
void write_row(struct text *out, const char *name, const char *value);

#endif
