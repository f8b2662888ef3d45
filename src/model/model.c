#include "src/model/model.h"

#include "src/model/extent.h"
#include "src/model/rgba.h"

void geometry_init(struct geometry *geometry, struct budget *budget)
{
    geometry->primitives = (struct arena){.budget = budget, .use = BUDGET_GEOMETRY};
    geometry->parts = geometry->primitives;
}

size_t geometry_bytes(const struct geometry *geometry)
{
    return arena_used(&geometry->primitives) + arena_used(&geometry->parts);
}

void geometry_free(struct geometry *geometry)
{
    arena_free(&geometry->primitives);
    arena_free(&geometry->parts);
    geometry->shapes = NULL;
}

struct geometry_mark geometry_mark(const struct geometry *geometry)
{
    return (struct geometry_mark){arena_used(&geometry->primitives), arena_used(&geometry->parts)};
}

void geometry_rewind(struct geometry *geometry, struct geometry_mark mark)
{
    arena_rewind(&geometry->primitives, mark.primitives);
    arena_rewind(&geometry->parts, mark.parts);
    geometry->shapes = NULL;
}

struct model model_line(struct geometry *geometry, struct vec3 from, struct vec3 to)
{
    const struct bounds bounds = {vec3_min(from, to), vec3_max(from, to)};
    struct model model;
    primitive_join_points(model_begin(geometry, &model, &bounds), from, to);
    return model;
}

static uint32_t colour_flag(uint32_t rgba)
{
    return rgba_is_opaque(rgba) ? PART_HAS_OPAQUE : PART_HAS_TRANSLUCENT;
}

struct part model_summary(const struct model *model)
{
    if (model->run_length == 0)
        return model->part ? *model->part : (struct part){.bounds = bounds_empty()};
    struct part run = {.kind = PART_RUN,
                       .bounds = model->extent,
                       .primitives = model->run_length,
                       .run = model->run};
    for (uint64_t i = 0; i < model->run_length; i++) {
        const struct primitive *primitive = &model->run[i];
        run.triangles += primitive_triangle_count(primitive);
        run.lines += primitive->shape == SHAPE_LINE;
        run.flags |= look_coat(primitive->look) == COAT_NONE ? PART_HAS_UNPAINTED
                                                             : colour_flag(primitive->look.rgba);
    }
    return run;
}

static void absorb(struct part *part, const struct part *below)
{
    part->bounds = bounds_union(&part->bounds, &below->bounds);
    part->primitives = saturating_add(part->primitives, below->primitives);
    part->triangles = saturating_add(part->triangles, below->triangles);
    part->lines = saturating_add(part->lines, below->lines);
    part->flags |= below->flags & ~(uint32_t)PART_VISITED;
}

void part_summarise(struct part *part)
{
    part->bounds = bounds_empty();
    part->primitives = 0;
    part->triangles = 0;
    part->lines = 0;
    part->flags = 0;
    if (part->child)
        absorb(part, part->child);
    if (part->kind == PART_PAIR)
        absorb(part, part->second);
    if (part->kind == PART_MOVE)
        part->bounds = bounds_moved(&part->bounds, *part->move);
    if (part->kind == PART_TRANSFORM && part->primitives > 0)
        part->bounds = extent_of_part(part->child, &part->transform->map);
    if (part->kind == PART_NAME)
        part->flags |= PART_HAS_NAMES;
    if (part->kind == PART_REPAINT)
        part->flags =
            (part->flags & (PART_HAS_SUSPENDED | PART_HAS_NAMES)) | colour_flag(part->rgba);
    if (part->kind == PART_PAINT && part->flags & PART_HAS_UNPAINTED)
        part->flags = (part->flags ^ PART_HAS_UNPAINTED) | colour_flag(part->rgba);
}

static struct part *store_part(struct geometry *geometry, struct part part)
{
    struct part *stored = arena_push(&geometry->parts, sizeof *stored);
    *stored = part;
    return stored;
}

static struct part *new_branch(struct geometry *geometry, struct part part)
{
    part_summarise(&part);
    return store_part(geometry, part);
}

