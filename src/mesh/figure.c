#include "src/mesh/figure.h"

struct vec3 outlines_normal(const outline_loops *outlines)
{
    struct vec3 widest = vec3(0, 0, 0);
    struct vec3 total = widest;
    for (const struct outline_loop *loop = outlines->items;
         loop && loop < outlines->items + outlines->count; loop++) {
        for (size_t i = 2; i < loop->count; i++) {
            const struct vec3 area = vec3_cross(vec3_subtract(loop->points[i - 1], loop->points[0]),
                                                vec3_subtract(loop->points[i], loop->points[0]));
            widest = vec3_dot(area, area) > vec3_dot(widest, widest) ? area : widest;
            total = vec3_add(total, area);
        }
    }
    /* The two halves of a figure of eight cancel. */
    const struct vec3 normal = vec3_length(total) > 1e-3 * vec3_length(widest) ? total : widest;
    return vec3_length(normal) > 0 ? vec3_unit(normal) : vec3(0, 0, 1);
}

static int32_t steps_in(const struct figure *figure, double distance)
{
    const double steps = distance / figure->grid.step;
    return (int32_t)lround(CLAMP(steps, -FIGURE_GRID_STEPS, 2 * FIGURE_GRID_STEPS));
}

void figure_snap(const struct figure *figure, struct figure_corner *corner)
{
    const struct vec3 flat =
        vec3_subtract(linear_apply(&figure->grid.to_plane, corner->point), figure->grid.low);
    corner->x = steps_in(figure, flat.x);
    corner->y = steps_in(figure, flat.y);
}

static size_t first_not_before(const struct figure *figure, size_t low, int32_t x, int32_t y)
{
    for (size_t high = figure->corners.count; low < high;) {
        const size_t middle = (low + high) / 2;
        const struct figure_corner *corner = &figure->corners.items[middle];
        if (corner->x < x || (corner->x == x && corner->y < y))
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

uint32_t figure_corner_near(const struct figure *figure, uint32_t from, int32_t x, int32_t y)
{
    size_t at = from;
    for (int32_t column = x - FIGURE_NEAR; column <= x + FIGURE_NEAR; column++) {
        at = first_not_before(figure, at, column, y - FIGURE_NEAR);
        if (at == figure->corners.count)
            break;
        const struct figure_corner *corner = &figure->corners.items[at];
        if (corner->x == column && corner->y <= y + FIGURE_NEAR)
            return (uint32_t)at;
    }
    return FIGURE_NONE;
}
