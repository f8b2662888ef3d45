#include "src/solid/plot.h"

/* Far more than the error of any point, so that what is judged clear by it truly is. */
#define MARGIN (64 * POINT_MOST_ERROR)

static struct spot spot_of(const struct sweep *sweep, const struct vec3 *at)
{
    return (struct spot){view_reach(sweep->view, at), at->at[sweep->view.up]};
}

static void ends_of(const struct sweep *sweep, const struct segment *segment, struct spot ends[2])
{
    for (int i = 0; i < 2; i++)
        ends[i] = spot_of(sweep, &sweep->points.items[segment->ends[i]].at);
}

/* 1 if the spot is clearly to the left of the line, -1 if clearly to its right, and else 0. */
static int side_of(const struct spot line[2], struct spot spot)
{
    const double run = line[1].x - line[0].x;
    const double rise = line[1].y - line[0].y;
    const double area = run * (spot.y - line[0].y) - rise * (spot.x - line[0].x);
    const double doubt =
        MARGIN * (fabs(run) + fabs(rise) + fabs(spot.x - line[0].x) + fabs(spot.y - line[0].y));
    return (area > doubt) - (area < -doubt);
}

/* False unless the rim is a convex triangle or quadrangle. */
static bool follow_rim(struct plot *plot, const struct sweep *sweep)
{
    if (sweep->segments.count < 3 || sweep->segments.count > COUNT_OF(plot->sides))
        return false;
    plot->count = (int)sweep->segments.count;
    for (int i = 0; i < plot->count; i++) {
        const struct segment *segment = &sweep->segments.items[i];
        struct spot ends[2];
        ends_of(sweep, segment, ends);
        const bool is_reversed = segment->step.of[WINDING_OWN] < 0;
        plot->sides[i][0] = ends[is_reversed];
        plot->sides[i][1] = ends[!is_reversed];
        plot->corners[i] = ends[0];
    }
    int inside = 0;
    for (int i = 0; i < plot->count; i++)
        for (int k = 0; k < plot->count; k++)
            inside += side_of(plot->sides[i], plot->corners[k]) > 0;
    return inside == plot->count * (plot->count - 2);
}

struct plot plot_around(const struct sweep *sweep, const struct bounds *bounds)
{
    struct plot plot = {.low = spot_of(sweep, &bounds->low), .high = spot_of(sweep, &bounds->high)};
    if (follow_rim(&plot, sweep))
        return plot;
    plot.count = 4;
    for (int i = 0; i < 4; i++)
        plot.corners[i] = (struct spot){i == 1 || i == 2 ? plot.high.x : plot.low.x,
                                        i >= 2 ? plot.high.y : plot.low.y};
    for (int i = 0; i < 4; i++) {
        plot.sides[i][0] = plot.corners[i];
        plot.sides[i][1] = plot.corners[(i + 1) % 4];
    }
    return plot;
}

static bool is_clear(const struct plot *plot, const struct spot ends[2])
{
    if (MIN(ends[0].y, ends[1].y) > plot->high.y || MAX(ends[0].y, ends[1].y) < plot->low.y)
        return true;
    int sides = 0;
    for (int i = 0; i < plot->count; i++) {
        if (side_of(plot->sides[i], ends[0]) < 0 && side_of(plot->sides[i], ends[1]) < 0)
            return true;
        sides += side_of(ends, plot->corners[i]);
    }
    return sides == plot->count || sides == -plot->count;
}

/* Adds a segment's windings if it passes under a spot. False if that is too close to call. */
static bool add_if_under(const struct segment *segment, const struct spot ends[2], struct spot spot,
                         struct windings *windings)
{
    if (fabs(ends[0].x - spot.x) < MARGIN || fabs(ends[1].x - spot.x) < MARGIN)
        return false;
    if ((ends[0].x < spot.x) == (ends[1].x < spot.x))
        return true;
    const int direction = ends[0].x < ends[1].x ? 1 : -1;
    const int side = direction * side_of(ends, spot);
    for (int i = 0; side > 0 && i < WINDING_COUNT; i++)
        windings->of[i] += direction * segment->step.of[i];
    return side != 0;
}

void plot_trim(const struct plot *plot, struct sweep *sweep, size_t first)
{
    const struct spot *corners = plot->corners;
    const struct spot inside = {0.31 * corners[0].x + 0.28 * corners[1].x + 0.41 * corners[2].x,
                                0.31 * corners[0].y + 0.28 * corners[1].y + 0.41 * corners[2].y};
    struct segment *segments = sweep->segments.items;
    struct windings windings = sweep->base;
    bool are_clear = true;
    size_t kept = first;
    for (size_t i = first; i < sweep->segments.count; i++) {
        struct spot ends[2];
        ends_of(sweep, &segments[i], ends);
        if (MIN(ends[0].x, ends[1].x) > plot->high.x || MAX(ends[0].x, ends[1].x) < plot->low.x)
            continue;
        are_clear = are_clear && is_clear(plot, ends) &&
                    add_if_under(&segments[i], ends, inside, &windings);
        segments[kept++] = segments[i];
    }
    sweep->segments.count = are_clear ? first : kept;
    if (are_clear)
        sweep->base = windings;
}
