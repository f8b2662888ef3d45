#include "src/detail/selection.h"

#include "src/model/visit.h"

#include <stdlib.h>

/* A detail that holds itself at the same size would otherwise be refined for ever. */
enum { MOST_GENERATIONS = 1000 };

enum { BUILT_TOGETHER = 1024 };

/* A part that is still to be put into the copy. */
struct graft {
    struct part **place;
    const struct part *source;
    const struct affine *map; /* NULL for none */
};

static struct part *add_part(struct selection *selection, struct part part)
{
    struct part *added = arena_copy(&selection->arena, &part, sizeof part);
    added->flags = PART_HAS_SUSPENDED;
    ARRAY_PUSH(NULL, &selection->unsettled, added);
    return added;
}

static struct bounds bounds_under(const struct affine *map, const struct bounds *bounds)
{
    return map ? bounds_mapped(bounds, map) : *bounds;
}

static struct sighting *add_sighting(struct selection *selection, const struct graft *graft,
                                     struct sighting sighting)
{
    struct sighting *added = arena_copy(&selection->arena, &sighting, sizeof sighting);
    added->slot = add_part(selection, (struct part){.kind = PART_SIGHTING, .sighting = added});
    *graft->place = added->slot;
    ARRAY_PUSH(NULL, &selection->all, added);
    return added;
}

static void add_pending(struct selection *selection, const struct graft *graft,
                        const struct sighting *parent, uint64_t owner)
{
    const struct part *part = graft->source;
    const struct vec3 scales = graft->map ? linear_sizes(&graft->map->linear) : vec3(1, 1, 1);
    struct sighting *sighting = add_sighting(
        selection, graft,
        (struct sighting){{part->detail, part->bounds, owner, selection->world},
                          graft->map,
                          bounds_under(graft->map, &part->bounds),
                          part->detail->feature * fmax(scales.x, fmax(scales.y, scales.z)),
                          .generation = parent->generation + 1});
    ARRAY_PUSH(NULL, &selection->pending, sighting);
}

static const struct affine *map_below(struct selection *selection, const struct graft *graft)
{
    const struct part *part = graft->source;
    if (part->kind != PART_MOVE && part->kind != PART_TRANSFORM)
        return graft->map;
    const struct affine own =
        part->kind == PART_MOVE ? affine_moving(*part->move) : part->transform->map;
    const struct affine whole = graft->map ? affine_multiply(graft->map, &own) : own;
    return arena_copy(&selection->arena, &whole, sizeof whole);
}

static struct part *empty_part(struct selection *selection)
{
    return arena_copy(&selection->arena, &(struct part){bounds_empty(), .kind = PART_RUN},
                      sizeof(struct part));
}

/* A run that the region's edge passes through, with only the primitives that reach into it. */
static struct part *cropped_run(struct selection *selection, const struct graft *graft)
{
    struct part *run = arena_copy(&selection->arena, graft->source, sizeof *run);
    struct primitive *kept = ARENA_ARRAY(&selection->arena, struct primitive, run->primitives);
    const struct placed_part placed = place_wrapped(graft->source, graft->map);
    *run = (struct part){run->bounds, .kind = PART_RUN, .flags = run->flags, .run = kept};
    for (uint64_t i = 0; i < graft->source->primitives; i++) {
        struct placed_primitive primitive;
        place_primitive(&placed, i, &primitive);
        const struct bounds bounds = placed_primitive_bounds(&primitive);
        if (!bounds_touch(&bounds, selection->region))
            continue;
        kept[run->primitives++] = graft->source->run[i];
        run->triangles += primitive_triangle_count(&primitive.primitive);
        run->lines += primitive.primitive.shape == SHAPE_LINE;
    }
    return run;
}

