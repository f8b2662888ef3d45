#include "src/io/read.h"

#include "src/mesh/loft.h"

#include <string.h>

bool reading_add_point(struct mesh_reading *reading, struct vec3 point, uint32_t rgba)
{
    if (!is_within_reach(point))
        return scanner_fail(&reading->scanner, "a point is not finite, or over %g from the origin",
                            GEOMETRY_MAX_REACH);
    const uint32_t number = mesh_add_point(&reading->mesh, point);
    while (rgba && reading->point_colours.count <= number)
        ARRAY_PUSH(reading->mesh.arena, &reading->point_colours, 0);
    if (rgba)
        reading->point_colours.items[number] = rgba;
    return true;
}

static uint32_t mean_colour(const struct mesh_reading *reading, const uint32_t *points,
                            uint32_t count)
{
    uint32_t sums[4] = {0};
    for (uint32_t i = 0; i < count; i++) {
        if (points[i] >= reading->point_colours.count || !reading->point_colours.items[points[i]])
            return 0;
        for (int channel = 0; channel < 4; channel++)
            sums[channel] += rgba_channel(reading->point_colours.items[points[i]], channel);
    }
    return rgba_pack(sums[0] / count, sums[1] / count, sums[2] / count, sums[3] / count);
}

void reading_add_face(struct mesh_reading *reading, uint32_t rgba)
{
    struct mesh *mesh = &reading->mesh;
    const size_t first = mesh->triangles.count;
    mesh_add_polygon(mesh, reading->corners.items, reading->corners.count);
    for (size_t i = first; i < mesh->triangles.count; i++)
        mesh->triangles.items[i].rgba =
            rgba ? rgba : mean_colour(reading, mesh->triangles.items[i].corners, 3);
    reading->corners.count = 0;
}

void reading_add_line(struct mesh_reading *reading, uint32_t rgba)
{
    for (size_t i = 1; i < reading->corners.count; i++) {
        const uint32_t *ends = &reading->corners.items[i - 1];
        ARRAY_PUSH(
            reading->mesh.arena, &reading->segments,
            (struct segment){{ends[0], ends[1]}, rgba ? rgba : mean_colour(reading, ends, 2)});
    }
    reading->corners.count = 0;
}

bool scan_vector(struct scanner *scanner, struct vec3 *vector)
{
    for (int i = 0; i < 3; i++)
        if (!word_number(scanner, scan_word(scanner), &vector->at[i]))
            return false;
    return true;
}

uint64_t bits_at(const char *at, size_t bytes, bool big_endian)
{
    uint64_t bits = 0;
    for (size_t i = 0; i < bytes; i++)
        bits = bits << 8 | (unsigned char)at[big_endian ? i : bytes - 1 - i];
    return bits;
}

double float_at(const char *at, size_t bytes, bool big_endian)
{
    const union {
        uint64_t bits;
        double number;
    } wide = {bits_at(at, bytes, big_endian)};
    const union {
        uint32_t bits;
        float number;
    } narrow = {(uint32_t)wide.bits};
    return bytes == sizeof narrow ? narrow.number : wide.number;
}
