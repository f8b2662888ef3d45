/* Surfaces from heights. */
#include "src/base/memory.h"
#include "src/mesh/heightfield.h"
#include "src/ops/modelling.h"
#include "src/ops/table.h"

/* `field` has its heights, and their layout. */
static bool give_field(struct op_call *call, struct heightfield field)
{
    field.frame = *pin_frame(call, 1);
    field.base = pin_float(call, 2);
    field.stop = call->stop;
    if (field.columns < 2 || field.rows < 2)
        return op_fail(call, "a heightfield needs at least 2 rows of 2 heights, not %zu of %zu",
                       field.rows, field.columns);
    if (!check_not_negative(call, "a heightfield's base", field.base))
        return false;
    struct mesh mesh = {.arena = &call->scratch};
    if (!mesh_heightfield(&mesh, &field))
        return op_fail_stopped(call);
    return give_mesh(call, &mesh, pin_float(call, 4));
}

static bool field_of_rows(struct op_call *call)
{
    const struct block *rows = pin_list(call, 0);
    const size_t columns = rows->count > 0 ? value_block(rows->items)->count : 0;
    if (pin_int(call, 3) != 0 && (size_t)pin_int(call, 3) != columns)
        return op_fail(call, "the rows have %zu height%s each, so leave columns out", columns,
                       plural(columns));
    double *heights = ARENA_ARRAY(&call->scratch, double, memory_bytes(rows->count, columns));
    for (size_t i = 0; i < rows->count; i++) {
        const struct block *row = value_block(rows->items + i * WORD);
        if (row->count != columns)
            return op_fail(call, "row %zu has %zu height%s, but row 0 has %zu", i, row->count,
                           plural(row->count), columns);
        memcpy(heights + i * columns, row->items, columns * sizeof *heights);
    }
    return give_field(call, (struct heightfield){heights, columns, .rows = rows->count});
}

static bool field_of_list(struct op_call *call)
{
    const struct block *list = pin_list(call, 0);
    uint32_t given;
    if (!pin_count(call, 3, "the number of columns", 0, MOST_DIVISIONS, &given))
        return false;
    const size_t columns = given ? given : (size_t)fmax(round(sqrt((double)list->count)), 1);
    if (!given && columns * columns != list->count)
        return op_fail(call, "%zu heights do not make a square; say how many columns there are",
                       list->count);
    if (list->count % columns != 0)
        return op_fail(call, "%zu heights do not make whole rows of %zu", list->count, columns);
    return give_field(call, (struct heightfield){(const double *)list->items, columns,
                                                 .rows = list->count / columns});
}

static bool field_of_image(struct op_call *call)
{
    const struct bitmap *bitmap = pin_image(call, 0);
    const size_t columns = bitmap->levels[0].width;
    const size_t rows = bitmap->levels[0].height;
    if (pin_int(call, 3) != 0 && (size_t)pin_int(call, 3) != columns)
        return op_fail(call, "the image has %zu column%s, so leave columns out", columns,
                       plural(columns));
    double *heights = ARENA_ARRAY(&call->scratch, double, rows *columns);
    for (size_t y = 0; y < rows; y++)
        for (size_t x = 0; x < columns; x++)
            heights[y * columns + x] = bitmap_grey(bitmap, (rows - 1 - y) * columns + x);
    return give_field(call, (struct heightfield){heights, columns, .rows = rows});
}

#define FIELD_PINS(heights)                                                                      \
    "(heights: " heights ", frame: Frame = frame(), base: Float = 0, columns: Int = 0, crease: " \
    "Float = 60) -> (model: Model)"

static const struct op ops[] = {
    {"heightfield", FIELD_PINS("[[Float]]"), field_of_rows,
     .help = "Terrain over the frame's bottom, from rows of heights that start at its -Y side. A "
             "height of 1 is the frame's top, so in a frame 1 high they are metres. One flat list "
             "is cut into rows of so many columns, or else a square. An image is seen from above, "
             "and white is 1. With a base it is a solid, "
             "which goes that far below the frame and below its lowest point.",
     .example = "heightfield([1 + cos(30 * x) * cos(20 * y) for y in range(25) for x in "
                "range(25)], frame((2, 2, 0.2)), 0.1)"},
    {"heightfield", FIELD_PINS("[Float]"), .function = field_of_list},
    {"heightfield", FIELD_PINS("Image"), .function = field_of_image},
};

const struct op_family terrain_ops = {"Terrain", ops, COUNT_OF(ops)};