/* False if the part has to be copied. */
static bool graft_whole(struct selection *selection, const struct graft *graft, struct dress dress)
{
    const struct part *source = graft->source;
    const bool is_built = !(source->flags & PART_HAS_SUSPENDED);
    if (source->primitives == 0 || (is_built && dress.is_hidden)) {
        *graft->place = empty_part(selection);
        return true;
    }
    if (selection->region) {
        const struct bounds bounds = bounds_under(graft->map, &source->bounds);
        const bool touches = bounds_touch(&bounds, selection->region);
        if (!touches || source->kind == PART_RUN)
            *graft->place = touches ? cropped_run(selection, graft) : empty_part(selection);
        if (!touches || source->kind == PART_RUN || !bounds_hold(selection->region, &bounds))
            return !touches || source->kind == PART_RUN;
    }
    if (is_built && dress.rgba)
        *graft->place = add_part(selection, (struct part){.kind = PART_REPAINT,
                                                          .child = (struct part *)source,
                                                          .rgba = dress.rgba});
    else if (is_built)
        *graft->place = (struct part *)source;
    return is_built;
}

static void graft_branch(struct selection *selection, struct sighting *sighting, uint64_t owner)
{
    const struct part *part = sighting->branch ? sighting->branch->part : NULL;
    const bool counts = part || sighting->failure;
    const struct dress dress = counts && selection->dresser
                                   ? selection->dresser(selection->context, sighting)
                                   : (struct dress){0};
    sighting->slot->child = part ? NULL : empty_part(selection);
    if (counts)
        ARRAY_PUSH(NULL, &selection->resolved, sighting);
    if (!part)
        return;
    ARRAY_PUSH(NULL, &selection->grafts,
               (struct graft){&sighting->slot->child, part, sighting->map});
    while (selection->grafts.count > 0) {
        const struct graft graft = ARRAY_POP(&selection->grafts);
        const struct part *source = graft.source;
        if (graft_whole(selection, &graft, dress))
            continue;
        if (source->kind == PART_DETAIL && !source->child) {
            add_pending(selection, &graft, sighting, owner);
            continue;
        }
        struct part *copy = add_part(selection, *source);
        copy->kind =
            copy->kind == PART_REPAINT && selection->covers_paint ? PART_PAINT : copy->kind;
        *graft.place = copy;
        if (source->kind == PART_PAIR)
            ARRAY_PUSH(NULL, &selection->grafts,
                       (struct graft){&copy->second, source->second, graft.map});
        ARRAY_PUSH(NULL, &selection->grafts,
                   (struct graft){&copy->child, source->child, map_below(selection, &graft)});
    }
}

void selection_start(struct selection *selection, const struct synthesis *synthesis,
                     const struct part *model)
{
    selection->arena.budget = &selection->cache->records;
    selection->root = (struct branch){(struct part *)model, .tally = synthesis->tally};
    const struct sighting root = {.bounds = model ? model->bounds : bounds_empty(),
                                  .branch = &selection->root,
                                  .tapes = synthesis->tapes};
    graft_branch(selection,
                 add_sighting(selection, &(struct graft){.place = &selection->model}, root),
                 synthesis->serial);
}

static const struct cached_block *request(struct selection *selection, struct sighting *sighting,
                                          double deadline)
{
    if (sighting->is_left_out)
        return NULL;
    if (sighting->state == SIGHTING_FINE && sighting->generation > MOST_GENERATIONS) {
        const struct branch endless = {
            .failure = {SEVERITY_ERROR, detail_node(sighting->request.detail)->at,
                        "this detail never ends: its feature does not get smaller", NULL}};
        sighting->failure = arena_copy(&selection->arena, &endless, sizeof endless);
        sighting->state = SIGHTING_FAILED;
    }
    sighting->request.world.branch = sighting->state == SIGHTING_FINE ? BRANCH_FINE : BRANCH_COARSE;
    return block_cache_get(selection->cache, &sighting->request,
                           sighting->state != SIGHTING_FINE || !isfinite(deadline) ||
                               clock_seconds() < deadline);
}

/* False if it is to be tried again, coarse. */
static bool take_block(struct selection *selection, struct sighting *sighting,
                       const struct cached_block *block)
{
    const bool was_fine = sighting->state == SIGHTING_FINE && !sighting->is_left_out;
    if (was_fine && (!block || block->state == BLOCK_PUT_OFF)) {
        sighting->state = SIGHTING_WAITING;
        return false;
    }
    if (block && block->branch.failure.message) {
        if (!sighting->failure) {
            sighting->failure = &block->branch;
            sighting->failed_block = block;
        }
        sighting->state = SIGHTING_FAILED;
        if (was_fine)
            return false;
    }
    sighting->block = block;
    sighting->branch = block ? &block->branch : NULL;
    sighting->tapes = block ? block_tapes(block) : NULL;
    graft_branch(selection, sighting, block ? block->serial : 0);
    return true;
}

