#include "src/mesh/seams.h"

#include <stdlib.h>

#include "src/base/memory.h"
#include "src/base/random.h"
#include "src/mesh/facets.h"
#include "src/model/visit.h"

/* An edge is a hash of its ends, with its direction in the lowest bit. Among a hundred million
 * edges, the chance that two share a hash is one in 2,000. */
struct edges {
    uint64_t *keys;
    size_t count;
};

static uint64_t point_key(struct vec3 point)
{
    uint64_t key = 0;
    for (int i = 0; i < 3; i++) {
        const float narrow = (float)point.at[i] + 0.0F; /* no negative zero */
        uint32_t bits;
        memcpy(&bits, &narrow, sizeof bits);
        key = random_mix(key ^ bits);
    }
    return key;
}

static void add_facets(struct edges *edges, const struct facets *facets, struct vec3 origin)
{
    uint64_t points[PATCH_MAX_POINTS];
    for (uint32_t i = 0; i < facets->point_count; i++)
        points[i] = point_key(vec3_add(origin, facets->points[i]));
    for (uint32_t i = 0; i < facets->triangle_count; i++) {
        const uint8_t *corners = facets->triangles[i];
        const uint64_t ends[4] = {points[corners[0]], points[corners[1]], points[corners[2]],
                                  points[corners[0]]};
        if (ends[0] == ends[1] || ends[1] == ends[2] || ends[2] == ends[0])
            continue;
        for (int k = 0; k < 3; k++)
            edges->keys[edges->count++] =
                random_branch(MIN(ends[k], ends[k + 1]), MAX(ends[k], ends[k + 1])) << 1 |
                (ends[k] < ends[k + 1]);
    }
}

static void add_run(struct edges *edges, const struct placed_part *run)
{
    struct placed_primitive placed;
    struct facets facets;
    for (uint64_t i = 0; run->part->kind == PART_RUN && i < run->part->primitives; i++) {
        place_primitive(run, i, &placed);
        for (uint32_t set = 0; set < facets_count(&placed.primitive); set++) {
            facets_of(&placed, set, &facets);
            add_facets(edges, &facets, placed.primitive.origin);
        }
    }
}

static int compare_keys(const void *first, const void *second)
{
    const uint64_t a = *(const uint64_t *)first;
    const uint64_t b = *(const uint64_t *)second;
    return (a > b) - (a < b);
}

static struct seams match_edges(const struct edges *edges)
{
    struct seams seams = {0};
    qsort(edges->keys, edges->count, sizeof *edges->keys, compare_keys);
    for (size_t at = 0; at < edges->count;) {
        size_t uses[2] = {0};
        for (const uint64_t edge = edges->keys[at] >> 1;
             at < edges->count && edges->keys[at] >> 1 == edge; at++)
            uses[edges->keys[at] & 1]++;
        seams.open += uses[0] != uses[1];
        seams.non_manifold += uses[0] + uses[1] > 2;
    }
    return seams;
}

bool seams_count(const struct part *model, struct stop *stop, struct seams *seams)
{
    *seams = (struct seams){0};
    if (!model || model->triangles == 0)
        return true;
    struct edges edges = {.keys = memory_resize(NULL, model->triangles, 3 * sizeof *edges.keys)};
    placed_parts pending = {0};
    ARRAY_PUSH(NULL, &pending, place_model(model));
    for (struct placed_part run; !stop_requested(stop) && next_run(&pending, 0, &run);)
        add_run(&edges, &run);
    const bool is_whole = !stop_requested(stop);
    if (is_whole)
        *seams = match_edges(&edges);
    free(pending.items);
    free(edges.keys);
    return is_whole;
}
