#include "src/mesh/scatter.h"

#include "src/base/hash_map.h"
#include "src/base/memory.h"
#include "src/maths/maths.h"
#include "src/mesh/facets.h"
#include "src/model/tour.h"

/* With a spacing, so many places are tried for each that is wanted. */
enum { TRIES = 6 };

/* The faces' areas are laid end to end, and each equal stretch of them gets one spot. */
struct sowing {
    const struct scattering *scattering;
    double covered; /* the area so far */
    double next;    /* where the next spot falls in it */
    size_t wanted;
    spot_list spots;
};

static double draw(const struct sowing *sowing, uint64_t which)
{
    return random_unit(random_branch(sowing->scattering->seed, 4 * sowing->spots.count + which));
}

static void aim(struct sowing *sowing)
{
    const double share = ((double)sowing->spots.count + draw(sowing, 0)) / (double)sowing->wanted;
    sowing->next =
        sowing->spots.count < sowing->wanted ? share * sowing->scattering->area : INFINITY;
}

static bool sow_triangle(struct sowing *sowing, struct vec3 corner, struct vec3 a, struct vec3 b,
                         double least_rise)
{
    const struct vec3 normal = vec3_cross(a, b);
    const double area = vec3_length(normal);
    if (area == 0 || normal.z < least_rise * area)
        return true;
    for (sowing->covered += area / 2; sowing->next <= sowing->covered; aim(sowing)) {
        const double u = draw(sowing, 1);
        const double v = draw(sowing, 2);
        const struct vec3 point = u + v <= 1 ? vec3_step(vec3_step(corner, a, u), b, v)
                                             : vec3_step(vec3_step(corner, a, 1 - u), b, 1 - v);
        sowing->spots.items[sowing->spots.count++] =
            (struct spot){point, vec3_divide(normal, area)};
        if (sowing->spots.count % 4096 == 0 && stop_requested(sowing->scattering->stop))
            return false;
    }
    return true;
}

static bool sow(struct sowing *sowing)
{
    const struct scattering *scattering = sowing->scattering;
    const double least_rise = maths_sine_cosine(CLAMP(scattering->steepest, 0, 180)).cosine - 1e-7;
    struct tour tour = {.arena = scattering->arena};
    struct placed_primitive placed;
    struct facets facets;
    tour_start(&tour, scattering->model);
    for (size_t turn = 1; tour_next(&tour, &placed); turn++) {
        for (uint32_t set = 0; set < facets_count(&placed.primitive); set++) {
            facets_of(&placed, set, &facets);
            for (uint32_t i = 0; i < facets.triangle_count; i++) {
                const uint8_t *c = facets.triangles[i];
                const struct vec3 first = facets.points[c[0]];
                if (!sow_triangle(sowing, vec3_add(placed.primitive.origin, first),
                                  vec3_subtract(facets.points[c[1]], first),
                                  vec3_subtract(facets.points[c[2]], first), least_rise))
                    return false;
            }
        }
        if (turn % 256 == 0 && stop_requested(scattering->stop))
            return false;
    }
    return true;
}

bool scatter_measure(struct scattering *scattering)
{
    struct sowing sowing = {scattering, .next = INFINITY};
    const bool is_done = sow(&sowing);
    scattering->area = sowing.covered;
    return is_done;
}

double scatter_room(const struct scattering *scattering)
{
    /* Faces that are small or narrow have room for more than their area says. */
    const double faces = scattering->model ? (double)scattering->model->triangles : 0;
    const double square = scattering->spacing * scattering->spacing;
    return square > 0 ? 2 * scattering->area / square + faces + 1000 : INFINITY;
}

/* The spots so far, in cubes that are twice the spacing wide. */
struct crowd {
    const struct scattering *scattering;
    struct hash_map cells;
};

struct occupant {
    struct vec3 point;
    const struct occupant *next;
};

static struct hash cell_of(const struct crowd *crowd, struct vec3 point)
{
    const struct vec3 at = vec3_divide(point, 2 * crowd->scattering->spacing);
    return number_key(vec3_hash(vec3(floor(at.x), floor(at.y), floor(at.z))));
}

/* Adds the point unless it is too near another. */
static bool squeeze_in(struct crowd *crowd, struct vec3 point)
{
    struct arena *arena = crowd->scattering->arena;
    const double spacing = crowd->scattering->spacing;
    const struct vec3 reach = vec3(spacing, spacing, spacing);
    const struct bounds around = {vec3_subtract(point, reach), vec3_add(point, reach)};
    for (int corner = 0; corner < 8; corner++)
        for (const struct occupant *other =
                 hash_map_get(&crowd->cells, cell_of(crowd, bounds_corner(&around, corner)));
             other; other = other->next)
            if (vec3_length(vec3_subtract(other->point, point)) < spacing)
                return false;
    const struct hash cell = cell_of(crowd, point);
    const struct occupant occupant = {point, hash_map_get(&crowd->cells, cell)};
    hash_map_put(arena, &crowd->cells, cell, arena_copy(arena, &occupant, sizeof occupant));
    return true;
}

bool scatter_spots(const struct scattering *scattering, size_t count, spot_list *spots)
{
    const bool is_spaced = scattering->spacing > 1 / GEOMETRY_MAX_REACH;
    struct sowing sowing = {scattering, .wanted = count * (is_spaced ? TRIES : 1)};
    if (count == 0)
        return true;
    struct spot *all = arena_push(scattering->arena, memory_bytes(sowing.wanted, sizeof *all));
    sowing.spots.items = all;
    aim(&sowing);
    if (!sow(&sowing))
        return false;
    struct crowd crowd = {.scattering = scattering};
    *spots = (spot_list){all, 0, sowing.wanted};
    for (size_t i = 0; i < sowing.spots.count && spots->count < count; i++) {
        const size_t pick =
            i + random_branch(scattering->seed, 4 * i + 3) % (sowing.spots.count - i);
        const struct spot spot = all[pick];
        all[pick] = all[i];
        if (!is_spaced || squeeze_in(&crowd, spot.point))
            all[spots->count++] = spot;
        if (i % 4096 == 4095 && stop_requested(scattering->stop))
            return false;
    }
    return true;
}
