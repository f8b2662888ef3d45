/* Everything that can be put in a graph: operators, procedures and the library. */
#ifndef CORBEL_TUI_EDITOR_CATALOGUE_H
#define CORBEL_TUI_EDITOR_CATALOGUE_H

#include "src/check/library.h"

struct entry {
    const char *name; /* as it is called */
    const char *origin;
    const char *help;
    const struct proc_decl *const *signatures;
    size_t signature_count;
    const char *pattern;             /* for what is not called by name; each $ is an input */
    const struct library_file *file; /* to be used first, or NULL */
};

typedef ARRAY(struct entry) entries;

/* What the main file can call. It refers to the program and the library. */
entries catalogue_list(struct arena *arena, struct program *program, const struct library *library);

/* Its help and its pins, as lines. */
const char *entry_describe(struct arena *arena, const struct entry *entry);

/* `alias` may be NULL. */
struct entry entry_of_proc(struct arena *arena, const struct proc *proc, const char *alias);

/* Like type_fits, where either may be a signature's T. */
bool type_suits(struct type given, struct type wanted);

#endif
