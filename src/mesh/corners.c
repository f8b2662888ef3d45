#include "src/mesh/corners.h"

#include "src/mesh/facets.h"

#include <assert.h>

/* Vertices that are closer than this share of the model's size are one. */
#define SAME_PLACE 1e-6

struct counted_part {
    struct placed_part placed;
    uint64_t triangles_before;
};

struct search {
    struct arena *arena;
    struct stop *stop;
    ARRAY(struct counted_part) pending;
    struct vec3 point;
    double reach;
    bool wants_all; /* within reach; otherwise the reach shrinks to the nearest */
    corner_list found;
    struct vec3 place; /* of the first that was found */
};

static struct triangle_shift shift_of(const struct primitive *primitive, uint64_t triangle)
{
    const bool is_shifted = primitive->shape == SHAPE_PATCH && primitive->patch->shifts;
    return is_shifted ? primitive->patch->shifts[triangle] : (struct triangle_shift){0};
}

static void try_corner(struct search *search, uint64_t corner, struct vec3 place)
{
    const double distance = vec3_length(vec3_subtract(place, search->point));
    if (distance > search->reach)
        return;
    if (search->wants_all) {
        if (corner != search->found.items[0])
            ARRAY_PUSH(search->arena, &search->found, corner);
    } else if (search->found.count == 0 || distance < search->reach ||
               corner < search->found.items[0]) {
        search->found.count = 0;
        ARRAY_PUSH(search->arena, &search->found, corner);
        search->reach = distance;
        search->place = place;
    }
}

static void try_primitive(struct search *search, const struct placed_primitive *placed,
                          uint64_t stored)
{
    const struct primitive *primitive = &placed->primitive;
    for (uint32_t set = 0; set < facets_count(primitive); set++) {
        struct facets facets;
        facets_of(placed, set, &facets);
        for (uint32_t i = 0; i < facets.triangle_count; i++, stored++) {
            const uint64_t made = stored + (uint64_t)shift_of(primitive, i).to_made;
            for (uint32_t k = 0; k < 3; k++)
                try_corner(search, 3 * made + k,
                           vec3_add(primitive->origin, facets.points[facets.triangles[i][k]]));
        }
    }
}

static void try_run(struct search *search, const struct counted_part *run)
{
    uint64_t stored = run->triangles_before;
    for (uint64_t i = 0; i < run->placed.part->primitives; i++) {
        struct placed_primitive placed;
        place_primitive(&run->placed, i, &placed);
        try_primitive(search, &placed, stored);
        stored += primitive_triangle_count(&placed.primitive);
    }
}

/* A little short, since a primitive's floats may stray from its bounds. */
static double distance_to(const struct placed_part *placed, struct vec3 point)
{
    const struct bounds bounds = placed_bounds(placed);
    const struct vec3 nearest = vec3_min(vec3_max(point, bounds.low), bounds.high);
    return vec3_length(vec3_subtract(nearest, point)) -
           SAME_PLACE * vec3_length(bounds_size(&bounds));
}

/* The nearer half comes off first. */
static void push_halves(struct search *search, const struct counted_part *pair)
{
    struct placed_part halves[2];
    const int count = place_halves(&pair->placed, halves);
    const bool is_second_nearer = count == 2 && distance_to(&halves[1], search->point) <
                                                    distance_to(&halves[0], search->point);
    for (int i = 0; i < count; i++) {
        const int half = is_second_nearer ? i : count - 1 - i;
        const uint64_t before = pair->triangles_before + (half ? halves[0].part->triangles : 0);
        ARRAY_PUSH(search->arena, &search->pending, (struct counted_part){halves[half], before});
    }
}

static bool search_model(struct search *search, const struct part *model)
{
    ARRAY_PUSH(search->arena, &search->pending, (struct counted_part){place_model(model), 0});
    while (search->pending.count > 0) {
        const struct counted_part next = ARRAY_POP(&search->pending);
        if (next.placed.part->triangles == 0 ||
            distance_to(&next.placed, search->point) > search->reach)
            continue;
        if (stop_requested(search->stop))
            return false;
        if (next.placed.part->kind == PART_PAIR)
            push_halves(search, &next);
        else
            try_run(search, &next);
    }
    return true;
}

corner_list model_nearest_vertex(struct arena *arena, const struct part *model, struct vec3 point,
                                 struct stop *stop)
{
    assert(model->triangles > 0 && !part_has_details(model));
    struct search search = {arena, stop, .point = point, .reach = INFINITY};
    if (!search_model(&search, model))
        return (corner_list){0};
    search.point = search.place;
    search.reach = SAME_PLACE * vec3_length(bounds_size(&model->bounds));
    search.wants_all = true;
    return search_model(&search, model) ? search.found : (corner_list){0};
}

/* Finds the primitive of a triangle that is counted as they are stored, and returns which of its
 * own it is. */
static uint64_t find_triangle(const struct part *model, uint64_t triangle,
                              struct placed_primitive *found)
{
    assert(triangle < model->triangles);
    struct placed_part placed = place_model(model);
    while (placed.part->kind == PART_PAIR) {
        struct placed_part halves[2];
        place_halves(&placed, halves);
        const bool is_in_second = triangle >= halves[0].part->triangles;
        triangle -= is_in_second ? halves[0].part->triangles : 0;
        placed = halves[is_in_second];
    }
    uint64_t index = 0;
    while (triangle >= primitive_triangle_count(&placed.part->run[index]))
        triangle -= primitive_triangle_count(&placed.part->run[index++]);
    place_primitive(&placed, index, found);
    return triangle;
}

void model_corner(const struct part *model, uint64_t corner, struct vec3 places[3])
{
    struct placed_primitive placed;
    uint64_t own = find_triangle(model, corner / 3, &placed);
    const int64_t shift = shift_of(&placed.primitive, own).to_stored;
    own = find_triangle(model, corner / 3 + (uint64_t)shift, &placed);
    struct facets facets;
    facets_of(&placed, 0, &facets);
    for (uint32_t set = 1; own >= facets.triangle_count; set++) {
        own -= facets.triangle_count;
        facets_of(&placed, set, &facets);
    }
    for (uint64_t i = 0; i < 3; i++)
        places[i] = vec3_add(placed.primitive.origin,
                             facets.points[facets.triangles[own][(corner + i) % 3]]);
}
