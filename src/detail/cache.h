/* The branches of details that have been built, kept from picture to picture and across edits.
 *
 * A branch is found by a hash of its code and its values, so an edit loses only those that it
 * changes. Those of one tier that were built together share a shelf, and are dropped together. */
#ifndef CORBEL_DETAIL_CACHE_H
#define CORBEL_DETAIL_CACHE_H

#include "src/detail/octree.h"
#include "src/vm/branch.h"
#include "src/vm/synth.h"

enum block_state {
    BLOCK_QUEUED,
    BLOCK_BUILT,
    BLOCK_PUT_OFF, /* time ran out first */
    BLOCK_PASSING, /* it was stopped, or the other blocks had left it next to no memory */
};

struct cached_block {
    struct hash key;
    uint64_t serial;
    enum block_state state;
    struct branch branch;
    struct shelf *shelf;
    struct cached_block *next; /* on it */
    struct world world;
    uint64_t last_tried; /* the picture */

    const struct shares *shares; /* NULL until it is audited; see audit.h */

    /* If it needed more memory than there was. */
    size_t room; /* what there was; otherwise 0 */
    bool was_rationed;

    /* While it is queued. */
    const struct detail *detail;
    const char *name;
    const struct verdict *verdict; /* or NULL */
};

enum { MONITOR_THREADS = 16 };

/* Once so many blocks of one row have each used up the budget, its others get less and less. */
enum { RUNAWAYS_BEFORE_RATIONING = 2 };

/* Any thread may read it at any time. */
struct monitor {
    _Atomic(const char *) building[MONITOR_THREADS]; /* a procedure's name, or NULL */
    atomic_size_t queued;
    atomic_size_t blocks;
    atomic_size_t hits; /* since the picture began */
    atomic_size_t misses;
};

/* That a block needs too much memory, as another cache has found. */
struct verdict {
    struct bounds bounds; /* of its part */
    size_t room;
    struct tally tally;
};

struct verdicts {
    struct verdict items[8];
    size_t count;
};

struct block_cache {
    struct synth_options options;
    struct budget budget;
    /* For the records of blocks and selections, which must go on when blocks are refused. As much
     * of it as there is room for is charged to the budget before anything is built. */
    struct budget records;
    size_t records_charged;
    struct synthesis *host;   /* if not NULL, everything is built in it, on rations */
    struct verdicts verdicts; /* these blocks are followed only far enough to see them grow */
    uint64_t picture;
    ARRAY(struct shelf *) shelves;
    struct cached_block **table;
    size_t table_size;
    size_t count;
    ARRAY(struct cached_block *) queue;
    bool is_full;                        /* of blocks, none of which is to blame */
    ARRAY(const struct node *) runaways; /* the details of those that ran out, in this picture */
    size_t runaways_seen;                /* those from the cache too, unless they were rationed */
    bool had_runaways;                   /* the last picture saw enough for rationing */
    struct arena arena;
    struct map names;
    struct monitor monitor;
};

/* The options have a pool, whose outside thread alone may use the cache. */
struct block_cache *block_cache_new(const struct synth_options *options);
void block_cache_free(struct block_cache *cache);

/* Starts a picture, and drops what is long unused or too much. Blocks last until the next call. */
void block_cache_begin(struct block_cache *cache, struct stop *stop);

struct block_request {
    const struct detail *detail;
    struct bounds bounds; /* of its part */
    uint64_t owner;       /* the serial of what built it */
    struct world world;   /* with the choice of branch; a negative `detail` is the octree's */
};

/* The hidden inputs that it is built with. */
struct world block_world(const struct block_request *request);

const struct tapes *block_tapes(const struct cached_block *block);

/* NULL if it is not there, unless it may be queued. */
const struct cached_block *block_cache_get(struct block_cache *cache,
                                           const struct block_request *request, bool may_queue);

/* Builds the queue in order, on all threads. Fine branches are put off after the deadline. A
 * block that needs more memory than the others leave fails alone, and gives back what it took. */
void block_cache_build(struct block_cache *cache, double deadline);

#endif
