#include "src/mesh/heightfield.h"

#include <assert.h>

static struct vec3 point_of(const struct heightfield *field, size_t index, double metres_up)
{
    const size_t row = index / field->columns;
    const struct vec3 size = field->frame.size;
    return frame_reach(
        &field->frame,
        vec3(size.x * ((double)(index % field->columns) / (double)(field->columns - 1)),
             size.y * ((double)row / (double)(field->rows - 1)), metres_up));
}

/* It is split along the more level diagonal, so that ridges and valleys are not notched. */
static void add_cell(struct mesh *mesh, const struct heightfield *field, uint32_t first)
{
    const uint32_t above = first + (uint32_t)field->columns;
    const double *heights = field->heights;
    if (fabs(heights[first] - heights[above + 1]) <= fabs(heights[first + 1] - heights[above]))
        mesh_add_quad(mesh, first, first + 1, above + 1, above);
    else
        mesh_add_quad(mesh, first + 1, above + 1, above, first);
}

static void add_base(struct mesh *mesh, const struct heightfield *field, double floor)
{
    const struct vec3 size = field->frame.size;
    const uint32_t hub =
        mesh_add_point(mesh, frame_reach(&field->frame, vec3(size.x / 2, size.y / 2, floor)));
    const int64_t strides[4] = {1, (int64_t)field->columns, -1, -(int64_t)field->columns};
    uint32_t top = 0;
    uint32_t foot = mesh_add_point(mesh, point_of(field, 0, floor));
    for (int side = 0; side < 4; side++) {
        for (size_t i = 1; i < (side % 2 ? field->rows : field->columns); i++) {
            const uint32_t next_top = (uint32_t)(top + strides[side]);
            const uint32_t next_foot =
                next_top == 0 ? hub + 1 : mesh_add_point(mesh, point_of(field, next_top, floor));
            mesh_add_quad(mesh, foot, next_foot, next_top, top);
            mesh_add_triangle(mesh, hub, next_foot, foot);
            top = next_top;
            foot = next_foot;
        }
    }
}

bool mesh_heightfield(struct mesh *mesh, const struct heightfield *field)
{
    assert(field->columns >= 2 && field->rows >= 2);
    const double count = (double)field->columns * (double)field->rows;
    const double rim = 2 * (double)(field->columns + field->rows);
    mesh_reserve(mesh, count + rim, 2 * count + 3 * rim);
    double lowest = 0;
    for (size_t row = 0, index = 0; row < field->rows; row++) {
        for (size_t column = 0; column < field->columns; column++, index++) {
            const double metres_up = field->heights[index] * field->frame.size.z;
            lowest = fmin(lowest, metres_up);
            mesh_add_point(mesh, point_of(field, index, metres_up));
            if (row > 0 && column > 0)
                add_cell(mesh, field, (uint32_t)(index - field->columns - 1));
        }
        if (stop_requested(field->stop))
            return false;
    }
    mesh->two_sided = field->base == 0;
    if (field->base > 0)
        add_base(mesh, field, lowest - field->base);
    return true;
}
