/* What each thread of a pool was doing, and when. Any thread may read it at any time. */
#ifndef CORBEL_OS_TIMELINE_H
#define CORBEL_OS_TIMELINE_H

#include "src/base/common.h"

#include <stdatomic.h>

enum activity {
    ACTIVITY_WAITING,
    ACTIVITY_UPDATE,
    ACTIVITY_SYNTHESIS,
    ACTIVITY_DRAWING,
    ACTIVITY_COUNT
};

extern const char *const activity_names[ACTIVITY_COUNT];

/* For charts; red is in the low byte. */
extern const uint32_t activity_colours[ACTIVITY_COUNT];

/* Either name may be NULL. */
struct occupation {
    enum activity activity;
    const char *procedure;
    const char *object;
};

enum { TIMELINE_NAME_BYTES = 64 };

/* Copies, cut short if need be; empty for none. */
struct stint_names {
    char procedure[TIMELINE_NAME_BYTES];
    char object[TIMELINE_NAME_BYTES];
};

/* One thread's latest changes of activity. */
struct lane {
    _Alignas(CACHE_LINE) atomic_size_t count; /* ever */
    _Atomic uint64_t *changes;
    struct stint_names *names; /* beside the changes, if they are kept */
};

struct timeline {
    int lane_count;
    bool keeps_names; /* which may be read only while the pool is at rest */
    size_t capacity;  /* of each lane */
    double start;     /* on clock_seconds(), as are all its times */
    struct lane lanes[];
};

struct timeline *timeline_new(int lanes, size_t capacity, bool keeps_names);
void timeline_free(struct timeline *timeline);

/* Only the lane's own thread may call it. */
void timeline_record(struct timeline *timeline, int lane, const struct occupation *occupation);

struct stint {
    enum activity activity;
    double begin;
    double end;
    const struct stint_names *names; /* NULL unless they are kept */
};

/* Yields a lane's stints in order, from a `cursor` of 0. The last one ends at `now`. */
bool timeline_next(const struct timeline *timeline, int lane, double now, size_t *cursor,
                   struct stint *stint);

/* Cuts a time into equal slices, and adds up the seconds of each activity in each. */
void timeline_slice(const struct timeline *timeline, int lane, double begin, double end,
                    size_t count, double (*seconds)[ACTIVITY_COUNT]);

/* When it was last at work. */
double timeline_last_work(const struct timeline *timeline, double now);

#endif
