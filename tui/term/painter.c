#include "tui/term/painter.h"

#include "src/base/memory.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

#define SAVE_CURSOR "\0337\033[m"
#define RESTORE_CURSOR "\033[m\0338"

/* A colour that no cell has, so that its cell is sent again. */
enum { CELL_UNKNOWN = -2 };

void painter_take(struct painter *painter, struct picture *picture)
{
    const struct picture last = painter->picture;
    painter->picture = *picture;
    *picture = last;
    painter->unfinished = true;
}

void painter_forget(struct painter *painter)
{
    cell_grid_free(&painter->shown_cells);
    painter->shown_strips.count = 0;
    painter->unfinished = true;
    painter->next_row = 0;
}

static void move_to(struct text *out, int x, int y)
{
    text_format(out, "\033[%d;%dH", y + 1, x + 1);
}

static bool same_cell(const struct cell *a, const struct cell *b)
{
    return memcmp(a, b, sizeof *a) == 0;
}

static void prepare_cells(struct cell_grid *shown, const struct cell_grid *grid)
{
    const size_t count = (size_t)grid->columns * (size_t)grid->rows;
    if (!shown->cells) {
        *shown = (struct cell_grid){grid->columns, grid->rows, grid->depth,
                                    memory_zeroed(count, sizeof *shown->cells)};
        for (size_t i = 0; i < count; i++)
            shown->cells[i] = BLANK_CELL;
    }
    for (size_t i = 0; i < count && shown->depth != grid->depth; i++)
        if (!same_cell(&shown->cells[i], &BLANK_CELL))
            shown->cells[i].paper = CELL_UNKNOWN;
    shown->depth = grid->depth;
}

static void paint_cells(struct painter *painter, struct rect area, int row, struct cell *pen,
                        struct text *out)
{
    const struct cell_grid *grid = &painter->picture.grid;
    int cursor = -1;
    for (int column = 0; column < grid->columns; column++) {
        const struct cell *cell = cell_at(grid, column, row);
        struct cell *shown = cell_at(&painter->shown_cells, column, row);
        if (same_cell(cell, shown))
            continue;
        if (cursor < 0)
            move_to(out, area.x + column, area.y + row);
        else if (cursor < column)
            text_format(out, "\033[%dC", column - cursor);
        cell_write(out, cell, grid->depth, pen);
        *shown = *cell;
        cursor = column + 1;
    }
}

/* Whether tmux has dropped the row's strip for newer ones, which its next redraw would show. */
static bool is_dropped(const struct painter *painter, int row)
{
    const uint64_t number = painter->shown_strips.items[row].number;
    return painter->picture.form.in_tmux && number > 0 &&
           painter->strips_sent - number >= TMUX_KEPT_SIXELS;
}

/* Paints the strip that starts at the row, if one does. False if it is too large for `room`. */
static bool paint_strip(struct painter *painter, struct rect area, int row, size_t room,
                        struct text *out)
{
    const struct picture *picture = &painter->picture;
    const size_t strip = (size_t)(row / picture->form.strip_rows);
    if (row % picture->form.strip_rows != 0 || strip >= picture->strip_ends.count)
        return true;
    const size_t begin = strip > 0 ? picture->strip_ends.items[strip - 1] : 0;
    const size_t length = picture->strip_ends.items[strip] - begin;
    const struct hash hash = hash_of_bytes(picture->bytes.bytes + begin, length);
    const int end = MIN(row + picture->form.strip_rows, picture->form.rows);
    bool changed = false;
    for (int covered = row; covered < end; covered++)
        changed = changed || !hash_equal(painter->shown_strips.items[covered].hash, hash) ||
                  is_dropped(painter, covered);
    if (!changed || length > room)
        return !changed;
    painter->strips_sent++;
    for (int covered = row; covered < end; covered++)
        painter->shown_strips.items[covered] = (struct shown_strip){hash, painter->strips_sent};
    move_to(out, area.x, area.y + row);
    text_append(out, picture->bytes.bytes + begin, length);
    return true;
}

void painter_paint(struct painter *painter, struct rect area, size_t budget, struct text *out)
{
    const struct picture_form *form = &painter->picture.form;
    assert(form->columns <= area.width && form->rows <= area.height);
    const bool as_cells = display_is_text(form->display);
    if (as_cells)
        prepare_cells(&painter->shown_cells, &painter->picture.grid);
    while (painter->shown_strips.count < (size_t)form->rows)
        ARRAY_PUSH(NULL, &painter->shown_strips, (struct shown_strip){0});

    const size_t start = out->length;
    text_add(out, SAVE_CURSOR);
    const size_t first = out->length;
    struct cell pen = BLANK_CELL;
    int left = form->rows;
    for (; left > 0 && out->length - first < budget; left--) {
        const size_t room = out->length == first ? SIZE_MAX : budget - (out->length - first);
        if (as_cells)
            paint_cells(painter, area, painter->next_row, &pen, out);
        else if (!paint_strip(painter, area, painter->next_row, room, out))
            break;
        painter->next_row = (painter->next_row + 1) % form->rows;
    }
    painter->unfinished = left > 0;
    for (size_t strip = 0; !as_cells && strip < painter->picture.strip_ends.count; strip++)
        painter->unfinished |=
            is_dropped(painter, MIN((int)strip * form->strip_rows, form->rows - 1));
    if (out->length > first)
        text_add(out, RESTORE_CURSOR);
    else
        text_set_length(out, start);
}

void painter_free(struct painter *painter)
{
    picture_free(&painter->picture);
    cell_grid_free(&painter->shown_cells);
    free(painter->shown_strips.items);
}
