#include "src/mesh/regions.h"

#include "src/base/random.h"
#include "src/mesh/halving.h"

enum {
    USUAL_MOST_TRIANGLES = 4096, /* of a region */
    MOST_TRIANGLES = 4 * USUAL_MOST_TRIANGLES,
    MOST_LEVELS = 16,
    SAMPLES_A_CELL = 32,
    LANES = 8,
    LEAST_STEP = 32768,
    MOST_STEPS = 128,
    MOST_TOUCHING = 256, /* at one point; shading looks at no more */
    LAST_LINK = 1,       /* it ends every list, and holds nothing */
};

/* A plane that halves a cell. The halves of cell n are 2n and 2n + 1, and cell 1 is everything. */
struct plane {
    float at;
    int axis;
};

struct sorting {
    struct regions *regions;
    struct vec3 origin;
    int levels;
    size_t cell_count; /* at the last level */
    struct plane *planes;
    size_t step;
    uint32_t *places; /* by step and cell: a count, and then where the next goes in the order */
};

static void choose_planes(struct sorting *sorting, size_t cell, struct centre *sample, size_t count)
{
    if (cell >= sorting->cell_count)
        return;
    const size_t half = count / 2;
    const int axis = centres_halve(sample, count, half);
    sorting->planes[cell] = (struct plane){sample[half].at[axis], axis};
    choose_planes(sorting, 2 * cell, sample, half);
    choose_planes(sorting, 2 * cell + 1, sample + half, half);
}

static void choose_cells(struct sorting *sorting)
{
    const struct mesh *mesh = sorting->regions->mesh;
    while (sorting->levels < MOST_LEVELS &&
           mesh->triangles.count >> sorting->levels > USUAL_MOST_TRIANGLES)
        sorting->levels++;
    sorting->cell_count = (size_t)1 << sorting->levels;
    sorting->planes = ARENA_ARRAY(mesh->arena, struct plane, sorting->cell_count);
    sorting->origin = mesh->points.items[mesh->triangles.items[0].corners[0]];
    const size_t count = SAMPLES_A_CELL * sorting->cell_count;
    const size_t stride = MAX(mesh->triangles.count / count, 1);
    struct centre *sample = ARENA_ARRAY(mesh->arena, struct centre, count);
    for (size_t i = 0; i < count; i++) {
        const size_t triangle = i * mesh->triangles.count / count + random_mix(i) % stride;
        sample[i] = centre_of(mesh, (uint32_t)triangle, sorting->origin);
    }
    choose_planes(sorting, 1, sample, count);
}

static uint32_t *places_of(const struct sorting *sorting, struct range range)
{
    return sorting->places + range.first / sorting->step * sorting->cell_count;
}

/* Several go down side by side, since each step waits for the last. */
static void find_cells(void *context, struct range range)
{
    const struct sorting sorting = *(struct sorting *)context;
    uint32_t *counts = places_of(&sorting, range);
    for (size_t first = range.first; first < range.end; first += LANES) {
        struct centre centres[LANES];
        size_t cells[LANES];
        for (size_t i = 0; i < LANES; i++) {
            centres[i] = centre_of(sorting.regions->mesh, (uint32_t)MIN(first + i, range.end - 1),
                                   sorting.origin);
            cells[i] = 1;
        }
        for (int level = 0; level < sorting.levels; level++) {
            UNROLLED_FOR (size_t i = 0; i < LANES; i++) {
                const struct plane *plane = &sorting.planes[cells[i]];
                cells[i] = 2 * cells[i] + (centres[i].at[plane->axis] >= plane->at);
            }
        }
        for (size_t i = 0; i < MIN(range.end - first, LANES); i++) {
            sorting.regions->cells[first + i] = (uint16_t)(cells[i] - sorting.cell_count);
            counts[cells[i] - sorting.cell_count]++;
        }
    }
}

/* A cell that is too full, as when many triangles lie in one place, makes several regions. */
static void place_cells(const struct sorting *sorting, size_t steps)
{
    struct regions *regions = sorting->regions;
    uint32_t next = 0;
    for (size_t cell = 0; cell < sorting->cell_count; cell++) {
        uint32_t start = next;
        for (size_t step = 0; step < steps; step++) {
            uint32_t *place = &sorting->places[step * sorting->cell_count + cell];
            const uint32_t count = *place;
            *place = next;
            next += count;
        }
        for (; start < next; start += MOST_TRIANGLES)
            ARRAY_PUSH(regions->mesh->arena, &regions->starts, start);
    }
    ARRAY_PUSH(regions->mesh->arena, &regions->starts, next);
}

