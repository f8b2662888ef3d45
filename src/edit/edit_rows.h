/* Edits of a procedure's rows and wires. The procedure is in the main file. */
#ifndef CORBEL_EDIT_EDIT_ROWS_H
#define CORBEL_EDIT_EDIT_ROWS_H

#include "src/edit/edit.h"

/* `stem`, or that with a number, such that neither the procedure nor `taken` has it. It is added
 * to `taken`, which may be NULL. */
const char *edit_fresh_name(struct edit *edit, const struct proc *proc, const char *stem,
                            struct map *taken);

/* False, with a refusal, unless the name is one that a new value of the procedure can have. */
bool edit_check_name(struct edit *edit, const struct proc *proc, const char *name);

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

/* The text at a span of a procedure, with its wires and rows renamed as the map says. */
const char *edit_renamed_text(struct edit *edit, const struct proc *proc, struct span at,
                              const struct map *names);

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
