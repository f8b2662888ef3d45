#include "src/solid/named.h"

#include "src/base/memory.h"
#include "src/model/names.h"
#include "src/solid/box_tree.h"

#include <stdlib.h>

/* What lies directly inside one name. */
struct level {
    struct model_joiner nameless; /* still to be combined */
    struct model_joiner named;    /* done */
};

struct naming {
    const struct geometry_pool *pool;
    struct geometry *geometry;
    const struct part *a;
    const struct part *b;
    enum boolean_rule rule;
    struct model *result;
    struct solid_fault *fault;
    placed_parts pending;
    ARRAY(struct level) levels;
    bool has_succeeded;
};

static bool keeps_name(const struct naming *naming, const struct placed_part *piece)
{
    return piece->part->kind == PART_NAME && naming->levels.count <= MOST_NAME_LEVELS &&
           (naming->rule != BOOLEAN_UNION || piece->part->primitives == naming->a->primitives);
}

static bool is_out_of_reach(const struct naming *naming, const struct placed_part *piece)
{
    const struct bounds bounds = placed_bounds(piece);
    return naming->rule != BOOLEAN_UNION && !(naming->b && boxes_meet(&bounds, &naming->b->bounds));
}

static bool combine_level(struct naming *naming, struct placed_part whole, struct model *result);

static bool combine_named(struct naming *naming, struct placed_part named, struct model *result)
{
    if (is_out_of_reach(naming, &named)) {
        const bool stays = naming->rule == BOOLEAN_DIFFERENCE;
        *result = stays ? model_of_placed(naming->geometry, &named) : model_empty();
        return true;
    }
    const char *name = named.part->name;
    placed_unwrap_one(&named);
    if (!combine_level(naming, named, result))
        return false;
    model_name(naming->geometry, result, name, strlen(name));
    return true;
}

static bool combine_level(struct naming *naming, struct placed_part whole, struct model *result)
{
    struct geometry *geometry = naming->geometry;
    const size_t floor = naming->pending.count;
    ARRAY_PUSH(NULL, &naming->pending, whole);
    ARRAY_PUSH(NULL, &naming->levels, (struct level){0});
    model_joiner_start(&ARRAY_LAST(&naming->levels).nameless, geometry);
    model_joiner_start(&ARRAY_LAST(&naming->levels).named, geometry);
    for (struct placed_part piece; next_name_or_nameless(&naming->pending, floor, &piece);) {
        struct model model;
        if (!keeps_name(naming, &piece)) {
            model = model_of_placed(geometry, &piece);
            model_joiner_add(&ARRAY_LAST(&naming->levels).nameless, &model);
            continue;
        }
        if (!combine_named(naming, piece, &model))
            return false;
        model_joiner_add(&ARRAY_LAST(&naming->levels).named, &model);
    }
    const struct model nameless = model_joiner_finish(&ARRAY_LAST(&naming->levels).nameless);
    const struct model named = model_joiner_finish(&ARRAY_LAST(&naming->levels).named);
    naming->levels.count--;
    *result = model_empty();
    if (nameless.part &&
        !solid_combine(naming->pool, nameless.part, naming->b, naming->rule, result, naming->fault))
        return false;
    model_append(geometry, result, &named);
    return true;
}

static void combine_all(void *context)
{
    struct naming *naming = context;
    naming->has_succeeded = combine_level(naming, place_wrapped(naming->a, NULL), naming->result);
}

bool solid_combine_by_name(const struct geometry_pool *pool, const struct part *a,
                           const struct part *b, enum boolean_rule rule, struct model *result,
                           struct solid_fault *fault)
{
    if (!a || a->primitives == 0 || !(a->flags & PART_HAS_NAMES) || part_has_details(a) ||
        part_has_details(b))
        return solid_combine(pool, a, b, rule, result, fault);
    struct geometry *geometry = &pool->geometries[pool_this_thread(pool->pool)];
    struct naming naming = {pool, geometry, a, b, rule, result, .fault = fault};
    const bool finished = memory_guard(combine_all, &naming);
    free(naming.pending.items);
    free(naming.levels.items);
    if (!finished)
        memory_fail();
    return naming.has_succeeded;
}
