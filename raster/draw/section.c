#include "raster/draw/section.h"

#include "src/base/random.h"
#include "src/mesh/facets.h"

#include <stdlib.h>
#include <string.h>

enum { RUNS_BETWEEN_POLLS = 256 };

struct slicer {
    struct section *section;
    const struct cutaway *cutaway;
    struct primitive latest; /* that was cut */
    uint64_t loose_ends;     /* a sum of hashes, which is 0 while the edges make closed loops */
};

static uint64_t hash_of(struct vec3 point)
{
    uint64_t hash = 0;
    for (int i = 0; i < 3; i++) {
        const double number = point.at[i] + 0.0;
        uint64_t bits;
        memcpy(&bits, &number, sizeof bits);
        hash = random_mix(hash + bits);
    }
    return hash;
}

/* The patches of one mesh stay together, so that its holes belong to its outlines. */
static bool starts_solid(const struct slicer *slicer, const struct primitive *primitive)
{
    const struct primitive *latest = &slicer->latest;
    if (primitive->shape != SHAPE_PATCH || latest->shape != SHAPE_PATCH)
        return true;
    return slicer->loose_ends == 0 &&
           (look_key(primitive->look) != look_key(latest->look) ||
            primitive->maker != latest->maker || !vec3_equal(primitive->origin, latest->origin));
}

/* Always from the point that stays, so that two triangles cut their shared edge at one place. */
static struct vec3 crossing(const struct cutaway *cutaway, struct vec3 kept, struct vec3 removed)
{
    const double depth = cutaway_depth(cutaway, kept);
    return vec3_step(kept, vec3_subtract(removed, kept),
                     depth / (depth - cutaway_depth(cutaway, removed)));
}

static bool cut_triangle(const struct cutaway *cutaway, const struct vec3 corners[3],
                         struct vec3 ends[2])
{
    bool is_cut = false;
    for (int i = 0; i < 3; i++) {
        const struct vec3 from = corners[i];
        const struct vec3 to = corners[(i + 1) % 3];
        const bool leaves = cutaway_depth(cutaway, from) >= 0;
        if (leaves == (cutaway_depth(cutaway, to) >= 0))
            continue;
        ends[leaves] = leaves ? crossing(cutaway, from, to) : crossing(cutaway, to, from);
        is_cut = true;
    }
    return is_cut;
}

static void cut_primitive(struct slicer *slicer, const struct placed_primitive *placed,
                          uint64_t order)
{
    struct section *section = slicer->section;
    const struct primitive *primitive = &placed->primitive;
    bool is_new = starts_solid(slicer, primitive);
    for (uint32_t set = 0; set < facets_count(primitive); set++) {
        struct facets facets;
        facets_of(placed, set, &facets);
        for (uint32_t i = 0; !facets.two_sided && i < facets.triangle_count; i++) {
            struct vec3 corners[3];
            for (int k = 0; k < 3; k++)
                corners[k] = vec3_add(primitive->origin, facets.points[facets.triangles[i][k]]);
            struct section_edge edge;
            if (!cut_triangle(slicer->cutaway, corners, edge.ends))
                continue;
            if (is_new) {
                const uint32_t rgba = facets.colours ? facets.colours[i] : primitive->look.rgba;
                ARRAY_PUSH(NULL, &section->solids, (struct section_solid){order, rgba});
                slicer->loose_ends = 0;
                is_new = false;
            }
            edge.solid = section->solids.count - 1;
            ARRAY_PUSH(NULL, &section->edges, edge);
            slicer->loose_ends += hash_of(edge.ends[1]) - hash_of(edge.ends[0]);
            slicer->latest = *primitive;
        }
    }
}

/* Primitives keep their edges as floats, so they may stick out of their bounds by that rounding. */
static bool may_be_crossed(const struct cutaway *cutaway, struct bounds bounds)
{
    const double rounding = 1e-6 * vec3_length(bounds_size(&bounds));
    bounds.low.at[cutaway->axis] -= rounding;
    bounds.high.at[cutaway->axis] += rounding;
    return cutaway_fate(cutaway, &bounds) == CUT_CROSSES;
}

static void cut_run(struct slicer *slicer, const struct placed_part *run)
{
    for (uint64_t i = 0; i < run->part->primitives; i++) {
        struct placed_primitive placed;
        place_primitive(run, i, &placed);
        if (may_be_crossed(slicer->cutaway, placed_primitive_bounds(&placed)))
            cut_primitive(slicer, &placed, run->first + i);
    }
}

void section_find(struct section *section, const struct part *model, const struct cutaway *cutaway,
                  struct stop *stop)
{
    struct slicer slicer = {section, .cutaway = cutaway};
    section->edges.count = 0;
    section->solids.count = 0;
    section->pending.count = 0;
    ARRAY_PUSH(NULL, &section->pending, place_model(model));
    for (size_t done = 1; section->pending.count > 0; done++) {
        if (done % RUNS_BETWEEN_POLLS == 0 && stop_requested(stop))
            return;
        const struct placed_part placed = ARRAY_POP(&section->pending);
        if (!may_be_crossed(cutaway, placed_bounds(&placed)))
            continue;
        struct placed_part halves[2];
        if (placed.part->kind == PART_RUN)
            cut_run(&slicer, &placed);
        for (int i = placed.part->kind == PART_PAIR ? place_halves(&placed, halves) : 0; i-- > 0;)
            ARRAY_PUSH(NULL, &section->pending, halves[i]);
    }
}

void section_free(struct section *section)
{
    free(section->edges.items);
    free(section->solids.items);
    free(section->pending.items);
}
