/* The tree of calls of one run, with what each branch cost. Calls from one place are added up. */
#ifndef CORBEL_VM_ANALYSIS_H
#define CORBEL_VM_ANALYSIS_H

#include "src/base/text.h"
#include "src/check/node.h"

struct analysed_call {
    const struct node *site; /* NULL for the root */
    const struct proc *proc;
    uint32_t parent;
    uint32_t first_child; /* 0 for none, as with the next */
    uint32_t sibling;
    uint64_t calls;
    /* Its own, until analysis_total adds those below it. */
    uint64_t operators;
    uint64_t triangles;
    double seconds;
};

enum memory_kind { MEMORY_PARAMETERS, MEMORY_VALUES, MEMORY_STATE, MEMORY_GEOMETRY, MEMORY_KINDS };

/* A zeroed one is ready for a synthesis with `profile`. It refers to the program. */
struct analysis {
    ARRAY(struct analysed_call) calls; /* each after its parent */
    uint64_t bytes[MEMORY_KINDS];      /* ever taken, whether freed again or not */
};

/* The entry for calls from a site. A tree that has grown too large keeps them in their parent. */
uint32_t analysis_enter(struct analysis *analysis, uint32_t parent, const struct node *site,
                        const struct proc *proc);

void analysis_total(struct analysis *analysis);

/* As indented lines, and as a Graphviz graph. */
void analysis_print(const struct analysis *analysis, struct text *out);
void analysis_print_graph(const struct analysis *analysis, struct text *out);

void analysis_free(struct analysis *analysis);

#endif
