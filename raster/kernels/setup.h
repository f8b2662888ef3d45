/* Kernels that work on several primitives at once. See lanes.h for how it is included. */
#ifndef CORBEL_RASTER_KERNELS_SETUP_H
#define CORBEL_RASTER_KERNELS_SETUP_H

#include "raster/draw/tile.h"
#include "raster/kernels/lanes.h"

/* The faces that look away from the eye move out by this share of the numbers that place them.
 * That is more than their rounding, so boxes that touch show no cracks. */
#define HAIR 1e-6F

struct frame_lanes {
    struct vectors corner;
    struct vectors edges[3];
};

ALWAYS_INLINE struct frame_lanes gather_frames(const struct batch *batch, ints lanes, float scale)
{
    enum { WORDS = sizeof(struct lane_frame) / sizeof(float) };
    floats words[WORDS];
    UNROLLED_FOR (int i = 0; i < WORDS; i += 4)
        gather_quads((const float *)batch->frames + i, lanes * WORDS, &words[i]);
    struct vectors rows[4];
    UNROLLED_FOR (ptrdiff_t i = 0; i < 4; i++)
        rows[i] = scaled((struct vectors){words[3 * i], words[3 * i + 1], words[3 * i + 2]},
                         every(scale));
    return (struct frame_lanes){rows[3], {rows[0], rows[1], rows[2]}};
}

/* In a draft, up to 256. */
ALWAYS_INLINE ints flat_brightness(const struct flat_light *light, struct vectors normal)
{
    const floats brightness =
        FLAT_AMBIENT + along(normal, light->fill) + lanes_max(along(normal, light->sun), every(0));
    return CONVERT_LANES(lanes_saturate(brightness) * 256, ints);
}

/* Stores the blocks from `low` to `high` along one side, or none if no sample lies between. */
ALWAYS_INLINE void store_span(int32_t *first, int32_t *end, floats low, floats high, float side)
{
    const ints from = CONVERT_LANES(lanes_clamp(low + 0.5F, 0, side), ints);
    const ints to = CONVERT_LANES(lanes_clamp(high + 0.5F, 0, side), ints);
    store_ints(first, from >> 2);
    store_ints(end, choose_ints(lanes_negative(from - to), (to + 3) >> 2, every_int(0)));
}

ALWAYS_INLINE void project_lanes(const struct lens *lens, struct batch *batch, int lane,
                                 bool parallel)
{
    const struct frame_lanes frames = gather_frames(batch, lane_numbers() + lane, lens->scale);
    struct vectors centre = frames.corner;
    struct vectors halves[3];
    for (int i = 0; i < 3; i++) {
        halves[i] = scaled(frames.edges[i], every(0.5F));
        centre = (struct vectors){centre.x + halves[i].x, centre.y + halves[i].y,
                                  centre.z + halves[i].z};
    }
    const floats depth = along(centre, lens->rays.forward);
    const floats inverse = parallel ? every(1) : 1 / depth;
    const floats x = along(centre, lens->to_x) * inverse;
    const floats y = along(centre, lens->to_y) * inverse;
    floats reach_x = every(0);
    floats reach_y = every(0);
    floats reach_depth = every(0);
    for (int i = 0; i < 3; i++) {
        const floats deeper = along(halves[i], lens->rays.forward);
        reach_x += lanes_abs(along(halves[i], lens->to_x) - (parallel ? every(0) : x * deeper));
        reach_y += lanes_abs(along(halves[i], lens->to_y) - (parallel ? every(0) : y * deeper));
        reach_depth += lanes_abs(deeper);
    }
    const floats closest = depth - reach_depth - (lanes_abs(depth) + reach_depth) * HAIR;
    const floats nearness = parallel ? ORTHOGRAPHIC_FAR - closest : 1 / closest;
    const floats spread = parallel ? every(1) : nearness;
    floats spans[4] = {x + lens->centre_x - reach_x * spread - lens->margin,
                       y + lens->centre_y - reach_y * spread - lens->margin,
                       x + lens->centre_x + reach_x * spread + lens->margin,
                       y + lens->centre_y + reach_y * spread + lens->margin};
    floats nearest = nearness * lens->depth_margin;
    if (!parallel) {
        /* What reaches behind the eye may be anywhere, unless all of it is there. */
        const mask in_front = lanes_less(every(0), closest);
        const floats anywhere =
            choose(lanes_less(depth + reach_depth, every(0)), every(0), every(TILE_SIDE));
        for (int i = 0; i < 4; i++)
            spans[i] = choose(in_front, spans[i], i < 2 ? every(0) : anywhere);
        nearest = choose(in_front, nearest, every(INFINITY));
    }
    store_span(&batch->rect[0][lane], &batch->rect[2][lane], spans[0], spans[2], lens->width);
    store_span(&batch->rect[1][lane], &batch->rect[3][lane], spans[1], spans[3], lens->height);
    store(&batch->nearest[lane], nearest);
}

static uint32_t project(const struct lens *lens, struct batch *batch, int count)
{
    uint32_t showing = 0;
    uint32_t small = 0;
    for (int lane = 0; lane < count; lane += LANES) {
        if (lens->rays.orthographic)
            project_lanes(lens, batch, lane, true);
        else
            project_lanes(lens, batch, lane, false);
        const ints across = load_ints(&batch->rect[0][lane]) - load_ints(&batch->rect[2][lane]);
        const ints down = load_ints(&batch->rect[1][lane]) - load_ints(&batch->rect[3][lane]);
        showing |= mask_bits(lanes_negative(across & down)) << lane;
        const ints fits = (-across - SMALL_BOX_COLUMNS - 1) & (-down - SMALL_BOX_ROWS - 1);
        small |= mask_bits(lanes_negative(fits & -load_ints(&batch->is_box[lane])) &
                           lanes_less(load(&batch->nearest[lane]), every(INFINITY)))
                 << lane;
    }
    showing &= (uint32_t)((UINT64_C(1) << count) - 1);
    batch->small = small & showing;
    return showing;
}