static void fill_order(void *context, struct range range)
{
    const struct sorting *sorting = context;
    uint32_t *places = places_of(sorting, range);
    uint32_t *order = sorting->regions->order;
    const uint16_t *cells = sorting->regions->cells;
    for (size_t i = range.first; i < range.end; i++)
        order[places[cells[i]]++] = (uint32_t)i;
}

bool regions_cut(struct regions *regions, const struct mesh *mesh, struct crew crew)
{
    const size_t count = mesh->triangles.count;
    *regions = (struct regions){mesh, .cells = ARENA_UNCLEARED(mesh->arena, uint16_t, count),
                                .order = ARENA_UNCLEARED(mesh->arena, uint32_t, count)};
    struct sorting sorting = {regions, .step = MAX(count / MOST_STEPS, LEAST_STEP)};
    const size_t steps = (count + sorting.step - 1) / sorting.step;
    choose_cells(&sorting);
    sorting.places = ARENA_ARRAY(mesh->arena, uint32_t, steps * sorting.cell_count);
    if (!crew_for(crew, count, sorting.step, find_cells, &sorting))
        return false;
    place_cells(&sorting, steps);
    return crew_for(crew, count, sorting.step, fill_order, &sorting);
}

/* While borders are being found a point is marked with a region of its own, from 1, or with this.
 */
#define ON_BORDER UINT32_MAX

static void mark_points(void *context, struct range range)
{
    const struct regions *regions = context;
    const struct triangle *triangles = regions->mesh->triangles.items;
    const uint32_t own = (uint32_t)range.first + 1;
    for (size_t i = regions->starts.items[own - 1]; i < regions->starts.items[own]; i++) {
        UNROLLED_FOR (int corner = 0; corner < 3; corner++) {
            uint32_t *mark = &regions->borders[triangles[regions->order[i]].corners[corner]];
            uint32_t seen = __atomic_load_n(mark, __ATOMIC_RELAXED);
            if (seen != own &&
                !(seen == 0 && __atomic_compare_exchange_n(mark, &seen, own, false,
                                                           __ATOMIC_RELAXED, __ATOMIC_RELAXED)))
                __atomic_store_n(mark, ON_BORDER, __ATOMIC_RELAXED);
        }
    }
}

/* Lists the triangles at each point that is on a border. The room for them is mostly never touched.
 */
static void link_borders(struct regions *regions)
{
    const struct mesh *mesh = regions->mesh;
    uint32_t *borders = regions->borders;
    regions->links =
        ARENA_UNCLEARED(mesh->arena, struct border_link, 3 * mesh->triangles.count + LAST_LINK + 1);
    for (size_t i = 0; i < mesh->points.count; i++)
        borders[i] = borders[i] == ON_BORDER ? LAST_LINK : 0;
    uint32_t count = LAST_LINK;
    for (uint32_t i = 0; i < mesh->triangles.count; i++) {
        UNROLLED_FOR (int corner = 0; corner < 3; corner++) {
            uint32_t *first = &borders[mesh->triangles.items[i].corners[corner]];
            if (!*first)
                continue;
            regions->links[++count] = (struct border_link){i, *first};
            *first = count;
        }
    }
}

bool regions_find_borders(struct regions *regions, struct crew crew)
{
    regions->borders = ARENA_ARRAY(regions->mesh->arena, uint32_t, regions->mesh->points.count);
    if (!crew_for(crew, regions_count(regions), 1, mark_points, regions))
        return false;
    link_borders(regions);
    return true;
}

/* Gives the points of the whole mesh that a region uses numbers of its own. */
struct numbering {
    uint32_t *table; /* a number, from 1 */
    int shift;
    uint32_t mask;
    uint32_t *points; /* by number, from 1 */
    uint32_t count;
    size_t room;
};

/* Whether a point is new cannot be foreseen, so this does not branch on it. */
ALWAYS_INLINE uint32_t number_of(struct numbering *numbering, uint32_t point)
{
    uint32_t slot = point * 0x9e3779b1U >> numbering->shift;
    numbering->points[0] = point; /* so an empty slot matches */
    while (UNLIKELY(numbering->points[numbering->table[slot]] != point))
        slot = (slot + 1) & numbering->mask;
    const uint32_t is_new = numbering->table[slot] == 0;
    numbering->points[numbering->count + 1] = point;
    numbering->count += is_new;
    numbering->table[slot] |= numbering->count & -is_new;
    return numbering->table[slot] - 1;
}

