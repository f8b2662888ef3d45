/* The commands, by the file that has them. Each may rely on its situation in the key table. */
#ifndef CORBEL_TUI_EDITOR_COMMANDS_COMMANDS_H
#define CORBEL_TUI_EDITOR_COMMANDS_COMMANDS_H

#include "tui/editor/change.h"
#include "tui/editor/dialog.h"

#define COMMAND(name) \
    void command_##name(struct editor *editor, __attribute__((unused)) int argument)

/* move.c */
enum { MOVE_PAGE = 10, MOVE_ALL = 1 << 28 };
COMMAND(move);
COMMAND(unfold);
COMMAND(fold);
COMMAND(toggle_fold);
COMMAND(next_pane);
COMMAND(focus);
COMMAND(enlarge);
COMMAND(step_call);
COMMAND(go_to_call);
COMMAND(stop);
COMMAND(escape);

/* jump.c */
COMMAND(search);
COMMAND(find_proc);
COMMAND(follow);
COMMAND(users);
COMMAND(callers);
COMMAND(back);
COMMAND(next_error);

/* values.c; a nudge's argument is in tenths of a step */
COMMAND(nudge);
COMMAND(edit);
COMMAND(type);
COMMAND(range);
void slide_to(struct editor *editor, double fraction);

/* False unless the line has a number and a range of numbers. */
bool range_of(const struct line *line, double *number, double *low, double *high);

/* False after a refusal. */
bool check_expression(struct edit *edit, const char *text);

/* wires.c */
COMMAND(wire);
COMMAND(unwire);
COMMAND(to_output);

/* Adds the names that the line could use to the popup. Those that do not suit it have rank 2. */
void add_names_in_reach(const struct editor *editor, struct popup *popup, const struct line *line);

/* Shows a new model in the first Model output, if that is plain enough to add to. It takes the
 * place of `replaced`, which may be NULL. */
bool feed_output(struct edit *edit, const struct proc *proc, const char *name,
                 const char *replaced);

/* add.c */
enum addition { ADD_NEW, ADD_INSTEAD, ADD_AROUND };
COMMAND(add);
COMMAND(add_item);

/* rows.c */
COMMAND(delete);
COMMAND(shift);
COMMAND(mark);
COMMAND(mute);
COMMAND(copy);
COMMAND(paste);
COMMAND(rename);
COMMAND(extract);
COMMAND(inline_call);
void paste_rows(struct editor *editor, const char *rows);

/* Where a new row goes. */
size_t place_for_row(const struct editor *editor);

/* pins.c */
COMMAND(add_pin); /* LINE_INPUT or LINE_OUTPUT */
COMMAND(retype);
COMMAND(promote);

/* procs.c */
COMMAND(new_proc);
COMMAND(duplicate_proc);
COMMAND(rename_proc);
COMMAND(delete_proc);

/* view.c */
enum direction { LEFTWARD, RIGHTWARD, UPWARD, DOWNWARD };
COMMAND(toggle_flight);
COMMAND(look);
COMMAND(slide);
COMMAND(orbit);
COMMAND(pan);
COMMAND(zoom);
COMMAND(fit);
COMMAND(named_view);
COMMAND(scene_camera);
COMMAND(next_drawing);
COMMAND(toggle_grid);
COMMAND(toggle_perspective);
COMMAND(choose_display);
COMMAND(solo);
COMMAND(crosshair);
COMMAND(aim);
COMMAND(pick);

/* inspect.c */
COMMAND(toggle_diagnostics);
COMMAND(next_heat);
COMMAND(dial_heat);
COMMAND(toggle_tier);
COMMAND(toggle_octree);
COMMAND(step_tier);
COMMAND(highlight_node);
COMMAND(isolate);
COMMAND(analyse);
COMMAND(failed_block);
COMMAND(stop_inspecting);

/* animate.c */
COMMAND(step_frame);
COMMAND(go_to_frame);
COMMAND(play);
COMMAND(set_key);
COMMAND(delete_key);
COMMAND(reveal_object);
COMMAND(toggle_threads);
void show_frame(struct editor *editor, double frame);

/* export.c */
enum export_kind { EXPORT_PNG, EXPORT_MESH, EXPORT_GRAPHVIZ };
COMMAND(export);
COMMAND(show_render_command);

/* file.c */
COMMAND(undo); /* with an argument, redo */
COMMAND(save);
COMMAND(save_as);

COMMAND(help);
COMMAND(redraw);
COMMAND(suspend);
COMMAND(quit);

#endif
