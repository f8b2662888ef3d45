#include "raster/encode/cells.h"

#include "src/base/memory.h"
#include "src/base/utf8.h"

#include <stdlib.h>
#include <string.h>

void cell_grid_fit(struct cell_grid *grid, const struct image *image, enum colour_depth depth)
{
    const int columns = image->width / CELL_WIDTH;
    const int rows = image->height / CELL_HEIGHT;
    grid->cells = memory_resize(grid->cells, (size_t)columns * (size_t)rows, sizeof *grid->cells);
    *grid = (struct cell_grid){columns, rows, depth, grid->cells};
}

void cell_grid_free(struct cell_grid *grid)
{
    free(grid->cells);
    *grid = (struct cell_grid){0};
}

/* `base` is 30 for ink and 40 for paper. */
static void write_colour(struct text *out, int base, int32_t colour, enum colour_depth depth)
{
    const uint32_t rgba = (uint32_t)colour;
    if (colour == CELL_DEFAULT)
        text_format(out, "%d;", base + 9);
    else if (depth == COLOURS_24_BIT)
        text_format(out, "%d;2;%u;%u;%u;", base + 8, rgba_channel(rgba, 0), rgba_channel(rgba, 1),
                    rgba_channel(rgba, 2));
    else if (depth == COLOURS_256)
        text_format(out, "%d;5;%d;", base + 8, colour);
    else
        text_format(out, "%d;", colour < 8 ? base + colour : base + 52 + colour);
}

void cell_write(struct text *out, const struct cell *cell, enum colour_depth depth,
                struct cell *pen)
{
    const bool shows_ink = cell->glyph != ' ' || cell->reversed;
    const int32_t ink = shows_ink ? cell->ink : pen->ink;
    if (ink != pen->ink || cell->paper != pen->paper || cell->reversed != pen->reversed) {
        text_add(out, "\033[");
        if (cell->reversed != pen->reversed)
            text_add(out, cell->reversed ? "7;" : "27;");
        if (ink != pen->ink)
            write_colour(out, 30, ink, depth);
        if (cell->paper != pen->paper)
            write_colour(out, 40, cell->paper, depth);
        out->bytes[out->length - 1] = 'm';
        *pen = (struct cell){' ', ink, cell->paper, cell->reversed};
    }
    char bytes[UTF8_MAX_BYTES];
    text_append(out, bytes, utf8_write(cell->glyph, bytes));
}

void cell_grid_write(struct text *out, const struct cell_grid *grid)
{
    for (int row = 0; row < grid->rows; row++) {
        int end = grid->columns;
        while (end > 0 &&
               memcmp(cell_at(grid, end - 1, row), &BLANK_CELL, sizeof(struct cell)) == 0)
            end--;
        struct cell pen = BLANK_CELL;
        for (int column = 0; column < end; column++)
            cell_write(out, cell_at(grid, column, row), grid->depth, &pen);
        text_add(out, memcmp(&pen, &BLANK_CELL, sizeof pen) == 0 ? "\n" : "\033[m\n");
    }
}
