#include "src/mesh/ray.h"

#include "src/mesh/facets.h"
#include "src/model/tour.h"

/* Faces and boxes count as larger by this share, so that rounding lets no ray slip past an edge. */
#define SLACK 1e-6

static bool may_meet(const void *context, const struct bounds *bounds)
{
    const struct ray_cast *cast = context;
    const struct vec3 size = bounds_size(bounds);
    const double margin = 4 * SLACK * (size.x + size.y + size.z);
    double enters = 0;
    double leaves = cast->distance;
    for (int i = 0; i < 3; i++) {
        const double low = bounds->low.at[i] - margin - cast->from.at[i];
        const double high = bounds->high.at[i] + margin - cast->from.at[i];
        const double pace = cast->direction.at[i];
        if (pace == 0 && (low > 0 || high < 0))
            return false;
        if (pace != 0) {
            enters = fmax(enters, (pace > 0 ? low : high) / pace);
            leaves = fmin(leaves, (pace > 0 ? high : low) / pace);
        }
    }
    return enters <= leaves;
}

/* `from` is the ray's start, counted as the facets' points are. */
static void try_triangle(struct ray_cast *cast, struct vec3 from, const struct facets *facets,
                         const uint8_t corners[3])
{
    const struct vec3 first = facets->points[corners[0]];
    const struct vec3 a = vec3_subtract(facets->points[corners[1]], first);
    const struct vec3 b = vec3_subtract(facets->points[corners[2]], first);
    const struct vec3 normal = vec3_cross(a, b);
    const double approach = -vec3_dot(normal, cast->direction);
    const struct vec3 offset = vec3_subtract(from, first);
    const struct vec3 swept = vec3_cross(offset, cast->direction);
    const double u = vec3_dot(b, swept) / approach;
    const double v = -vec3_dot(a, swept) / approach;
    if (!(u >= -SLACK && v >= -SLACK && u + v <= 1 + SLACK))
        return;
    const double area = vec3_length(normal);
    if (fabs(approach) <= SLACK * area)
        return;
    const double distance = vec3_dot(offset, normal) / approach;
    const bool faces_ray = approach > 0 || facets->two_sided;
    const double flush = SLACK * vec3_dot(vec3_abs(first), vec3_abs(normal)) / area;
    if (distance >= cast->distance || (faces_ray ? distance < -flush : distance <= flush))
        return;
    cast->distance = fmax(distance, 0);
    cast->normal = vec3_divide(normal, faces_ray && approach < 0 ? -area : area);
}

bool ray_cast(struct ray_cast *cast, const struct part *model, struct arena *scratch,
              struct stop *stop)
{
    struct tour tour = {scratch, may_meet, .context = cast};
    struct placed_primitive placed;
    struct facets facets;
    cast->distance = INFINITY;
    tour_start(&tour, model);
    for (size_t turn = 1; tour_next(&tour, &placed); turn++) {
        if (turn % 1024 == 0 && stop_requested(stop))
            return false;
        const struct bounds bounds = placed_primitive_loose_bounds(&placed);
        if (!may_meet(cast, &bounds))
            continue;
        const struct vec3 from = vec3_subtract(cast->from, placed.primitive.origin);
        for (uint32_t set = 0; set < facets_count(&placed.primitive); set++) {
            facets_of(&placed, set, &facets);
            for (uint32_t i = 0; i < facets.triangle_count; i++)
                try_triangle(cast, from, &facets, facets.triangles[i]);
            cast->tried += facets.triangle_count;
        }
    }
    return true;
}
