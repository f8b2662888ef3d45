/* World-aligned bounding boxes. */
#ifndef CORBEL_MATHS_BOUNDS_H
#define CORBEL_MATHS_BOUNDS_H

#include "src/maths/affine.h"

struct bounds {
    struct vec3 low;
    struct vec3 high;
};

static inline struct bounds bounds_empty(void)
{
    return (struct bounds){vec3(INFINITY, INFINITY, INFINITY),
                           vec3(-INFINITY, -INFINITY, -INFINITY)};
}

static inline bool bounds_is_empty(const struct bounds *bounds)
{
    return bounds->low.x > bounds->high.x;
}

static inline struct bounds bounds_union(const struct bounds *a, const struct bounds *b)
{
    return (struct bounds){vec3_min(a->low, b->low), vec3_max(a->high, b->high)};
}

static inline void bounds_include(struct bounds *bounds, struct vec3 point)
{
    bounds->low = vec3_min(bounds->low, point);
    bounds->high = vec3_max(bounds->high, point);
}

static inline bool bounds_touch(const struct bounds *a, const struct bounds *b)
{
    const struct vec3 shared = vec3_subtract(vec3_min(a->high, b->high), vec3_max(a->low, b->low));
    return shared.x >= 0 && shared.y >= 0 && shared.z >= 0;
}

static inline bool bounds_hold(const struct bounds *outer, const struct bounds *inner)
{
    const struct bounds both = bounds_union(outer, inner);
    return vec3_equal(both.low, outer->low) && vec3_equal(both.high, outer->high);
}

static inline struct bounds bounds_moved(const struct bounds *bounds, struct vec3 by)
{
    return (struct bounds){vec3_add(bounds->low, by), vec3_add(bounds->high, by)};
}

static inline struct vec3 bounds_size(const struct bounds *bounds)
{
    return vec3_subtract(bounds->high, bounds->low);
}

static inline struct vec3 bounds_centre(const struct bounds *bounds)
{
    return vec3_scale(vec3_add(bounds->low, bounds->high), 0.5);
}

/* The box around the image of one that is not empty. */
static inline struct bounds bounds_mapped(const struct bounds *bounds, const struct affine *map)
{
    struct bounds image = {map->move, map->move};
    for (int i = 0; i < 3; i++) {
        const struct vec3 a = vec3_scale(map->linear.columns[i], bounds->low.at[i]);
        const struct vec3 b = vec3_scale(map->linear.columns[i], bounds->high.at[i]);
        image.low = vec3_add(image.low, vec3_min(a, b));
        image.high = vec3_add(image.high, vec3_max(a, b));
    }
    return image;
}

/* Bits 0, 1 and 2 of `corner` choose the high side in x, y and z. */
static inline struct vec3 bounds_corner(const struct bounds *bounds, int corner)
{
    return vec3(corner & 1 ? bounds->high.x : bounds->low.x,
                corner & 2 ? bounds->high.y : bounds->low.y,
                corner & 4 ? bounds->high.z : bounds->low.z);
}

#endif