static struct part *new_pair(struct geometry *geometry, struct part *first, struct part *second)
{
    return new_branch(geometry, (struct part){.kind = PART_PAIR, .child = first, .second = second});
}

struct part *model_part(struct geometry *geometry, const struct model *model)
{
    return model->run_length ? store_part(geometry, model_summary(model)) : model->part;
}

static void set_part(struct model *model, struct part *part)
{
    model->part = part;
    model->run_length = 0;
}

static bool is_large_pair(const struct part *part)
{
    return part->kind == PART_PAIR && part->primitives > MODEL_CLUSTER;
}

/* Whether a newcomer should pair with the near half of a large pair and not with all of it. */
static bool belongs_with(const struct part *newcomer, const struct part *near,
                         const struct part *far)
{
    return near->primitives / 2 < newcomer->primitives &&
           newcomer->primitives < far->primitives / 4;
}

/* Recursion that adds one thing at each level makes a chain. Merging equal neighbours at its end,
 * as a binary counter carries, keeps it shallow at a constant cost for each addition. */
static struct part *balanced_pair(struct geometry *geometry, struct part *first,
                                  struct part *second)
{
    while (is_large_pair(second) && belongs_with(first, second->child, second->second)) {
        first = new_pair(geometry, first, second->child);
        second = second->second;
    }
    while (is_large_pair(first) && belongs_with(second, first->second, first->child)) {
        second = new_pair(geometry, first->second, second);
        first = first->child;
    }
    return new_pair(geometry, first, second);
}

static bool is_nothing(const struct model *model)
{
    return !model->part && bounds_is_empty(&model->extent);
}

void model_append(struct geometry *geometry, struct model *model, const struct model *next)
{
    if (model_runs_on(model, next)) {
        model->run_length += next->run_length;
    } else if (is_nothing(model)) {
        copy_words(model, next, sizeof *model);
    } else if (!is_nothing(next)) {
        struct part *first = model_part(geometry, model);
        struct part *second = model_part(geometry, next);
        if (first && second)
            set_part(model, balanced_pair(geometry, first, second));
        else
            set_part(model, first ? first : second);
    }
    model->extent = bounds_union(&model->extent, &next->extent);
}

static uint64_t primitive_count(const struct model *model)
{
    return model->run_length || !model->part ? model->run_length : model->part->primitives;
}

void model_joiner_start(struct model_joiner *joiner, struct geometry *geometry)
{
    joiner->geometry = geometry;
    joiner->cluster = model_empty();
    joiner->closed = 0;
}

/* Puts a level's models in front of the cluster. */
static void fold_level(struct model_joiner *joiner, int level)
{
    model_append(joiner->geometry, &joiner->levels[level], &joiner->cluster);
    joiner->cluster = joiner->levels[level];
}

void model_joiner_add(struct model_joiner *joiner, const struct model *model)
{
    const uint64_t held = primitive_count(&joiner->cluster);
    if (held > 0 && saturating_add(held, primitive_count(model)) > MODEL_CLUSTER) {
        int level = 0;
        for (; joiner->closed >> level & 1; level++)
            fold_level(joiner, level);
        joiner->levels[level] = joiner->cluster;
        joiner->closed++;
        copy_words(&joiner->cluster, model, sizeof *model);
        return;
    }
    model_append(joiner->geometry, &joiner->cluster, model);
}

struct model model_joiner_finish(struct model_joiner *joiner)
{
    for (int level = 0; joiner->closed >> level; level++)
        if (joiner->closed >> level & 1)
            fold_level(joiner, level);
    return joiner->cluster;
}

/* Makes a lone primitive the model's own: a copy is smaller than a part above it would be. */
static bool own_lone_primitive(struct geometry *geometry, struct model *model, bool unshared)
{
    if (model->run_length != 1)
        return false;
    if (!unshared)
        model->run = arena_copy(&geometry->primitives, model->run, sizeof *model->run);
    return true;
}

