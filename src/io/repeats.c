#include "src/io/repeats.h"

#include "src/maths/quaternion.h"

#include <stdlib.h>

/* Each level is another walk over the model. */
enum { MOST_LEVELS = 8 };

struct finder {
    struct writer *writer;
    struct repeat_search *search;
    bool heeds_names;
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
    const struct decal *decals = patch_decals(patch, placed->primitive.look);
    if (decals && decals->bitmap)
        hasher_add_hash(hasher, decals->bitmap->key);
    for (size_t i = 0; decals && i < patch->triangle_count; i++) {
        hasher_add_words(hasher, decals[i].coordinates, sizeof decals[i].coordinates);
        hasher_add_bytes(hasher, decals[i].colours, sizeof decals[i].colours);
    }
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
    if (content->is_turned)
        hasher_add_words(&hasher, &content->map, sizeof content->map);
    return hasher_finish(&hasher);
}

static bool has_names(const struct finder *finder, const struct part *part)
{
    return finder->heeds_names && part->flags & PART_HAS_NAMES;
}

/* A walk does not see names, so content that has some is equal only to itself. */
static struct hash key_of(struct finder *finder, const struct placed_part *content)
{
    const struct hash by_part = part_key(content);
    if (has_names(finder, content->part))
        return by_part;
    const struct hash *known = hash_map_get(&finder->search->keys, by_part);
    if (known)
        return *known;
    struct arena *arena = &finder->writer->arena;
    struct placed_part unwrapped = *content;
    placed_unwrap(&unwrapped);
    const struct hash key = content_key(finder->writer, &unwrapped);
    hash_map_put(arena, &finder->search->keys, by_part, arena_copy(arena, &key, sizeof key));
    return key;
}

static struct repeated *repeated_of(struct arena *arena, struct hash_map *all, struct hash key)
{
    struct repeated *repeated = hash_map_get(all, key);
    if (!repeated) {
        repeated = arena_copy(arena, &(struct repeated){.key = key}, sizeof *repeated);
        hash_map_put(arena, all, key, repeated);
    }
    repeated->uses++;
    return repeated;
}

/* A node cannot shear, so such a map stays with the content. */
static void add_candidate(struct finder *finder, struct placed_part placed, const char *name)
{
    struct arena *arena = &finder->writer->arena;
    struct placed_part content = placed;
    struct placed_part *unmoved = linear_shears(&placed.map.linear) ? &placed : &content;
    unmoved->map = affine_moving(vec3(0, 0, 0));
    unmoved->is_turned = false;
    content.first = 0;
    struct repeated *repeated = repeated_of(arena, &finder->by_content, key_of(finder, &content));
    if (repeated->uses == 1)
        repeated->content = content;
    ARRAY_PUSH(arena, &finder->candidates, (struct appearance){placed, repeated, .name = name});
}

/* Up to the next name. Returns whether it passed a placement. */
static bool unwrap_to_name(const struct finder *finder, struct placed_part *placed)
{
    bool is_placed = false;
    do {
        if (finder->heeds_names && placed->part->kind == PART_NAME)
            break;
        is_placed =
            is_placed || placed->part->kind == PART_MOVE || placed->part->kind == PART_TRANSFORM;
    } while (placed_unwrap_one(placed));
    return is_placed;
}

