/* The commands, by the file that has them. Each may rely on its situation in the key table. */
#ifndef CORBEL_TUI_EDITOR_COMMANDS_COMMANDS_H
#define CORBEL_TUI_EDITOR_COMMANDS_COMMANDS_H

#include "tui/editor/commands/editing.h"
#include "tui/editor/editor.h"

#define COMMAND(name) \
    void command_##name(struct editor *editor, __attribute__((unused)) int argument)

/* move.c */
enum { MOVE_PAGE = 10, MOVE_ALL = 1 << 28 };
COMMAND(move);
COMMAND(unfold);
COMMAND(fold);
COMMAND(next_pane);
COMMAND(focus);
COMMAND(enlarge);

COMMAND(stop);
COMMAND(escape);

/* calls.c */
COMMAND(step_call);
COMMAND(go_to_call);
COMMAND(step_path); /* down, or with -1 up */
COMMAND(step_turn);
COMMAND(go_to_turn);
COMMAND(show_log);

/* jump.c */
COMMAND(search);
COMMAND(find_proc);
COMMAND(follow);
COMMAND(users);
COMMAND(callers);
COMMAND(back);
COMMAND(next_error);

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
COMMAND(dial_fineness);
COMMAND(next_cutaway);
COMMAND(move_cutaway);
COMMAND(toggle_grid);
COMMAND(toggle_perspective);
COMMAND(choose_display);
COMMAND(solo);
COMMAND(crosshair);
COMMAND(aim);
COMMAND(mark_point);
COMMAND(toggle_flaws);
COMMAND(pick);

/* inspect.c */
COMMAND(toggle_diagnostics);
COMMAND(next_heat);
COMMAND(next_heat_by);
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
COMMAND(bake);
COMMAND(toggle_threads);
void show_frame(struct editor *editor, double frame);

/* export.c */
enum export_kind { EXPORT_PNG, EXPORT_MESH, EXPORT_GRAPHVIZ };
COMMAND(export);
COMMAND(show_render_command);

/* general.c */
COMMAND(undo); /* with an argument, redo */
COMMAND(save);
COMMAND(save_as);

COMMAND(text_editor);
COMMAND(help);
COMMAND(redraw);
COMMAND(suspend);
COMMAND(quit);

#endif
