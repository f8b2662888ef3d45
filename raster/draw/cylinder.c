#include "raster/draw/cylinder.h"

#include "raster/draw/polygon.h"

enum { MOST_DRAWN_SIDES = 192 };

struct cylinder {
    const struct instance *instance;
    struct vec3 base;     /* the centre of the bottom; local, as are these */
    struct vec3 radii[2]; /* to corner 0, and a quarter turn on */
    struct vec3 rise;
    struct vec3 duals[2]; /* give a step's share of each radius */
    uint32_t sides;
    struct vertex rings[2][MOST_DRAWN_SIDES + 1];
};

static struct vec3 local_edge(const struct tile *tile, const struct primitive *primitive, int axis)
{
    const float *edge = primitive->edges[axis];
    return vec3_scale(vec3(edge[0], edge[1], edge[2]), tile->view.scale);
}

/* A divisor of the number of sides if there is a near one, so that the outline only shrinks. It
 * is the same in every tile. */
static uint32_t sides_to_draw(const struct view *view, const struct cylinder *cylinder)
{
    const uint32_t sides = cylinder->instance->primitive->sides;
    const double radius = fmax(vec3_length(cylinder->radii[0]), vec3_length(cylinder->radii[1]));
    const double depth = vec3_dot(cylinder->base, view->axes.forward) +
                         fmin(vec3_dot(cylinder->rise, view->axes.forward), 0) - radius;
    const double samples = radius * view->focal / (view->orthographic ? 1 : fmax(depth, 1e-30));
    /* With n sides the outline is off by about 5 r / n^2, which this keeps to a sixth of a sample.
     */
    const uint32_t enough = (uint32_t)fmin(sqrt(30 * samples) + 4, MOST_DRAWN_SIDES);
    if (sides <= enough || sides < LEAST_ROUND_SIDES)
        return sides;
    const uint32_t most = MIN(2 * enough, MOST_DRAWN_SIDES);
    for (uint32_t drawn = enough; drawn <= most; drawn++)
        if (sides % drawn == 0)
            return drawn;
    return enough;
}

static void place_rings(const struct view *view, struct cylinder *cylinder)
{
    const struct clip_point base = view_clip(view, cylinder->base);
    const struct clip_point first = view_clip_step(view, cylinder->radii[0]);
    const struct clip_point second = view_clip_step(view, cylinder->radii[1]);
    const struct clip_point rise = view_clip_step(view, cylinder->rise);
    for (uint32_t i = 0; i < cylinder->sides; i++) {
        const struct vec3 ring = ring_point(cylinder->sides, i);
        const struct clip_point low = clip_add(clip_add(base, first, ring.x), second, ring.y);
        vertex_set(&cylinder->rings[0][i], low);
        vertex_set(&cylinder->rings[1][i], clip_add(low, rise, 1));
    }
    for (int end = 0; end < 2; end++)
        cylinder->rings[end][cylinder->sides] = cylinder->rings[end][0];
}

static bool draw_side(struct tile *tile, const struct cylinder *cylinder, uint32_t side)
{
    const struct vertex *low = &cylinder->rings[0][side];
    const struct vertex *high = &cylinder->rings[1][side];
    return draw_quad(tile, low, low + 1, high + 1, high);
}

static void draw_flat_sides(struct tile *tile, const struct cylinder *cylinder)
{
    for (uint32_t side = 0; side < cylinder->sides; side++) {
        tile_try_surface(tile, cylinder->instance);
        if (!draw_side(tile, cylinder, side))
            continue;
        const struct vec3 middle =
            vec3_add(ring_point(cylinder->sides, side), ring_point(cylinder->sides, side + 1));
        const struct vec3f normal = vec3f_of(vec3_unit(
            vec3_step(vec3_scale(cylinder->duals[0], middle.x), cylinder->duals[1], middle.y)));
        tile_keep_surface(tile, cylinder->instance, &normal, 1);
    }
}

