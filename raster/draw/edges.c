#include "raster/draw/edges.h"

#include "raster/draw/polygon.h"

enum { MOST_DRAWN_SIDES = 48 };

/* A primitive's frame, for clipping. */
struct cage {
    struct clip_point origin;
    struct clip_point edges[3];
};

static struct clip_point cage_point(const struct cage *cage, struct vec3 fractions)
{
    struct clip_point point = cage->origin;
    for (int i = 0; i < 3; i++)
        point = clip_add(point, cage->edges[i], fractions.at[i]);
    return point;
}

static bool draw_between(struct tile *tile, const struct cage *cage, struct vec3 from,
                         struct vec3 to)
{
    return draw_segment(tile, cage_point(cage, from), cage_point(cage, to));
}

static struct vec3 base_corner(const struct primitive *primitive, uint32_t sides, uint32_t corner)
{
    if (primitive->shape == SHAPE_BOX)
        return vec3(corner == 1 || corner == 2, corner == 2 || corner == 3, 0);
    return vec3_step(vec3(0.5, 0.5, 0), ring_point(sides, corner), 0.5);
}

static bool draw_prism(struct tile *tile, const struct cage *cage,
                       const struct primitive *primitive)
{
    const uint32_t sides =
        primitive->shape == SHAPE_BOX ? 4 : MIN((uint32_t)primitive->sides, MOST_DRAWN_SIDES);
    const struct vec3 up = vec3(0, 0, 1);
    bool changed = false;
    for (uint32_t i = 0; i < sides; i++) {
        const struct vec3 from = base_corner(primitive, sides, i);
        const struct vec3 to = base_corner(primitive, sides, i + 1);
        changed |= draw_between(tile, cage, from, to);
        changed |= draw_between(tile, cage, from, vec3_add(from, up));
        changed |= draw_between(tile, cage, vec3_add(from, up), vec3_add(to, up));
    }
    return changed;
}

static bool draw_triangle_edges(struct tile *tile, const struct cage *cage,
                                const struct patch *patch)
{
    bool changed = false;
    for (size_t i = 0; i < patch->triangle_count; i++)
        for (int corner = 0; corner < 3; corner++)
            changed |= draw_between(tile, cage, patch_point(patch, patch->triangles[i][corner]),
                                    patch_point(patch, patch->triangles[i][(corner + 1) % 3]));
    return changed;
}

void draw_edges(struct tile *tile, const struct instance *instance)
{
    const struct view *view = &tile->view;
    const struct primitive *primitive = instance->primitive;
    const struct linear map = instance->linear ? *instance->linear : linear_identity();
    struct cage cage = {.origin = view_clip(view, vec3_scale(instance->origin, view->scale))};
    for (int i = 0; i < 3; i++) {
        const struct vec3 edge =
            primitive->shape == SHAPE_PATCH ? map.columns[i] : primitive_edge(primitive, i);
        cage.edges[i] = view_clip_step(view, vec3_scale(edge, view->scale));
    }
    struct instance inked = *instance;
    if (inked.look.rgba == UNPAINTED_RGBA)
        inked.look.rgba = tile->pass->line_rgba;
    tile_try_surface(tile, &inked);
    bool changed;
    if (primitive->shape == SHAPE_LINE)
        changed = draw_between(tile, &cage, vec3(0, 0, 0), vec3(1, 0, 0));
    else if (primitive->shape == SHAPE_PATCH)
        changed = draw_triangle_edges(tile, &cage, primitive->patch);
    else
        changed = draw_prism(tile, &cage, primitive);
    if (changed)
        tile_keep_surface(tile, &inked, NULL, 0);
}

void draw_bounds(struct tile *tile, const struct placed_part *placed)
{
    const struct bounds bounds = placed_bounds(placed);
    const struct frame frame = frame_aligned(bounds.low, bounds_size(&bounds));
    struct primitive box;
    primitive_fill_frame(&box, SHAPE_BOX, &frame);
    tile_make_room(tile);
    draw_edges(tile, &(struct instance){&box, vec3_subtract(bounds.low, tile->view.eye),
                                        placed->first, .look = look_unpainted()});
}