ALWAYS_INLINE struct triangle renumbered(struct numbering *numbering, struct triangle triangle)
{
    UNROLLED_FOR (int corner = 0; corner < 3; corner++)
        triangle.corners[corner] = number_of(numbering, triangle.corners[corner]);
    return triangle;
}

/* With room for so many more points than `old` has. */
static struct numbering numbering_with_room(struct arena *arena, struct numbering old, size_t more)
{
    const size_t room = old.count + more;
    if (room <= old.room)
        return old;
    int bits = 4;
    while ((size_t)1 << bits < room + room / 8)
        bits++;
    const size_t slots = (size_t)1 << bits;
    struct numbering numbering = {ARENA_ARRAY(arena, uint32_t, slots), 32 - bits,
                                  (uint32_t)slots - 1, ARENA_UNCLEARED(arena, uint32_t, slots + 1),
                                  .room = slots - slots / 10};
    for (uint32_t i = 1; i <= old.count; i++)
        number_of(&numbering, old.points[i]);
    return numbering;
}

/* Whether this is the one of a triangle's points with the lowest number. */
static bool is_first_point(const struct triangle *triangle, uint32_t point)
{
    return MIN(triangle->corners[0], MIN(triangle->corners[1], triangle->corners[2])) == point;
}

static void add_touching(const struct regions *regions, size_t index, struct numbering *numbering,
                         struct mesh *copy)
{
    const uint32_t own_points = numbering->count;
    const uint32_t *own = regions->order + regions->starts.items[index];
    const size_t own_count = copy->triangles.count;
    for (uint32_t point = 0; point < own_points; point++) {
        uint32_t link = regions->borders[numbering->points[point + 1]];
        for (int i = 0; link > LAST_LINK && i < MOST_TOUCHING; i++) {
            const uint32_t number = regions->links[link].triangle;
            link = regions->links[link].next;
            if (regions->cells[number] == regions->cells[*own] && number >= own[0] &&
                number <= own[own_count - 1])
                continue;
            *numbering = numbering_with_room(copy->arena, *numbering, 3);
            const struct triangle triangle =
                renumbered(numbering, regions->mesh->triangles.items[number]);
            if (is_first_point(&triangle, point))
                ARRAY_PUSH(copy->arena, &copy->triangles, triangle);
        }
    }
}

static struct vec3 *gathered(struct arena *arena, const struct numbering *numbering,
                             const struct vec3 *by_point)
{
    struct vec3 *by_number = ARENA_UNCLEARED(arena, struct vec3, numbering->count);
    for (size_t i = 0; i < numbering->count; i++)
        by_number[i] = by_point[numbering->points[i + 1]];
    return by_number;
}

size_t region_copy(const struct regions *regions, size_t index, struct arena *arena,
                   struct mesh *copy)
{
    const struct mesh *mesh = regions->mesh;
    const uint32_t *own = regions->order + regions->starts.items[index];
    const size_t count = regions->starts.items[index + 1] - regions->starts.items[index];
    const size_t room = count + count / 2;
    struct triangle *triangles = ARENA_UNCLEARED(arena, struct triangle, room);
    *copy = (struct mesh){arena, .triangles = {triangles, count, room}, .decals = mesh->decals,
                          .two_sided = mesh->two_sided, .has_colours = mesh->has_colours};
    for (size_t i = 0; i < count; i++)
        triangles[i] = mesh->triangles.items[own[i]];
    struct numbering numbering = numbering_with_room(arena, (struct numbering){0}, 3 * count + 3);
    for (size_t i = 0; i < count; i++)
        triangles[i] = renumbered(&numbering, triangles[i]);
    if (regions->borders)
        add_touching(regions, index, &numbering, copy);
    copy->points.items = gathered(arena, &numbering, mesh->points.items);
    copy->points.count = numbering.count;
    copy->points.capacity = numbering.count;
    if (mesh->normals.count > 0) {
        copy->normals.items = gathered(arena, &numbering, mesh->normals.items);
        copy->normals.count = numbering.count;
        copy->normals.capacity = numbering.count;
    }
    return count;
}
