/* Everything that can be put in a graph: operators, procedures and the library. */
#ifndef CORBEL_TUI_EDITOR_CATALOGUE_H
#define CORBEL_TUI_EDITOR_CATALOGUE_H

#include "tui/editor/project.h"

struct entry {
    const char *name; /* as it is called */
    const char *origin;
    const char *help;
    const struct proc_decl *const *signatures;
    size_t signature_count;
    const char *pattern;  /* for what is not called by name; each $ is an input */
    const char *words;    /* what else people call it, or NULL */
    const char *use_path; /* of a file that has to be used first, or NULL */
    const char *use_alias;
};

typedef ARRAY(struct entry) entries;

/* What a file of the project's program can call. It refers to that and to the library. */
entries catalogue_list(struct arena *arena, const struct project *project,
                       const struct module *user);

/* Its help and its pins, as lines. */
const char *entry_describe(struct arena *arena, const struct entry *entry);

/* `alias` may be NULL. */
struct entry entry_of_proc(struct arena *arena, const struct proc *proc, const char *alias);

/* Like type_fits, where either may be a signature's T. */
bool type_suits(struct type given, struct type wanted);

#endif
