#include "raster/draw/polygon.h"

#include <string.h>

/* The near plane and the four sides of the guard band come first. */
enum { CUT_PLANE = 5, CLIP_PLANES, MAX_CLIPPED = POLYGON_EDGES + CLIP_PLANES };

/* Negative outside the plane. */
static double inside_by(const struct tile *tile, struct clip_point point, int plane)
{
    if (plane == CUT_PLANE)
        return tile->cut.x * point.x + tile->cut.y * point.y + tile->cut.w * point.w +
               tile->cut.n * point.n;
    if (plane == 0)
        return point.w - NEAR_PLANE;
    const double offset = plane <= 2 ? point.x : point.y;
    return GUARD_BAND * point.w + (plane % 2 ? offset : -offset);
}

void mark_cut_vertices(const struct tile *tile, struct vertex *vertices, size_t count)
{
    for (size_t i = 0; tile->pass->cutaway.side && i < count; i++)
        vertices[i].needs_clipping |= inside_by(tile, vertices[i].clip, CUT_PLANE) < 0;
}

/* Always from the inside point, so that two polygons cut their shared edge at the same place. */
static struct clip_point crossing(const struct tile *tile, struct clip_point inside,
                                  struct clip_point outside, int plane)
{
    const double share = inside_by(tile, inside, plane) /
                         (inside_by(tile, inside, plane) - inside_by(tile, outside, plane));
    return clip_add(inside, clip_add(outside, inside, -1), share);
}

/* For a point that is at the guard band or just beyond it. */
static struct vertex projected(struct clip_point clip)
{
    const double limit = SNAP_OFFSET;
    const double inverse = 1 / clip.w;
    return (struct vertex){clip, false,
                           snap_to_subsample((float)CLAMP(clip.x * inverse, -limit, limit)),
                           snap_to_subsample((float)CLAMP(clip.y * inverse, -limit, limit)),
                           (float)(clip.n * inverse)};
}

/* The nearness of the plane through three corners. False unless they run anticlockwise. */
ALWAYS_INLINE bool find_plane(const struct vertex *const *corners, float plane[3])
{
    const struct clip_point p = corners[0]->clip;
    const struct clip_point q = clip_add(corners[1]->clip, p, -1);
    const struct clip_point r = clip_add(corners[2]->clip, p, -1);
    const struct vec3 a = vec3(p.x, p.y, p.w);
    const struct vec3 b = vec3(q.x, q.y, q.w);
    const struct vec3 c = vec3(r.x, r.y, r.w);
    const struct vec3 normal = vec3_cross(b, c);
    const double volume = vec3_dot(a, normal);
    if (!(volume < 0))
        return false;
    const struct vec3 sum =
        vec3_step(vec3_step(vec3_scale(normal, p.n), vec3_cross(c, a), q.n), vec3_cross(a, b), r.n);
    const double inverse = 1 / volume;
    UNROLLED_FOR (int i = 0; i < 3; i++)
        plane[i] = (float)(sum.at[i] * inverse);
    return true;
}

/* The blocks from `low` to `high` along one side. False if no sample lies between. */
ALWAYS_INLINE bool find_span(int32_t low, int32_t high, int32_t slack, int side, int32_t *first,
                             int32_t *end)
{
    const int32_t from = MAX((low - slack + SUBSAMPLES / 2 - 1) >> 8, 0);
    const int32_t to = MIN((high + slack + SUBSAMPLES / 2) >> 8, side);
    *first = from / BLOCK_SIDE;
    *end = (to + BLOCK_SIDE - 1) / BLOCK_SIDE;
    return from < to;
}

ALWAYS_INLINE bool find_rect(const struct tile *tile, const struct vertex *const *corners,
                             int count, struct block_rect *rect)
{
    struct block_rect fine = {corners[0]->x, corners[0]->y, corners[0]->x, corners[0]->y};
    UNROLLED_FOR (int i = 1; i < count; i++)
        fine = (struct block_rect){MIN(fine.left, corners[i]->x), MIN(fine.top, corners[i]->y),
                                   MAX(fine.right, corners[i]->x), MAX(fine.bottom, corners[i]->y)};
    const int32_t slack = tile->pass->rotated_grid ? SUBSAMPLES / 4 : 0;
    return find_span(fine.left, fine.right, slack, tile->width, &rect->left, &rect->right) &&
           find_span(fine.top, fine.bottom, slack, tile->height, &rect->top, &rect->bottom);
}

