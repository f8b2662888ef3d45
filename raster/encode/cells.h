/* Pictures made of characters. */
#ifndef CORBEL_RASTER_ENCODE_CELLS_H
#define CORBEL_RASTER_ENCODE_CELLS_H

#include "raster/image/image.h"
#include "src/base/text.h"

/* The pixels that make one cell. */
enum { CELL_WIDTH = 4, CELL_HEIGHT = 8, CELL_PIXELS = CELL_WIDTH * CELL_HEIGHT };

enum colour_depth { COLOURS_NONE, COLOURS_16, COLOURS_256, COLOURS_24_BIT };

/* The terminal's own colour. Any other is an index, or in 24 bits the low bytes of an rgba. */
enum { CELL_DEFAULT = -1 };

struct cell {
    uint32_t glyph;
    int32_t ink;
    int32_t paper;
    int32_t reversed; /* the two swap, which is how a glyph gets the terminal's background */
};

#define BLANK_CELL ((struct cell){' ', CELL_DEFAULT, CELL_DEFAULT, false})

/* A zeroed grid is empty. */
struct cell_grid {
    int columns;
    int rows;
    enum colour_depth depth;
    struct cell *cells;
};

static inline struct cell *cell_at(const struct cell_grid *grid, int column, int row)
{
    return &grid->cells[(size_t)row * (size_t)grid->columns + (size_t)column];
}

/* Makes room for the image's cells. */
void cell_grid_fit(struct cell_grid *grid, const struct image *image, enum colour_depth depth);
void cell_grid_free(struct cell_grid *grid);

/* Appends a cell, after whatever changes `*pen`, the colours in force, into its own. */
void cell_write(struct text *out, const struct cell *cell, enum colour_depth depth,
                struct cell *pen);

/* Appends the grid as lines, without the blanks at their ends. */
void cell_grid_write(struct text *out, const struct cell_grid *grid);

#endif
