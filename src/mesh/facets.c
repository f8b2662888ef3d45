#include "src/mesh/facets.h"

#include <string.h>

/* Of a cylinder in one set: each has two triangles of the wall and one of each end. */
enum { SIDES_AT_ONCE = PATCH_MAX_TRIANGLES / 4 };

uint32_t facets_count(const struct primitive *primitive)
{
    if (primitive->shape == SHAPE_CYLINDER)
        return ((uint32_t)primitive->sides + SIDES_AT_ONCE - 1) / SIDES_AT_ONCE;
    return primitive->shape != SHAPE_LINE;
}

static struct vec3 unit_or_up(struct vec3 normal)
{
    const double length = vec3_length(normal);
    return length > 0 && isfinite(length) ? vec3_divide(normal, length) : vec3(0, 0, 1);
}

static uint32_t add_point(struct facets *facets, struct vec3 point, struct vec3 normal)
{
    facets->points[facets->point_count] = point;
    facets->normals[facets->point_count] = normal;
    return facets->point_count++;
}

static void add_triangle(struct facets *facets, uint32_t a, uint32_t b, uint32_t c)
{
    memcpy(facets->triangles[facets->triangle_count++],
           (uint8_t[]){(uint8_t)a, (uint8_t)b, (uint8_t)c}, 3);
}

static void add_box(struct facets *facets, const struct linear *edges)
{
    for (int bits = 0; bits < 8; bits++)
        facets->points[bits] = linear_apply(edges, vec3(bits & 1, bits >> 1 & 1, bits >> 2));
    memcpy(facets->triangles, box_triangles, sizeof box_triangles);
    facets->point_count = 8;
    facets->triangle_count = BOX_TRIANGLES;
}

static struct vec3 rim_point(const struct linear *edges, uint32_t sides, uint32_t corner, bool top)
{
    return linear_apply(edges, vec3_step(vec3(0.5, 0.5, top), ring_point(sides, corner), 0.5));
}

static void add_wall(struct facets *facets, const struct linear *edges, uint32_t sides,
                     uint32_t first, uint32_t end)
{
    const struct linear cofactors = linear_cofactors(edges);
    for (uint32_t corner = first; corner <= end; corner++) {
        const struct vec3 normal = unit_or_up(linear_apply(&cofactors, ring_point(sides, corner)));
        const uint32_t low = add_point(facets, rim_point(edges, sides, corner, false), normal);
        add_point(facets, rim_point(edges, sides, corner, true), normal);
        if (corner == first)
            continue;
        add_triangle(facets, low - 2, low, low + 1);
        add_triangle(facets, low - 2, low + 1, low - 1);
    }
}

/* A fan from corner 0, which the first and the last side are part of already. */
static void add_end(struct facets *facets, const struct linear *edges, uint32_t sides,
                    uint32_t first, uint32_t end, bool top)
{
    first = MAX(first, 1);
    end = MIN(end, sides - 1);
    if (first >= end)
        return;
    const struct vec3 normal = unit_or_up(vec3_cross(edges->columns[!top], edges->columns[top]));
    const uint32_t hub = add_point(facets, rim_point(edges, sides, 0, top), normal);
    for (uint32_t corner = first; corner <= end; corner++) {
        const uint32_t point = add_point(facets, rim_point(edges, sides, corner, top), normal);
        if (corner > first)
            add_triangle(facets, hub, point - top, point - !top);
    }
}

static void add_patch(struct facets *facets, const struct placed_primitive *placed)
{
    const struct patch *patch = placed->primitive.patch;
    const bool mirrored = linear_determinant(&placed->linear) < 0;
    const struct linear cofactors = linear_cofactors(&placed->linear);
    facets->point_count = patch->point_count;
    facets->has_normals = patch->normals;
    facets->two_sided = patch->two_sided;
    facets->colours = look_coat(placed->primitive.look) == COAT_TRIANGLES ? patch->colours : NULL;
    facets->decals = patch_decals(patch, placed->primitive.look);
    facets->is_mirrored = mirrored;
    for (size_t i = 0; i < patch->point_count; i++)
        facets->points[i] = linear_apply(&placed->linear, patch_point(patch, i));
    for (size_t i = 0; patch->normals && i < patch->point_count; i++) {
        const float *normal = patch->normals[i];
        facets->normals[i] = unit_or_up(vec3_scale(
            linear_apply(&cofactors, vec3(normal[0], normal[1], normal[2])), mirrored ? -1 : 1));
    }
    for (size_t i = 0; i < patch->triangle_count; i++)
        add_triangle(facets, patch->triangles[i][0], patch->triangles[i][1 + mirrored],
                     patch->triangles[i][2 - mirrored]);
}

