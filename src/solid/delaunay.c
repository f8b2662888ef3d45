#include "src/solid/delaunay.h"

#include <math.h>

enum { MOST_FLIPS_A_SIDE = 8, FLIPS_BETWEEN_POLLS = 1 << 16 };

static uint32_t side_after(uint32_t side)
{
    return side % 3 == 2 ? side - 2 : side + 1;
}

static double dot_at(const struct spot *spots, uint32_t at, uint32_t a, uint32_t b)
{
    return (spots[a].x - spots[at].x) * (spots[b].x - spots[at].x) +
           (spots[a].y - spots[at].y) * (spots[b].y - spots[at].y);
}

/* Whether the angles that face an edge from a to b add up to clearly more than half a turn. */
static bool wants_flip(const struct spot *spots, uint32_t a, uint32_t b, uint32_t left,
                       uint32_t right)
{
    const double cosines[2] = {dot_at(spots, left, a, b), dot_at(spots, right, a, b)};
    if (cosines[0] >= 0 && cosines[1] >= 0)
        return false;
    const double sines[2] = {spots_turn(spots, left, a, b), spots_turn(spots, right, b, a)};
    const double size = (fabs(cosines[0]) + fabs(sines[0])) * (fabs(cosines[1]) + fabs(sines[1]));
    return sines[0] * cosines[1] + cosines[0] * sines[1] < -1e-9 * size &&
           spots_turn(spots, left, a, right) > 0 && spots_turn(spots, right, b, left) > 0;
}

static void make_twins(struct flat_side *sides, uint32_t side, uint32_t twin)
{
    sides[side].twin = twin;
    if (twin != NONE)
        sides[twin].twin = side;
}

static bool flip(struct arena *arena, struct flat_mesh *mesh, uint32_t side)
{
    struct flat_side *sides = mesh->sides.items;
    const uint32_t twin = sides[side].twin;
    if (twin == NONE)
        return false;
    const uint32_t before = side_after(side_after(side));
    const uint32_t twin_before = side_after(side_after(twin));
    const struct flat_side left = sides[before];
    const struct flat_side right = sides[twin_before];
    if (!wants_flip(mesh->spots.items, sides[side].from, sides[twin].from, left.from, right.from))
        return false;
    sides[side].from = right.from;
    sides[twin].from = left.from;
    make_twins(sides, side, right.twin);
    make_twins(sides, twin, left.twin);
    make_twins(sides, before, twin_before);
    const uint32_t around[4] = {side, twin, side_after(side), side_after(twin)};
    for (int i = 0; i < 4; i++)
        if (sides[around[i]].twin != NONE)
            LIST_PUSH(arena, &mesh->pending, around[i]);
    return true;
}

void flat_mesh_improve(struct arena *arena, struct flat_mesh *mesh, struct stop *stop)
{
    const size_t most = MOST_FLIPS_A_SIDE * mesh->sides.count;
    size_t flips = 0;
    mesh->pending.count = 0;
    for (uint32_t side = 0; side < mesh->sides.count; side++) {
        if (mesh->sides.items[side].twin < side)
            LIST_PUSH(arena, &mesh->pending, side);
        while (mesh->pending.count > 0) {
            if (!flip(arena, mesh, ARRAY_POP(&mesh->pending)))
                continue;
            if (++flips > most || (flips % FLIPS_BETWEEN_POLLS == 0 && stop_requested(stop)))
                return;
        }
    }
}

bool flat_mesh_has_sliver(const struct flat_mesh *mesh, double width)
{
    const struct spot *spots = mesh->spots.items;
    for (const struct flat_side *side = mesh->sides.items;
         side < mesh->sides.items + mesh->sides.count; side += 3) {
        const uint32_t a = side[0].from;
        const uint32_t b = side[1].from;
        const uint32_t c = side[2].from;
        const double area = spots_turn(spots, a, b, c);
        const double squares[3] = {dot_at(spots, a, b, b), dot_at(spots, b, c, c),
                                   dot_at(spots, c, a, a)};
        if (area * fabs(area) <= width * width * MAX(squares[0], MAX(squares[1], squares[2])))
            return true;
    }
    return false;
}
