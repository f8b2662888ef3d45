#include "src/solid/boolean.h"

#include "src/solid/cluster.h"
#include "src/solid/dress.h"
#include "src/solid/subset.h"

#include <inttypes.h>
#include <stdio.h>

/* Clusters are gathered into tasks of about this many triangles. */
enum { TASK_TRIANGLES = 1024 };

enum product { PRODUCT_MODEL, PRODUCT_MESH, PRODUCT_MEASURES };

/* Some clusters, and what became of them. */
struct batch {
    const struct operation *operation;
    uint32_t first;
    uint32_t end;
    bool has_failed;
    struct solid_fault fault;
    struct model model;
    struct solid_measures measures;
    struct mesh mesh;

    struct arena kept; /* the mesh's */
    struct cluster_work work;
};

struct operation {
    const struct geometry_pool *pool;
    const struct part *operands[2];
    enum boolean_rule rule;
    enum product product;
    struct solid_fault *fault;

    struct arena arena;
    struct bodies bodies;
    ARRAY(struct batch) batches;
    bool has_succeeded;
    struct model model;
    struct solid_measures measures;
    struct mesh *mesh;
};

static void add_measures(struct solid_measures *sum, const struct solid_measures *more)
{
    sum->volume += more->volume;
    sum->area += more->area;
    sum->pieces += more->pieces;
}

static void add_to_mesh(struct mesh *mesh, const struct skin *skin)
{
    uint32_t *numbers = list_of_none(skin->surface->arena, skin_point_count(skin));
    for (size_t i = 0; i < skin->triangles.count; i++) {
        const uint32_t *at = skin->triangles.items[i].corners;
        for (int k = 0; k < 3; k++)
            if (numbers[at[k]] == NONE)
                numbers[at[k]] = mesh_add_point(mesh, skin_world_point(skin, at[k]));
        mesh_add_triangle(mesh, numbers[at[0]], numbers[at[1]], numbers[at[2]]);
    }
}

/* A box or a cylinder that is on its own needs no triangles. False if the body is no such thing. */
static bool settle_alone(struct batch *batch, struct body *body)
{
    const struct operation *operation = batch->operation;
    const struct primitive *primitive = &body->primitives->primitive;
    if (primitive->shape == SHAPE_PATCH)
        return false;
    if (operation->product == PRODUCT_MODEL) {
        body->is_intact = !body->is_idle;
        return true;
    }
    if (operation->product != PRODUCT_MEASURES || primitive->shape != SHAPE_BOX)
        return false;
    const struct linear edges = {
        {primitive_edge(primitive, 0), primitive_edge(primitive, 1), primitive_edge(primitive, 2)}};
    const struct linear faces = linear_cofactors(&edges);
    const struct vec3 areas = linear_sizes(&faces);
    add_measures(&batch->measures, &(struct solid_measures){fabs(linear_determinant(&edges)),
                                                            2 * (areas.x + areas.y + areas.z), 1});
    return true;
}

static bool work_on_cluster(struct batch *batch, uint32_t cluster, struct model *model)
{
    const struct operation *operation = batch->operation;
    const struct bodies *bodies = &operation->bodies;
    const uint32_t *chosen = &bodies->clusters.items[bodies->clusters.starts[cluster]];
    const uint32_t count = bodies->clusters.starts[cluster + 1] - bodies->clusters.starts[cluster];
    if (count == 1 && settle_alone(batch, &bodies->all.items[chosen[0]]))
        return true;
    const struct skin *skin;
    if (!cluster_skin(&batch->work, bodies, cluster, &skin, &batch->fault))
        return false;
    if (!skin)
        return true;
    add_measures(&batch->measures, &skin->measures);
    if (operation->product == PRODUCT_MESH)
        add_to_mesh(&batch->mesh, skin);
    return operation->product != PRODUCT_MODEL || skin_dress(skin, operation->pool, model);
}

static void work_on_batch(void *context, size_t index, int thread)
{
    struct operation *operation = context;
    struct batch *batch = &operation->batches.items[index];
    const struct geometry_pool *pool = operation->pool;
    batch->mesh.arena = &batch->kept;
    struct model_joiner joiner;
    model_joiner_start(&joiner, pool->geometries ? &pool->geometries[thread] : NULL);
    batch->has_failed = stop_requested(pool->stop);
    for (uint32_t cluster = batch->first; cluster < batch->end && !batch->has_failed; cluster++) {
        struct model model = model_empty();
        batch->has_failed = !work_on_cluster(batch, cluster, &model);
        model_joiner_add(&joiner, &model);
        cluster_work_free(&batch->work);
    }
    batch->model = model_joiner_finish(&joiner);
}

static void make_batches(struct operation *operation)
{
    const struct arena empty = {.budget = operation->pool->budget};
    const struct cluster_work work = {operation->pool, operation->rule,
                                      .leaves_intact = operation->product == PRODUCT_MODEL};
    uint64_t triangles = TASK_TRIANGLES;
    for (uint32_t i = 0; i < operation->bodies.cluster_count; i++) {
        if (triangles >= TASK_TRIANGLES) {
            ARRAY_PUSH(&operation->arena, &operation->batches,
                       (struct batch){operation, i, .kept = empty, .work = work});
            triangles = 0;
        }
        ARRAY_LAST(&operation->batches).end = i + 1;
        triangles += cluster_triangles(&operation->bodies, i);
    }
}

