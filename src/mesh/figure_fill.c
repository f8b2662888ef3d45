#include "src/mesh/figure_fill.h"

#include "src/mesh/figure_sweep.h"

/* Between two edges, the filled part ends in a front: a chain of corners from the lower edge to
 * the upper, which is known by its newest corner. */
struct front {
    uint32_t corner;
    struct front *below;
    struct front *above;
};

struct filling {
    const struct figure *figure;
    figure_triangles triangles;
    struct front **fronts; /* by the edge below */
};

static struct front *new_front(const struct filling *filling, uint32_t corner, struct front *below,
                               struct front *above)
{
    struct front *front =
        arena_copy(filling->figure->arena, &(struct front){corner, below, above}, sizeof *front);
    if (below)
        below->above = front;
    if (above)
        above->below = front;
    return front;
}

static bool fill_if_seen(struct filling *filling, const struct front *lower,
                         const struct front *upper, uint32_t corner)
{
    if (!lower || !upper || figure_turn(filling->figure, lower->corner, corner, upper->corner) <= 0)
        return false;
    ARRAY_PUSH(filling->figure->arena, &filling->triangles,
               (struct figure_triangle){{lower->corner, corner, upper->corner}});
    return true;
}

/* Joins a corner to all that it sees of the front above an edge, which leaves one front below it
 * and one above. Both are NULL outside the figure. */
static void advance_front(struct filling *filling, uint32_t edge, uint32_t corner,
                          struct front *halves[2])
{
    struct front *lowest = filling->fronts[edge];
    const struct front *highest = lowest;
    halves[0] = NULL;
    halves[1] = NULL;
    if (!lowest || !filling->figure->edges.items[edge].inside_above)
        return;
    while (fill_if_seen(filling, lowest->below, lowest, corner))
        lowest = lowest->below;
    while (fill_if_seen(filling, highest, highest->above, corner))
        highest = highest->above;
    halves[1] =
        new_front(filling, corner, NULL, new_front(filling, highest->corner, NULL, highest->above));
    halves[0] = new_front(filling, corner, lowest, NULL);
}

static void fill_up_to(struct filling *filling, const struct figure_sweep *sweep, uint32_t corner)
{
    struct front *halves[2] = {NULL, NULL};
    if (sweep->below != FIGURE_NONE)
        advance_front(filling, sweep->below, corner, halves);
    struct front *lower = halves[0];
    for (uint32_t i = 0, edge = sweep->below; i < sweep->ending; i++) {
        edge = edge_order_above(&sweep->crossing, edge);
        advance_front(filling, edge, corner, halves);
    }
    struct front *upper = halves[1];
    if (sweep->first == sweep->end && lower && upper)
        lower = new_front(filling, corner, lower->below, upper->above);
    if (sweep->below != FIGURE_NONE)
        filling->fronts[sweep->below] = lower;
    for (uint32_t edge = sweep->first; edge < sweep->end; edge++)
        filling->fronts[edge] =
            edge + 1 == sweep->end ? upper : new_front(filling, corner, NULL, NULL);
}

bool figure_fill(const struct figure *figure, figure_triangles *triangles)
{
    struct filling filling = {
        figure, .fronts = ARENA_ARRAY(figure->arena, struct front *, figure->edges.count)};
    struct figure_sweep sweep = figure_sweep_start(figure);
    for (uint32_t corner = 0; corner < figure->corners.count; corner++) {
        if (figure_is_stopped(figure, corner))
            return false;
        figure_sweep_arrive(&sweep, corner);
        if (sweep.ending > 0 || sweep.first < sweep.end)
            fill_up_to(&filling, &sweep, corner);
        figure_sweep_leave(&sweep);
    }
    *triangles = filling.triangles;
    return true;
}

outline_loops figure_outlines(const struct figure *figure)
{
    /* The edges that leave each corner and are not taken yet, as lists of their numbers from 1. */
    uint32_t *leaving = ARENA_ARRAY(figure->arena, uint32_t, figure->corners.count);
    uint32_t *next = ARENA_ARRAY(figure->arena, uint32_t, figure->edges.count + 1);
    for (uint32_t i = 0; i < figure->edges.count; i++) {
        const uint32_t start = figure_edge_start(&figure->edges.items[i]);
        next[i + 1] = leaving[start];
        leaving[start] = i + 1;
    }
    struct vec3 *points = ARENA_ARRAY(figure->arena, struct vec3, figure->edges.count);
    outline_loops loops = {0};
    for (uint32_t start = 0; start < figure->corners.count; start++) {
        while (leaving[start]) {
            size_t count = 0;
            for (uint32_t corner = start; leaving[corner] && (count == 0 || corner != start);) {
                const uint32_t edge = leaving[corner];
                points[count++] = figure->corners.items[corner].point;
                leaving[corner] = next[edge];
                corner = figure_edge_end(&figure->edges.items[edge - 1]);
            }
            ARRAY_PUSH(figure->arena, &loops, (struct outline_loop){points, count});
            points += count;
        }
    }
    return loops;
}
