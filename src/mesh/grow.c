#include "src/mesh/grow.h"

#include "src/maths/maths.h"
#include "src/mesh/outline.h"

/* A mitre that would reach more than this many times the distance is cut. */
#define LONGEST_MITRE 1000

/* As in OpenSCAD, whose sides stay within a quarter of the radius of their circle. */
#define LEAST_STEPPED_SIDES 4.347

/* The moved loop winds round what the first one did, plus or less a strip along each edge and a fan
 * at each gap. */
struct growing {
    struct figure *figure;
    strand_list *strands;
    const struct growth *growth;
    struct vec3 first;
    struct vec3 last;
    bool has_begun;
};

static void draw_to(struct growing *growing, struct vec3 point)
{
    if (growing->has_begun)
        figure_add_edge(growing->figure, growing->strands, growing->last, point, 1);
    else
        growing->first = point;
    growing->last = point;
    growing->has_begun = true;
}

/* Where two edges meet. */
struct bend {
    struct vec3 point;
    struct vec3 headings[2]; /* of length 1 */
    struct vec3 moves[2];
    double sine; /* of the turn, which is positive if the edges move apart */
    double cosine;
};

static struct vec3 mitre_of(const struct bend *bend)
{
    return vec3_step(bend->point, vec3_add(bend->moves[0], bend->moves[1]), 1 / (1 + bend->cosine));
}

static void fill_gap(struct growing *growing, const struct bend *bend)
{
    const struct growth *growth = growing->growth;
    const double reach = fabs(growth->distance);
    const double degrees = maths_atan2(fabs(bend->sine), bend->cosine);
    if (growth->corners == CORNERS_ROUND || growth->corners == CORNERS_STEPPED) {
        const bool is_even = growth->corners == CORNERS_ROUND;
        const double sides = is_even ? growth->sides : fmax(growth->sides, LEAST_STEPPED_SIDES);
        const uint32_t steps = (uint32_t)fmax(round(sides * degrees / 360), 1);
        for (uint32_t i = 0; i < steps; i++) {
            const struct sine_cosine angle =
                maths_sine_cosine(is_even ? degrees * i / steps : 360.0 * i / sides);
            draw_to(growing, vec3_step(vec3_step(bend->point, bend->moves[0], angle.cosine),
                                       bend->headings[0], reach * angle.sine));
        }
        draw_to(growing, vec3_add(bend->point, bend->moves[1]));
    } else if (growth->corners == CORNERS_MITRED &&
               (1 + bend->cosine) * LONGEST_MITRE * LONGEST_MITRE > 2) {
        draw_to(growing, mitre_of(bend));
    } else {
        const struct sine_cosine quarter = maths_sine_cosine(degrees / 4);
        const double beyond = reach * quarter.sine / quarter.cosine;
        for (int i = 0; i < 2; i++)
            draw_to(growing, vec3_step(vec3_add(bend->point, bend->moves[i]), bend->headings[i],
                                       i ? -beyond : beyond));
    }
}

/* `room` is how far back the strips may be trimmed. Going by way of the corner is always right, but
 * makes many crossings on a fine curve. */
static void pass_overlap(struct growing *growing, const struct bend *bend, double room)
{
    if (bend->cosine > 0 && -bend->sine * fabs(growing->growth->distance) < room) {
        draw_to(growing, mitre_of(bend));
        return;
    }
    draw_to(growing, vec3_add(bend->point, bend->moves[0]));
    draw_to(growing, bend->point);
    draw_to(growing, vec3_add(bend->point, bend->moves[1]));
}

bool figure_add_grown(struct figure *figure, strand_list *strands, const struct outline_loop *loop,
                      const struct growth *growth)
{
    struct growing growing = {figure, strands, .growth = growth};
    for (size_t i = 0; i < loop->count; i++) {
        const struct vec3 edges[2] = {outline_edge(loop, i + loop->count - 1),
                                      outline_edge(loop, i)};
        struct bend bend = {.point = loop->points[i]};
        for (int k = 0; k < 2; k++) {
            bend.headings[k] = vec3_unit(edges[k]);
            bend.moves[k] =
                vec3_scale(vec3_cross(bend.headings[k], figure->normal), growth->distance);
        }
        bend.cosine = vec3_dot(bend.headings[0], bend.headings[1]);
        bend.sine = cross_in_plane(bend.headings[0], bend.headings[1], figure->normal) *
                    (growth->distance < 0 ? -1 : 1);
        /* If every overlap were trimmed, a place that all the strips cover would count for none. */
        const double room = i == 0 ? 0 : fmin(vec3_length(edges[0]), vec3_length(edges[1]));
        if (bend.sine > 0 || (bend.cosine < 0 && bend.sine > -1e-12))
            fill_gap(&growing, &bend);
        else
            pass_overlap(&growing, &bend, room);
        if (figure_is_stopped(figure, i))
            return false;
    }
    if (growing.has_begun)
        draw_to(&growing, growing.first);
    return true;
}

static int32_t side_of(const struct figure *figure, struct vec3 edge, struct vec3 other)
{
    const double cross = cross_in_plane(edge, other, figure->normal);
    return (cross > 0) - (cross < 0);
}

/* Each two edges sweep out a parallelogram. This adds the sides that are copies of the first loop's
 * edges, unless those of two neighbours cancel, as most do. */
static bool add_swept_edges(struct figure *figure, strand_list *strands,
                            const struct outline_loop *loop, const struct outline_loop *path)
{
    for (size_t i = 0; i < loop->count; i++) {
        const struct vec3 edge = outline_edge(loop, i);
        int32_t before = side_of(figure, edge, outline_edge(path, path->count - 1));
        for (size_t k = 0; k < path->count; k++) {
            const int32_t after = side_of(figure, edge, outline_edge(path, k));
            figure_add_edge(figure, strands, vec3_add(loop->points[i], path->points[k]),
                            vec3_add(outline_point(loop, i + 1), path->points[k]), after - before);
            before = after;
        }
        if (stop_requested(figure->stop))
            return false;
    }
    return true;
}

bool figure_add_sums(struct figure *figure, strand_list *strands, const outline_loops *first,
                     const outline_loops *second)
{
    for (size_t i = 0; i < first->count; i++) {
        for (size_t k = 0; k < second->count; k++) {
            const struct outline_loop *a = &first->items[i];
            const struct outline_loop *b = &second->items[k];
            if (!add_swept_edges(figure, strands, a, b) || !add_swept_edges(figure, strands, b, a))
                return false;
            /* For where one lies wholly inside the other. */
            figure_add_loop(figure, strands, a, b->points[0]);
            figure_add_loop(figure, strands, b, a->points[0]);
        }
    }
    return true;
}
