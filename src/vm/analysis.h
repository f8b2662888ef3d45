/* The evaluation tree of one run: its calls, and the operators in each, with what they cost.
 * All that happens at one place under one entry is added up. */
#ifndef CORBEL_VM_ANALYSIS_H
#define CORBEL_VM_ANALYSIS_H

#include "src/base/hash_map.h"
#include "src/check/node.h"

struct call_frame;

struct cost {
    uint64_t operators;
    uint64_t triangles;
    uint64_t control_bytes; /* call frames and lists, whether freed again or not */
    uint64_t geometry_bytes;
    double seconds;
};

static inline uint64_t cost_bytes(const struct cost *cost)
{
    return cost->control_bytes + cost->geometry_bytes;
}

void cost_add(struct cost *total, const struct cost *cost);

struct analysed {
    const struct node *node;   /* a call or what an instruction computes; NULL for the root */
    const struct proc *within; /* that has the node */
    const struct proc *callee; /* NULL unless it is a call, or the root */
    uint32_t parent;
    uint32_t first_child; /* 0 for none, as with the next two */
    uint32_t last_child;
    uint32_t sibling;
    /* A recursive call has nothing below it: its work is counted in this entry above. Otherwise
     * it is the entry's own number. */
    uint32_t counted_in;
    bool recurses; /* some other entry is counted in it */
    uint64_t runs;
    uint64_t shallowest; /* of the calls that are counted in it */
    uint64_t deepest;
    struct cost own;
    struct cost total; /* with all below it, after analysis_total */
};

enum memory_kind { MEMORY_PARAMETERS, MEMORY_VALUES, MEMORY_STATE, MEMORY_GEOMETRY, MEMORY_KINDS };

/* A zeroed one is ready for a synthesis with `profile`. It refers to the program. */
struct analysis {
    ARRAY(struct analysed) entries; /* each after its parent */
    uint64_t bytes[MEMORY_KINDS];   /* ever taken, whether freed again or not */
    size_t call_count;              /* among the entries */
    struct arena arena;
    struct hash_map numbers; /* of entries, by parent and node */
};

/* Adds the root, if there is none yet. */
void analysis_begin(struct analysis *analysis, const struct proc *root, uint64_t depth);

/* Counts a call, and returns the entry for its work. In a tree that has grown too large, that is
 * the parent. */
uint32_t analysis_call(struct analysis *analysis, uint32_t parent, const struct call_frame *callee);

/* The entry for a node that is no call. It is valid until the next is added. */
struct analysed *analysis_operator(struct analysis *analysis, uint32_t parent,
                                   const struct proc *within, const struct node *node);

/* 0 if there is none. */
uint32_t analysis_find(const struct analysis *analysis, uint32_t parent, const struct node *node);

void analysis_total(struct analysis *analysis);
void analysis_free(struct analysis *analysis);

#endif
