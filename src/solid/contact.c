#include "src/solid/contact.h"

#include <assert.h>

/* Triangles count as near within this many tolerances, which allows for moving them onto planes. */
enum { NEAR_TOLERANCES = 4 };

struct sample {
    struct bounds bounds; /* widened by half the margin */
    struct vec3 points[3];
    struct vec3 cross;
    uint32_t triangle;
};

struct samples {
    struct sample items[PATCH_MAX_TRIANGLES];
    uint32_t count;
};

struct place {
    uint32_t member;
    uint32_t leaf;
};

struct search {
    const struct surface *surface;
    struct place *places;
};

static bool are_apart_along(struct vec3 axis, const struct vec3 a[3], const struct vec3 b[3],
                            double margin)
{
    double on_a[3];
    double on_b[3];
    UNROLLED_FOR (int i = 0; i < 3; i++) {
        on_a[i] = vec3_dot(axis, a[i]);
        on_b[i] = vec3_dot(axis, b[i]);
    }
    const double gap = margin * (fabs(axis.x) + fabs(axis.y) + fabs(axis.z));
    return MIN(on_a[0], MIN(on_a[1], on_a[2])) - MAX(on_b[0], MAX(on_b[1], on_b[2])) > gap ||
           MIN(on_b[0], MIN(on_b[1], on_b[2])) - MAX(on_a[0], MAX(on_a[1], on_a[2])) > gap;
}

static struct vec3 side_of(const struct vec3 points[3], int side)
{
    return vec3_subtract(points[(side + 1) % 3], points[side]);
}

/* Whether a triangle, or a line with one end given twice, lies clear of another. */
static bool is_clear_of(const struct vec3 points[3], const struct sample *other, double margin)
{
    if (are_apart_along(other->cross, points, other->points, margin))
        return true;
    for (int i = 0; i < 3; i++)
        if (are_apart_along(vec3_cross(other->cross, side_of(other->points, i)), points,
                            other->points, margin) ||
            are_apart_along(vec3_cross(other->cross, side_of(points, i)), points, other->points,
                            margin))
            return true;
    for (int i = 0; i < 9; i++)
        if (are_apart_along(vec3_cross(side_of(points, i / 3), side_of(other->points, i % 3)),
                            points, other->points, margin))
            return true;
    return false;
}

static bool are_apart(const struct sample *a, const struct sample *b, double margin)
{
    return are_apart_along(a->cross, a->points, b->points, margin) ||
           is_clear_of(a->points, b, margin);
}

/* Triangles with a corner in common meet elsewhere only if the far side of one meets the other. */
static bool meet_only_at(const struct sample *const both[2], const int corners[2], double margin)
{
    struct vec3 sides[2][3];
    for (int i = 0; i < 2; i++) {
        sides[i][0] = both[i]->points[(corners[i] + 1) % 3];
        sides[i][1] = both[i]->points[(corners[i] + 2) % 3];
        sides[i][2] = sides[i][1];
        const struct sample *other = both[!i];
        const double first = vec3_dot(other->cross, vec3_subtract(sides[i][0], other->points[0]));
        const double second = vec3_dot(other->cross, vec3_subtract(sides[i][1], other->points[0]));
        if (first * second > 0 && MIN(first * first, second * second) >
                                      margin * margin * vec3_dot(other->cross, other->cross))
            return true;
    }
    return is_clear_of(sides[0], both[1], margin) && is_clear_of(sides[1], both[0], margin);
}

static bool are_folded(const struct sample *a, const struct sample *b)
{
    const double cosine = vec3_dot(a->cross, b->cross);
    return cosine < 0 &&
           cosine * cosine > 0.999999 * vec3_dot(a->cross, a->cross) * vec3_dot(b->cross, b->cross);
}

static bool are_apart_in_solid(const struct surface *surface, const struct sample *a,
                               const struct sample *b, double margin)
{
    const uint32_t *first = surface->space.triangles[a->triangle].corners;
    const uint32_t *second = surface->space.triangles[b->triangle].corners;
    int shared = 0;
    int corners[2] = {0};
    UNROLLED_FOR (int i = 0; i < 9; i++) {
        if (first[i / 3] != second[i % 3])
            continue;
        shared++;
        corners[0] = i / 3;
        corners[1] = i % 3;
    }
    if (shared == 0)
        return are_apart(a, b, margin);
    if (shared == 1)
        return meet_only_at((const struct sample *const[]){a, b}, corners, margin);
    /* Where more than two faces share an edge, shells may cross there. */
    const uint32_t *twins = surface->facets[a->triangle].twins;
    const bool are_twins =
        twins[0] / 3 == b->triangle || twins[1] / 3 == b->triangle || twins[2] / 3 == b->triangle;
    return are_twins && !are_folded(a, b);
}

