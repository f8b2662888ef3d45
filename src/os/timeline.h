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

/* One thread's latest changes of activity. */
struct lane {
    _Alignas(CACHE_LINE) atomic_size_t count; /* ever */
    _Atomic uint64_t *changes;
};

struct timeline {
    int lane_count;
    size_t capacity; /* of each lane */
    double start;    /* on clock_seconds(), as are all its times */
    struct lane lanes[];
};

struct timeline *timeline_new(int lanes, size_t capacity);
void timeline_free(struct timeline *timeline);

/* Only the lane's own thread may call it. */
void timeline_record(struct timeline *timeline, int lane, enum activity activity);

struct stint {
    enum activity activity;
    double begin;
    double end;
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