static int highest_first(const void *first, const void *second)
{
    const struct sighting *a = *(struct sighting *const *)first;
    const struct sighting *b = *(struct sighting *const *)second;
    return (a->rank < b->rank) - (a->rank > b->rank);
}

void selection_resolve(struct selection *selection, sightings *chosen, double deadline)
{
    /* Without a deadline the order changes nothing, and the graph's keeps neighbours together. */
    if (chosen->count > 1 && isfinite(deadline))
        qsort(chosen->items, chosen->count, sizeof *chosen->items, highest_first);
    const struct cached_block *blocks[BUILT_TOGETHER];
    for (size_t first = 0;
         first < chosen->count && !stop_requested(selection->cache->options.stop);) {
        const size_t count = MIN(chosen->count - first, BUILT_TOGETHER);
        for (size_t i = 0; i < count; i++)
            blocks[i] = request(selection, chosen->items[first + i], deadline);
        block_cache_build(selection->cache, deadline);
        for (size_t i = 0; i < count; i++) {
            struct sighting *sighting = chosen->items[first + i];
            if (!take_block(selection, sighting, blocks[i]))
                ARRAY_PUSH(NULL, chosen, sighting);
        }
        first += count;
    }
    chosen->count = 0;
}

void selection_settle(struct selection *selection)
{
    struct part **parts = selection->unsettled.items;
    for (size_t i = selection->unsettled.count; i-- > 0;) {
        part_summarise(parts[i]);
        parts[i]->flags |= parts[i]->child ? 0 : PART_HAS_SUSPENDED;
    }
    size_t kept = 0;
    for (size_t i = 0; i < selection->unsettled.count; i++)
        if (parts[i]->flags & PART_HAS_SUSPENDED)
            parts[kept++] = parts[i];
    selection->unsettled.count = kept;
}

const struct sighting *selection_sighting_at(const struct selection *selection, uint64_t order)
{
    const struct sighting *sighting = NULL;
    for (const struct part *part = selection->model; part && part->kind != PART_RUN;) {
        sighting = part->kind == PART_SIGHTING ? part->sighting : sighting;
        const bool is_second = part->kind == PART_PAIR && order >= part->child->primitives;
        order -= is_second ? part->child->primitives : 0;
        part = is_second ? part->second : part->child;
    }
    return sighting;
}

bool sighting_was_crowded_out(const struct sighting *sighting)
{
    return sighting->failed_block && sighting->failed_block->state == BLOCK_PASSING;
}

const struct sighting *selection_failures(const struct selection *selection, size_t *count)
{
    const struct sighting *first = NULL;
    *count = 0;
    for (size_t i = 0; i < selection->all.count; i++) {
        const struct sighting *sighting = selection->all.items[i];
        if (!sighting->failure)
            continue;
        ++*count;
        if (!first || (sighting_was_crowded_out(first) && !sighting_was_crowded_out(sighting)))
            first = sighting;
    }
    return first;
}

struct verdicts selection_verdicts(const struct selection *selection)
{
    struct verdicts verdicts = {0};
    for (size_t i = 0; i < selection->all.count && verdicts.count < COUNT_OF(verdicts.items); i++) {
        const struct sighting *sighting = selection->all.items[i];
        const struct cached_block *block = sighting->failed_block;
        if (block && block->room && !block->was_rationed)
            verdicts.items[verdicts.count++] =
                (struct verdict){sighting->request.bounds, block->room, block->branch.tally};
    }
    return verdicts;
}

void selection_clear(struct selection *selection)
{
    arena_free(&selection->arena);
    free(selection->all.items);
    free(selection->pending.items);
    free(selection->resolved.items);
    free(selection->unsettled.items);
    free(selection->grafts.items);
    *selection = (struct selection){selection->cache, .world = selection->world};
}
