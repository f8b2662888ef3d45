/* Edits of whole procedures. */
#ifndef CORBEL_EDIT_EDIT_PROCS_H
#define CORBEL_EDIT_EDIT_PROCS_H

#include "src/check/query.h"
#include "src/edit/edit.h"

/* One that fills a frame with a cube. */
bool edit_create_proc(struct edit *edit, const char *name);
/* The same in a file that has none, named after it. Returns the name. */
const char *edit_create_first_proc(struct edit *edit);
bool edit_duplicate_proc(struct edit *edit, const struct proc *proc, const char *name);
bool edit_rename_proc(struct edit *edit, const struct proc *proc, const char *name);

/* Refused while another calls it. */
bool edit_delete_proc(struct edit *edit, const struct proc *proc);

/* Moves rows into a new procedure, and calls that in their place. */
bool edit_extract_rows(struct edit *edit, const struct proc *proc, size_t first, size_t count,
                       const char *name);

/* Replaces a call in a row by the rows of the procedure that it calls. */
bool edit_inline_call(struct edit *edit, struct expr_use call);

/* Copies or moves a procedure to another file. Every call keeps its meaning, with the `use` lines
 * that this takes. `library` is the folder of the installed files, or NULL. */
bool edit_transfer_proc(struct edit *edit, const struct proc *proc, const struct module *to,
                        bool moves, const char *library);

/* Adds the procedures and `use` lines of a text after a procedure, or with NULL at the end. Those
 * whose names are taken get a number. Returns the first one's name; NULL if there is none, or after
 * a refusal. */
const char *edit_paste_procs(struct edit *edit, const struct proc *after, const char *text);

#endif
