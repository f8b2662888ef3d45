#include "src/solid/flats.h"

/* Normals that differ by less along each axis shade alike. */
#define SAME_SHADING 1e-4F

struct grower {
    const struct surface *surface;
    struct arena *scratch;
    double tolerance;
    struct flat *flat;
    number_list triangles;
    ARRAY(struct vec3) points;
    number_list frontier; /* edges of triangles that may join */
    number_list refused;
};

static size_t furthest_from(const struct vec3 *points, size_t count, struct vec3 from)
{
    size_t best = 0;
    double most = 0;
    for (size_t i = 0; i < count; i++) {
        const struct vec3 run = vec3_subtract(points[i], from);
        if (vec3_dot(run, run) > most) {
            most = vec3_dot(run, run);
            best = i;
        }
    }
    return best;
}

struct span3 span_of(const struct vec3 *points, size_t count)
{
    struct span3 span = {0};
    span.points[0] = points[furthest_from(points, count, points[0])];
    span.points[1] = points[furthest_from(points, count, span.points[0])];
    span.points[2] = span.points[1];
    const struct vec3 base = vec3_subtract(span.points[1], span.points[0]);
    double most = 0;
    for (size_t i = 0; i < count; i++) {
        const struct vec3 cross = vec3_cross(base, vec3_subtract(points[i], span.points[0]));
        if (vec3_dot(cross, cross) > most) {
            most = vec3_dot(cross, cross);
            span.points[2] = points[i];
            span.normal = cross;
        }
    }
    if (most > 0) {
        span.normal = vec3_scale(span.normal, 1 / sqrt(most));
        span.width = sqrt(most / vec3_dot(base, base));
    }
    return span;
}

static bool is_in_span(const struct span3 *span, struct vec3 point, double tolerance)
{
    return fabs(vec3_dot(span->normal, vec3_subtract(point, span->points[0]))) <= tolerance;
}

bool span_holds(const struct span3 *span, const struct vec3 *points, size_t count, double tolerance)
{
    for (size_t i = 0; i < count; i++)
        if (!is_in_span(span, points[i], tolerance))
            return false;
    return span->width > 0;
}

static bool is_bent(const struct surface *surface, const struct facet *facet)
{
    if (facet->normals[0] == NONE)
        return false;
    const float *first = surface->normals[facet->normals[0]];
    for (int corner = 1; corner < 3; corner++)
        for (int axis = 0; axis < 3; axis++)
            if (fabsf(surface->normals[facet->normals[corner]][axis] - first[axis]) > SAME_SHADING)
                return true;
    return false;
}

/* Equal for triangles that may be one face. */
static uint64_t appearance_of(const struct surface *surface, uint32_t triangle)
{
    const struct facet *facet = &surface->facets[triangle];
    if (source_has_decals(&surface->sources[facet->source]))
        return UINT64_C(1) << 63 | (uint64_t)facet->source << 33 | (uint64_t)facet->rgba << 1 |
               is_bent(surface, facet);
    struct look look = surface->sources[facet->source].primitive->look;
    if (look_coat(look) == COAT_TRIANGLES)
        look = look_in_colour(look, facet->rgba);
    return look_key(look) << 2 | (uint64_t)(look_coat(look) == COAT_NONE) << 1 |
           is_bent(surface, facet);
}

static void take(struct grower *grower, uint32_t triangle)
{
    struct facet *facet = &grower->surface->facets[triangle];
    facet->flat = grower->flat;
    ARRAY_PUSH(grower->scratch, &grower->triangles, triangle);
    for (int i = 0; i < 3; i++)
        if (!grower->surface->facets[facet->twins[i] / 3].flat)
            ARRAY_PUSH(grower->scratch, &grower->frontier, facet->twins[i]);
}

static void consider(struct grower *grower, uint32_t edge)
{
    const struct surface *surface = grower->surface;
    const struct flat *flat = grower->flat;
    if (surface->facets[edge / 3].flat)
        return;
    const struct vec3 apex = surface->space.vertices[edge_end(surface, edge_after(edge))];
    if (!is_in_span(&flat->span, apex, grower->tolerance)) {
        ARRAY_PUSH(grower->scratch, &grower->refused, edge);
        return;
    }
    struct vec3 points[3];
    triangle_points(surface, edge / 3, points);
    const struct bounds box = box_of_triangle(points);
    const struct vec3 size = bounds_size(&box);
    /* Rounding may have turned a sliver over, but a wider triangle that faces back is a fold. */
    if (vec3_dot(triangle_cross(points), flat->span.normal) <
            -grower->tolerance * (size.x + size.y + size.z) ||
        appearance_of(surface, edge / 3) != flat->appearance)
        return;
    ARRAY_PUSH(grower->scratch, &grower->points, apex);
    take(grower, edge / 3);
}