/* The leaf's triangles that come near a box, less those that already have a kind of contact. */
static void take_samples(const struct surface *surface, const struct leaf *leaf,
                         const struct bounds *near, double margin, unsigned without,
                         struct samples *samples)
{
    assert(leaf->count <= COUNT_OF(samples->items));
    const struct bounds wide = box_widened(near, margin / 2);
    samples->count = 0;
    for (uint32_t triangle = leaf->first; triangle < leaf->first + leaf->count; triangle++) {
        if (contacts_of(surface, triangle) & without)
            continue;
        struct sample *sample = &samples->items[samples->count];
        triangle_points(surface, triangle, sample->points);
        const struct bounds box = box_of_triangle(sample->points);
        sample->bounds = box_widened(&box, margin / 2);
        if (!boxes_meet(&sample->bounds, &wide))
            continue;
        sample->cross = triangle_cross(sample->points);
        sample->triangle = triangle;
        samples->count++;
    }
}

static bool is_near_any(const struct sample *sample, const struct samples *others, double margin)
{
    for (uint32_t i = 0; i < others->count; i++)
        if (boxes_meet(&sample->bounds, &others->items[i].bounds) &&
            !are_apart(sample, &others->items[i], margin))
            return true;
    return false;
}

/* Returns how many more of the leaf's triangles it finds. */
static uint32_t find_against(const struct surface *surface, const struct leaf *leaf,
                             const struct member *other, double margin)
{
    const struct bounds wide = box_widened(&leaf->bounds, margin);
    struct box_search search = {.tree = &other->tree};
    struct samples own;
    struct samples theirs;
    uint32_t found = 0;
    for (uint32_t number; box_search_next(&search, &wide, &number);) {
        const struct leaf *near = &other->leaves.items[number];
        if (!boxes_meet(&near->bounds, &wide))
            continue;
        take_samples(surface, leaf, &near->bounds, margin, CONTACT_OTHER, &own);
        if (own.count == 0)
            continue;
        take_samples(surface, near, &leaf->bounds, margin, 0, &theirs);
        for (uint32_t i = 0; i < own.count; i++) {
            if (!is_near_any(&own.items[i], &theirs, margin))
                continue;
            add_contact(surface, own.items[i].triangle, CONTACT_OTHER);
            found++;
        }
    }
    return found;
}

static void compare_in_solid(const struct surface *surface, const struct samples *own,
                             const struct sample *other, double margin)
{
    for (const struct sample *sample = own->items;
         sample < own->items + own->count && sample->triangle < other->triangle; sample++) {
        if (!boxes_meet(&sample->bounds, &other->bounds) ||
            are_apart_in_solid(surface, sample, other, margin))
            continue;
        add_contact(surface, sample->triangle, CONTACT_SELF);
        add_contact(surface, other->triangle, CONTACT_SELF);
    }
}

/* Each pair of leaves is compared by the first of them. */
static void find_within(const struct surface *surface, const struct member *member, uint32_t number)
{
    const double margin = member->tolerance;
    const struct leaf *leaf = &member->leaves.items[number];
    const struct bounds wide = box_widened(&leaf->bounds, margin);
    struct box_search search = {.tree = &member->tree};
    struct samples own;
    struct samples theirs;
    take_samples(surface, leaf, &leaf->bounds, margin, 0, &own);
    for (uint32_t other; box_search_next(&search, &wide, &other);) {
        const struct leaf *near = &member->leaves.items[other];
        if (other < number || !boxes_meet(&near->bounds, &wide))
            continue;
        take_samples(surface, near, &leaf->bounds, margin, 0, &theirs);
        for (uint32_t i = 0; i < theirs.count; i++)
            compare_in_solid(surface, &own, &theirs.items[i], margin);
    }
}

static void find_for_leaf(void *context, size_t index, struct worker *worker)
{
    (void)worker;
    const struct search *job = context;
    const struct surface *surface = job->surface;
    const struct member *member = &surface->members[job->places[index].member];
    const struct leaf *leaf = &member->leaves.items[job->places[index].leaf];
    if (!member->is_simple)
        find_within(surface, member, job->places[index].leaf);
    const struct bounds wide =
        box_widened(&leaf->bounds, NEAR_TOLERANCES * 2 * surface->most_tolerance);
    struct box_search search = {.tree = &surface->tree};
    uint32_t found = 0;
    for (uint32_t i; found < leaf->count && box_search_next(&search, &wide, &i);) {
        const struct member *other = &surface->members[i];
        if (other != member && boxes_meet(&other->bounds, &wide))
            found += find_against(surface, leaf, other,
                                  NEAR_TOLERANCES * tolerance_between(member, other));
    }
}

bool surface_find_contacts(const struct surface *surface)
{
    size_t count = 0;
    for (uint32_t i = 0; i < surface->member_count; i++)
        count += surface->members[i].leaves.count;
    struct search search = {surface, LIST_ROOM(surface->arena, struct place, count)};
    count = 0;
    for (uint32_t i = 0; i < surface->member_count; i++)
        for (uint32_t leaf = 0; leaf < surface->members[i].leaves.count; leaf++)
            search.places[count++] = (struct place){i, leaf};
    return surface_for(surface, count, 8, find_for_leaf, &search);
}
