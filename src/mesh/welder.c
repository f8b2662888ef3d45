#include "src/mesh/welder.h"

#include <string.h>

/* The table is asked for so many points at once, so that they wait for memory together. */
enum { BATCH = 64 };

static size_t hash_of_point(struct vec3 point)
{
    static const uint64_t factors[3] = {0x9e3779b97f4a7c15, 0xbf58476d1ce4e5b9, 0x94d049bb133111eb};
    uint64_t sum = 0;
    for (int i = 0; i < 3; i++) {
        const double number = point.at[i] + 0.0; /* no negative zero */
        uint64_t bits;
        memcpy(&bits, &number, sizeof bits);
        sum += (bits ^ bits >> 32) * factors[i];
    }
    return (size_t)((sum ^ sum >> 29) * factors[0] >> 32);
}

static size_t most_points(size_t slots)
{
    return slots - slots / 3;
}

static void make_table(struct welder *welder, size_t points)
{
    size_t slots = 16;
    while (most_points(slots) < points)
        slots *= 2;
    welder->table = ARENA_ARRAY(welder->arena, uint32_t, slots);
    welder->mask = slots - 1;
}

struct welder welder_start(struct arena *arena, struct vec3 *points, size_t expected)
{
    struct welder welder = {arena, .points = points};
    make_table(&welder, expected);
    return welder;
}

static void add_batch(struct welder *welder, const struct vec3 *points, size_t count,
                      uint32_t *numbers)
{
    uint32_t *table = welder->table;
    size_t slots[BATCH];
    for (size_t i = 0; i < count; i++) {
        slots[i] = hash_of_point(points[i]) & welder->mask;
        __builtin_prefetch(&table[slots[i]]);
    }
    for (size_t i = 0; i < count; i++)
        __builtin_prefetch(&welder->points[MAX(table[slots[i]], 1) - 1]);
    for (size_t i = 0; i < count; i++) {
        size_t slot = slots[i];
        while (table[slot] && !vec3_equal(welder->points[table[slot] - 1], points[i]))
            slot = (slot + 1) & welder->mask;
        if (!table[slot]) {
            welder->points[welder->count++] = points[i];
            table[slot] = welder->count;
        }
        numbers[i] = table[slot] - 1;
    }
}

static void make_room(struct welder *welder, size_t points)
{
    const size_t known = welder->count;
    make_table(welder, points);
    welder->count = 0;
    for (size_t i = 0; i < known; i += BATCH)
        add_batch(welder, welder->points + i, MIN(known - i, BATCH), (uint32_t[BATCH]){0});
}

void welder_add(struct welder *welder, const struct vec3 *points, size_t count, uint32_t *numbers)
{
    if (welder->count + count > most_points(welder->mask + 1))
        make_room(welder, welder->count + count);
    for (size_t i = 0; i < count; i += BATCH)
        add_batch(welder, points + i, MIN(count - i, BATCH), numbers + i);
}

void mesh_drop_pinched(struct mesh *mesh)
{
    struct triangle *triangles = mesh->triangles.items;
    size_t kept = 0;
    for (size_t i = 0; i < mesh->triangles.count; i++) {
        const uint32_t *c = triangles[i].corners;
        if (c[0] == c[1] || c[1] == c[2] || c[2] == c[0])
            continue;
        if (kept < i)
            triangles[kept] = triangles[i];
        kept++;
    }
    mesh->triangles.count = kept;
}

void mesh_weld(struct mesh *mesh)
{
    const size_t count = mesh->points.count;
    struct welder welder = welder_start(mesh->arena, mesh->points.items, count);
    uint32_t *merged = ARENA_ARRAY(mesh->arena, uint32_t, count);
    welder_add(&welder, mesh->points.items, count, merged);
    mesh->points.count = welder.count;
    mesh->normals.count = 0;
    for (size_t i = 0; welder.count < count && i < mesh->triangles.count; i++) {
        uint32_t *corners = mesh->triangles.items[i].corners;
        for (int corner = 0; corner < 3; corner++)
            corners[corner] = merged[corners[corner]];
    }
    mesh_drop_pinched(mesh);
}