static void add_intact(struct operation *operation, struct model_joiner *joiner)
{
    const struct bodies *bodies = &operation->bodies;
    uint32_t *kept = ARENA_ARRAY(&operation->arena, uint32_t, bodies->primitives.count + 1);
    for (size_t i = 0; i < bodies->all.count; i++)
        for (uint32_t k = 0; k < bodies->all.items[i].count; k++)
            kept[bodies->all.items[i].first + k + 1] = bodies->all.items[i].is_intact;
    for (size_t i = 0; i < bodies->primitives.count; i++)
        kept[i + 1] += kept[i];
    for (int i = 0; i < 2; i++) {
        if (!operation->operands[i])
            continue;
        const struct model intact = model_of_part(
            part_subset(joiner->geometry, &operation->arena, operation->operands[i], kept));
        model_joiner_add(joiner, &intact);
        kept += operation->operands[i]->primitives;
    }
}

static void join_models(struct operation *operation)
{
    struct model_joiner joiner;
    model_joiner_start(&joiner,
                       &operation->pool->geometries[pool_this_thread(operation->pool->pool)]);
    add_intact(operation, &joiner);
    for (size_t i = 0; i < operation->batches.count; i++)
        model_joiner_add(&joiner, &operation->batches.items[i].model);
    operation->model = model_joiner_finish(&joiner);
}

static void append_mesh(struct mesh *mesh, const struct mesh *more)
{
    const uint32_t first = (uint32_t)mesh->points.count;
    for (size_t i = 0; i < more->points.count; i++)
        mesh_add_point(mesh, more->points.items[i]);
    for (size_t i = 0; i < more->triangles.count; i++) {
        const uint32_t *at = more->triangles.items[i].corners;
        mesh_add_triangle(mesh, first + at[0], first + at[1], first + at[2]);
    }
}

static void operate(void *context)
{
    struct operation *operation = context;
    const struct geometry_pool *pool = operation->pool;
    if (!bodies_find(&operation->arena, pool->stop, operation->operands, operation->rule,
                     &operation->bodies))
        return;
    make_batches(operation);
    pool_for(pool->pool, operation->batches.count, work_on_batch, operation);
    if (stop_requested(pool->stop))
        return;
    for (size_t i = 0; i < operation->batches.count; i++) {
        const struct batch *batch = &operation->batches.items[i];
        if (batch->has_failed) {
            *operation->fault = batch->fault;
            return;
        }
        add_measures(&operation->measures, &batch->measures);
        if (operation->product == PRODUCT_MESH)
            append_mesh(operation->mesh, &batch->mesh);
    }
    if (operation->product == PRODUCT_MODEL)
        join_models(operation);
    operation->has_succeeded = true;
}

static bool run(struct operation *operation)
{
    *operation->fault = (struct solid_fault){.kind = SOLID_FAULT_STOPPED};
    if (part_has_details(operation->operands[0]) || part_has_details(operation->operands[1])) {
        operation->fault->kind = SOLID_FAULT_DETAIL;
        return false;
    }
    operation->arena.budget = operation->pool->budget;
    const bool finished = memory_guard(operate, operation);
    for (size_t i = 0; i < operation->batches.count; i++) {
        cluster_work_free(&operation->batches.items[i].work);
        arena_free(&operation->batches.items[i].kept);
    }
    arena_free(&operation->arena);
    if (!finished)
        memory_fail();
    return operation->has_succeeded;
}

bool solid_combine(const struct geometry_pool *pool, const struct part *a, const struct part *b,
                   enum boolean_rule rule, struct model *result, struct solid_fault *fault)
{
    struct operation operation = {pool, {a, b}, rule, PRODUCT_MODEL, .fault = fault};
    if (!run(&operation))
        return false;
    *result = operation.model;
    return true;
}

bool solid_triangles(const struct geometry_pool *pool, const struct part *operand,
                     struct mesh *mesh, struct solid_fault *fault)
{
    return run(
        &(struct operation){pool, {operand}, BOOLEAN_UNION, PRODUCT_MESH, fault, .mesh = mesh});
}

bool solid_measure(const struct geometry_pool *pool, const struct part *operand,
                   struct solid_measures *measures, struct solid_fault *fault)
{
    struct operation operation = {pool, {operand}, BOOLEAN_UNION, PRODUCT_MEASURES, .fault = fault};
    if (!run(&operation))
        return false;
    *measures = operation.measures;
    return true;
}

const char *solid_fault_describe(const struct solid_fault *fault, char *buffer, size_t size)
{
    if (fault->kind != SOLID_FAULT_OPEN)
        return fault->kind == SOLID_FAULT_DETAIL ? "a solid has a detail that is still to be chosen"
                                                 : "stopped";
    const struct vec3 *ends = fault->edge;
    snprintf(buffer, size,
             "a solid is open along %" PRIu64
             " edge%s, %s from (%g, %g, %g) to (%g, %g, %g), where a "
             "face is missing or is wound against its neighbour",
             fault->open_edges, plural(fault->open_edges),
             fault->open_edges > 1 ? "one of them" : "which runs", ends[0].x, ends[0].y, ends[0].z,
             ends[1].x, ends[1].y, ends[1].z);
    return buffer;
}
