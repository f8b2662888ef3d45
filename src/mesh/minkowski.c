#include "src/mesh/minkowski.h"

#include "src/mesh/convolution.h"
#include "src/mesh/faces.h"
#include "src/mesh/hull.h"
#include "src/mesh/pieces.h"
#include "src/mesh/welder.h"
#include "src/model/tour.h"

/* Measures that differ by less than this share differ only by rounding. */
#define ROUNDING 1e-6

/* One solid, surface or line of a model. */
struct summand {
    struct mesh mesh; /* its surface; empty for a line */
    bool is_convex;
    bool is_closed;
    ARRAY(point_list) lumps; /* convex: the whole of it, or else its faces */
    point_list anchors;      /* a place in each connected piece */
};

typedef ARRAY(struct summand) summand_list;

struct summing {
    struct arena *arena;
    struct stop *stop;
    struct hull hull;
    struct mesh wrapped; /* the latest hull */
    point_list sums;
    mesh_list *pieces;
};

static double area_of(const struct mesh *mesh)
{
    double area = 0;
    for (size_t i = 0; i < mesh->triangles.count; i++)
        area += vec3_length(mesh_face_normal(mesh, &mesh->triangles.items[i])) / 2;
    return area;
}

static bool is_about(double a, double b)
{
    return fabs(a - b) <= 4 * ROUNDING * fabs(b);
}

static struct summand convex_summand(struct arena *arena, const struct vec3 *points, size_t count)
{
    struct summand summand = {.is_convex = true};
    struct vec3 sum = vec3(0, 0, 0);
    for (size_t i = 0; i < count; i++)
        sum = vec3_add(sum, points[i]);
    ARRAY_PUSH(arena, &summand.anchors, vec3_divide(sum, (double)count));
    ARRAY_PUSH(arena, &summand.lumps,
               (point_list){arena_copy(arena, points, count * sizeof *points), count, count});
    return summand;
}

static struct summand faceted_summand(struct arena *arena, const struct mesh *mesh, bool is_closed)
{
    struct summand summand = {*mesh, .is_closed = is_closed};
    const struct faces faces = faces_of(mesh);
    const uint32_t *pieces = mesh_pieces(mesh);
    bool *has_anchor = ARENA_ARRAY(arena, bool, mesh->points.count);
    for (size_t i = 0; i < faces.loops.count; i++) {
        const face_loop *loop = &faces.loops.items[i];
        point_list lump = {0};
        for (size_t k = 0; k < loop->count; k++)
            ARRAY_PUSH(arena, &lump, mesh->points.items[loop->items[k]]);
        ARRAY_PUSH(arena, &summand.lumps, lump);
        if (!has_anchor[pieces[loop->items[0]]])
            ARRAY_PUSH(arena, &summand.anchors, lump.items[0]);
        has_anchor[pieces[loop->items[0]]] = true;
    }
    return summand;
}

/* Takes the mesh of one solid, and leaves an empty one. False if it was stopped. */
static bool add_summand(struct summing *summing, struct mesh *gathered, summand_list *summands)
{
    struct arena *arena = summing->arena;
    struct mesh mesh = *gathered;
    struct mesh hull = {.arena = arena};
    *gathered = hull;
    mesh_weld(&mesh);
    if (mesh.triangles.count == 0)
        return true;
    if (!hull_make(&summing->hull, mesh.points.items, mesh.points.count, &hull))
        return false;
    const bool is_closed = hull.triangles.count > 0 && mesh_is_closed(&mesh);
    if (is_closed && mesh_volume(&mesh) < 0)
        mesh_turn_inside_out(&mesh);
    struct summand summand;
    if (is_closed && is_about(mesh_volume(&mesh), mesh_volume(&hull)) &&
        is_about(area_of(&mesh), area_of(&hull))) {
        summand = convex_summand(arena, hull.points.items, hull.points.count);
        summand.mesh = hull;
        summand.is_closed = true;
    } else {
        summand = faceted_summand(arena, &mesh, is_closed);
    }
    ARRAY_PUSH(arena, summands, summand);
    return true;
}