static void wrap(struct geometry *geometry, struct model *model, struct part wrapper)
{
    wrapper.child = model_part(geometry, model);
    if (wrapper.child)
        set_part(model, new_branch(geometry, wrapper));
}

void model_paint(struct geometry *geometry, struct model *model, uint32_t rgba, bool repaint,
                 bool unshared)
{
    if (!own_lone_primitive(geometry, model, unshared) && !(unshared && model->run_length)) {
        wrap(geometry, model,
             (struct part){.kind = repaint ? PART_REPAINT : PART_PAINT, .rgba = rgba});
        return;
    }
    const struct look paint = repaint ? look_repainted(rgba) : look_painted(rgba);
    for (uint64_t i = 0; i < model->run_length; i++)
        model->run[i].look = look_within(model->run[i].look, paint);
}

void model_finish(struct geometry *geometry, struct model *model, enum finish finish, bool unshared)
{
    if (!own_lone_primitive(geometry, model, unshared))
        wrap(geometry, model, (struct part){.kind = PART_FINISH, .finish = finish});
    else
        model->run->look = look_within(model->run->look, look_finished(finish));
}

void model_name(struct geometry *geometry, struct model *model, const char *name, size_t length)
{
    if (length > 0)
        wrap(
            geometry, model,
            (struct part){.kind = PART_NAME, .name = arena_string(&geometry->parts, name, length)});
}

/* A box or a line is changed even as a copy. Other shapes are worth sharing in a mesh file. */
static bool own_for_placing(struct geometry *geometry, struct model *model, bool unshared)
{
    if (model->run_length != 1 || model->run->shape == SHAPE_PATCH ||
        (model->run->shape == SHAPE_CYLINDER && !unshared))
        return false;
    return own_lone_primitive(geometry, model, unshared);
}

/* Longer runs are never moved in place. That would round differently from a part above them, and
 * whether primitives form a run depends on the threads. */
void model_move(struct geometry *geometry, struct model *model, struct vec3 by, bool unshared)
{
    if (own_for_placing(geometry, model, unshared)) {
        model->run->origin = vec3_add(model->run->origin, by);
    } else {
        const struct vec3 *move = arena_copy(&geometry->parts, &by, sizeof by);
        wrap(geometry, model, (struct part){.kind = PART_MOVE, .move = move});
    }
    model->extent = bounds_moved(&model->extent, by);
}

void model_transform(struct geometry *geometry, struct model *model, struct transform transform,
                     bool unshared)
{
    if (bounds_is_empty(&model->extent))
        return;
    if (own_for_placing(geometry, model, unshared)) {
        model->run->origin = affine_apply(&transform.map, model->run->origin);
        primitive_turn(model->run, &transform.map.linear);
        model->extent = primitive_bounds(model->run);
        return;
    }
    const struct bounds loose = bounds_mapped(&model->extent, &transform.map);
    const struct part *top = model->run_length ? NULL : model->part;
    if (top && top->kind == PART_TRANSFORM) {
        transform.map = affine_multiply(&transform.map, &top->transform->map);
        transform.maker = transform.maker ? transform.maker : top->transform->maker;
        model->part = top->child;
    }
    const struct transform *kept = arena_copy(&geometry->parts, &transform, sizeof transform);
    wrap(geometry, model, (struct part){.kind = PART_TRANSFORM, .transform = kept});
    const bool is_built = model->part && !(model->part->flags & PART_HAS_SUSPENDED);
    model->extent = is_built ? model->part->bounds : loose;
}

void model_enclose(struct geometry *geometry, struct model *model, const struct bounds *extent)
{
    set_part(model, model_part(geometry, model));
    model->extent = *extent;
}

struct model model_suspended(struct geometry *geometry, const struct bounds *extent,
                             struct detail detail)
{
    const struct part part = {.kind = PART_DETAIL,
                              .bounds = *extent,
                              .primitives = MODEL_CLUSTER,
                              .flags = PART_HAS_SUSPENDED,
                              .detail = arena_copy(&geometry->parts, &detail, sizeof detail)};
    return (struct model){.part = store_part(geometry, part), .extent = *extent};
}
