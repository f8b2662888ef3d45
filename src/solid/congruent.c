#include "src/solid/congruent.h"

#include "src/solid/load.h"

enum { MOST_TRIANGLES = 2, MOST_CORNERS = 3 * MOST_TRIANGLES };

static uint32_t corner_of(const struct surface *surface, const struct flat *flat, size_t index)
{
    return surface->space.triangles[flat->triangles.items[index / 3]].corners[index % 3];
}

static bool is_candidate(const struct surface *surface, const struct flat *flat)
{
    return flat->triangles.count <= MOST_TRIANGLES && !surface->members[flat->member].is_primitive;
}

/* By vertex: whether it is on more flush flats than it can have planes. NULL if none is. */
static const bool *find_crowded(const struct surface *surface)
{
    struct tally {
        uint32_t flats;
        uint32_t latest;
    } *tallies = NULL;
    bool *is_crowded = NULL;
    for (uint32_t i = 0; i < surface->flats.count; i++) {
        const struct flat *flat = surface->flats.items[i];
        if (!flat->is_flush || surface->members[flat->member].is_primitive)
            continue;
        if (!tallies)
            tallies = ARENA_ARRAY(surface->arena, struct tally, surface->vertex_count);
        for (size_t k = 0; k < 3 * flat->triangles.count; k++) {
            const uint32_t vertex = corner_of(surface, flat, k);
            tallies[vertex].flats += tallies[vertex].latest != i + 1;
            tallies[vertex].latest = i + 1;
            if (tallies[vertex].flats <= 3)
                continue;
            if (!is_crowded)
                is_crowded = ARENA_ARRAY(surface->arena, bool, surface->vertex_count);
            is_crowded[vertex] = true;
        }
    }
    return is_crowded;
}

static double distance_between(const struct surface *surface, uint32_t a, uint32_t b)
{
    return vec3_length(vec3_subtract(surface->space.vertices[a], surface->space.vertices[b]));
}

/* Finds, for each corner of one triangle, a different corner of another that is at the same place.
 */
static bool match_triangle(const struct surface *surface, uint32_t triangle, uint32_t other,
                           double tolerance, uint32_t matches[3])
{
    const uint32_t *own = surface->space.triangles[triangle].corners;
    const uint32_t *theirs = surface->space.triangles[other].corners;
    for (int i = 0; i < 3; i++) {
        int found = 0;
        for (int k = 0; k < 3; k++) {
            if (distance_between(surface, own[i], theirs[k]) > tolerance)
                continue;
            matches[i] = theirs[k];
            found++;
        }
        if (found != 1)
            return false;
    }
    return matches[0] != matches[1] && matches[1] != matches[2] && matches[2] != matches[0];
}

static bool match_flat(const struct surface *surface, const struct flat *flat,
                       const struct flat *leader, uint32_t matches[MOST_CORNERS])
{
    const size_t count = flat->triangles.count;
    if (!is_candidate(surface, flat) || count != leader->triangles.count)
        return false;
    for (size_t i = 0; i < count; i++) {
        size_t k = 0;
        while (k < count &&
               !match_triangle(surface, flat->triangles.items[i], leader->triangles.items[k],
                               flat->tolerance, &matches[3 * i]))
            k++;
        if (k == count)
            return false;
    }
    return true;
}

static bool are_congruent(const struct surface *surface, const uint32_t *flats, uint32_t count)
{
    uint32_t matches[MOST_CORNERS];
    for (uint32_t i = 0; i < count; i++)
        if (!match_flat(surface, surface->flats.items[flats[i]], surface->flats.items[flats[0]],
                        matches))
            return false;
    return true;
}

/* The edge of a flat's first triangle that its second shares, or NONE if it is no quadrangle. */
static uint32_t diagonal_of(const struct surface *surface, const struct flat *flat)
{
    if (flat->triangles.count != 2 || !is_candidate(surface, flat))
        return NONE;
    const uint32_t *triangles = flat->triangles.items;
    for (uint32_t edge = 3 * triangles[0]; edge < 3 * triangles[0] + 3; edge++)
        if (*edge_twin(surface, edge) / 3 == triangles[1])
            return edge;
    return NONE;
}

/* Whether one diagonal joins the corners that the other lies between. */
static bool lies_across(const struct surface *surface, uint32_t diagonal, uint32_t other,
                        double tolerance)
{
    const uint32_t tips[2] = {edge_end(surface, edge_after(other)),
                              edge_end(surface, edge_after(*edge_twin(surface, other)))};
    for (int i = 0; i < 2; i++)
        if (distance_between(surface, edge_start(surface, diagonal), tips[i]) <= tolerance &&
            distance_between(surface, edge_end(surface, diagonal), tips[!i]) <= tolerance)
            return distance_between(surface, tips[0], tips[1]) > 2 * tolerance;
    return false;
}

static void flip(const struct surface *surface, uint32_t diagonal)
{
    const uint32_t edges[2] = {diagonal, *edge_twin(surface, diagonal)};
    const uint32_t before[2] = {edge_after(edge_after(edges[0])), edge_after(edge_after(edges[1]))};
    const uint32_t outer[2] = {*edge_twin(surface, before[0]), *edge_twin(surface, before[1])};
    if (outer[0] / 3 == edges[1] / 3 || outer[1] / 3 == edges[0] / 3)
        return;
    for (int i = 0; i < 2; i++) {
        surface->space.triangles[edges[i] / 3].corners[edges[i] % 3] =
            edge_start(surface, before[!i]);
        surface->facets[edges[i] / 3].normals[edges[i] % 3] =
            surface->facets[before[!i] / 3].normals[before[!i] % 3];
        *edge_twin(surface, edges[i]) = outer[!i];
        *edge_twin(surface, outer[!i]) = edges[i];
        *edge_twin(surface, before[i]) = before[!i];
    }
}