/* The normal of the ellipse's wall is linear in the position. */
static void draw_round_wall(struct tile *tile, const struct cylinder *cylinder)
{
    tile_try_surface(tile, cylinder->instance);
    tile->fill.id += FACE_ROUND;
    bool changed = false;
    for (uint32_t side = 0; side < cylinder->sides; side++)
        changed |= draw_side(tile, cylinder, side);
    if (!changed)
        return;
    const struct vec3 *duals = cylinder->duals;
    const double size = 1 / (vec3_length(duals[0]) + vec3_length(duals[1]));
    struct vec3f normals[SURFACE_FACES];
    struct vec3 offset;
    for (int i = 0; i < 3; i++) {
        const struct vec3 row = vec3_scale(
            vec3_step(vec3_scale(duals[0], duals[0].at[i]), duals[1], duals[1].at[i]), size);
        normals[i] = vec3f_of(row);
        offset.at[i] = -vec3_dot(row, cylinder->base);
    }
    normals[3] = vec3f_of(offset);
    tile_keep_surface(tile, cylinder->instance, normals, SURFACE_FACES);
}

static void draw_cap(struct tile *tile, const struct cylinder *cylinder, bool top)
{
    const struct view *view = &tile->view;
    const struct vec3 outward =
        vec3_scale(vec3_cross(cylinder->radii[0], cylinder->radii[1]), top ? 1 : -1);
    const struct vec3 sight =
        view->orthographic ? view->axes.forward : vec3_step(cylinder->base, cylinder->rise, top);
    if (vec3_dot(outward, sight) >= 0)
        return;
    tile_try_surface(tile, cylinder->instance);
    bool changed = false;
    /* Ever larger triangles over the corners that are left, which are fatter than a fan's. */
    const struct vertex *ring = cylinder->rings[top];
    for (uint32_t step = 1; step < cylinder->sides; step *= 2) {
        for (uint32_t i = 0; i + step < cylinder->sides; i += 2 * step) {
            const struct vertex *far = &ring[MIN(i + 2 * step, cylinder->sides)];
            changed |=
                draw_triangle(tile, top ? &ring[i] : far, &ring[i + step], top ? far : &ring[i]);
        }
    }
    const struct vec3f normal = vec3f_of(vec3_unit(outward));
    if (changed)
        tile_keep_surface(tile, cylinder->instance, &normal, 1);
}

void draw_cylinder(struct tile *tile, const struct instance *instance)
{
    const struct primitive *primitive = instance->primitive;
    struct cylinder cylinder;
    cylinder.instance = instance;
    cylinder.base = vec3_scale(instance->origin, tile->view.scale);
    cylinder.rise = local_edge(tile, primitive, 2);
    for (int i = 0; i < 2; i++) {
        cylinder.radii[i] = vec3_scale(local_edge(tile, primitive, i), 0.5);
        cylinder.base = vec3_add(cylinder.base, cylinder.radii[i]);
    }
    const struct vec3 across_first = vec3_cross(cylinder.radii[1], cylinder.rise);
    const double volume = vec3_dot(cylinder.radii[0], across_first);
    if (!(volume > 0))
        return;
    cylinder.duals[0] = vec3_divide(across_first, volume);
    cylinder.duals[1] = vec3_divide(vec3_cross(cylinder.rise, cylinder.radii[0]), volume);
    cylinder.sides = sides_to_draw(&tile->view, &cylinder);
    place_rings(&tile->view, &cylinder);
    for (int end = 0; end < 2; end++)
        mark_cut_vertices(tile, cylinder.rings[end], cylinder.sides + 1);

    if (primitive->sides >= LEAST_ROUND_SIDES && tile->pass->need != NEED_FLAT_COLOURS)
        draw_round_wall(tile, &cylinder);
    else
        draw_flat_sides(tile, &cylinder);
    draw_cap(tile, &cylinder, false);
    draw_cap(tile, &cylinder, true);
}
