#include "raster/draw/patch.h"

#include "raster/draw/decals.h"
#include "src/mesh/box_patch.h"

/* Scaled so that floats hold it. */
static void set_normal_map(struct patch_drawing *drawing, const struct linear *map)
{
    const struct linear cofactors = linear_cofactors(map);
    double size = 0;
    for (int axis = 0; axis < 3; axis++)
        size += vec3_dot(vec3_abs(cofactors.columns[axis]), vec3(1, 1, 1));
    for (int axis = 0; axis < 3; axis++)
        drawing->to_normal[axis] = vec3f_of(vec3_scale(cofactors.columns[axis], 1 / size));
}

static void start_drawing(struct patch_drawing *drawing, const struct tile *tile,
                          const struct instance *instance)
{
    const struct view *view = &tile->view;
    const struct linear map = instance->linear ? *instance->linear : linear_identity();
    const struct vec3 origin = vec3_scale(instance->origin, view->scale);
    drawing->patch = instance->primitive->patch;
    drawing->order = instance->order;
    drawing->look = instance->look;
    drawing->is_mirrored = instance->linear && linear_determinant(&map) < 0;
    drawing->origin = view_clip(view, origin);
    drawing->local_origin = vec3f_of(origin);
    for (int axis = 0; axis < 3; axis++) {
        const struct vec3 column = vec3_scale(map.columns[axis], view->scale);
        drawing->steps[axis] = view_clip_step(view, column);
        drawing->to_local[axis] = vec3f_of(column);
    }
    if (drawing->patch->normals && tile->pass->need == NEED_NORMALS)
        set_normal_map(drawing, &map);
    drawing->id_step = tile->pass->need == NEED_DEPTH_ONLY ? 0 : SURFACE_FACES;
    drawing->shown_count = 0;
    drawing->left_over = 0;
}

/* One at a time, and clipped. The inside of a solid shows through its holes. */
static void draw_left_over(struct tile *tile, struct patch_drawing *drawing, bool has_holes)
{
    const struct patch *patch = drawing->patch;
    for (uint64_t left = drawing->left_over; left; left &= left - 1) {
        const int number = __builtin_ctzll(left);
        struct vertex corners[3];
        for (int k = 0; k < 3; k++) {
            const struct vec3 point = patch_point(patch, patch->triangles[number][k]);
            vertex_set(&corners[k],
                       clip_steps(drawing->origin, drawing->steps, point.x, point.y, point.z));
        }
        mark_cut_vertices(tile, corners, 3);
        tile->orders[tile->fill.id / SURFACE_FACES] = drawing->order;
        for (int turned = 0; turned <= (patch->two_sided || has_holes); turned++) {
            const bool is_reversed = turned != drawing->is_mirrored;
            if (has_holes ? !draw_with_holes(tile, &patch->decals[number], corners, is_reversed)
                          : !draw_triangle(tile, &corners[0], &corners[1 + is_reversed],
                                           &corners[2 - is_reversed]))
                continue;
            drawing->shown[drawing->shown_count++] =
                (struct shown_triangle){(uint8_t)number, turned};
            tile->fill.id += drawing->id_step;
            break;
        }
    }
}

/* Whether all that a box shows of its image is the last mipmap. */
static bool is_seen_from_afar(const struct tile *tile, int lane)
{
    const double samples = 2.5;
    const struct view *view = &tile->view;
    const struct instance *instance = &tile->instances[lane];
    double samples_per_metre = view->focal * view->scale;
    if (!view->orthographic)
        samples_per_metre *= tile->batch.nearest[lane];
    if (instance->linear) {
        const struct vec3 scales = linear_sizes(instance->linear);
        samples_per_metre *= MAX(scales.x, MAX(scales.y, scales.z));
    }
    return box_patch_repeats_within(instance->primitive, samples / samples_per_metre);
}

static void keep_box_decals(struct tile *tile, int lane, const struct vec3f normals[3])
{
    const struct instance *instance = &tile->instances[lane];
    const struct view *view = &tile->view;
    const struct linear map = instance->linear ? *instance->linear : linear_identity();
    const struct clip_point origin = view_clip(view, vec3_scale(instance->origin, view->scale));
    struct clip_point steps[3];
    for (int axis = 0; axis < 3; axis++)
        steps[axis] = view_clip_step(view, vec3_scale(map.columns[axis], view->scale));
    for (int axis = 0; axis < 3; axis++) {
        const float *edge = tile->batch.frames[lane].edges[axis];
        const bool is_high = vec3f_dot(normals[axis], vec3f(edge[0], edge[1], edge[2])) > 0;
        keep_decal(tile, tile->surface_count * SURFACE_FACES + axis, instance->primitive->patch,
                   box_patch_triangle(axis, is_high), &origin, steps);
    }
}

void keep_box_patch(struct tile *tile, int lane, const struct vec3f normals[3])
{
    struct instance *instance = &tile->instances[lane];
    if (look_coat(instance->look) == COAT_TRIANGLES && tile->pass->need != NEED_DEPTH_ONLY) {
        const bool is_far = is_seen_from_afar(tile, lane);
        if (!is_far)
            keep_box_decals(tile, lane, normals);
        instance->look = look_in_colour(instance->look,
                                        is_far ? box_patch_mean(instance->primitive) : WHITE_RGBA);
    }
    tile_keep_surface(tile, instance, normals, 3);
}

void draw_patch(struct tile *tile, const struct instance *instance, bool is_cut)
{
    const struct pass *pass = tile->pass;
    struct patch_drawing drawing;
    start_drawing(&drawing, tile, instance);
    tile_try_surface(tile, instance);
    const int32_t face = drawing.patch->normals && pass->need == NEED_NORMALS ? FACE_ROUND : 0;
    tile->fill.id += face;
    const struct decal *decals = patch_decals(drawing.patch, drawing.look);
    const bool has_holes = decals && decals->bitmap && decals->bitmap->has_holes;
    if (is_cut || has_holes)
        drawing.left_over = UINT64_MAX >> (PATCH_MAX_TRIANGLES - drawing.patch->triangle_count);
    else
        pass->kernels->fill_patch(tile, &drawing);
    draw_left_over(tile, &drawing, has_holes);
    if (decals && drawing.shown_count > 0 && pass->need != NEED_DEPTH_ONLY) {
        for (int i = 0; i < drawing.shown_count; i++)
            keep_decal(tile, (tile->surface_count + i) * SURFACE_FACES + face, drawing.patch,
                       drawing.shown[i].number, &drawing.origin, drawing.steps);
        drawing.look = look_in_colour(drawing.look, WHITE_RGBA);
    }
    if (drawing.shown_count > 0 && pass->need == NEED_DEPTH_ONLY)
        tile_keep_surface(tile, instance, NULL, 0);
    else if (drawing.shown_count > 0)
        pass->kernels->keep_patch(tile, &drawing);
}
