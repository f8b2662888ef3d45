/* Machines: each runs tapes on a stack of its own, as a task that can pause and go on elsewhere.
 *
 * A synthesis starts as one machine. When a thread is idle, a machine forks: it copies what some
 * later piece of its work needs into a new machine, and takes the results when it gets there. So
 * machines share nothing that changes, and errors are met in graph order. */
#ifndef CORBEL_VM_MACHINE_H
#define CORBEL_VM_MACHINE_H

#include "src/compile/tape.h"
#include "src/vm/synthesis.h"

#include <pthread.h>

/* The fuel between two looks, which is about one unit for an instruction. */
enum { HEARTBEAT = 8192 };

/* In the same units. Keeping a result costs about a hundredth of this. */
enum { LEAST_WORK_KEPT = 8192 };

/* What belongs to one thread of the pool. */
struct worker {
    alignas(CACHE_LINE) struct diagnostics notes;
    struct proc_cost *costs;                /* NULL unless profiling */
    ARRAY(const struct node *) overflowing; /* details whose frame does not enclose them */

    struct geometry_mark checkpoint;

    /* For making closures. */
    uint64_t *marks;
    size_t mark_count;
    uint64_t mark;
    ARRAY(const struct tape_value *) wanted;
    ARRAY(const struct tape_value *) wanted_above;
    struct text closure;
};

struct synth_state {
    struct synthesis *synthesis; /* whose state it is */
    const struct tapes *tapes;
    struct synth_options options;
    uint64_t serial;
    struct budget *budget;
    struct geometry_pool geometry_pool;
    struct batch *batch; /* NULL if nothing is reused */
    uint32_t probed_calls;
    uint32_t deepest;                 /* call, in a probed synthesis */
    struct suspension *probed_inputs; /* of the call that is wanted, once it is made */
    struct machine *probe_frames;     /* holds that call's frames */
    struct worker *workers;
    int worker_count;
    atomic_bool has_sleepers;
    pthread_mutex_t lock; /* for the next two */
    struct machine *sleepers;
    struct scope lasting;   /* the blocks that last to the end */
    struct scope settled;   /* those of them from before the checkpoint */
    bool had_probed_inputs; /* at the checkpoint */
    struct heap heap;
};

/* A frame that waits at an instruction for a call or a lazy value. */
struct continuation {
    struct call_frame *frame;
    const struct instruction *at;
};

struct failure {
    const struct node *node; /* NULL if it has no place */
    char *message;           /* NULL if there was no memory even for this */
    char *notes;
    uint32_t call; /* its number, if the procedure is probed */
};

enum fork_state { FORK_RUNNING, FORK_AWAITED, FORK_DONE };

/* The counters of a machine when its costs were last put to a procedure. */
struct cost_mark {
    double seconds;
    uint64_t operators;
    uint64_t triangles;
    uint64_t lines;
    uint64_t control_bytes;
    uint64_t geometry_bytes;
};

struct machine_reuse {
    struct arena *arena;  /* for its memos; NULL if it makes and uses none */
    int64_t others_work;  /* the part of its work that was reused, or done by its forks */
    int64_t covered_from; /* the date and the work of the last memo that it made or used */
    int64_t covered_work;
    int64_t lookups;
    int64_t probed; /* the date of the last call that was numbered */
    /* A profile counts every call, so one that could be reused is made all the same. This is its
     * depth while it lasts, and otherwise 0. */
    uint32_t rehearsed_depth;
    bool has_foreign_models; /* of another synthesis, which its batch does not keep alive */
};

struct machine {
    struct task task;
    struct task_group *group;
    struct synth_state *state;
    struct worker *worker;
    struct op_call call; /* its first base is the current frame */
    const struct instruction *at;
    struct arena stack;
    ARRAY(struct continuation) waiting;
    ARRAY(struct call_frame *) roots; /* frames that no call made; it starts in the first */
    bool observed;                    /* by the profiler or a probe */
    struct cost_mark cost_mark;
    uint64_t max_depth;
    uint64_t watched_depth; /* the limit, or less: where it next looks for an endless recursion */
    uint64_t joined_depth;  /* no deeper frame has taken the results of a fork */
    struct tally tally;
    double started; /* on clock_seconds(); a fork has its parent's */
    struct machine_reuse reuse;
    ARRAY(uint32_t) probe_marks; /* for each waiting call, the probed calls before its own */
    int64_t patience;            /* the fuel to burn before it next tries to fork */
    int64_t reluctance;          /* added to that while its forks turn out brief */

    /* If it is a fork. */
    struct machine *parent;
    const struct call_frame *forked_from; /* the original of its first root */
    const struct fork_point *point;
    struct machine *next_fork;
    atomic_int fork_state;
    atomic_bool cancelled;
    bool brief; /* it ended before its first look around */

    bool sleepy; /* it has gone deep, and is to wait until its turn has come */
    struct machine *next_sleeper;
    struct machine *awaited;   /* the fork that it has paused for */
    struct machine *abandoned; /* after a failure, forks that it has yet to see end */

    /* When it has ended. */
    bool failed;
    struct failure failure;
    char *last_frame;   /* a copy of the first root */
    struct scope built; /* what a loop's turns yielded */
    struct scope blocks;
};

static inline struct call_frame *machine_frame(const struct machine *machine)
{
    return (struct call_frame *)machine->call.bases[0];
}

static inline void *frame_slot(const struct call_frame *frame, uint32_t slot)
{
    return (char *)frame + slot;
}

static inline uint8_t *frame_flag(const struct call_frame *frame, uint32_t flag)
{
    return frame_slot(frame, flag);
}

struct machine *machine_new(struct synth_state *state);

/* Adds a cleared frame with this head, which no call made. */
struct call_frame *machine_add_root(struct machine *machine, const struct call_frame *head);

/* Starts a machine at an instruction of its first root. */
void machine_start_at(struct machine *machine, uint32_t instruction);

/* Gives it what belongs to the thread that is to run it. */
void machine_bind(struct machine *machine, int thread);

/* Moves the blocks of all its frames into `blocks`, and abandons their forks. */
void machine_gather_frames(struct machine *machine);

/* Once it has ended, and no fork reads its frames. */
void machine_free_stack(struct machine *machine);

/* Frees a machine that has ended or never ran, and the blocks still in it. */
void machine_free(struct machine *machine);

/* Makes its blocks last until the synthesis is freed. */
void machine_keep_blocks(struct machine *machine);

#endif