void facets_of(const struct placed_primitive *placed, uint32_t index, struct facets *facets)
{
    const struct primitive *primitive = &placed->primitive;
    memset(facets, 0, offsetof(struct facets, points));
    if (primitive->shape == SHAPE_PATCH) {
        add_patch(facets, placed);
        return;
    }
    const struct linear edges = {
        {primitive_edge(primitive, 0), primitive_edge(primitive, 1), primitive_edge(primitive, 2)}};
    if (primitive->shape == SHAPE_BOX) {
        add_box(facets, &edges);
        return;
    }
    const uint32_t sides = primitive->sides;
    const uint32_t first = index * SIDES_AT_ONCE;
    const uint32_t end = MIN(first + SIDES_AT_ONCE, sides);
    facets->has_normals = sides >= LEAST_ROUND_SIDES;
    add_wall(facets, &edges, sides, first, end);
    add_end(facets, &edges, sides, first, end, true);
    add_end(facets, &edges, sides, first, end, false);
}

struct vec3 facets_normal(const struct facets *facets, uint32_t triangle)
{
    const uint8_t *corners = facets->triangles[triangle];
    const struct vec3 first = facets->points[corners[0]];
    return unit_or_up(vec3_cross(vec3_subtract(facets->points[corners[1]], first),
                                 vec3_subtract(facets->points[corners[2]], first)));
}

struct decal placed_decal(const struct placed_primitive *placed, uint32_t triangle)
{
    const struct look look = placed->primitive.look;
    if (placed->primitive.shape != SHAPE_PATCH)
        return decal_plain(look.rgba);
    const struct patch *patch = placed->primitive.patch;
    if (patch_decals(patch, look))
        return patch->decals[triangle];
    struct decal decal =
        decal_plain(look_coat(look) == COAT_TRIANGLES ? patch->colours[triangle] : look.rgba);
    if (patch->decals && !patch->decals->bitmap)
        memcpy(decal.coordinates, patch->decals[triangle].coordinates, sizeof decal.coordinates);
    return decal;
}

static bool has_decal_corner(const struct facets *facets, uint32_t point, const struct decal *decal,
                             int corner)
{
    const float *own = facets->coordinates[point];
    const float *wanted = decal->coordinates[corner];
    return facets->tints[point] == decal->colours[corner] &&
           (!decal->bitmap || (own[0] == wanted[0] && own[1] == wanted[1]));
}

void facets_separate(struct facets *facets)
{
    if (facets->has_normals && !facets->colours)
        return;
    struct facets whole;
    memcpy(&whole, facets,
           offsetof(struct facets, points) + facets->point_count * sizeof(struct vec3));
    memcpy(whole.normals, facets->normals,
           facets->has_normals * facets->point_count * sizeof(struct vec3));
    memcpy(whole.triangles, facets->triangles, sizeof whole.triangles);
    uint8_t latest_copy[PATCH_MAX_POINTS];
    uint32_t colours[PATCH_MAX_POINTS];
    memset(latest_copy, UINT8_MAX, sizeof latest_copy);
    facets->point_count = 0;
    facets->has_normals = true;
    for (uint32_t i = 0; i < whole.triangle_count; i++) {
        const struct vec3 flat = facets_normal(&whole, i);
        const struct decal *decal = whole.decals ? &whole.decals[i] : NULL;
        const uint32_t rgba = whole.colours && !decal ? whole.colours[i] : 0;
        for (int corner = 0; corner < 3; corner++) {
            const uint8_t point = whole.triangles[i][corner];
            const struct vec3 normal = whole.has_normals ? whole.normals[point] : flat;
            uint8_t *copy = &latest_copy[point];
            const int own = whole.is_mirrored ? (3 - corner) % 3 : corner;
            if (*copy == UINT8_MAX || colours[*copy] != rgba ||
                (decal && !has_decal_corner(facets, *copy, decal, own)) ||
                vec3_dot(facets->normals[*copy], normal) < 1 - 1e-9)
                *copy = (uint8_t)add_point(facets, whole.points[point], normal);
            colours[*copy] = rgba;
            facets->triangles[i][corner] = *copy;
            if (!decal)
                continue;
            facets->tints[*copy] = decal->colours[own];
            memcpy(facets->coordinates[*copy], decal->coordinates[own], sizeof(float[2]));
        }
    }
}
