/* The turn of each loop that the editor shows. What lies inside a loop has no one value in a call,
 * so it is copied into a row that runs only that turn, and the probe reads the row. */
#ifndef CORBEL_TUI_EDITOR_CALLS_TURNS_H
#define CORBEL_TUI_EDITOR_CALLS_TURNS_H

#include "tui/editor/outline.h"

/* Endings for the key of a `for` line, under which its item and the length of its list are read. */
#define TURN_ITEM "#item"
#define TURN_COUNT "#count"

/* A zeroed set has every loop at its first turn. */
struct turns {
    struct arena arena;
    struct map by_loop;
};

/* A `for`, and the row that it is in. */
struct loop {
    const struct clause *clause;
    const struct row *row;
};

typedef ARRAY(struct loop) loop_list;

/* Those whose items can be used at an offset of the procedure's file, the outermost first. */
loop_list loops_around(struct arena *arena, const struct proc *proc, uint32_t offset);
/* The `for` line of the innermost loop that a line is in, or is. NULL if that is not unfolded. */
const struct line *loop_line_of(const struct outline *outline, const struct line *line);

uint32_t turn_of(const struct turns *turns, const struct proc *proc, struct loop loop);
void turn_set(struct turns *turns, const struct proc *proc, struct loop loop, uint32_t turn);

/* Adds the rows to an edit of the outline's file. The map gets, for the key of each new row's line,
 * the key under which to read it. */
void turns_add_rows(const struct turns *turns, const struct outline *outline, struct edit *edit,
                    struct map *keys);

#endif
