/* How one file of a program calls into another, and adding the `use` lines for that. */
#ifndef CORBEL_EDIT_EDIT_USES_H
#define CORBEL_EDIT_EDIT_USES_H

#include "src/edit/edit.h"

/* Whether it has a `use` of the other without `as`. */
bool module_uses_plainly(const struct module *user, const struct module *used);
/* The name after `as` in a `use` of the other, or NULL. */
const char *module_alias_for(const struct module *user, const struct module *used);
bool modules_share_folder(struct arena *arena, const struct module *a, const struct module *b);
/* The way from the user's folder to the other file. */
const char *module_path_to(struct arena *arena, const struct module *user,
                           const struct module *used);
/* A name for the other file that the user has not given yet. */
const char *module_free_alias(struct arena *arena, const struct module *user,
                              const struct module *used);

/* Adds `use "path" as alias` to a file, unless it has that alias, which may be NULL. */
void edit_add_use(struct edit *edit, const struct module *user, const char *path,
                  const char *alias);

/* Those that an edit has added. Set the first and zero the rest. */
struct new_uses {
    const char *library; /* the folder of the installed files, or NULL */
    struct map aliases;  /* by both files' paths */
    struct map given;    /* by the user's path and the alias */
};

/* What goes before a procedure's name to call it from a file: nothing, or an alias and a dot. It
 * adds a `use` if there is none. */
const char *edit_prefix_for(struct edit *edit, struct new_uses *uses, const struct module *user,
                            const struct module *used, const char *name);

#endif
