/* Edits of a procedure's inputs and outputs. Its calls, in any file, keep their meaning. */
#ifndef CORBEL_EDIT_EDIT_PINS_H
#define CORBEL_EDIT_EDIT_PINS_H

#include "src/check/query.h"
#include "src/edit/edit.h"

bool edit_add_input(struct edit *edit, const struct proc *proc, const char *name, struct type type,
                    const char *fallback);

/* The same from a declaration as it would be written. Without a type it takes that of a literal
 * default. Returns its name, or NULL after a refusal. */
const char *edit_declare_input(struct edit *edit, const struct proc *proc, const char *text);

/* Makes an expression of a row the default of a new input. Recursive calls pass that on, unless it
 * uses other inputs and so differs from call to call. A whole row gives way to an input of its own
 * name, which takes its comments. */
bool edit_promote(struct edit *edit, struct expr_use use, const char *name, struct type type);

/* Its wires get its default. */
bool edit_remove_input(struct edit *edit, const struct proc *proc, size_t input);

/* Swaps it with the next. */
bool edit_swap_inputs(struct edit *edit, const struct proc *proc, size_t input);

/* An empty text removes the default, or the range LOW..HIGH. */
void edit_set_default(struct edit *edit, const struct pin_decl *input, const char *text);
void edit_set_range(struct edit *edit, const struct pin_decl *input, const char *text);

/* A default that no longer fits becomes a plain value. */
void edit_retype(struct edit *edit, const struct pin_decl *pin, struct type type);

/* It gives the row of its name, which is added if there is none. */
bool edit_add_output(struct edit *edit, const struct proc *proc, const char *name,
                     struct type type);
bool edit_rename_output(struct edit *edit, const struct proc *proc, size_t output,
                        const char *new_name);
bool edit_remove_output(struct edit *edit, const struct proc *proc, size_t output);
bool edit_swap_outputs(struct edit *edit, const struct proc *proc, size_t output);

#endif
