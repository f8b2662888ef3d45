/* A program: a file, the files it uses, and their procedures, checked. */
#ifndef CORBEL_CHECK_PROGRAM_H
#define CORBEL_CHECK_PROGRAM_H

#include "src/base/hash_map.h"
#include "src/base/map.h"
#include "src/check/node.h"

struct module {
    struct document *document;
    const char *real_path; /* NULL if it is not on disk */
    struct map procs;
    struct map aliases;               /* of modules */
    ARRAY(struct module *) unaliased; /* the other modules that it uses */
    struct hash_map is_unaliased;     /* the same, by address */
    bool incomplete;                  /* a file that it uses is missing */
};

typedef ARRAY(struct proc *) proc_list;

struct program {
    struct arena arena;
    struct arena scratch;
    ARRAY(struct module *) modules; /* the first is the main file */
    proc_list procs;
    struct map namesakes; /* for each name, a proc_list of the files' procedures that have it */
    struct map op_entries;
    struct hash_map makers; /* see makers.h */
    struct scope constant_blocks;
    struct diagnostics errors;
    atomic_int further_holders;
};

/* It lasts until each holder, of which whoever loaded it is the first, has freed it. */
struct program *program_hold(const struct program *program);
void program_free(struct program *program);

static inline struct module *program_main(const struct program *program)
{
    return program->modules.items[0];
}

/* Adds a procedure without nodes. */
struct proc *program_add_proc(struct program *program, struct module *module,
                              const struct proc_decl *decl, enum proc_role role);

/* NULL if there is no operator of this name. */
const struct op_entry *program_op(struct program *program, const char *name);

/* Records an error and marks the procedure as broken. */
void proc_error(struct program *program, struct proc *proc, struct span at, const char *format, ...)
    PRINTF_LIKE(4);

#endif
