/* A sweep keeps no coordinates, which would cost every model that has no texture. So its rows and
 * columns are found again from how its triangles are joined. */
#include "src/mesh/unwrapping.h"

/* Two triangles, or four about a middle. Its sides run anticlockwise from the bottom one. */
struct quad {
    uint32_t sides[4];
    bool has_middle;
};

enum { BOTTOM, RIGHT, TOP, LEFT };

/* Every diagonal runs up to the right. */
struct grid {
    ARRAY(struct quad) quads; /* by rows, from the bottom */
    size_t columns;
    double folding; /* how far its quads are from flat, in all */
};

/* The quad that has a side in that place. False if there is none. */
static bool quad_with(const struct unwrapping *job, uint32_t side, int place, struct quad *quad)
{
    if (side == NO_SIDE)
        return false;
    uint32_t around = side;
    int count = 0;
    for (; count < 4 && job->twins[after(around)] != NO_SIDE; count++) {
        quad->sides[(place + count) % 4] = around;
        around = after(job->twins[after(around)]);
    }
    quad->has_middle = count == 4 && around == side;
    if (quad->has_middle)
        return true;
    const uint32_t first = place % 2 ? after(after(side)) : side;
    const uint32_t diagonal = job->twins[after(after(first))];
    if (diagonal == NO_SIDE)
        return false;
    const uint32_t sides[4] = {first, after(first), after(diagonal), after(after(diagonal))};
    for (int i = 0; i < 4; i++)
        quad->sides[(place / 2 * 2 + i) % 4] = sides[i];
    return true;
}

/* Goes to the neighbour beyond a side, if there is one. */
static bool step(const struct unwrapping *job, struct quad *quad, int way)
{
    struct quad next;
    if (!quad_with(job, job->twins[quad->sides[way]], (way + 2) % 4, &next))
        return false;
    *quad = next;
    return true;
}

/* To the sheet's edge, or once round it. */
static void go_to_end(const struct unwrapping *job, struct quad *quad, int way)
{
    const uint32_t start = quad->sides[BOTTOM];
    for (size_t i = 0; i < job->entries.count; i++)
        if (!step(job, quad, way) || quad->sides[BOTTOM] == start)
            return;
}

/* False if this walk has met any of it before. */
static bool claim(struct unwrapping *job, const struct quad *quad)
{
    for (int i = 0; i < 4; i++)
        if (job->walks[quad->sides[i] / 3] == job->walk)
            return false;
    for (int i = 0; i < 4; i++)
        job->walks[quad->sides[i] / 3] = job->walk;
    return true;
}

/* False unless whole rows cover the sheet. */
static bool find_grid(struct unwrapping *job, uint32_t bottom, struct grid *grid)
{
    struct quad first;
    if (!quad_with(job, bottom, BOTTOM, &first))
        return false;
    go_to_end(job, &first, LEFT);
    go_to_end(job, &first, BOTTOM);
    size_t triangles = 0;
    job->walk++;
    do {
        const size_t before = grid->quads.count;
        struct quad quad = first;
        do {
            if (!claim(job, &quad))
                return false;
            ARRAY_PUSH(job->mesh->arena, &grid->quads, quad);
            triangles += quad.has_middle ? 4 : 2;
            grid->folding += 1 - vec3_dot(face_of(job->mesh, quad.sides[BOTTOM]),
                                          face_of(job->mesh, quad.sides[TOP]));
        } while (triangles < job->entries.count && step(job, &quad, RIGHT) &&
                 quad.sides[BOTTOM] != first.sides[BOTTOM]);
        if (before == 0)
            grid->columns = grid->quads.count;
        if (grid->quads.count - before != grid->columns)
            return false;
    } while (triangles < job->entries.count && step(job, &first, TOP));
    return triangles == job->entries.count;
}

/* One of a grid's two directions. */
struct ruler {
    double *marks; /* the mean distances to its lines */
    size_t count;  /* of quads */
    double rise;
    bool wraps;
};

static struct ruler measure(const struct unwrapping *job, const struct grid *grid, bool is_upward)
{
    const size_t count = is_upward ? grid->quads.count / grid->columns : grid->columns;
    const double share = (double)count / (double)grid->quads.count;
    struct ruler ruler = {ARENA_ARRAY(job->mesh->arena, double, count + 1), .count = count};
    for (size_t i = 0; i < grid->quads.count; i++) {
        const uint32_t side = grid->quads.items[i].sides[is_upward ? RIGHT : BOTTOM];
        const struct vec3 along =
            vec3_subtract(corner_at(job->mesh, after(side)), corner_at(job->mesh, side));
        ruler.marks[(is_upward ? i / grid->columns : i % grid->columns) + 1] +=
            share * vec3_length(along);
        ruler.rise += share * along.z;
    }
    for (size_t i = 0; i < count; i++)
        ruler.marks[i + 1] += ruler.marks[i];
    ruler.wraps = job->twins[grid->quads.items[0].sides[is_upward ? BOTTOM : LEFT]] != NO_SIDE;
    return ruler;
}

/* The image's rows go round a tube, as they do round a cylinder, and along a wall. */
static bool should_be_upright(const struct ruler *ruler, const struct ruler *other)
{
    if (ruler->wraps && other->wraps)
        return ruler->marks[ruler->count] > other->marks[other->count];
    if (ruler->wraps || other->wraps)
        return other->wraps;
    return fabs(ruler->rise) / ruler->marks[ruler->count] >
           fabs(other->rise) / other->marks[other->count];
}

static void place_quad(struct unwrapping *job, const struct quad *quad, const struct vec3 at[4])
{
    for (int i = 0; i < 4; i++) {
        const uint32_t side = quad->sides[i];
        job->places[side] = at[i];
        job->places[after(side)] = at[(i + 1) % 4];
        if (quad->has_middle)
            job->places[after(after(side))] = vec3_scale(vec3_add(at[0], at[2]), 0.5);
    }
}

static void place_grid(struct unwrapping *job, const struct grid *grid)
{
    const struct ruler across = measure(job, grid, false);
    const struct ruler up = measure(job, grid, true);
    const bool is_turned = should_be_upright(&across, &up);
    const double sign = (is_turned ? across.rise : up.rise) < 0 ? -1 : 1;
    for (size_t i = 0; i < grid->quads.count; i++) {
        struct vec3 at[4];
        for (size_t k = 0; k < 4; k++) {
            const double x = sign * across.marks[i % grid->columns + (k == 1 || k == 2)];
            const double y = sign * up.marks[i / grid->columns + k / 2];
            at[k] = is_turned ? vec3(-y, x, 0) : vec3(x, y, 0);
        }
        place_quad(job, &grid->quads.items[i], at);
    }
}

/* Any of a triangle's sides may be the diagonal. The true one leaves the quads flattest. */
bool unwrap_grid(struct unwrapping *job)
{
    struct grid best = {.folding = INFINITY};
    uint32_t side = job->entries.items[0];
    for (int i = 0; i < 3; i++, side = after(side)) {
        struct grid grid = {0};
        if (find_grid(job, side, &grid) && grid.folding < best.folding)
            best = grid;
    }
    if (best.columns > 0)
        place_grid(job, &best);
    return best.columns > 0;
}
