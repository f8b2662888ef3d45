/* Choosing names that are free in a procedure. */
#ifndef CORBEL_EDIT_EDIT_NAMES_H
#define CORBEL_EDIT_EDIT_NAMES_H

#include "src/edit/edit.h"

/* Names that are not free, gathered once so that many can be chosen. A zeroed set is empty. */
struct taken_names {
    struct map names;
    struct map numbers; /* for a stem, the last number that was tried after it */
};

/* Adds every name that the procedure's text has for a value, as query_name_is_taken sees them. */
void edit_gather_names(struct edit *edit, const struct proc *proc, struct taken_names *taken);

/* Takes a name that is the stem with a number, in place of any that it ends in. */
const char *edit_take_numbered(struct edit *edit, struct taken_names *taken, const char *stem);

/* The same, but the stem itself if that is free. */
const char *edit_take_name(struct edit *edit, struct taken_names *taken, const char *stem);

/* One name that is free in the procedure. */
const char *edit_fresh_name(struct edit *edit, const struct proc *proc, const char *stem);

/* False, with a refusal, unless a new value of the procedure can have the name. With NULL, any
 * name will do. */
bool edit_check_name(struct edit *edit, const struct proc *proc, const char *name);

#endif
