#include "src/mesh/seams.h"

#include "src/base/memory.h"
#include "src/mesh/facets.h"
#include "src/model/visit.h"

#include <assert.h>
#include <stdlib.h>

/* An edge's ends are never rounded by more than this share of its length. */
#define COARSEST_STEP 0x1p-18

/* More keys than this are split in place before they are sorted, which needs no second copy of them
 * and can be stopped. */
enum { MOST_SORTED = 4096 };

struct edges {
    struct hash *keys;
    size_t count;
    size_t capacity;
    struct stop *stop;
};

/* To the nearest float, or to a multiple of the step, a power of two, if that is finer. */
static struct vec3 rounded(struct vec3 point, double step)
{
    for (int i = 0; i < 3; i++) {
        const double exact = point.at[i];
        point.at[i] = fabs(exact) < step * 0x1p24 ? (float)exact : rint(exact / step) * step;
        point.at[i] += 0.0; /* no negative zero */
    }
    return point;
}

static bool comes_before(struct vec3 a, struct vec3 b)
{
    if (a.x != b.x)
        return a.x < b.x;
    return a.y != b.y ? a.y < b.y : a.z < b.z;
}

/* The rounding depends on the edge alone, so it is the same in every triangle that has it. */
static struct hash edge_key(struct vec3 origin, struct vec3 from, struct vec3 to)
{
    const struct vec3 run = vec3_abs(vec3_subtract(to, from));
    /* The factor keeps round lengths, give or take an error, away from where the step changes. */
    const double length = 0.71 * fmax(run.x, fmax(run.y, run.z));
    const double step = ldexp(COARSEST_STEP, ilogb(length));
    const struct vec3 ends[2] = {rounded(vec3_add(origin, from), step),
                                 rounded(vec3_add(origin, to), step)};
    const bool rises = comes_before(ends[0], ends[1]);
    const struct vec3 ordered[2] = {ends[!rises], ends[rises]};
    struct hash key = hash_of_bytes(ordered, sizeof ordered);
    key.low = (key.low & ~(uint64_t)1) | rises;
    return key;
}

static bool are_same_floats(struct vec3 a, struct vec3 b)
{
    return (float)a.x == (float)b.x && (float)a.y == (float)b.y && (float)a.z == (float)b.z;
}

bool seams_key_triangle(struct vec3 origin, const struct facets *facets, uint32_t triangle,
                        struct hash keys[3])
{
    const uint8_t *corners = facets->triangles[triangle];
    const struct vec3 ends[4] = {facets->points[corners[0]], facets->points[corners[1]],
                                 facets->points[corners[2]], facets->points[corners[0]]};
    if (are_same_floats(ends[0], ends[1]) || are_same_floats(ends[1], ends[2]) ||
        are_same_floats(ends[2], ends[0]))
        return false;
    for (int k = 0; k < 3; k++)
        keys[k] = edge_key(origin, ends[k], ends[k + 1]);
    /* Rounding can close a sliver. */
    return !is_same_edge(keys[0], keys[1]) && !is_same_edge(keys[1], keys[2]) &&
           !is_same_edge(keys[2], keys[0]);
}

static void add_facets(struct edges *edges, const struct facets *facets, struct vec3 origin)
{
    assert(edges->count + 3 * (size_t)facets->triangle_count <= edges->capacity);
    for (uint32_t i = 0; i < facets->triangle_count; i++)
        if (seams_key_triangle(origin, facets, i, &edges->keys[edges->count]))
            edges->count += 3;
}

static void add_run(struct edges *edges, const struct placed_part *run)
{
    struct placed_primitive placed;
    struct facets facets;
    for (uint64_t i = 0; run->part->kind == PART_RUN && i < run->part->primitives; i++) {
        place_primitive(run, i, &placed);
        for (uint32_t set = 0; set < facets_count(&placed.primitive); set++) {
            if (set % 64 == 63 && stop_requested(edges->stop))
                return;
            facets_of(&placed, set, &facets);
            add_facets(edges, &facets, placed.primitive.origin);
        }
    }
}

int seams_compare_keys(const void *first, const void *second)
{
    const struct hash *a = first;
    const struct hash *b = second;
    if (a->high != b->high)
        return a->high < b->high ? -1 : 1;
    return (a->low > b->low) - (a->low < b->low);
}

static void match_sorted(const struct hash *keys, size_t count, struct seams *seams)
{
    for (size_t at = 0; at < count;) {
        size_t uses[2] = {0};
        for (const struct hash edge = keys[at]; at < count && is_same_edge(keys[at], edge); at++)
            uses[keys[at].low & 1]++;
        const size_t total = uses[0] + uses[1];
        seams->open += total % 2 == 1;
        seams->flipped += total % 2 == 0 && uses[0] != uses[1];
        seams->non_manifold += total > 2;
    }
}

/* The keys agree in the bits of their high words above `bit`. */
static void match_edges(struct hash *keys, size_t count, uint64_t bit, struct stop *stop,
                        struct seams *seams)
{
    if (stop_requested(stop))
        return;
    if (count <= MOST_SORTED || bit == 0) {
        qsort(keys, count, sizeof *keys, seams_compare_keys);
        match_sorted(keys, count, seams);
        return;
    }
    size_t clear = 0;
    for (size_t i = 0; i < count; i++) {
        const struct hash key = keys[i];
        keys[i] = keys[clear];
        keys[clear] = key;
        clear += (key.high & bit) == 0;
    }
    match_edges(keys, clear, bit >> 1, stop, seams);
    match_edges(keys + clear, count - clear, bit >> 1, stop, seams);
}

bool seams_count(const struct part *model, struct stop *stop, struct seams *seams)
{
    *seams = (struct seams){0};
    if (!model || model->triangles == 0)
        return true;
    struct edges edges = {.keys = memory_resize(NULL, model->triangles, SEAMS_TRIANGLE_BYTES),
                          .capacity = 3 * model->triangles,
                          .stop = stop};
    placed_parts pending = {0};
    ARRAY_PUSH(NULL, &pending, place_model(model));
    for (struct placed_part run; !stop_requested(stop) && next_run(&pending, 0, &run);)
        add_run(&edges, &run);
    match_edges(edges.keys, edges.count, (uint64_t)1 << 63, stop, seams);
    free(pending.items);
    free(edges.keys);
    return !stop_requested(stop);
}
