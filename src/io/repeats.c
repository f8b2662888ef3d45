#include "src/io/repeats.h"

#include "src/base/map.h"
#include "src/maths/quaternion.h"

#include <inttypes.h>
#include <stdlib.h>

/* Each level is another walk over the model. */
enum { MOST_LEVELS = 8 };

struct finder {
    struct writer *writer;
    struct map by_part;
    struct map by_content;
    placed_parts pending;
    appearances candidates;
};

static uint64_t hash_more(uint64_t hash, const void *bytes, size_t count)
{
    return random_mix(hash ^ fnv_hash(bytes, count));
}

static uint64_t hash_primitive(uint64_t hash, const struct placed_primitive *placed)
{
    const struct primitive *primitive = &placed->primitive;
    const uint32_t traits[] = {primitive->rgba, primitive->shape, primitive->finish,
                               primitive->sides, primitive->flat};
    hash = hash_more(hash ^ vec3_hash(primitive->origin), traits, sizeof traits);
    if (primitive->shape != SHAPE_PATCH)
        return hash_more(hash, primitive->edges, sizeof primitive->edges);
    const struct patch *patch = primitive->patch;
    const size_t point_bytes = patch->point_count * sizeof(float[3]);
    hash = hash_more(hash + patch->two_sided, &placed->linear, sizeof placed->linear);
    hash = hash_more(hash, patch->points, point_bytes);
    hash = hash_more(hash, patch->normals, patch->normals ? point_bytes : 0);
    hash = hash_more(hash, patch->colours,
                     primitive->has_colours ? patch->triangle_count * sizeof(uint32_t) : 0);
    return hash_more(hash, patch->triangles, patch->triangle_count * sizeof *patch->triangles);
}

static struct repeated *repeated_for(struct finder *finder, struct placed_part content)
{
    struct writer *writer = finder->writer;
    content.map = affine_moving(vec3(0, 0, 0));
    content.is_turned = false;
    content.first = 0;
    char key[80];
    snprintf(key, sizeof key, "%p %" PRIx32 " %d %d", (const void *)content.part, content.rgba,
             content.coat, content.finish);
    struct repeated *repeated = map_get(&finder->by_part, key);
    if (repeated)
        return repeated;
    uint64_t hash = 0;
    writer_walk(writer, &content);
    for (struct placed_primitive placed; writer_next(writer, &placed);)
        hash = hash_primitive(hash, &placed);
    const char *digest = arena_format(&writer->arena, "%" PRIx64, hash);
    repeated = map_get(&finder->by_content, digest);
    if (!repeated) {
        repeated =
            arena_copy(&writer->arena, &(struct repeated){.content = content}, sizeof *repeated);
        map_put(&writer->arena, &finder->by_content, digest, repeated);
    }
    map_put(&writer->arena, &finder->by_part, arena_format(&writer->arena, "%s", key), repeated);
    return repeated;
}

static void push_halves(struct finder *finder, const struct placed_part *pair)
{
    struct placed_part half = *pair;
    half.part = pair->part->second;
    half.first += pair->part->child->primitives;
    ARRAY_PUSH(&finder->writer->arena, &finder->pending, half);
    half.part = pair->part->child;
    half.first = pair->first;
    ARRAY_PUSH(&finder->writer->arena, &finder->pending, half);
}

/* Adds the outermost parts in a pair that have a placement of their own. */
static void find_candidates(struct finder *finder, const struct placed_part *pair)
{
    push_halves(finder, pair);
    while (finder->pending.count > 0 && !finder->writer->error) {
        struct placed_part placed = ARRAY_POP(&finder->pending);
        if (placed.part->primitives == 0)
            continue;
        bool is_placed = false;
        do
            is_placed =
                is_placed || placed.part->kind == PART_MOVE || placed.part->kind == PART_TRANSFORM;
        while (placed_unwrap_one(&placed));
        if (is_placed && !linear_shears(&placed.map.linear)) {
            struct repeated *repeated = repeated_for(finder, placed);
            repeated->uses++;
            ARRAY_PUSH(&finder->writer->arena, &finder->candidates,
                       (struct appearance){placed, repeated});
        } else if (placed.part->kind == PART_PAIR) {
            push_halves(finder, &placed);
        }
    }
}

static int compare_appearances(const void *first, const void *second)
{
    const uint64_t a = ((const struct appearance *)first)->placed.first;
    const uint64_t b = ((const struct appearance *)second)->placed.first;
    return (a > b) - (a < b);
}

appearances find_repeats(struct writer *writer, const struct placed_part *whole)
{
    struct finder finder = {.writer = writer};
    appearances found = {0};
    if (whole->part->kind == PART_PAIR)
        find_candidates(&finder, whole);
    for (int level = 1; finder.candidates.count > 0; level++) {
        const appearances candidates = finder.candidates;
        finder.candidates = (appearances){0};
        for (size_t i = 0; i < candidates.count; i++) {
            const struct appearance *candidate = &candidates.items[i];
            if (candidate->repeated->uses > 1)
                ARRAY_PUSH(&writer->arena, &found, *candidate);
            else if (candidate->placed.part->kind == PART_PAIR && level < MOST_LEVELS)
                find_candidates(&finder, &candidate->placed);
        }
    }
    if (found.count > 1)
        qsort(found.items, found.count, sizeof *found.items, compare_appearances);
    return found;
}
