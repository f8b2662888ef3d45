#include "tui/cli/trace.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "raster/encode/png.h"
#include "raster/image/lettering.h"
#include "src/base/memory.h"
#include "src/base/stop.h"
#include "src/model/rgba.h"
#include "src/os/file.h"

enum {
    DOT = 3,
    MARGIN = 5 * DOT,
    LABELS = 42 * DOT,
    BAR = 1000,
    LANE = 14 * DOT,
    TOTALS = 20 * DOT,
    MOST_LANES = 256
};

static void add_name(struct text *out, const char *before, const char *key, const char *name)
{
    text_format(out, "%s\"%s\": ", before, key);
    text_add_quoted(out, name, strlen(name));
}

static void add_event(struct text *out, const struct timeline *timeline, int lane,
                      const struct stint *stint)
{
    const struct stint_names *names = stint->names;
    text_format(out,
                ",\n{\"name\": \"%s\", \"ph\": \"X\", \"pid\": 1, \"tid\": %d, \"ts\": %.3f, "
                "\"dur\": %.3f, \"args\": {",
                activity_names[stint->activity], lane + 1, 1e6 * (stint->begin - timeline->start),
                1e6 * (stint->end - stint->begin));
    if (*names->procedure)
        add_name(out, "", "procedure", names->procedure);
    if (*names->object)
        add_name(out, *names->procedure ? ", " : "", "object", names->object);
    text_add(out, "}}");
}

static void add_events(struct text *out, const struct timeline *timeline, double end)
{
    text_add(out, "{\"displayTimeUnit\": \"ms\", \"traceEvents\": [");
    for (int lane = 0; lane < timeline->lane_count; lane++) {
        text_format(out,
                    "%s\n{\"name\": \"thread_name\", \"ph\": \"M\", \"pid\": 1, \"tid\": %d, "
                    "\"args\": {\"name\": \"thread %d\"}}",
                    lane ? "," : "", lane + 1, lane + 1);
        struct stint stint;
        for (size_t cursor = 0; timeline_next(timeline, lane, end, &cursor, &stint);)
            add_event(out, timeline, lane, &stint);
    }
    text_add(out, "]}\n");
}

/* Each column is stacked by the shares of its time. */
static void draw_lane(struct image *image, const struct timeline *timeline, int lane, double end)
{
    const int top = MARGIN + lane * (LANE + DOT);
    const double column_seconds = (end - timeline->start) / BAR;
    double seconds[BAR][ACTIVITY_COUNT] = {{0}};
    double working = 0;
    timeline_slice(timeline, lane, timeline->start, end, BAR, seconds);
    draw_rectangle(image, LABELS, top, BAR, LANE, activity_colours[ACTIVITY_WAITING]);
    for (int x = 0; x < BAR && column_seconds > 0; x++) {
        double below = 0;
        for (int activity = ACTIVITY_WAITING + 1; activity < ACTIVITY_COUNT; activity++) {
            const int from = (int)round(below * LANE);
            below += seconds[x][activity] / column_seconds;
            const int to = (int)round(below * LANE);
            draw_rectangle(image, LABELS + x, top + LANE - to, 1, to - from,
                           activity_colours[activity]);
        }
        working += below / BAR;
    }
    char label[32];
    snprintf(label, sizeof label, "thread %d", lane + 1);
    draw_letters(image, MARGIN, top + 4 * DOT, DOT, label);
    snprintf(label, sizeof label, "%3.0f%%", 100 * working);
    draw_letters(image, LABELS + BAR + DOT, top + 4 * DOT, DOT, label);
}

static void draw_chart(struct image *image, const struct timeline *timeline, double end)
{
    const int lanes = MIN(timeline->lane_count, MOST_LANES);
    const int legend = MARGIN + lanes * (LANE + DOT) + 2 * DOT;
    image_resize(image, LABELS + BAR + TOTALS, legend + LETTER_HEIGHT * DOT + MARGIN);
    draw_rectangle(image, 0, 0, image->width, image->height, LABEL_PAPER);
    for (int lane = 0; lane < lanes; lane++)
        draw_lane(image, timeline, lane, end);
    for (int i = 0; i < ACTIVITY_COUNT; i++) {
        const int left = LABELS + i * 50 * DOT;
        draw_rectangle(image, left, legend, 5 * DOT, 5 * DOT, activity_colours[i]);
        draw_letters(image, left + 7 * DOT, legend, DOT, activity_names[i]);
    }
    char total[32];
    const int length = snprintf(total, sizeof total, "%.1f ms", 1000 * (end - timeline->start));
    draw_letters(image, LABELS + BAR - length * LETTER_WIDTH * DOT, legend, DOT, total);
}

enum status write_trace(const struct timeline *timeline, const char *path)
{
    const double end = timeline_last_work(timeline, clock_seconds());
    struct text out = {0};
    if (path_has_ending(path, ".png")) {
        struct image image = {0};
        draw_chart(&image, timeline, end);
        encode_png(&image, NULL, NULL, &out);
        image_free(&image);
    } else {
        add_events(&out, timeline, end);
    }
    return write_and_free(path, &out);
}