static void set_span(struct flat *flat, struct span3 span, struct vec3 outward)
{
    flat->span = span;
    if (vec3_dot(span.normal, outward) < 0)
        flat->span.normal = vec3_scale(span.normal, -1);
}

/* Fits the plane to all the points. Whether that is so much surer that more might now join. */
static bool refit(struct grower *grower)
{
    struct flat *flat = grower->flat;
    const struct span3 wider = span_of(grower->points.items, grower->points.count);
    if (!span_holds(&wider, grower->points.items, grower->points.count, grower->tolerance))
        return false;
    const bool is_surer = wider.width > 1.25 * flat->span.width;
    set_span(flat, wider, flat->span.normal);
    return is_surer;
}

static void spread(struct grower *grower)
{
    do {
        const size_t before = grower->triangles.count;
        grower->refused.count = 0;
        while (grower->frontier.count > 0)
            consider(grower, ARRAY_POP(&grower->frontier));
        const number_list emptied = grower->frontier;
        grower->frontier = grower->refused;
        grower->refused = emptied;
        if (grower->triangles.count == before)
            return;
    } while (refit(grower));
}

static struct flat *grow(struct grower *grower, struct arena *arena, uint32_t seed)
{
    const struct surface *surface = grower->surface;
    struct vec3 corners[3];
    triangle_points(surface, seed, corners);
    struct flat *flat = LIST_ROOM(arena, struct flat, 1);
    *flat = (struct flat){bounds_empty(),
                          .appearance = appearance_of(surface, seed),
                          .member = surface->sources[surface->facets[seed].source].member,
                          .plane = NONE,
                          .face = NONE,
                          .tolerance = grower->tolerance};
    flat->is_bent = flat->appearance & 1;
    set_span(flat, span_of(corners, 3), triangle_cross(corners));
    grower->flat = flat;
    grower->triangles.count = 0;
    grower->points.count = 0;
    grower->frontier.count = 0;
    for (int i = 0; i < 3; i++)
        ARRAY_PUSH(grower->scratch, &grower->points, corners[i]);
    take(grower, seed);
    if (flat->span.width > grower->tolerance)
        spread(grower);
    for (size_t i = 0; i < grower->points.count; i++)
        bounds_include(&flat->bounds, grower->points.items[i]);
    const size_t count = grower->triangles.count;
    flat->triangles = (number_list){
        arena_copy(arena, grower->triangles.items, count * sizeof(uint32_t)), count, count};
    return flat;
}

/* The widest come first, since their planes are the surest. */
static uint64_t seed_key(const struct surface *surface, uint32_t triangle)
{
    struct vec3 corners[3];
    triangle_points(surface, triangle, corners);
    const struct bounds box = box_of_triangle(corners);
    const struct vec3 size = bounds_size(&box);
    const struct vec3 cross = triangle_cross(corners);
    return ~key_of_number(vec3_dot(cross, cross) / (vec3_dot(size, size) + 1e-200)) >> 53;
}

void flats_grow(const struct surface *surface, struct member *member, struct worker *worker)
{
    struct grower grower = {surface, &worker->scratch, .tolerance = flatness_tolerance(member)};
    keyed_list seeds = {0};
    for (uint32_t i = member->first_triangle; i < member->first_triangle + member->triangle_count;
         i++)
        if (contacts_of(surface, i) && !surface->facets[i].flat)
            ARRAY_PUSH(grower.scratch, &seeds, (struct keyed){seed_key(surface, i), i});
    keyed_sort(&worker->arena, seeds.items, seeds.count, &worker->spare);
    for (size_t i = 0; i < seeds.count; i++) {
        if (surface->facets[seeds.items[i].item].flat)
            continue;
        struct flat *flat = grow(&grower, &worker->arena, seeds.items[i].item);
        ARRAY_PUSH(&worker->arena, &member->flats, flat);
    }
    arena_free(&worker->scratch);
}

void flats_collect(struct surface *surface)
{
    for (uint32_t i = 0; i < surface->member_count; i++) {
        for (size_t k = 0; k < surface->members[i].flats.count; k++) {
            struct flat *flat = surface->members[i].flats.items[k];
            if (flat->face != NONE)
                continue;
            flat->face = surface->face_count++;
            ARRAY_PUSH(surface->arena, &surface->flats, flat);
        }
    }
}
