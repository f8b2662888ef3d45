/* What a call names, and which of its inputs each argument goes to. */
#ifndef CORBEL_CHECK_CALLEE_H
#define CORBEL_CHECK_CALLEE_H

#include "src/check/program.h"

/* A procedure or an operator. */
struct callee {
    const char *name;
    const struct proc_decl *pins; /* NULL after an error */
    struct proc *proc;
    const struct op_entry *entry;
};

/* Its pins are NULL if there is none. */
struct callee callee_operator(struct program *program, const char *name);

/* Errors go to `caller`. */
struct callee callee_find(struct program *program, struct proc *caller, const struct expr *call);

/* The arguments in the order of the inputs, with NULL where the default applies. A repeating
 * input takes the rest. */
struct arguments {
    struct expr **values;
    size_t count;
    bool matched; /* false after an error */
};

struct arguments callee_match(struct program *program, struct proc *caller,
                              const struct callee *callee, const struct expr *call);

/* The index of the pin with this name, or the number of pins. */
size_t pin_named(const pin_decls *pins, const char *name);

#endif
