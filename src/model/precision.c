#include "src/model/precision.h"

#include <float.h>

#define MILLIMETRE 1e-3

double greatest_coordinate(const struct bounds *bounds)
{
    if (bounds_is_empty(bounds))
        return 0;
    const struct vec3 reach = vec3_max(vec3_abs(bounds->low), vec3_abs(bounds->high));
    return fmax(reach.x, fmax(reach.y, reach.z));
}

static double detail_to_keep(const struct bounds *bounds)
{
    const double size = vec3_length(bounds_size(bounds));
    return size > 0 && size < 1 ? size * MILLIMETRE : MILLIMETRE;
}

bool floats_lose_detail(const struct bounds *bounds)
{
    return greatest_coordinate(bounds) * FLT_EPSILON > detail_to_keep(bounds);
}

int digits_for_detail(const struct bounds *bounds)
{
    int digits = FLT_DECIMAL_DIG;
    if (!floats_lose_detail(bounds))
        return digits;
    double step = 1e-30; /* of the last digit */
    while (step * 1e9 <= greatest_coordinate(bounds))
        step *= 10;
    for (; digits < DBL_DECIMAL_DIG && step > detail_to_keep(bounds) / 4; digits++)
        step /= 10;
    return digits;
}

struct vec3 cell_of(struct vec3 point, struct vec3 middle, double side)
{
    const struct vec3 cells = vec3_divide(vec3_subtract(point, middle), side);
    return vec3(round(cells.x), round(cells.y), round(cells.z));
}

struct vec3 round_origin(struct vec3 point, double size)
{
    const double step = size > 0x1p-60 && size < 1 ? ldexp(1, ilogb(size)) : 1;
    return vec3_scale(cell_of(point, vec3(0, 0, 0), step), step);
}
