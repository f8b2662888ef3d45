/* What each thread did in the latest burst of work. */
#include "tui/editor/panes/panes.h"

#include "src/api/reports.h"

#define LONGEST_SECONDS 4.0

enum { SLICES = 400, SLICES_OF_A_PAUSE = 50, LABEL_WIDTH = 9 };

static const enum tone tones[ACTIVITY_COUNT] = {TONE_DIM, TONE_KEY, TONE_LITERAL, TONE_WIRE};

static double working(const double seconds[ACTIVITY_COUNT])
{
    return seconds[ACTIVITY_UPDATE] + seconds[ACTIVITY_SYNTHESIS] + seconds[ACTIVITY_DRAWING];
}

/* When the work since the last pause began. */
static double start_of_burst(const struct timeline *const timelines[2], double end)
{
    double seconds[SLICES][ACTIVITY_COUNT] = {{0}};
    for (int i = 0; i < 2; i++)
        for (int lane = 0; lane < timelines[i]->lane_count; lane++)
            timeline_slice(timelines[i], lane, end - LONGEST_SECONDS, end, SLICES, seconds);
    int first = SLICES - 1;
    for (int i = first; i >= 0 && first - i <= SLICES_OF_A_PAUSE; i--)
        first = working(seconds[i]) > 0 ? i : first;
    return end - LONGEST_SECONDS * (SLICES - first) / SLICES;
}

/* A letter for the main activity in each cell: a capital if the thread was mostly at work. */
static void draw_lane(struct pen pen, const struct timeline *timeline, int lane, double begin,
                      double end)
{
    double seconds[SLICES][ACTIVITY_COUNT] = {{0}};
    const int cells = CLAMP(pen.end - pen.x, 0, SLICES);
    if (cells > 0)
        timeline_slice(timeline, lane, begin, end, (size_t)cells, seconds);
    for (int i = 0; i < cells; i++) {
        enum activity most = ACTIVITY_UPDATE;
        for (enum activity other = most; other < ACTIVITY_COUNT; other++)
            most = seconds[i][other] > seconds[i][most] ? other : most;
        most = seconds[i][most] > 0 ? most : ACTIVITY_WAITING;
        pen_write(&pen, tones[most],
                  (working(seconds[i]) > (end - begin) / cells / 2 ? ".USD" : ".usd") + most, 1);
    }
}

static void draw_reuse(struct flow *flow, const struct model_build *build)
{
    if (!build)
        return;
    struct text words = {0};
    describe_reuse(&words, &build->reuse);
    text_add(&words, "; keeps ");
    text_add_size(&words, build->reuse.bytes);
    struct pen pen = flow_line(flow);
    pen_put(&pen, TONE_DIM, words.bytes);
    text_free(&words);
}

void draw_threads(const struct preview *preview, struct rect box, bool focused)
{
    const struct timeline *const timelines[2] = {preview->build_queue->runner.timeline,
                                                 preview->runner.timeline};
    const double now = clock_seconds();
    const double end =
        fmax(timeline_last_work(timelines[0], now), timeline_last_work(timelines[1], now));
    const double begin = start_of_burst(timelines, end);
    struct pen pen = draw_box(box, focused);
    pen_put(&pen, TONE_BOLD, " Threads ");
    pen_format(&pen, TONE_DIM, "%.0f ms ", 1000 * (end - begin));

    struct flow flow = {rect_inside(box), 0};
    pen = flow_line(&flow);
    for (enum activity activity = ACTIVITY_UPDATE; activity < ACTIVITY_COUNT; activity++)
        pen_format(&pen, tones[activity], "%s ", activity_names[activity]);
    pen_put(&pen, TONE_DIM, ".waits");
    draw_reuse(&flow, preview->build_queue->latest);
    for (int lane = 0; lane < timelines[0]->lane_count && flow.line < flow.rect.height; lane++) {
        for (int i = 0; i < 2 && lane < timelines[i]->lane_count; i++) {
            pen = flow_line(&flow);
            pen_format(&pen, TONE_DIM, "%s %d", i ? "draw" : "build", lane + 1);
            pen.x = flow.rect.x + LABEL_WIDTH;
            draw_lane(pen, timelines[i], lane, begin, end);
        }
    }
}
