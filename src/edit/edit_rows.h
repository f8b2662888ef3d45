/* Edits of a procedure's rows and wires. */
#ifndef CORBEL_EDIT_EDIT_ROWS_H
#define CORBEL_EDIT_EDIT_ROWS_H

#include "src/edit/edit_names.h"

/* Renames a row or an input, with every wire from it and every argument that names it. */
bool edit_rename_value(struct edit *edit, const struct proc *proc, const char *name,
                       const char *new_name);

/* Makes an output give this row. */
void edit_output_row(struct edit *edit, const struct pin_decl *output, const char *row);
bool edit_is_output_row(const struct proc *proc, const char *name);

/* Puts an expression in place of every wire from a row or an input. */
void edit_unwire_from(struct edit *edit, const struct proc *proc, const char *name,
                      const char *text);

/* Whether it is `?` or `empty()`. */
bool edit_is_placeholder(const struct expr *expr);

/* Whether it takes any number of operands: a list, or a call such as `combine`. */
bool edit_is_list(const struct expr *expr);

/* Their models leave the lists that they are in, other wires from them are left unwired, and a row
 * that an output needs stays as `?`. */
void edit_delete_rows(struct edit *edit, const struct proc *proc, size_t first, size_t count);

/* The rows as text for edit_paste_rows. */
const char *edit_copy_rows(struct edit *edit, const struct proc *proc, size_t first, size_t count);

/* Inserts rows before `index`, renaming those whose names are taken. Returns the first one's name.
 */
const char *edit_paste_rows(struct edit *edit, const struct proc *proc, size_t index,
                            const char *rows);

/* Renames a procedure's wires and rows as the map says. `changes` is an edit of its document. */
void edit_rename_all(struct edit *changes, const struct proc *proc, const struct map *names);

/* The lines, without the first one's indentation. */
const char *edit_outdented(struct edit *edit, const char *lines);

/* An object is named after its row. So this gives those that are made in an expression the names
 * that they have, before it moves to a row called `row`, or with NULL out of any. */
void edit_keep_object_names(struct edit *changes, const struct expr *expr, const char *row);

/* The operand that a call gives an input, or the number of its operands if it gives none. */
size_t edit_argument_of(const struct expr *call, size_t input);

/* Gives a resolved call an argument for an input that it has left out. */
void edit_add_argument(struct edit *edit, const struct expr *call, size_t input, const char *text);

/* Makes the arguments from `first` on go by name, so that positions can change. */
void edit_name_arguments(struct edit *edit, const struct expr *call, size_t first);
void edit_remove_argument(struct edit *edit, const struct expr *call, size_t operand);

/* A plain value of the type, or "?" if it has none. */
const char *edit_plain_value(struct type type);

#endif
