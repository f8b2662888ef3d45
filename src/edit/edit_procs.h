/* Edits of whole procedures in the main file. */
#ifndef CORBEL_EDIT_EDIT_PROCS_H
#define CORBEL_EDIT_EDIT_PROCS_H

#include "src/check/query.h"
#include "src/edit/edit.h"

/* One that fills a frame with a cube. */
bool edit_create_proc(struct edit *edit, const char *name);
bool edit_duplicate_proc(struct edit *edit, const struct proc *proc, const char *name);
bool edit_rename_proc(struct edit *edit, const struct proc *proc, const char *name);

/* Refused while another calls it. */
bool edit_delete_proc(struct edit *edit, const struct proc *proc);

/* Moves rows into a new procedure, and calls that in their place. */
bool edit_extract_rows(struct edit *edit, const struct proc *proc, size_t first, size_t count,
                       const char *name);

/* Replaces a call in a row by the rows of the procedure that it calls. */
bool edit_inline_call(struct edit *edit, struct expr_use call);

/* Adds `use "path" as alias`, unless the file has that. */
void edit_add_use(struct edit *edit, const char *path, const char *alias);

#endif
