#include "src/detail/octree.h"

enum { LEAST_LEVEL = -200 };

struct octant octant_of(const struct bounds *bounds)
{
    const struct vec3 size = bounds_size(bounds);
    const double longest = fmin(fmax(size.x, fmax(size.y, size.z)), 0x1p200);
    struct octant octant = {.level = LEAST_LEVEL};
    /* Rounding must not push a detail of just a power of two into the next size. */
    if (longest > ldexp(1, LEAST_LEVEL))
        frexp(longest * (1 - 1e-9), &octant.level);
    for (int i = 0; i < 3; i++)
        octant.at[i] = floor(ldexp(bounds_centre(bounds).at[i], -octant.level)) + 0.0;
    return octant;
}

struct bounds octant_bounds(struct octant octant)
{
    const double edge = ldexp(1, octant.level);
    const struct vec3 low = vec3_scale(vec3(octant.at[0], octant.at[1], octant.at[2]), edge);
    return (struct bounds){low, vec3_add(low, vec3(edge, edge, edge))};
}

struct octant octant_above(struct octant octant, int level)
{
    for (int i = 0; i < 3; i++)
        octant.at[i] = floor(ldexp(octant.at[i], octant.level - level)) + 0.0;
    octant.level = level;
    return octant;
}

bool octant_holds(struct octant outer, struct octant inner)
{
    const struct octant above = octant_above(inner, outer.level);
    return inner.level <= outer.level && above.at[0] == outer.at[0] && above.at[1] == outer.at[1] &&
           above.at[2] == outer.at[2];
}
