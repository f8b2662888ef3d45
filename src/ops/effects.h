/* What operators do besides giving a result: leave notes, read files, and read the time.
 *
 * Each is dated by a count of the work done, so that a call which turns out costly can look back
 * for its own. When it is reused, its files are checked and its notes are left again. */
#ifndef CORBEL_OPS_EFFECTS_H
#define CORBEL_OPS_EFFECTS_H

#include "src/base/array.h"
#include "src/base/diagnostic.h"
#include "src/os/file_stamp.h"

struct note_effect {
    int64_t date;
    const char *message;
    uint32_t maker;
    enum severity severity;
};

struct file_effect {
    int64_t date;
    const char *path;
    struct file_stamp stamp;
};

/* Those of some stretch of work. */
struct effect_list {
    const struct note_effect *notes;
    size_t note_count;
    const struct file_effect *files;
    size_t file_count;
    bool reads_time;
};

/* A zeroed one is ready, and records nothing. A date of 0 is never. */
struct effects {
    int64_t work;      /* so far, in the units of fuel; it never goes back */
    int64_t time_read; /* the latest dates of each */
    int64_t noted;
    int64_t lost; /* one that is not in the lists */
    bool is_recording;
    struct arena arena;
    ARRAY(struct note_effect) notes; /* both by date */
    ARRAY(struct file_effect) files;
};

/* The date of something that happens now: later than all before it, and earlier than all after. */
static inline int64_t effects_date(struct effects *effects)
{
    effects->work += 2;
    return effects->work - 1;
}

static inline void effects_read_time(struct effects *effects)
{
    effects->time_read = effects_date(effects);
}

static inline void effects_lose_track(struct effects *effects)
{
    effects->lost = effects_date(effects);
}

void effects_add_note(struct effects *effects, uint32_t maker, enum severity severity,
                      const char *message);

/* With NULL for the stamp, the file's own is taken. */
void effects_add_file(struct effects *effects, const char *path, const struct file_stamp *stamp);

/* Records them all as happening now. */
void effects_add_all(struct effects *effects, const struct effect_list *list);

/* It lasts until the next is added. */
struct effect_list effects_since(const struct effects *effects, int64_t date);

/* Of a copy. */
size_t effect_list_bytes(const struct effect_list *list);
struct effect_list effect_list_copy(struct arena *arena, const struct effect_list *list);

void effects_free(struct effects *effects);

#endif
