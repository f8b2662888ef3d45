/* One run of a root: what it is asked with, and what it comes to. synth.h makes one. */
#ifndef CORBEL_VM_SYNTHESIS_H
#define CORBEL_VM_SYNTHESIS_H

#include "src/compile/compile.h"
#include "src/os/pool.h"
#include "src/vm/store.h"

enum { SYNTH_DEFAULT_MAX_DEPTH = 2000000, SYNTH_MOST_DEPTH = 2000000000 };

struct synth_options {
    struct pool *pool;
    struct stop *stop; /* may be NULL */
    size_t memory;     /* for control data and geometry together */
    uint64_t max_depth;
    struct store *store;      /* or NULL; it must outlive the synthesis */
    size_t reuse;             /* the store's budget; with 0 it is not used */
    struct mesh_files *files; /* must outlive the synthesis */
    struct world world;
    bool leaves_details;       /* suspended, for src/detail to choose among */
    struct budget *budget;     /* one to share, in place of `memory`; or NULL */
    struct analysis *analysis; /* to fill in, on one thread; or NULL */
    struct lookout *lookout;   /* to tell where a long run is; or NULL */
    bool profile;
    /* For tapes with a probe, on a pool of one thread. */
    uint32_t probed_call;      /* the call whose values are wanted, from 1 */
    double counting_seconds;   /* if above 0, the stop fires this long after that call */
    struct call_log *call_log; /* or NULL; with one, no call is wanted */
    bool stamp_calls; /* the procedure's primitives get their call's number as their maker */
};

/* What one procedure's own rows cost, without the procedures that they call. */
struct proc_cost {
    uint64_t calls;
    uint64_t triangles;
    uint64_t lines;
    uint64_t control_bytes; /* call frames and lists, whether freed again or not */
    uint64_t geometry_bytes;
    uint64_t depth;       /* the greatest at which it was called */
    uint64_t stack_bytes; /* the most that it and its callers held */
    double seconds;       /* over all threads */
};

void proc_cost_add(struct proc_cost *total, const struct proc_cost *cost);

/* What one run cost, with all its calls. */
struct tally {
    uint64_t operators;
    uint64_t triangles; /* made, whether they were used or not */
    uint64_t depth;
    uint64_t stack_bytes;
    uint64_t bytes; /* of lists and geometry */
    double seconds; /* over all threads */
    bool has_read_time;
    bool has_reused; /* so the figures are less than those of a run from nothing */
};

void tally_add(struct tally *total, const struct tally *tally);

struct synthesis {
    atomic_int holders;
    struct tapes *tapes; /* held */
    uint64_t serial;     /* no other has it */
    struct tally tally;
    bool succeeded;
    struct diagnostics diagnostics; /* the first error in graph order, warnings and notes */
    union value *outputs;           /* of the launch procedure */
    const struct part *model;       /* the first output if it is a Model with geometry, else NULL */
    struct proc_cost *costs;        /* with `profile`, by procedure id */
    struct budget budget;
    struct synth_state *state;
};

/* A number that it has not given before. */
uint64_t fresh_serial(void);

#endif
