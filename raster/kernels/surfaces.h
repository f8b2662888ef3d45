/* The kernel that gives a patch's triangles their surfaces. See lanes.h for how it is included. */
#ifndef CORBEL_RASTER_KERNELS_SURFACES_H
#define CORBEL_RASTER_KERNELS_SURFACES_H

#include "raster/kernels/setup.h"

/* A value for each corner of each triangle that shows. */
struct corner_table {
    float at[3][3][PATCH_MAX_TRIANGLES];
};

/* The point's parts lie `stride` apart, and points `step` apart. */
ALWAYS_INLINE void copy_corners(const struct patch_drawing *drawing, const float *from, size_t step,
                                size_t stride, struct corner_table *table)
{
    for (int i = 0; i < drawing->shown_count; i++) {
        const uint8_t *corners = drawing->patch->triangles[drawing->shown[i].number];
        UNROLLED_FOR (int k = 0; k < 3; k++)
            UNROLLED_FOR (size_t axis = 0; axis < 3; axis++)
                table->at[k][axis][i] = from[corners[k] * step + axis * stride];
    }
    UNROLLED_FOR (int k = 0; k < 3; k++)
        UNROLLED_FOR (int axis = 0; axis < 3; axis++)
            for (int i = drawing->shown_count; i % LANES; i++)
                table->at[k][axis][i] = 0;
}

ALWAYS_INLINE struct vectors corner_of(const struct corner_table *table, int k, int first)
{
    return (struct vectors){load(&table->at[k][0][first]), load(&table->at[k][1][first]),
                            load(&table->at[k][2][first])};
}

ALWAYS_INLINE struct vectors mapped(const struct vec3f columns[3], struct vectors a)
{
    return stepped(stepped(scaled(every_vector(columns[0]), a.x), every_vector(columns[1]), a.y),
                   every_vector(columns[2]), a.z);
}

ALWAYS_INLINE struct vectors difference(struct vectors a, struct vectors b)
{
    return (struct vectors){a.x - b.x, a.y - b.y, a.z - b.z};
}

