/* Finding things in a checked program, for edits and for moving about in it. */
#ifndef CORBEL_CHECK_QUERY_H
#define CORBEL_CHECK_QUERY_H

#include "src/check/program.h"

struct expr_use {
    const struct expr *expr;
    const struct expr *parent; /* NULL for a whole value */
    const struct row *row;     /* NULL in a default or a range */
    const struct proc *proc;
};

typedef ARRAY(struct expr_use) expr_uses;

/* Appends an expression and all that are inside it. */
void query_inside(struct arena *arena, struct expr_use whole, expr_uses *found);

/* Every expression of a procedure. */
expr_uses query_exprs(struct arena *arena, const struct proc *proc);

/* Whether the expression is the name of an input or a row, and not of a loop's item or a `let`. */
bool query_is_wire(const struct expr *expr);

/* The wires from an input or a row. */
expr_uses query_wires_from(struct arena *arena, const struct proc *proc, const char *name);

/* The calls of a procedure in every file. */
expr_uses query_calls_of(struct arena *arena, const struct program *program,
                         const struct proc *callee);

/* The node of an input or a row, or NULL. */
struct node *query_named(const struct proc *proc, const char *name);

/* The written procedure whose text holds an offset of a file, or NULL. */
struct proc *query_proc_at(const struct program *program, const char *path, uint32_t offset);
struct proc *query_proc_named(const struct program *program, const char *path, const char *name);

/* Whether `caller` is `callee` or calls it, directly or not. */
bool query_reaches(struct arena *arena, const struct program *program, const struct proc *caller,
                   const struct proc *callee);

/* For the node of each row's name, by id, whether it is or depends on one of this row's. */
bool *query_dependants(struct arena *arena, const struct proc *proc, const struct row *row);

/* Whether the text is a name that can be given to something. */
bool query_is_name(const char *text);

/* Whether the procedure's text has this name for any value. */
bool query_name_is_taken(const struct proc *proc, const char *name);

#endif