static bool gather(struct summing *summing, const struct part *model, summand_list *summands)
{
    struct tour tour = {.arena = summing->arena};
    struct mesh mesh = {.arena = summing->arena};
    tour_start(&tour, model);
    for (struct placed_primitive placed; tour_next(&tour, &placed);) {
        const struct primitive *primitive = &placed.primitive;
        if (stop_requested(summing->stop) ||
            (primitive_starts_solid(primitive) && !add_summand(summing, &mesh, summands)))
            return false;
        mesh_add_primitive(&mesh, &placed);
        if (primitive->shape != SHAPE_LINE)
            continue;
        const struct vec3 ends[2] = {primitive->origin,
                                     vec3_add(primitive->origin, primitive_edge(primitive, 0))};
        ARRAY_PUSH(summing->arena, summands, convex_summand(summing->arena, ends, 2));
    }
    return add_summand(summing, &mesh, summands);
}

static void add_piece(struct summing *summing, const struct mesh *mesh, struct vec3 by)
{
    if (mesh->triangles.count == 0)
        return;
    struct mesh piece = {.arena = summing->arena};
    mesh_reserve(&piece, (double)mesh->points.count, (double)mesh->triangles.count);
    for (size_t i = 0; i < mesh->points.count; i++)
        mesh_add_point(&piece, vec3_add(mesh->points.items[i], by));
    for (size_t i = 0; i < mesh->triangles.count; i++)
        ARRAY_PUSH(summing->arena, &piece.triangles, mesh->triangles.items[i]);
    ARRAY_PUSH(summing->arena, summing->pieces, piece);
}

/* Of the sums, which it empties. */
static bool add_hull(struct summing *summing)
{
    point_list *sums = &summing->sums;
    if (!hull_make(&summing->hull, sums->items, sums->count, &summing->wrapped))
        return false;
    sums->count = 0;
    add_piece(summing, &summing->wrapped, vec3(0, 0, 0));
    return !stop_requested(summing->stop);
}

static bool add_convex_sum(struct summing *summing, const point_list *a, const point_list *b)
{
    point_list *sums = &summing->sums;
    for (size_t i = 0; i < a->count; i++)
        for (size_t k = 0; k < b->count; k++)
            ARRAY_PUSH(summing->arena, sums, vec3_add(a->items[i], b->items[k]));
    return add_hull(summing);
}

static bool add_sum_of_solids(struct summing *summing, const struct summand *a,
                              const struct summand *b)
{
    struct mesh sum = {.arena = summing->arena};
    if (!mesh_convolve(&a->mesh, &b->mesh, summing->stop, &sum))
        return false;
    if (!a->is_convex || !b->is_convex) {
        ARRAY_PUSH(summing->arena, summing->pieces, sum);
        return true;
    }
    for (size_t i = 0; i < sum.points.count; i++)
        ARRAY_PUSH(summing->arena, &summing->sums, sum.points.items[i]);
    return add_hull(summing);
}

/* Where two overlap, either their lumps meet, or a piece of the one is wholly inside the other. */
static bool add_sum(struct summing *summing, const struct summand *a, const struct summand *b)
{
    if (a->is_closed && b->is_closed)
        return add_sum_of_solids(summing, a, b);
    for (size_t i = 0; a->is_closed && !a->is_convex && i < b->anchors.count; i++)
        add_piece(summing, &a->mesh, b->anchors.items[i]);
    for (size_t i = 0; b->is_closed && !b->is_convex && i < a->anchors.count; i++)
        add_piece(summing, &b->mesh, a->anchors.items[i]);
    for (size_t i = 0; i < a->lumps.count; i++)
        for (size_t k = 0; k < b->lumps.count; k++)
            if (!add_convex_sum(summing, &a->lumps.items[i], &b->lumps.items[k]))
                return false;
    return true;
}

bool minkowski_pieces(struct arena *arena, struct stop *stop, const struct part *a,
                      const struct part *b, mesh_list *pieces, bool *is_convex)
{
    struct summing summing = {arena, stop, .hull = {arena, .stop = stop}, .wrapped.arena = arena,
                              .pieces = pieces};
    summand_list first = {0};
    summand_list second = {0};
    if (!gather(&summing, a, &first) || !gather(&summing, b, &second))
        return false;
    *is_convex =
        first.count == 1 && second.count == 1 && first.items->is_convex && second.items->is_convex;
    for (size_t i = 0; i < first.count; i++)
        for (size_t k = 0; k < second.count; k++)
            if (!add_sum(&summing, &first.items[i], &second.items[k]))
                return false;
    return true;
}