static void refit_leaves(const struct surface *surface, struct member *member)
{
    const size_t count = member->leaves.count;
    member->leaves.count = 0;
    for (size_t i = 0; i < count; i++) {
        const struct leaf leaf = member->leaves.items[i];
        member_add_leaf(surface, surface->arena, member, leaf.first, leaf.first + leaf.count);
    }
    member->tree = box_tree_build(surface->arena, BOXES_OF(member->leaves.items, count));
}

/* A mirror image has the same quadrangles, but cuts them the other way. */
static void align_diagonals(const struct surface *surface, const struct bins *groups)
{
    bool *has_changed = ARENA_ARRAY(surface->arena, bool, surface->member_count);
    for (uint32_t plane = 0; plane < surface->space.plane_count; plane++) {
        const uint32_t first = groups->starts[plane];
        for (uint32_t i = first + 1; i < groups->starts[plane + 1]; i++) {
            const struct flat *flat = surface->flats.items[groups->items[i]];
            const uint32_t own = diagonal_of(surface, flat);
            const uint32_t leading =
                diagonal_of(surface, surface->flats.items[groups->items[first]]);
            if (own == NONE || leading == NONE ||
                !lies_across(surface, own, leading, flat->tolerance) ||
                !lies_across(surface, leading, own, flat->tolerance))
                continue;
            flip(surface, own);
            has_changed[flat->member] = true;
        }
    }
    for (uint32_t i = 0; i < surface->member_count; i++)
        if (has_changed[i])
            refit_leaves(surface, &surface->members[i]);
}

/* Whether any vertex of the flats has a mark. */
static bool has_marked(const struct surface *surface, const uint32_t *flats, uint32_t count,
                       const bool *marks)
{
    for (uint32_t i = 0; i < count; i++)
        for (size_t k = 0; k < 3 * surface->flats.items[flats[i]]->triangles.count; k++)
            if (marks[corner_of(surface, surface->flats.items[flats[i]], k)])
                return true;
    return false;
}

/* By vertex: whether it is on flush flats that differ, which have a greater need of it. */
static const bool *find_needed(const struct surface *surface, const struct bins *groups)
{
    bool *is_needed = ARENA_ARRAY(surface->arena, bool, surface->vertex_count);
    for (uint32_t plane = 0; plane < surface->space.plane_count; plane++) {
        const uint32_t *flats = &groups->items[groups->starts[plane]];
        const uint32_t count = groups->starts[plane + 1] - groups->starts[plane];
        if (are_congruent(surface, flats, count))
            continue;
        for (uint32_t i = 0; i < count; i++)
            for (size_t k = 0; k < 3 * surface->flats.items[flats[i]]->triangles.count; k++)
                is_needed[corner_of(surface, surface->flats.items[flats[i]], k)] = true;
    }
    return is_needed;
}

static void pin_flats(struct surface *surface, const uint32_t *flats, uint32_t count,
                      uint32_t *sets)
{
    for (uint32_t i = 0; i < count; i++) {
        struct flat *flat = surface->flats.items[flats[i]];
        uint32_t matches[MOST_CORNERS] = {0};
        match_flat(surface, flat, surface->flats.items[flats[0]], matches);
        for (size_t k = 0; k < 3 * flat->triangles.count; k++) {
            sets_join(sets, corner_of(surface, flat, k), matches[k]);
            surface->is_pinned[corner_of(surface, flat, k)] = true;
        }
        flat->plane = NONE;
        flat->is_flush = false;
    }
}

void congruent_flats_pin(struct surface *surface)
{
    const bool *is_crowded = find_crowded(surface);
    if (!is_crowded)
        return;
    struct arena *arena = surface->arena;
    uint32_t *plane_of = LIST_ROOM(arena, uint32_t, surface->flats.count);
    for (size_t i = 0; i < surface->flats.count; i++)
        plane_of[i] = surface->flats.items[i]->is_flush ? surface->flats.items[i]->plane : NONE;
    const struct bins bins =
        bins_fill(arena, plane_of, surface->flats.count, surface->space.plane_count);
    align_diagonals(surface, &bins);
    const bool *is_needed = find_needed(surface, &bins);
    uint32_t *sets = sets_new(arena, surface->vertex_count);
    surface->is_pinned = ARENA_ARRAY(arena, bool, surface->vertex_count);
    for (uint32_t plane = 0; plane < surface->space.plane_count; plane++) {
        const uint32_t *flats = &bins.items[bins.starts[plane]];
        const uint32_t count = bins.starts[plane + 1] - bins.starts[plane];
        if (has_marked(surface, flats, count, is_crowded) &&
            !has_marked(surface, flats, count, is_needed))
            pin_flats(surface, flats, count, sets);
    }
    for (uint32_t i = 0; i < surface->vertex_count; i++) {
        if (!surface->is_pinned[i])
            continue;
        const uint32_t leader = sets_find(sets, i);
        surface->slack = MAX(surface->slack, 2 * distance_between(surface, i, leader));
        surface->space.vertices[i] = surface->space.vertices[leader];
    }
}
