#include "src/solid/flush.h"

#include "src/solid/flats.h"

enum { FLATS_AT_A_TIME = 128 };

/* Flats whose normals are further apart than about half a degree are never flush. */
#define LEAST_COSINE 0.99996

struct outline {
    struct bounds bounds;
    struct vec3 normal;
    uint32_t member;
};

/* Flats that are flush with one another. */
struct group {
    const struct span3 *span;
    double tolerance;
    const struct flat *surest; /* whose solid has the least tolerance */
    uint32_t plane;
    bool must_agree; /* they may overlap, and do not only lie side by side */
};

struct matching {
    struct surface *surface;
    struct outline *outlines;
    struct box_tree tree;
    number_list *pairs; /* for each batch of flats */
    uint32_t *sets;
    struct group *groups; /* by the name of a set */
};

static bool touches_itself(const struct surface *surface, const struct flat *flat)
{
    for (uint32_t i = 0; i < flat->triangles.count; i++)
        if (contacts_of(surface, flat->triangles.items[i]) & CONTACT_SELF)
            return true;
    return false;
}

static double tolerance_of_pair(const struct surface *surface, const struct flat *a,
                                const struct flat *b)
{
    const struct member *member = &surface->members[a->member];
    return a->member == b->member ? member->tolerance
                                  : tolerance_between(member, &surface->members[b->member]);
}

static bool span_both(const struct span3 *a, const struct span3 *b, double tolerance,
                      struct span3 *both)
{
    const struct vec3 points[6] = {a->points[0], a->points[1], a->points[2],
                                   b->points[0], b->points[1], b->points[2]};
    *both = span_of(points, 6);
    return span_holds(both, points, 6, tolerance) &&
           fabs(vec3_dot(both->normal, a->normal)) > LEAST_COSINE;
}

/* Until it is known whether a flat is flush, `is_flush` says whether its solid touches it. */
static bool are_flush(const struct surface *surface, const struct flat *a, const struct flat *b)
{
    if (a->member == b->member && !(a->is_flush && b->is_flush) &&
        (a->is_bent || b->is_bent || surface->members[a->member].is_primitive))
        return false;
    const double tolerance = tolerance_of_pair(surface, a, b);
    const struct bounds wide = box_widened(&a->bounds, tolerance);
    struct span3 both;
    return boxes_meet(&wide, &b->bounds) && span_both(&a->span, &b->span, tolerance, &both);
}

static void find_pairs(void *context, size_t index, struct worker *worker)
{
    const struct matching *matching = context;
    const struct surface *surface = matching->surface;
    const struct outline *own = &matching->outlines[index];
    const struct bounds wide = box_widened(&own->bounds, 2 * surface->most_tolerance);
    number_list *pairs = &matching->pairs[index / FLATS_AT_A_TIME];
    struct box_search search = {.tree = &matching->tree};
    for (uint32_t i; box_search_next(&search, &wide, &i);) {
        const struct outline *other = &matching->outlines[i];
        if (i >= index || fabs(vec3_dot(own->normal, other->normal)) < LEAST_COSINE ||
            !boxes_meet(&wide, &other->bounds) ||
            !are_flush(surface, surface->flats.items[index], surface->flats.items[i]))
            continue;
        ARRAY_PUSH(&worker->arena, pairs, i);
        ARRAY_PUSH(&worker->arena, pairs, (uint32_t)index);
    }
}

/* Judging by whole groups keeps a gentle curve from becoming one plane, a step at a time. */
static bool join_groups(struct matching *matching, uint32_t first, uint32_t second,
                        double tolerance)
{
    const struct surface *surface = matching->surface;
    struct group *kept = &matching->groups[MIN(first, second)];
    const struct group *other = &matching->groups[MAX(first, second)];
    tolerance = MAX(tolerance, MAX(kept->tolerance, other->tolerance));
    struct span3 both;
    if (!span_both(kept->span, other->span, tolerance, &both))
        return false;
    kept->span = arena_copy(surface->scratch, &both, sizeof both);
    kept->tolerance = tolerance;
    kept->must_agree |= other->must_agree;
    if (surface->members[other->surest->member].tolerance <
        surface->members[kept->surest->member].tolerance)
        kept->surest = other->surest;
    sets_join(matching->sets, first, second);
    return true;
}