/* Exact for a face square to a world axis, so that such faces in one plane get one equation. */
ALWAYS_INLINE struct vectors unit_normal(struct vectors a, struct vectors b)
{
    const struct vectors n = {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
    const floats length = lanes_sqrt(dot(n, n));
    return (struct vectors){n.x / length, n.y / length, n.z / length};
}

/* The edge at a length near 1, whatever its own. */
ALWAYS_INLINE struct vectors direction_of(struct vectors edge)
{
    const floats inverse = 1 / (lanes_abs(edge.x) + lanes_abs(edge.y) + lanes_abs(edge.z));
    return (struct vectors){edge.x * inverse, edge.y * inverse, edge.z * inverse};
}

/* The planes normal . p = low and normal . p = high. */
struct slab {
    struct vectors normal;
    floats low;
    floats high;
    floats hair;
};

/* These return which lanes see the low plane as their first. */
ALWAYS_INLINE mask perspective_slab(const struct rays *rays, const struct slab *slab,
                                    floats fields[SLAB_FIELDS])
{
    const floats least = slab->hair / 16;
    const mask below = lanes_less(least, slab->low);
    const mask above = lanes_less(slab->high, -least);
    const floats low_behind = slab->low - slab->hair;
    const floats high_behind = slab->high + slab->hair;
    const floats first = choose(below, slab->low, choose(above, slab->high, high_behind));
    const floats inverse = 1 / first;
    fields[SLAB_A] = along(slab->normal, rays->across) * inverse;
    fields[SLAB_B] = along(slab->normal, rays->down) * inverse;
    fields[SLAB_C] = along(slab->normal, rays->start) * inverse;
    fields[SLAB_RATIO] = first / choose(below, high_behind, low_behind);
    fields[SLAB_SHIFT] = every(0);
    fields[SLAB_BETWEEN] = choose(below | above, every(0), every(1));
    return below;
}

/* A plane along the rays is tilted by less than a hair. */
ALWAYS_INLINE mask parallel_slab(const struct rays *rays, const struct slab *slab,
                                 floats fields[SLAB_FIELDS])
{
    const floats facing = along(slab->normal, rays->forward);
    const mask low_first = lanes_less(every(0), facing);
    const floats steepness = 1 / lanes_max(lanes_abs(facing), every(0x1p-24F));
    const floats inverse = choose(low_first, steepness, -steepness);
    const floats first = choose(low_first, slab->low, slab->high);
    fields[SLAB_A] = along(slab->normal, rays->across) * inverse;
    fields[SLAB_B] = along(slab->normal, rays->down) * inverse;
    fields[SLAB_C] = ORTHOGRAPHIC_FAR + (along(slab->normal, rays->start) - first) * inverse;
    fields[SLAB_RATIO] = every(1);
    fields[SLAB_SHIFT] = (slab->low - slab->high - slab->hair) * steepness;
    fields[SLAB_BETWEEN] = every(0);
    return low_first;
}

static void set_up_boxes(struct tile *tile, const int32_t *lanes, int count)
{
    const struct lens *lens = &tile->lens;
    struct batch *batch = &tile->batch;
    const bool parallel = lens->rays.orthographic;
    batch->unusual = parallel ? UINT32_MAX : 0;
    for (int lane = 0; lane < count; lane += LANES) {
        const ints from = lanes ? load_ints(&lanes[lane]) : lane_numbers() + lane;
        const struct frame_lanes frames = gather_frames(batch, from, lens->scale);
        const struct vectors corner = frames.corner;
        const struct vectors *edges = frames.edges;
        floats nearest[4];
        gather_quads(batch->nearest, from, nearest);
        const floats distance = parallel ? every(1) : 1 / nearest[0];
        const struct vectors directions[3] = {direction_of(edges[0]), direction_of(edges[1]),
                                              direction_of(edges[2])};
        UNROLLED_FOR (int i = 0; i < 3; i++) {
            const struct vectors n = unit_normal(directions[(i + 1) % 3], directions[(i + 2) % 3]);
            const floats start = dot(n, corner);
            const floats thickness = dot(n, edges[i]);
            const floats sizes = lanes_abs(n.x * corner.x) + lanes_abs(n.y * corner.y) +
                                 lanes_abs(n.z * corner.z) + lanes_abs(thickness) + distance;
            const struct slab slab = {n, lanes_min(start, start + thickness),
                                      lanes_max(start, start + thickness), sizes * HAIR};
            floats fields[SLAB_FIELDS];
            const mask low_first = parallel ? parallel_slab(&lens->rays, &slab, fields)
                                            : perspective_slab(&lens->rays, &slab, fields);
            for (int field = 0; field < SLAB_FIELDS; field++)
                store(&batch->slabs[i][field][lane], fields[field]);
            batch->unusual |= mask_bits(lanes_less(every(0), fields[SLAB_BETWEEN])) << lane;
            const struct vectors outward = scaled(n, choose(low_first, every(-1), every(1)));
            store(&batch->normals[i][0][lane], outward.x);
            store(&batch->normals[i][1][lane], outward.y);
            store(&batch->normals[i][2][lane], outward.z);
            store_ints(&batch->brightness[i][lane], flat_brightness(&tile->pass->light, outward));
        }
    }
}

#endif
