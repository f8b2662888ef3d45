/* The recursion in this file follows the nesting of lists, which TYPE_MAX_DEPTH bounds. */
#include "src/ops/likeness.h"

#include "src/model/compare.h"
#include "src/ops/convert.h"

enum { MOST_SAMPLES = 16, MOST_SAMPLED_BYTES = 512, BYTES_FOR_ONE = 256 };

/* Whether its own bytes are all that there is to it. */
static bool is_bare(struct type type)
{
    return type_is_plain(type) && !type_may_hold_geometry(type) && !type_is_of_scene(type);
}

static bool is_block_of_bare_items(struct type type)
{
    return type_is(type, TYPE_STRING) || (type.depth == 1 && is_bare(type_item(type)));
}

static size_t item_bytes_of(struct type list)
{
    return list.depth == 0 ? 1 : type_bytes(type_item(list));
}

static uint64_t add_samples(uint64_t digest, struct type type, const void *value, size_t samples)
{
    value = value_unboxed(&type, value);
    if (type_is(type, TYPE_MODEL))
        return model_digest(digest, value);
    if (type_is(type, TYPE_IMAGE))
        return digest_add(digest, value_bitmap(value)->key.low);
    if (type_is_plain(type))
        return digest_words(digest, value, type_bytes(type));
    const struct block *list = value_block(value);
    const size_t item_bytes = item_bytes_of(type);
    const size_t bytes = list->count * item_bytes;
    digest = digest_add(digest, list->count);
    if (type.depth == 0 || (is_block_of_bare_items(type) && bytes <= MOST_SAMPLED_BYTES))
        return digest_bytes(digest, list->items, MIN(bytes, MOST_SAMPLED_BYTES));
    const size_t taken = MIN(samples, list->count);
    for (size_t i = 1; i <= taken; i++)
        digest = add_samples(digest, type_item(type),
                             list->items + (i * list->count / taken - 1) * item_bytes,
                             MAX(samples / 4, 1));
    return digest;
}

uint64_t value_digest(uint64_t digest, struct type type, const void *value)
{
    if (is_bare(type))
        return digest_words(digest, value, type_bytes(type));
    return add_samples(digest, type, value, MOST_SAMPLES);
}

bool values_are_same(struct type type, const void *a, const void *b, int64_t *effort)
{
    struct type other = type;
    a = value_unboxed(&type, a);
    b = value_unboxed(&other, b);
    if (!type_same(type, other) || type_is_of_scene(type) || --*effort < 0)
        return false;
    if (type_is(type, TYPE_MODEL))
        return models_are_same(a, b, effort);
    if (type_is(type, TYPE_IMAGE))
        return bitmaps_are_same(value_bitmap(a), value_bitmap(b));
    if (type_is_plain(type))
        return memcmp(a, b, type_bytes(type)) == 0;
    const struct block *first = value_block(a);
    const struct block *second = value_block(b);
    const size_t item_bytes = item_bytes_of(type);
    if (first->count != second->count)
        return false;
    if (is_block_of_bare_items(type)) {
        *effort -= (int64_t)(first->count * item_bytes / BYTES_FOR_ONE);
        return memcmp(first->items, second->items, first->count * item_bytes) == 0;
    }
    for (size_t at = 0; at < first->count * item_bytes; at += item_bytes)
        if (!values_are_same(type_item(type), first->items + at, second->items + at, effort))
            return false;
    return true;
}

static bool take_room(int64_t *room, size_t bytes)
{
    *room -= (int64_t)bytes;
    return *room >= 0;
}

bool value_can_be_kept(struct type type, const void *value, int64_t *room)
{
    if (type_is(type, TYPE_ANY) && !take_room(room, sizeof(struct block) + sizeof(union value)))
        return false;
    value = value_unboxed(&type, value);
    if (type_is_of_scene(type))
        return false;
    if (type_is(type, TYPE_MODEL)) {
        const struct model *model = value;
        return model->run_length ? take_room(room, model->run_length * sizeof *model->run)
                                 : !part_has_details(model->part);
    }
    if (type_is_plain(type))
        return true;
    const struct block *list = value_block(value);
    const size_t item_bytes = item_bytes_of(type);
    if (!take_room(room, sizeof *list + list->count * item_bytes))
        return false;
    for (size_t i = 0; !is_block_of_bare_items(type) && i < list->count; i++)
        if (!value_can_be_kept(type_item(type), list->items + i * item_bytes, room))
            return false;
    return true;
}

void value_detach(struct arena *arena, struct type type, void *value)
{
    if (type_is(type, TYPE_MODEL)) {
        struct model *model = value;
        if (model->run_length)
            model->run = arena_copy(arena, model->run, model->run_length * sizeof *model->run);
        return;
    }
    if (type_is_plain(type))
        return;
    const bool is_boxed = type_is(type, TYPE_ANY);
    const struct type list = is_boxed ? type_list_of(((const struct any *)value)->type) : type;
    const struct block *original = value_block(value);
    const size_t item_bytes = item_bytes_of(list);
    struct block *copy = block_in_arena(arena, original->items, original->count, item_bytes);
    *(const struct block **)value = copy;
    for (size_t i = 0; !is_block_of_bare_items(list) && i < copy->count; i++)
        value_detach(arena, type_item(list), copy->items + i * item_bytes);
}
