#include "raster/draw/cylinder.h"

#include "raster/draw/polygon.h"
#include "raster/draw/rod.h"

enum { MOST_DRAWN_SIDES = 192 };

/* In samples. A wider one would show the few bands in which a draft shades a rod. */
#define MOST_ROD_RADIUS 32.0

struct rings {
    uint32_t sides;
    struct vertex ends[2][MOST_DRAWN_SIDES + 1];
};

static struct vec3 local_edge(const struct tile *tile, const struct primitive *primitive, int axis)
{
    const float *edge = primitive->edges[axis];
    return vec3_scale(vec3(edge[0], edge[1], edge[2]), tile->view.scale);
}

/* The most samples that its radius covers. It is the same in every tile. */
static double radius_in_samples(const struct view *view, const struct cylinder *cylinder)
{
    const double radius = sqrt(MAX(vec3_dot(cylinder->radii[0], cylinder->radii[0]),
                                   vec3_dot(cylinder->radii[1], cylinder->radii[1])));
    const double deeper = vec3_dot(cylinder->rise, view->axes.forward);
    const double depth = vec3_dot(cylinder->base, view->axes.forward) + MIN(deeper, 0) - radius;
    return radius * view->focal / (view->orthographic ? 1 : MAX(depth, 1e-30));
}

/* With n sides the outline is off by about 5 r / n^2, which this keeps to a sixth of a sample. */
static double sides_for_radius(double samples)
{
    return sqrt(30 * samples);
}

/* A divisor of the number of sides if there is a near one, so that the outline only shrinks. */
static uint32_t sides_to_draw(uint32_t sides, double radius)
{
    const uint32_t enough = (uint32_t)fmin(sides_for_radius(radius) + 4, MOST_DRAWN_SIDES);
    if (sides <= enough || sides < LEAST_ROUND_SIDES)
        return sides;
    const uint32_t most = MIN(2 * enough, MOST_DRAWN_SIDES);
    for (uint32_t drawn = enough; drawn <= most; drawn++)
        if (sides % drawn == 0)
            return drawn;
    return enough;
}

static void place_rings(const struct view *view, const struct cylinder *cylinder,
                        struct rings *rings)
{
    const struct clip_point base = view_clip(view, cylinder->base);
    const struct clip_point first = view_clip_step(view, cylinder->radii[0]);
    const struct clip_point second = view_clip_step(view, cylinder->radii[1]);
    const struct clip_point rise = view_clip_step(view, cylinder->rise);
    for (uint32_t i = 0; i < rings->sides; i++) {
        const struct vec3 ring = ring_point(rings->sides, i);
        const struct clip_point low = clip_add(clip_add(base, first, ring.x), second, ring.y);
        vertex_set(&rings->ends[0][i], low);
        vertex_set(&rings->ends[1][i], clip_add(low, rise, 1));
    }
    for (int end = 0; end < 2; end++)
        rings->ends[end][rings->sides] = rings->ends[end][0];
}

static bool draw_side(struct tile *tile, const struct rings *rings, uint32_t side)
{
    const struct vertex *low = &rings->ends[0][side];
    const struct vertex *high = &rings->ends[1][side];
    return draw_quad(tile, low, low + 1, high + 1, high);
}

static void draw_flat_sides(struct tile *tile, const struct cylinder *cylinder,
                            const struct rings *rings)
{
    for (uint32_t side = 0; side < rings->sides; side++) {
        tile_try_surface(tile, cylinder->instance);
        if (!draw_side(tile, rings, side))
            continue;
        const struct vec3 middle =
            vec3_add(ring_point(rings->sides, side), ring_point(rings->sides, side + 1));
        const struct vec3f normal = vec3f_of(vec3_unit(
            vec3_step(vec3_scale(cylinder->duals[0], middle.x), cylinder->duals[1], middle.y)));
        tile_keep_surface(tile, cylinder->instance, &normal, 1);
    }
}

/* The normal of the ellipse's wall is linear in the position. */
void cylinder_wall_normals(const struct cylinder *cylinder, struct vec3f normals[SURFACE_FACES])
{
    const struct vec3 *duals = cylinder->duals;
    const double size = 1 / (vec3_length(duals[0]) + vec3_length(duals[1]));
    struct vec3 offset;
    for (int i = 0; i < 3; i++) {
        const struct vec3 row = vec3_scale(
            vec3_step(vec3_scale(duals[0], duals[0].at[i]), duals[1], duals[1].at[i]), size);
        normals[i] = vec3f_of(row);
        offset.at[i] = -vec3_dot(row, cylinder->base);
    }
    normals[FACE_ROUND] = vec3f_of(offset);
}

static void draw_round_wall(struct tile *tile, const struct cylinder *cylinder,
                            const struct rings *rings)
{
    tile_try_surface(tile, cylinder->instance);
    tile->fill.id += FACE_ROUND;
    bool changed = false;
    for (uint32_t side = 0; side < rings->sides; side++)
        changed |= draw_side(tile, rings, side);
    if (!changed)
        return;
    struct vec3f normals[SURFACE_FACES];
    cylinder_wall_normals(cylinder, normals);
    tile_keep_surface(tile, cylinder->instance, normals, SURFACE_FACES);
}

static void draw_cap(struct tile *tile, const struct cylinder *cylinder, const struct rings *rings,
                     bool top)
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
    const struct vertex *ring = rings->ends[top];
    for (uint32_t step = 1; step < rings->sides; step *= 2) {
        for (uint32_t i = 0; i + step < rings->sides; i += 2 * step) {
            const struct vertex *far = &ring[MIN(i + 2 * step, rings->sides)];
            changed |=
                draw_triangle(tile, top ? &ring[i] : far, &ring[i + step], top ? far : &ring[i]);
        }
    }
    const struct vec3f normal = vec3f_of(vec3_unit(outward));
    if (changed)
        tile_keep_surface(tile, cylinder->instance, &normal, 1);
}

static void draw_prism(struct tile *tile, const struct cylinder *cylinder, double radius)
{
    const uint32_t sides = cylinder->instance->primitive->sides;
    struct rings rings;
    rings.sides = sides_to_draw(sides, radius);
    place_rings(&tile->view, cylinder, &rings);
    for (int end = 0; end < 2; end++)
        mark_cut_vertices(tile, rings.ends[end], rings.sides + 1);
    if (sides >= LEAST_ROUND_SIDES && tile->pass->need != NEED_FLAT_COLOURS)
        draw_round_wall(tile, cylinder, &rings);
    else
        draw_flat_sides(tile, cylinder, &rings);
    draw_cap(tile, cylinder, &rings, false);
    draw_cap(tile, cylinder, &rings, true);
}

void draw_cylinder(struct tile *tile, int lane, bool is_cut)
{
    const struct instance *instance = &tile->instances[lane];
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
    cylinder.duals[0] = vec3_scale(across_first, 1 / volume);
    cylinder.duals[1] = vec3_scale(vec3_cross(cylinder.rise, cylinder.radii[0]), 1 / volume);
    cylinder.duals[2] = vec3_scale(vec3_cross(cylinder.radii[0], cylinder.radii[1]), 1 / volume);
    const double radius = radius_in_samples(&tile->view, &cylinder);
    const bool is_rod = !is_cut && !primitive->flat && radius <= MOST_ROD_RADIUS &&
                        primitive->sides >= LEAST_ROUND_SIDES &&
                        primitive->sides >= sides_for_radius(radius);
    if (!is_rod || !draw_rod(tile, &cylinder, lane))
        draw_prism(tile, &cylinder, radius);
}