ALWAYS_INLINE bool has_area(const struct vertex *const *corners, int count)
{
    const struct vertex *last = corners[count - 1];
    return (int64_t)(corners[2]->x - corners[0]->x) * (last->y - corners[1]->y) <
           (int64_t)(corners[2]->y - corners[0]->y) * (last->x - corners[1]->x);
}

ALWAYS_INLINE bool choose_inside(struct tile *tile, struct block_rect rect, float nearest,
                                 const struct polygon *polygon)
{
    const struct pass *pass = tile->pass;
    if (rect.right - rect.left <= 2 && rect.bottom - rect.top <= 2)
        return tile_choose_all_blocks(tile, rect, nearest);
    pass->kernels->choose_polygon_blocks(&tile->fill, rect,
                                         pass->without_culling ? INFINITY : nearest, polygon);
    return tile->fill.block_count > 0;
}

/* `plane` is NULL if it is to come from the corners. */
ALWAYS_INLINE bool fill_corners(struct tile *tile, const struct vertex *const *corners, int count,
                                const float *plane)
{
    struct block_rect rect;
    if (!has_area(corners, count) || !find_rect(tile, corners, count, &rect))
        return false;
    struct polygon polygon = {.farthest = INFINITY};
    UNROLLED_FOR (int k = 0; k < count; k++) {
        const struct vertex *next = corners[k + 1 < count ? k + 1 : 0];
        polygon_set_edge(&polygon, k, corners[k]->x, corners[k]->y, next->x, next->y);
        polygon.farthest = MIN(polygon.farthest, corners[k]->nearness);
        polygon.nearest = MAX(polygon.nearest, corners[k]->nearness);
    }
    const float nearest = polygon.nearest * (1 + 2 * DEPTH_TIE);
    if (!choose_inside(tile, rect, nearest, &polygon))
        return false;
    /* A sliver that only snapping gave an area keeps the plane 0, and is clamped to its corners. */
    if (plane)
        memcpy(polygon.plane, plane, sizeof polygon.plane);
    else
        find_plane(corners, polygon.plane);
    return tile->pass->kernels->fill_polygon(&tile->fill, &polygon);
}

static int clip_to_plane(const struct tile *tile, struct clip_point points[MAX_CLIPPED], int count,
                         int plane)
{
    struct clip_point kept[2 * MAX_CLIPPED];
    int kept_count = 0;
    for (int i = 0; i < count; i++) {
        const struct clip_point from = points[i];
        const struct clip_point to = points[(i + 1) % count];
        const bool from_inside = inside_by(tile, from, plane) >= 0;
        if (from_inside)
            kept[kept_count++] = from;
        if (from_inside != (inside_by(tile, to, plane) >= 0))
            kept[kept_count++] =
                from_inside ? crossing(tile, from, to, plane) : crossing(tile, to, from, plane);
    }
    kept_count = MIN(kept_count, MAX_CLIPPED);
    memcpy(points, kept, (size_t)kept_count * sizeof *kept);
    return kept_count;
}

/* A corner that was not cut off stays as it was snapped, since its neighbours have it so. */
static struct vertex corner_at(const struct vertex *const *corners, int count,
                               struct clip_point point)
{
    for (int i = 0; i < count; i++) {
        const struct clip_point own = corners[i]->clip;
        if (!corners[i]->needs_clipping && own.x == point.x && own.y == point.y && own.w == point.w)
            return *corners[i];
    }
    return projected(point);
}

/* Whether the tile lies wholly outside an edge of a polygon that faces the eye, by over a sample.
 */
static bool misses_tile(const struct vertex *const *corners, int count)
{
    for (int i = 0; i < count; i++) {
        const struct clip_point from = corners[i]->clip;
        const struct clip_point to = corners[i + 1 < count ? i + 1 : 0]->clip;
        const struct vec3 edge = vec3_cross(vec3(to.x, to.y, to.w), vec3(from.x, from.y, from.w));
        const double reach = (fabs(edge.x) + fabs(edge.y)) * (TILE_SIDE / 2.0 + 1);
        if ((edge.x + edge.y) * (TILE_SIDE / 2.0) + edge.z + reach < 0)
            return true;
    }
    return false;
}

