/* The commands that change the text, by the file that has them. They need only the workspace, and
 * each may rely on its situation in the key table. */
#ifndef CORBEL_TUI_EDITOR_COMMANDS_EDITING_H
#define CORBEL_TUI_EDITOR_COMMANDS_EDITING_H

#include "tui/editor/change.h"
#include "tui/editor/dialog.h"

#define EDIT_COMMAND(name) void command_##name(struct workspace *workspace, int argument UNUSED)

/* values.c; a nudge's argument is in tenths of a step */
EDIT_COMMAND(nudge);
EDIT_COMMAND(edit);
EDIT_COMMAND(type);
EDIT_COMMAND(range);
void slide_to(struct workspace *workspace, double fraction);

/* False after a refusal. */
bool check_expression(struct edit *edit, const char *text);

/* wires.c */
EDIT_COMMAND(wire);
EDIT_COMMAND(unwire);

/* Adds the names that the line could use, and then the operators and procedures. `line` may be
 * NULL, for a new row. */
void add_completions(const struct workspace *workspace, struct popup *popup,
                     const struct line *line);

/* outputs.c */
EDIT_COMMAND(to_output);
/* Whether an input or a row is of models or objects, and not made from the output for those. */
bool may_feed_output(struct arena *arena, const struct proc *proc, const struct node *named);
/* Shows a row in that output, if it is plain enough to add to. A model takes the place of the ones
 * that are named in `replaced`. Objects get an output if there is none. */
bool feed_output(struct edit *edit, const struct proc *proc, const char *name, struct type type,
                 const struct map *replaced);

/* new_row.c */
EDIT_COMMAND(new_row);

/* add.c */
enum addition { ADD_NEW, ADD_INSTEAD, ADD_AROUND };
EDIT_COMMAND(add);
EDIT_COMMAND(add_item);

/* rows.c */
EDIT_COMMAND(delete);
EDIT_COMMAND(shift);
EDIT_COMMAND(toggle_fold);
EDIT_COMMAND(mark);
EDIT_COMMAND(mute);
EDIT_COMMAND(copy);
EDIT_COMMAND(paste);
EDIT_COMMAND(rename);
EDIT_COMMAND(extract);
EDIT_COMMAND(inline_call);
/* Rows, or whole procedures. */
void paste_text(struct workspace *workspace, const char *text);

/* Where a new row goes. */
size_t place_for_row(const struct workspace *workspace);

/* pins.c */
EDIT_COMMAND(add_pin); /* LINE_INPUT or LINE_OUTPUT */
EDIT_COMMAND(retype);
EDIT_COMMAND(promote);

/* files.c */
enum file_purpose { FILE_TO_OPEN, FILE_TO_MOVE_TO, FILE_TO_COPY_TO };
EDIT_COMMAND(choose_file);

/* procs.c */
EDIT_COMMAND(new_proc);
EDIT_COMMAND(duplicate_proc);
EDIT_COMMAND(rename_proc);
EDIT_COMMAND(delete_proc);

#endif