static bool may_merge(const struct surface *surface, const struct flat *a, const struct flat *b)
{
    const bool one_cuts = member_is_cutter(surface, &surface->members[a->member]) !=
                          member_is_cutter(surface, &surface->members[b->member]);
    return a->appearance == b->appearance &&
           (vec3_dot(a->span.normal, b->span.normal) < 0) == one_cuts;
}

static void join_pairs(struct matching *matching, const number_list *pairs, uint32_t *faces)
{
    const struct surface *surface = matching->surface;
    for (size_t i = 0; i < pairs->count; i += 2) {
        const struct flat *a = surface->flats.items[pairs->items[i]];
        const struct flat *b = surface->flats.items[pairs->items[i + 1]];
        const uint32_t first = sets_find(matching->sets, pairs->items[i]);
        const uint32_t second = sets_find(matching->sets, pairs->items[i + 1]);
        if (first != second &&
            !join_groups(matching, first, second, tolerance_of_pair(surface, a, b)))
            continue;
        matching->groups[MIN(first, second)].must_agree |=
            a->member != b->member || (a->is_flush && b->is_flush);
        if (may_merge(surface, a, b))
            sets_join(faces, pairs->items[i], pairs->items[i + 1]);
    }
}

/* A plane that is square to an axis, give or take rounding, is made exactly so. */
static struct plane plane_of_group(const struct group *group, uint32_t number)
{
    const struct span3 *span = group->span;
    const int axis = dominant_axis(span->normal);
    const struct bounds box = box_of_triangle(span->points);
    struct vec3 normal = span->normal;
    if (bounds_size(&box).at[axis] <= group->tolerance && fabs(normal.at[axis]) > LEAST_COSINE)
        normal = vec3(axis == 0, axis == 1, axis == 2);
    return plane_given(normal, group->surest->span.points[0], number);
}

static void offer_planes(struct matching *matching)
{
    struct surface *surface = matching->surface;
    struct space *space = &surface->space;
    space->planes = LIST_ROOM(surface->arena, struct plane, surface->flats.count);
    for (uint32_t i = 0; i < surface->flats.count; i++) {
        struct flat *flat = surface->flats.items[i];
        struct group *group = &matching->groups[sets_find(matching->sets, i)];
        if (group->plane == NONE && group->span->width > 0) {
            group->plane = space->plane_count++;
            space->planes[group->plane] = plane_of_group(group, group->plane);
        }
        flat->plane = group->plane;
        flat->is_flush = group->must_agree;
        flat->tolerance = group->tolerance;
    }
}

bool flush_find(struct surface *surface)
{
    struct arena *arena = surface->scratch;
    const size_t count = surface->flats.count;
    const size_t batches = count / FLATS_AT_A_TIME + 1;
    if (count == 0)
        return true;
    struct matching matching = {surface, LIST_ROOM(arena, struct outline, count),
                                .pairs = ARENA_ARRAY(arena, number_list, batches),
                                .sets = sets_new(arena, count),
                                .groups = LIST_ROOM(arena, struct group, count)};
    for (size_t i = 0; i < count; i++) {
        struct flat *flat = surface->flats.items[i];
        flat->is_flush = touches_itself(surface, flat);
        matching.outlines[i] = (struct outline){flat->bounds, flat->span.normal, flat->member};
        matching.groups[i] = (struct group){&flat->span, flat->tolerance, flat, NONE, false};
    }
    matching.tree = box_tree_build(arena, BOXES_OF(matching.outlines, count));
    if (!surface_for(surface, count, FLATS_AT_A_TIME, find_pairs, &matching))
        return false;
    uint32_t *faces = sets_new(arena, count);
    for (size_t i = 0; i < batches; i++)
        join_pairs(&matching, &matching.pairs[i], faces);
    offer_planes(&matching);
    surface->face_count = sets_number(faces, count);
    for (size_t i = 0; i < count; i++)
        surface->flats.items[i]->face = faces[i];
    arena_free(arena);
    return true;
}
