#include "src/mesh/flatten.h"

#include "src/mesh/facets.h"
#include "src/mesh/outline.h"
#include "src/model/tour.h"

/* A point that is off the plane by less than this share of the model's size was meant to be in it.
 */
#define FLUSH 3e-7

struct flattening {
    struct figure *figure;
    strand_list *strands;
    struct vec3 origin;
    double slack;
    /* By point of the facets at hand. */
    struct vec3 feet[PATCH_MAX_POINTS]; /* in the plane */
    double heights[PATCH_MAX_POINTS];
};

typedef void facets_adder(const struct flattening *flattening, const struct facets *facets);

static bool add_all(struct flattening *flattening, struct tour *tour, facets_adder *add)
{
    const struct vec3 normal = flattening->figure->normal;
    struct placed_primitive placed;
    struct facets facets;
    for (size_t turn = 0; tour_next(tour, &placed);) {
        for (uint32_t set = 0; set < facets_count(&placed.primitive); set++) {
            facets_of(&placed, set, &facets);
            for (uint32_t i = 0; i < facets.point_count; i++) {
                const struct vec3 point = vec3_add(placed.primitive.origin, facets.points[i]);
                const double height = vec3_dot(vec3_subtract(point, flattening->origin), normal);
                flattening->feet[i] = vec3_step(point, normal, -height);
                flattening->heights[i] = fabs(height) <= flattening->slack ? 0 : height;
            }
            add(flattening, &facets);
        }
        if (figure_is_stopped(flattening->figure, turn++))
            return false;
    }
    return true;
}

/* Both triangles at an edge get the very same point. */
static struct vec3 crossing_of(const struct flattening *flattening, uint8_t below, uint8_t above)
{
    const double *heights = flattening->heights;
    if (heights[above] == 0)
        return flattening->feet[above];
    return vec3_step(flattening->feet[below],
                     vec3_subtract(flattening->feet[above], flattening->feet[below]),
                     heights[below] / (heights[below] - heights[above]));
}

static void cut_triangle(const struct flattening *flattening, const uint8_t corners[3],
                         bool flush_is_above)
{
    bool is_above[3];
    for (int i = 0; i < 3; i++) {
        const double height = flattening->heights[corners[i]];
        is_above[i] = height > 0 || (height == 0 && flush_is_above);
    }
    if (is_above[0] == is_above[1] && is_above[1] == is_above[2])
        return;
    struct vec3 ends[2] = {0};
    for (int i = 0; i < 3; i++) {
        const int next = (i + 1) % 3;
        if (is_above[i] && !is_above[next])
            ends[0] = crossing_of(flattening, corners[next], corners[i]);
        else if (!is_above[i] && is_above[next])
            ends[1] = crossing_of(flattening, corners[i], corners[next]);
    }
    figure_add_edge(flattening->figure, flattening->strands, ends[0], ends[1], 1);
}

/* It is cut a hair above the plane and a hair below it, and either will do. */
static void add_cuts(const struct flattening *flattening, const struct facets *facets)
{
    for (uint32_t i = 0; i < facets->triangle_count; i++) {
        cut_triangle(flattening, facets->triangles[i], false);
        cut_triangle(flattening, facets->triangles[i], true);
    }
}

static bool meets_plane(const void *context, const struct bounds *bounds)
{
    const struct flattening *flattening = context;
    const struct vec3 normal = flattening->figure->normal;
    const double height =
        vec3_dot(vec3_subtract(bounds_centre(bounds), flattening->origin), normal);
    return fabs(height) <=
           vec3_dot(bounds_size(bounds), vec3_abs(normal)) / 2 + 4 * flattening->slack;
}

bool figure_add_section(struct figure *figure, strand_list *strands, const struct part *model,
                        struct vec3 origin)
{
    struct flattening flattening = {figure, strands, .origin = origin};
    if (model && model->primitives > 0)
        flattening.slack = FLUSH * vec3_dot(bounds_size(&model->bounds), vec3_abs(figure->normal));
    struct tour tour = {figure->arena, meets_plane, .context = &flattening};
    tour_start(&tour, model);
    return add_all(&flattening, &tour, add_cuts);
}

/* The faces of a solid that look one way hide all that it does. */
static void add_shadows(const struct flattening *flattening, const struct facets *facets)
{
    const struct vec3 *feet = flattening->feet;
    for (uint32_t i = 0; i < facets->triangle_count; i++) {
        const uint8_t *c = facets->triangles[i];
        const double area =
            cross_in_plane(vec3_subtract(feet[c[1]], feet[c[0]]),
                           vec3_subtract(feet[c[2]], feet[c[0]]), flattening->figure->normal);
        if (area == 0 || (area < 0 && !facets->two_sided))
            continue;
        for (int k = 0; k < 3; k++)
            figure_add_edge(flattening->figure, flattening->strands, feet[c[k]],
                            feet[c[(k + 1) % 3]], area > 0 ? 1 : -1);
    }
}

bool figure_add_silhouette(struct figure *figure, strand_list *strands, const struct part *model,
                           struct vec3 origin)
{
    struct flattening flattening = {figure, strands, .origin = origin};
    struct tour tour = {.arena = figure->arena};
    tour_start(&tour, model);
    return add_all(&flattening, &tour, add_shadows);
}
