#include "src/io/repeats.h"

#include "src/base/hash_map.h"
#include "src/maths/quaternion.h"

#include <stdlib.h>

/* Each level is another walk over the model. */
enum { MOST_LEVELS = 8 };

struct finder {
    struct writer *writer;
    struct hash_map by_part;
    struct hash_map by_content;
    placed_parts pending;
    appearances candidates;
};

static void hash_patch(struct hasher *hasher, const struct placed_primitive *placed)
{
    const struct patch *patch = placed->primitive.patch;
    const size_t point_bytes = patch->point_count * sizeof(float[3]);
    hasher_add_word(hasher, (uint64_t)patch->two_sided << 1 | (patch->normals != NULL));
    hasher_add_words(hasher, &placed->linear, sizeof placed->linear);
    hasher_add_bytes(hasher, patch->points, point_bytes);
    hasher_add_bytes(hasher, patch->triangles, patch->triangle_count * sizeof *patch->triangles);
    if (patch->normals)
        hasher_add_bytes(hasher, patch->normals, point_bytes);
    if (look_coat(placed->primitive.look) == COAT_TRIANGLES)
        hasher_add_bytes(hasher, patch->colours, patch->triangle_count * sizeof *patch->colours);
}

static void hash_primitive(struct hasher *hasher, const struct placed_primitive *placed)
{
    const struct primitive *primitive = &placed->primitive;
    hasher_add_word(hasher, look_key(primitive->look));
    hasher_add_word(hasher, (uint64_t)primitive->sides << 8 | (uint64_t)primitive->flat << 4 |
                                primitive->shape);
    for (int i = 0; i < 3; i++)
        hasher_add_float(hasher, primitive->origin.at[i] + 0.0); /* -0 is the same place as 0 */
    if (primitive->shape == SHAPE_PATCH)
        hash_patch(hasher, placed);
    else
        hasher_add_bytes(hasher, primitive->edges, sizeof primitive->edges);
}

static struct hash content_key(struct writer *writer, const struct placed_part *content)
{
    struct hasher hasher = hasher_start();
    writer_walk(writer, content);
    for (struct placed_primitive placed; writer_next(writer, &placed);)
        hash_primitive(&hasher, &placed);
    return hasher_finish(&hasher);
}

/* The same part inside the same look has the same content, which then needs no second walk. */
static struct hash part_key(const struct placed_part *content)
{
    struct hasher hasher = hasher_start();
    hasher_add_word(&hasher, (uintptr_t)content->part);
    hasher_add_word(&hasher, look_key(content->look));
    hasher_add_word(&hasher, look_coat(content->look));
    return hasher_finish(&hasher);
}

static struct repeated *repeated_for(struct finder *finder, struct placed_part content)
{
    struct arena *arena = &finder->writer->arena;
    content.map = affine_moving(vec3(0, 0, 0));
    content.is_turned = false;
    content.first = 0;
    const struct hash by_part = part_key(&content);
    struct repeated *repeated = hash_map_get(&finder->by_part, by_part);
    if (repeated)
        return repeated;
    const struct hash by_content = content_key(finder->writer, &content);
    repeated = hash_map_get(&finder->by_content, by_content);
    if (!repeated) {
        repeated = arena_copy(arena, &(struct repeated){.content = content}, sizeof *repeated);
        hash_map_put(arena, &finder->by_content, by_content, repeated);
    }
    hash_map_put(arena, &finder->by_part, by_part, repeated);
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
