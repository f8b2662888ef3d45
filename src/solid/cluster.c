#include "src/solid/cluster.h"

#include "src/solid/contact.h"
#include "src/solid/dress.h"
#include "src/solid/load.h"

#include <stdlib.h>

typedef ARRAY(struct body *) body_list;

static int thread_count(const struct cluster_work *work)
{
    return work->pool->pool ? pool_threads(work->pool->pool) : 1;
}

uint64_t cluster_triangles(const struct bodies *bodies, uint32_t cluster)
{
    const struct bins *clusters = &bodies->clusters;
    uint64_t triangles = 0;
    for (uint32_t i = clusters->starts[cluster]; i < clusters->starts[cluster + 1]; i++)
        triangles += bodies->all.items[clusters->items[i]].triangles;
    return triangles;
}

static void start_work(struct cluster_work *work, bool is_large)
{
    const struct arena empty = {.budget = work->pool->budget};
    work->arena = empty;
    work->scratch = empty;
    work->workers = memory_zeroed((size_t)thread_count(work), sizeof *work->workers);
    for (int i = 0; i < thread_count(work); i++)
        work->workers[i] = (struct worker){empty, empty, .tools = empty};
    if (!is_large)
        return;
    arena_start_large(&work->arena);
    arena_start_large(&work->workers[pool_this_thread(work->pool->pool)].arena);
}

/* NULL if it was stopped or a body is open. */
static struct surface *load(struct cluster_work *work, body_list bodies, enum boolean_rule rule,
                            struct solid_fault *fault)
{
    uint64_t triangles = 0;
    for (size_t i = 0; i < bodies.count; i++)
        triangles += bodies.items[i]->triangles;
    struct surface *surface = ARENA_NEW(&work->arena, struct surface);
    *surface = (struct surface){&work->arena,
                                work->workers,
                                thread_count(work),
                                &work->scratch,
                                triangles >= CLUSTER_SHARED_TRIANGLES ? work->pool->pool : NULL,
                                work->pool->stop,
                                .rule = rule};
    const bool is_loaded = surface_load(surface, bodies.items, (uint32_t)bodies.count, fault) &&
                           (bodies.items[0]->is_idle || surface_find_contacts(surface));
    return is_loaded ? surface : NULL;
}

/* Where a mesh crosses itself it may be inside out, and would take away from the solids there. */
static bool may_take_away(const struct surface *surface, const struct member *member)
{
    if (surface->member_count == 1 || member_is_positive(member))
        return false;
    for (uint32_t i = 0; i < member->triangle_count; i++)
        if (contacts_of(surface, member->first_triangle + i) & CONTACT_SELF)
            return true;
    return false;
}

/* Adds to the list what the body encloses on its own, if anything. False if it was stopped. */
static bool add_resolved(struct cluster_work *work, struct body *body, body_list *list)
{
    if (!work->geometries) {
        work->geometries = memory_zeroed((size_t)thread_count(work), sizeof *work->geometries);
        for (int i = 0; i < thread_count(work); i++)
            geometry_init(&work->geometries[i], work->pool->budget);
    }
    struct geometry_pool pool = *work->pool;
    pool.geometries = work->geometries;
    struct solid_fault fault;
    struct surface *surface = load(work, (body_list){&body, 1, 1}, BOOLEAN_UNION, &fault);
    struct skin skin;
    struct model model;
    if (!surface || !skin_make(surface, false, &skin) || !skin_dress(&skin, &pool, &model))
        return false;
    const struct part *const parts[2] = {
        model_part(&pool.geometries[pool_this_thread(pool.pool)], &model)};
    struct bodies found = {0};
    if (!bodies_find(&work->arena, pool.stop, parts, BOOLEAN_UNION, &found))
        return false;
    for (size_t i = 0; i < found.all.count; i++) {
        found.all.items[i].operand = body->operand;
        found.all.items[i].tolerance = MAX(found.all.items[i].tolerance, body->tolerance);
        found.all.items[i].is_stand_in = true;
        ARRAY_PUSH(&work->arena, list, &found.all.items[i]);
    }
    return true;
}

bool cluster_skin(struct cluster_work *work, const struct bodies *bodies, uint32_t cluster,
                  const struct skin **skin, struct solid_fault *fault)
{
    const uint32_t first = bodies->clusters.starts[cluster];
    const uint32_t count = bodies->clusters.starts[cluster + 1] - first;
    start_work(work,
               count > 1 && cluster_triangles(bodies, cluster) >= 2 * CLUSTER_SHARED_TRIANGLES);
    body_list list = {LIST_ROOM(&work->arena, struct body *, count), count, count};
    for (uint32_t i = 0; i < count; i++)
        list.items[i] = &bodies->all.items[bodies->clusters.items[first + i]];
    *skin = NULL;
    struct surface *surface = load(work, list, work->rule, fault);
    if (!surface || list.items[0]->is_idle)
        return surface;

    list.count = 0;
    bool has_changed = false;
    for (const struct member *member = surface->members; member < surface->members + count;
         member++) {
        const bool is_doubtful = may_take_away(surface, member);
        has_changed |= is_doubtful;
        if (!is_doubtful)
            list.items[list.count++] = member->body;
        else if (!add_resolved(work, member->body, &list))
            return false;
    }
    if (list.count == 0)
        return true;
    if (has_changed)
        surface = load(work, list, work->rule, fault);
    struct skin *made = ARENA_NEW(&work->arena, struct skin);
    *skin = made;
    return surface && skin_make(surface, work->leaves_intact, made);
}

void cluster_work_free(struct cluster_work *work)
{
    for (int i = 0; work->workers && i < thread_count(work); i++) {
        arena_free(&work->workers[i].arena);
        arena_free(&work->workers[i].scratch);
        arena_free(&work->workers[i].tools);
    }
    for (int i = 0; work->geometries && i < thread_count(work); i++)
        geometry_free(&work->geometries[i]);
    free(work->workers);
    free(work->geometries);
    work->workers = NULL;
    work->geometries = NULL;
    arena_free(&work->arena);
    arena_free(&work->scratch);
}