static void add_named(struct finder *finder, struct placed_part placed)
{
    const char *name = placed.part->name;
    placed_unwrap_one(&placed);
    unwrap_to_name(finder, &placed);
    add_candidate(finder, placed, name);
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

/* Adds the outermost parts in a pair that have a name, or a placement of their own and no names. */
static void find_candidates(struct finder *finder, const struct placed_part *pair)
{
    push_halves(finder, pair);
    while (finder->pending.count > 0 && !finder->writer->error) {
        struct placed_part placed = ARRAY_POP(&finder->pending);
        if (placed.part->primitives == 0)
            continue;
        const bool is_placed = unwrap_to_name(finder, &placed);
        if (placed.part->kind == PART_NAME)
            add_named(finder, placed);
        else if (is_placed && !has_names(finder, placed.part) && !linear_shears(&placed.map.linear))
            add_candidate(finder, placed, NULL);
        else if (placed.part->kind == PART_PAIR)
            push_halves(finder, &placed);
    }
}

static int compare_appearances(const void *first, const void *second)
{
    const uint64_t a = ((const struct appearance *)first)->placed.first;
    const uint64_t b = ((const struct appearance *)second)->placed.first;
    return (a > b) - (a < b);
}

static void sort_appearances(appearances *all)
{
    if (all->count > 1)
        qsort(all->items, all->count, sizeof *all->items, compare_appearances);
}

appearances find_repeats(struct repeat_search *search, const struct placed_part *whole,
                         bool heeds_names)
{
    struct finder finder = {search->writer, search, .heeds_names = heeds_names};
    appearances found = {0};
    struct placed_part top = *whole;
    unwrap_to_name(&finder, &top);
    if (top.part->kind == PART_NAME)
        add_named(&finder, top);
    else if (top.part->kind == PART_PAIR)
        find_candidates(&finder, &top);
    for (int level = 1; finder.candidates.count > 0; level++) {
        const appearances candidates = finder.candidates;
        finder.candidates = (appearances){0};
        for (size_t i = 0; i < candidates.count; i++) {
            const struct appearance *candidate = &candidates.items[i];
            if (candidate->name || candidate->repeated->uses > 1)
                ARRAY_PUSH(&finder.writer->arena, &found, *candidate);
            else if (candidate->placed.part->kind == PART_PAIR && level < MOST_LEVELS)
                find_candidates(&finder, &candidate->placed);
        }
    }
    sort_appearances(&found);
    return found;
}

static uint64_t order_reached(const struct writer *writer)
{
    return writer->run.first + writer->next_in_run - 1;
}

bool next_unshared(struct writer *writer, appearances left_out, size_t *passed,
                   struct placed_primitive *placed)
{
    while (writer_next(writer, placed)) {
        if (*passed == left_out.count ||
            order_reached(writer) < left_out.items[*passed].placed.first)
            return true;
        const struct appearance *appearance = &left_out.items[(*passed)++];
        if (appearance->is_in_run)
            continue;
        const uint64_t end = appearance->placed.first + appearance->placed.part->primitives;
        writer->next_in_run = writer->run.part->primitives;
        while (writer->pending.count > 0 && ARRAY_LAST(&writer->pending).first < end)
            writer->pending.count--;
    }
    return false;
}

/* Turning a box rounds its edges, so lengths count as equal to this many bits. */
static struct hash box_key(struct vec3 size, struct look look)
{
    enum { BITS = 19 };
    struct hasher hasher = hasher_start();
    hasher_add_word(&hasher, look_key(look));
    for (int i = 0; i < 3; i++) {
        int exponent;
        const double digits = round(ldexp(frexp(size.at[i], &exponent), BITS));
        hasher_add_float(&hasher, ldexp(digits, exponent));
    }
    return hasher_finish(&hasher);
}

/* Upright, and around the origin. */
static struct placed_part box_like(struct arena *arena, const struct primitive *like,
                                   struct vec3 size)
{
    const struct frame frame = frame_aligned(vec3_scale(size, -0.5), size);
    struct primitive *box = ARENA_NEW(arena, struct primitive);
    primitive_fill_frame(box, SHAPE_BOX, &frame);
    box->look = like->look;
    box->maker = like->maker;
    const struct part run = model_summary(&(struct model){{box}, 1, primitive_bounds(box)});
    return place_model(arena_copy(arena, &run, sizeof run));
}

static struct appearance box_appearance(struct writer *writer, struct hash_map *all,
                                        const struct primitive *box, const struct linear *edges)
{
    struct vec3 size;
    const struct linear rotation = quaternion_rotation(linear_decompose(edges, &size));
    struct repeated *repeated = repeated_of(&writer->arena, all, box_key(size, box->look));
    if (repeated->uses == 1)
        repeated->content = box_like(&writer->arena, box, size);
    const struct vec3 middle = vec3_add(box->origin, linear_apply(edges, vec3(0.5, 0.5, 0.5)));
    return (struct appearance){{repeated->content.part, order_reached(writer), .is_turned = true,
                                .map = {rotation, middle}},
                               repeated,
                               .is_in_run = true};
}

void add_repeated_boxes(struct writer *writer, const struct placed_part *whole, uint64_t most,
                        appearances *found)
{
    struct hash_map all = {0};
    appearances boxes = {0};
    size_t passed = 0;
    writer_walk(writer, whole);
    for (struct placed_primitive placed; next_unshared(writer, *found, &passed, &placed);) {
        const struct primitive *box = &placed.primitive;
        if (box->shape != SHAPE_BOX || box->flat)
            continue;
        if (boxes.count == most)
            return;
        const struct linear edges = {
            {primitive_edge(box, 0), primitive_edge(box, 1), primitive_edge(box, 2)}};
        if (!linear_shears(&edges) && linear_determinant(&edges) > 0)
            ARRAY_PUSH(&writer->arena, &boxes, box_appearance(writer, &all, box, &edges));
    }
    for (size_t i = 0; i < boxes.count; i++)
        if (boxes.items[i].repeated->uses > 1)
            ARRAY_PUSH(&writer->arena, found, boxes.items[i]);
    sort_appearances(found);
}