static bool draw_clipped(struct tile *tile, const struct vertex *const *corners, int count)
{
    float plane[3];
    if (misses_tile(corners, count) || !find_plane(corners, plane))
        return false;
    const int corner_count = count;
    struct clip_point points[MAX_CLIPPED];
    for (int i = 0; i < count; i++)
        points[i] = corners[i]->clip;
    for (int i = 0; i < CLIP_PLANES; i++)
        count = clip_to_plane(tile, points, count, i);
    struct vertex vertices[MAX_CLIPPED];
    bool changed = false;
    for (int i = 0; i < count; i++) {
        vertices[i] = corner_at(corners, corner_count, points[i]);
        if (i >= 2)
            changed |= fill_corners(
                tile, (const struct vertex *[]){&vertices[0], &vertices[i - 1], &vertices[i]}, 3,
                plane);
    }
    return changed;
}

bool draw_triangle(struct tile *tile, const struct vertex *a, const struct vertex *b,
                   const struct vertex *c)
{
    if (UNLIKELY(a->needs_clipping || b->needs_clipping || c->needs_clipping))
        return draw_clipped(tile, (const struct vertex *[]){a, b, c}, 3);
    return fill_corners(tile, (const struct vertex *[]){a, b, c}, 3, NULL);
}

bool draw_quad(struct tile *tile, const struct vertex *a, const struct vertex *b,
               const struct vertex *c, const struct vertex *d)
{
    if (UNLIKELY(a->needs_clipping || b->needs_clipping || c->needs_clipping || d->needs_clipping))
        return draw_clipped(tile, (const struct vertex *[]){a, b, c, d}, 4);
    return fill_corners(tile, (const struct vertex *[]){a, b, c, d}, 4, NULL);
}

/* As far as a few line widths are in the picture, which lifts a line off a sloping surface. */
double segment_bias(const struct tile *tile)
{
    return 1 + 2.5 * tile->pass->line_width / tile->view.focal + 4 * DEPTH_TIE;
}

static bool clip_segment(const struct tile *tile, struct clip_point ends[2])
{
    for (int plane = 0; plane < CLIP_PLANES; plane++) {
        const bool first_inside = inside_by(tile, ends[0], plane) >= 0;
        const bool second_inside = inside_by(tile, ends[1], plane) >= 0;
        if (!first_inside && !second_inside)
            return false;
        if (first_inside != second_inside)
            ends[first_inside] = crossing(tile, ends[!first_inside], ends[first_inside], plane);
    }
    return true;
}

bool draw_segment(struct tile *tile, struct clip_point from, struct clip_point to)
{
    struct clip_point ends[2] = {from, to};
    if (!clip_segment(tile, ends))
        return false;
    for (int i = 0; i < 2; i++)
        ends[i] = (struct clip_point){ends[i].x / ends[i].w, ends[i].y / ends[i].w, 1,
                                      ends[i].n / ends[i].w * segment_bias(tile)};
    const struct vec3 run = vec3(ends[1].x - ends[0].x, ends[1].y - ends[0].y, 0);
    const struct vec3 heading = vec3_length(run) > 0 ? vec3_unit(run) : vec3(1, 0, 0);
    const double half = tile->pass->line_width / 2;
    const struct clip_point along = {heading.x * half, heading.y * half, 0, 0};
    /* With one sample a pixel, this narrowing leaves exactly one in each row or column. */
    const double narrowing = tile->pass->rotated_grid ? 1 : fmax(fabs(heading.x), fabs(heading.y));
    const struct clip_point aside = {-along.y * narrowing, along.x * narrowing, 0, 0};
    const struct clip_point start = clip_add(ends[0], along, -1);
    const struct clip_point end = clip_add(ends[1], along, 1);
    const struct vertex corners[4] = {
        projected(clip_add(start, aside, 1)), projected(clip_add(end, aside, 1)),
        projected(clip_add(end, aside, -1)), projected(clip_add(start, aside, -1))};
    return draw_quad(tile, &corners[0], &corners[1], &corners[2], &corners[3]);
}
