/* A dependency graph on the task pool.
 *
 * Each node counts its unfinished parents, and runs on the thread that brings the count to zero. A
 * thread gives away some of its ready nodes only when another is idle. */
#ifndef CORBEL_SCENE_SCHEDULE_H
#define CORBEL_SCENE_SCHEDULE_H

#include <stdatomic.h>

#include "src/base/array.h"
#include "src/base/diagnostic.h"
#include "src/base/stop.h"
#include "src/os/pool.h"

struct schedule_node {
    void *subject;
    uint8_t work;   /* what to do with it */
    bool is_heavy;  /* worth a thread of its own */
    bool is_steady; /* it has run, and nothing that it reads can change */
    uint32_t parent_count;
    atomic_uint waiting;
    uint32_t first_child;
    uint32_t child_count;
};

struct schedule_edge {
    uint32_t parent;
    uint32_t child;
};

enum node_outcome { OUTCOME_STEADY, OUTCOME_TIMED, OUTCOME_FAILED };

/* What one task keeps from node to node. */
struct node_kit {
    int thread;
    void *tool;                /* NULL at first */
    struct diagnostic failure; /* for a node that fails to set; it is copied at once */
    char message[280];         /* room for its text */
};

/* Set the first five and zero the rest. */
struct schedule {
    struct arena *arena;
    struct pool *pool;
    void *context;
    /* The outcome says whether the node itself read the time. */
    enum node_outcome (*run)(void *context, const struct schedule_node *node, struct node_kit *kit);
    void (*free_tool)(void *tool);

    ARRAY(struct schedule_node) nodes;
    ARRAY(struct schedule_edge) edges;
    uint32_t *children;
    uint32_t *roots; /* the heavy ones first */
    uint32_t root_count;
    uint32_t live_count; /* of the nodes that are not steady, once it is narrowed */
    bool is_linked;
    bool is_narrowed;
};

/* Nodes come after their parents. Returns its number. */
uint32_t schedule_add(struct schedule *schedule, void *subject, uint8_t work, bool is_heavy);

/* Makes the latest node wait for another. */
void schedule_depend(struct schedule *schedule, uint32_t parent);

/* Runs every node, and after one success only those that read the time and their descendants.
 * False after adding the error of the earliest node that failed. */
bool schedule_run(struct schedule *schedule, struct stop *stop, struct diagnostics *errors);

#endif