ALWAYS_INLINE struct vectors cross(struct vectors a, struct vectors b)
{
    return (struct vectors){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

/* Some triangles in local coordinates. Their sides are made `zoom` times as long, which is near 1.
 */
struct facing_lanes {
    struct vectors first;
    struct vectors sides[2];
    struct vectors face; /* their cross product */
    floats zoom;
    floats turn; /* -1 if the face points away from the eye, else 1 */
};

ALWAYS_INLINE struct facing_lanes find_faces(const struct patch_drawing *drawing,
                                             const struct corner_table *points, int first)
{
    struct facing_lanes lanes;
    const struct vectors start = corner_of(points, 0, first);
    floats size = every(1e-30F);
    UNROLLED_FOR (int k = 0; k < 2; k++) {
        const struct vectors side =
            mapped(drawing->to_local, difference(corner_of(points, k + 1, first), start));
        size += lanes_abs(side.x) + lanes_abs(side.y) + lanes_abs(side.z);
        lanes.sides[k] = side;
    }
    lanes.zoom = 1 / size;
    UNROLLED_FOR (int k = 0; k < 2; k++)
        lanes.sides[k] = scaled(lanes.sides[k], lanes.zoom);
    lanes.face = cross(lanes.sides[0], lanes.sides[1]);
    lanes.first =
        stepped(mapped(drawing->to_local, start), every_vector(drawing->local_origin), every(1));
    float turns[LANES] = {0};
    for (int i = 0; i < MIN(LANES, drawing->shown_count - first); i++)
        turns[i] = drawing->shown[first + i].is_turned == drawing->is_mirrored ? 1 : -1;
    lanes.turn = load(turns);
    return lanes;
}

/* The corners' normals, blended over each triangle, as a linear function of the position. */
ALWAYS_INLINE void blend_normals(const struct patch_drawing *drawing,
                                 const struct facing_lanes *lanes,
                                 const struct corner_table *normals, int first,
                                 struct vectors faces[SURFACE_FACES])
{
    struct vectors own[3];
    floats agreement = every(0);
    UNROLLED_FOR (int k = 0; k < 3; k++) {
        own[k] = unit(mapped(drawing->to_normal, corner_of(normals, k, first)));
        agreement += dot(own[k], lanes->face) * lanes->turn;
    }
    const floats side = choose(lanes_less(agreement, every(0)), every(-1), every(1));
    const floats square = dot(lanes->face, lanes->face);
    /* A sliver would magnify the rounding of its positions, so it has its first corner's normal. */
    const struct vectors dual = scaled(lanes->face, choose(lanes_less(every(1e-12F), square),
                                                           side * lanes->zoom / square, every(0)));
    const struct vectors to_second = cross(lanes->sides[1], dual);
    const struct vectors to_third = cross(dual, lanes->sides[0]);
    const struct vectors second = difference(own[1], own[0]);
    const struct vectors third = difference(own[2], own[0]);
    faces[0] = stepped(scaled(to_second, second.x), to_third, third.x);
    faces[1] = stepped(scaled(to_second, second.y), to_third, third.y);
    faces[2] = stepped(scaled(to_second, second.z), to_third, third.z);
    faces[FACE_ROUND] =
        difference(scaled(own[0], side),
                   (struct vectors){dot(faces[0], lanes->first), dot(faces[1], lanes->first),
                                    dot(faces[2], lanes->first)});
}

ALWAYS_INLINE uint32_t colour_shown(const struct patch_drawing *drawing, int index)
{
    return look_coat(drawing->look) == COAT_TRIANGLES
               ? drawing->patch->colours[drawing->shown[index].number]
               : drawing->look.rgba;
}

ALWAYS_INLINE void keep_colours(struct tile *tile, const struct patch_drawing *drawing, int first,
                                struct vectors normal)
{
    int32_t factors[LANES];
    store_ints(factors, look_finish(drawing->look) == FINISH_GLOW
                            ? every_int(256)
                            : flat_brightness(&tile->pass->light, normal));
    uint32_t *colours = &tile->colours[(size_t)(tile->surface_count + first) * SURFACE_FACES];
    const int count = MIN(LANES, drawing->shown_count - first);
    for (int i = 0; i < count; i++)
        colours[(size_t)i * SURFACE_FACES] =
            dimmed(colour_shown(drawing, first + i), (uint32_t)factors[i]);
}

ALWAYS_INLINE void keep_faces(struct tile *tile, const struct patch_drawing *drawing, int first,
                              const struct vectors *normals, int face_count)
{
    float parts[SURFACE_FACES][3][LANES];
    UNROLLED_FOR (int face = 0; face < face_count; face++) {
        store(parts[face][0], normals[face].x);
        store(parts[face][1], normals[face].y);
        store(parts[face][2], normals[face].z);
    }
    const int count = MIN(LANES, drawing->shown_count - first);
    for (int i = 0; i < count; i++) {
        const size_t number = (size_t)tile->surface_count + (size_t)(first + i);
        const uint32_t rgba = colour_shown(drawing, first + i);
        tile->finishes[number] = (int32_t)look_finish(drawing->look);
        UNROLLED_FOR (int face = 0; face < face_count; face++)
            tile->faces[number * SURFACE_FACES + (size_t)face] =
                (struct face){{parts[face][0][i], parts[face][1][i], parts[face][2][i]}, rgba};
    }
    tile->has_finishes |= look_finish(drawing->look) != FINISH_MATT;
}

static void keep_patch(struct tile *tile, const struct patch_drawing *drawing)
{
    const struct patch *patch = drawing->patch;
    const bool is_round = patch->normals && tile->pass->need == NEED_NORMALS;
    struct corner_table points;
    struct corner_table normals;
    copy_corners(drawing, patch->points, 1, patch->point_count, &points);
    if (is_round)
        copy_corners(drawing, patch->normals[0], 3, 1, &normals);
    for (int first = 0; first < drawing->shown_count; first += LANES) {
        const struct facing_lanes lanes = find_faces(drawing, &points, first);
        struct vectors faces[SURFACE_FACES];
        if (is_round) {
            blend_normals(drawing, &lanes, &normals, first, faces);
            keep_faces(tile, drawing, first, faces, SURFACE_FACES);
            continue;
        }
        faces[0] = scaled(unit(lanes.face), lanes.turn);
        if (tile->pass->need == NEED_NORMALS)
            keep_faces(tile, drawing, first, faces, 1);
        else
            keep_colours(tile, drawing, first, faces[0]);
    }
    tile->surface_count += drawing->shown_count;
}

#endif
