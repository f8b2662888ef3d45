#include "src/os/timeline.h"

#include "src/base/memory.h"
#include "src/base/stop.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

const char *const activity_names[ACTIVITY_COUNT] = {"waiting", "update", "synthesis", "drawing"};
const uint32_t activity_colours[ACTIVITY_COUNT] = {0xff60564c, 0xff30a0f0, 0xff70c060, 0xfff0a050};

struct timeline *timeline_new(int lanes, size_t capacity, bool keeps_names)
{
    const size_t head = sizeof(struct timeline) + (size_t)lanes * sizeof(struct lane);
    const size_t name_bytes = keeps_names ? sizeof(struct stint_names) : 0;
    const size_t lane_bytes = memory_bytes(capacity, sizeof(uint64_t) + name_bytes);
    /* Not zeroed: a long trace that stays nearly empty then costs no pages. */
    struct timeline *timeline = memory_uncleared(head + memory_bytes((size_t)lanes, lane_bytes));
    memset(timeline, 0, head);
    timeline->lane_count = lanes;
    timeline->keeps_names = keeps_names;
    timeline->capacity = capacity;
    timeline->start = clock_seconds();
    for (int i = 0; i < lanes; i++) {
        timeline->lanes[i].changes = (void *)((char *)timeline + head + (size_t)i * lane_bytes);
        if (keeps_names)
            timeline->lanes[i].names = (void *)(timeline->lanes[i].changes + capacity);
        timeline_record(timeline, i, &(struct occupation){.activity = ACTIVITY_WAITING});
    }
    return timeline;
}

void timeline_free(struct timeline *timeline)
{
    free(timeline);
}

static void copy_name(char copy[TIMELINE_NAME_BYTES], const char *name)
{
    size_t length = name ? strnlen(name, TIMELINE_NAME_BYTES - 1) : 0;
    while (length > 0 && (name[length] & 0xc0) == 0x80) /* inside a character */
        length--;
    memcpy(copy, name ? name : "", length);
    copy[length] = '\0';
}

/* A change is one word: the nanosecond and the activity. */
void timeline_record(struct timeline *timeline, int lane, const struct occupation *occupation)
{
    struct lane *own = &timeline->lanes[lane];
    const size_t count = atomic_load(&own->count);
    const uint64_t nanoseconds = (uint64_t)(1e9 * (clock_seconds() - timeline->start));
    atomic_store(&own->changes[count % timeline->capacity],
                 nanoseconds * ACTIVITY_COUNT + occupation->activity);
    if (own->names) {
        copy_name(own->names[count % timeline->capacity].procedure, occupation->procedure);
        copy_name(own->names[count % timeline->capacity].object, occupation->object);
    }
    atomic_store(&own->count, count + 1);
}

static struct stint change_at(const struct timeline *timeline, int lane, size_t index)
{
    const uint64_t change = atomic_load(&timeline->lanes[lane].changes[index % timeline->capacity]);
    const uint64_t nanoseconds = change / ACTIVITY_COUNT;
    const struct stint_names *names = timeline->lanes[lane].names;
    return (struct stint){change % ACTIVITY_COUNT,
                          .names = names ? &names[index % timeline->capacity] : NULL,
                          .begin = timeline->start + (double)nanoseconds / 1e9};
}

bool timeline_next(const struct timeline *timeline, int lane, double now, size_t *cursor,
                   struct stint *stint)
{
    const size_t count = atomic_load(&timeline->lanes[lane].count);
    *cursor = MAX(*cursor, count - MIN(count, timeline->capacity));
    if (*cursor >= count)
        return false;
    *stint = change_at(timeline, lane, (*cursor)++);
    stint->end =
        fmax(stint->begin, *cursor < count ? change_at(timeline, lane, *cursor).begin : now);
    return true;
}

void timeline_slice(const struct timeline *timeline, int lane, double begin, double end,
                    size_t count, double (*seconds)[ACTIVITY_COUNT])
{
    const double width = (end - begin) / (double)count;
    struct stint stint;
    for (size_t cursor = 0; width > 0 && timeline_next(timeline, lane, end, &cursor, &stint);) {
        for (size_t i = (size_t)fmax((stint.begin - begin) / width, 0); i < count; i++) {
            const double from = begin + (double)i * width;
            if (from >= stint.end)
                break;
            seconds[i][stint.activity] += fmin(stint.end, from + width) - fmax(stint.begin, from);
        }
    }
}

double timeline_last_work(const struct timeline *timeline, double now)
{
    double last = timeline->start;
    for (int i = 0; i < timeline->lane_count; i++) {
        const size_t count = atomic_load(&timeline->lanes[i].count);
        const struct stint stint = count ? change_at(timeline, i, count - 1) : (struct stint){0};
        last = fmax(last, stint.activity == ACTIVITY_WAITING ? stint.begin : now);
    }
    return last;
}
