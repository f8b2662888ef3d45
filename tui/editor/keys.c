#include "tui/editor/keys.h"

#include "tui/editor/commands/commands.h"
#include "tui/editor/situation.h"

enum {
    PROCS = 1 << PANE_PROCS,
    GRAPH = 1 << PANE_GRAPH | 1 << PANE_PROPERTIES,
    VIEW = 1 << PANE_PREVIEW,
    OBJECTS = 1 << PANE_OBJECTS,
    LISTS = PROCS | GRAPH | OBJECTS,
    ALL = LISTS | VIEW,
};

#define CTRL KEY_CONTROL
#define SHIFT(key) ((key) | KEY_WITH_SHIFT)
#define IF_TAKING(part, function) \
    _Generic((function), void (*)(struct part *, int) : (function), default : NULL)
#define RUN(function)                                               \
    {                                                               \
        IF_TAKING(editor, function), IF_TAKING(workspace, function) \
    }
#define HEADING(title)  \
    {                   \
        .help = (title) \
    }

static COMMAND(palette);

/* Of commands that share a key, the first that applies runs. Hints appear in this order. */
/* clang-format off */
const struct command key_table[] = {
    HEADING("While building, aiming, flying or inspecting"),
    {"stop", {KEY_ESCAPE, CTRL('c')}, ALL, IS_BUSY, RUN(command_stop), 0, "stop a bake, or a build that takes too long", "stop"},
    {"next-error", {'!'}, ALL, HAS_FAULTS, RUN(command_next_error), 0, "go to the next error", "next error"},
    {"failed-block", {'!'}, ALL, HAS_FAILED_BLOCKS, RUN(command_failed_block), 0, "go to why a block failed", "failed block"},
    {"pick", {KEY_RETURN}, VIEW, IS_AIMING, RUN(command_pick), 0, "go to what made the point under the crosshair", "go to it"},
    {"mark-point", {'m'}, VIEW, IS_AIMING, RUN(command_mark_point), 0, "measure from the point under the crosshair", "measure from here"},
    {"aim-left", {'h', KEY_ARROW_LEFT}, VIEW, IS_AIMING, RUN(command_aim), LEFTWARD, "move the crosshair left", "aim"},
    {"aim-down", {'j', KEY_ARROW_DOWN}, VIEW, IS_AIMING, RUN(command_aim), DOWNWARD, "move the crosshair down", "aim"},
    {"aim-up", {'k', KEY_ARROW_UP}, VIEW, IS_AIMING, RUN(command_aim), UPWARD, "move the crosshair up", "aim"},
    {"aim-right", {'l', KEY_ARROW_RIGHT}, VIEW, IS_AIMING, RUN(command_aim), RIGHTWARD, "move the crosshair right", "aim"},
    {"look-left", {'h', KEY_ARROW_LEFT}, VIEW, IS_FLYING, RUN(command_look), LEFTWARD, "in flight, look left", "look"},
    {"look-down", {'j', KEY_ARROW_DOWN}, VIEW, IS_FLYING, RUN(command_look), DOWNWARD, "in flight, look down", "look"},
    {"look-up", {'k', KEY_ARROW_UP}, VIEW, IS_FLYING, RUN(command_look), UPWARD, "in flight, look up", "look"},
    {"look-right", {'l', KEY_ARROW_RIGHT}, VIEW, IS_FLYING, RUN(command_look), RIGHTWARD, "in flight, look right", "look"},
    {"fly-forward", {'i', ' ', KEY_PAGE_UP}, VIEW, IS_FLYING, RUN(command_zoom), 1, "fly forward", "fly"},
    {"fly-back", {'o', KEY_PAGE_DOWN}, VIEW, IS_FLYING, RUN(command_zoom), -1, "fly back", "fly"},
    {"fly-left", {'H'}, VIEW, IS_FLYING, RUN(command_slide), LEFTWARD, "fly left", "slide"},
    {"fly-down", {'J'}, VIEW, IS_FLYING, RUN(command_slide), DOWNWARD, "fly down", "slide"},
    {"fly-up", {'K'}, VIEW, IS_FLYING, RUN(command_slide), UPWARD, "fly up", "slide"},
    {"fly-right", {'L'}, VIEW, IS_FLYING, RUN(command_slide), RIGHTWARD, "fly right", "slide"},
    {"heat-lower", {'('}, VIEW, SHOWS_HEAT, RUN(command_dial_heat), -1, "halve the heat map's scale", "scale"},
    {"heat-higher", {')'}, VIEW, SHOWS_HEAT, RUN(command_dial_heat), 1, "double it", "scale"},
    {"heat-by", {'B'}, VIEW, SHOWS_HEAT, RUN(command_next_heat_by), 0, "heat by model, by procedure or by row", "by"},
    {"tier-deeper", {'e'}, VIEW, SHOWS_TIER, RUN(command_step_tier), 1, "the next finer tier", "tier"},
    {"tier-higher", {'E'}, VIEW, SHOWS_TIER, RUN(command_step_tier), -1, "the next coarser tier", "tier"},
    {"isolate", {'N'}, VIEW, HAS_NODE, RUN(command_isolate), 0, "show only the node, then each of its models", "isolate"},
    {"stop-inspecting", {'x'}, VIEW, IS_INSPECTING, RUN(command_stop_inspecting), 0, "back to the plain picture", "plain"},
    {"cancel", {KEY_ESCAPE}, ALL, ALWAYS, RUN(command_escape), 0, "drop the mark or crosshair; back to the graph", NULL},

    HEADING("Values"),
    {"increase", {'+', '='}, GRAPH | VIEW, ON_LITERAL | WRITES, RUN(command_nudge), 10, "nudge up; flip a Bool, turn an axis, lighten", "nudge"},
    {"decrease", {'-'}, GRAPH | VIEW, ON_LITERAL | WRITES, RUN(command_nudge), -10, "nudge down", "nudge"},
    {"increase-more", {'>'}, GRAPH | VIEW, ON_LITERAL | WRITES, RUN(command_nudge), 100, "nudge up by ten steps", NULL},
    {"decrease-more", {'<'}, GRAPH | VIEW, ON_LITERAL | WRITES, RUN(command_nudge), -100, "nudge down by ten steps", NULL},
    {"increase-less", {'.'}, GRAPH | VIEW, ON_LITERAL | WRITES, RUN(command_nudge), 1, "nudge up by a tenth of a step", NULL},
    {"decrease-less", {','}, GRAPH | VIEW, ON_LITERAL | WRITES, RUN(command_nudge), -1, "nudge down by a tenth of a step", NULL},
    {"pins", {KEY_RETURN, ' '}, GRAPH, HAS_PINS, RUN(command_toggle_fold), 0, "show or hide its pins", "pins"},
    {"edit", {KEY_RETURN}, GRAPH, AT_LINE, RUN(command_edit), 0, "edit in the way that suits its type", "edit"},
    {"type", {'e'}, GRAPH, AT_VALUE | AT_FAULT | WRITES, RUN(command_type), 0, "type a value or an expression", "type"},

    HEADING("Time and scenes"),
    {"previous-frame", {';'}, ALL, IS_ANIMATED, RUN(command_step_frame), -1, "one frame back", "frame"},
    {"next-frame", {'\''}, ALL, IS_ANIMATED, RUN(command_step_frame), 1, "one frame on", "frame"},
    {"go-to-frame", {'@'}, ALL, ALWAYS, RUN(command_go_to_frame), 0, "go to a frame by its number", NULL},
    {"play", {' '}, VIEW | OBJECTS, IS_ANIMATED, RUN(command_play), 0, "play, or pause", "play"},
    {"play-anywhere", {CTRL('t')}, ALL, IS_ANIMATED, RUN(command_play), 0, "play or pause from any pane", NULL},
    {"set-key", {'m'}, GRAPH, ON_KEYABLE | ON_CURVE | WRITES, RUN(command_set_key), 0, "set a key on the value at this frame", NULL},
    {"delete-key", {'M'}, GRAPH, ON_CURVE | WRITES, RUN(command_delete_key), 0, "delete its key at this frame", NULL},
    {"go-to-object", {KEY_RETURN, 'g'}, OBJECTS, IS_SCENE, RUN(command_reveal_object), 0, "go to the row that makes the object", "its row"},
    {"scene-camera", {'V'}, ALL, IS_SCENE, RUN(command_scene_camera), 0, "look through the scene's camera", NULL},
    {"bake", {'B'}, ALL, IS_SCENE, RUN(command_bake), 0, "simulate the rigid bodies, and write their caches", NULL},
    {"threads", {'W'}, ALL, ALWAYS, RUN(command_toggle_threads), 0, "show or hide what each thread was doing", NULL},

    HEADING("Operators and wires"),
    {"new-row", {'N'}, GRAPH, IN_PROC | WRITES, RUN(command_new_row), 0, "type a whole row: name = expression", "new row"},
    {"add", {'a'}, GRAPH, IN_PROC | WRITES, RUN(command_add), ADD_NEW, "add an operator: on the pin, or as a new row", "add"},
    {"add-item", {'A'}, GRAPH, IN_LIST | WRITES, RUN(command_add_item), 0, "add an item to the list", "add item"},
    {"wire", {'w'}, GRAPH, AT_VALUE | AT_OUTPUT | WRITES, RUN(command_wire), 0, "wire to an input or a row that fits", "wire"},
    {"unwire", {'x'}, GRAPH, ON_WIRE | AT_PIN | WRITES, RUN(command_unwire), 0, "unwire to a constant", "unwire"},
    {"insert", {'i'}, GRAPH, AT_VALUE | WRITES, RUN(command_add), ADD_AROUND, "insert an operator into the wire", "insert"},
    {"replace", {'r'}, GRAPH, AT_VALUE | WRITES, RUN(command_add), ADD_INSTEAD, "replace by an operator", NULL},
    {"to-output", {'o'}, GRAPH, IN_ROW | AT_INPUT | WRITES, RUN(command_to_output), 0, "add the row to the output", NULL},

    HEADING("Rows"),
    {"extract", {'E'}, GRAPH, IN_ROW | WRITES, RUN(command_extract), 0, "move the row, or the marked ones, into a procedure", NULL},
    {"rename", {'n'}, GRAPH, AT_INPUT | AT_ROW | AT_OUTPUT | WRITES, RUN(command_rename), 0, "rename, with every use", "rename"},
    {"delete", {'d', KEY_DELETE}, GRAPH, AT_LINE | WRITES, RUN(command_delete), 0, "delete; on a pin, back to its default", "delete"},
    {"mute", {'~'}, GRAPH, IN_ROW | WRITES, RUN(command_mute), 0, "leave the row's models out, or show them again", NULL},
    {"mark", {'v'}, GRAPH, IN_ROW, RUN(command_mark), 0, "mark rows, from here to where you move", NULL},
    {"copy", {'y'}, GRAPH, IN_ROW, RUN(command_copy), 0, "copy the row, or the marked ones", NULL},
    {"paste", {'p'}, GRAPH, IN_PROC | WRITES, RUN(command_paste), 0, "paste rows or procedures", NULL},
    {"move-down", {'J'}, GRAPH, AT_INPUT | AT_ROW | AT_OUTPUT | AT_ITEM | WRITES, RUN(command_shift), 1, "move the row, input, output or item down", NULL},
    {"move-up", {'K'}, GRAPH, AT_INPUT | AT_ROW | AT_OUTPUT | AT_ITEM | WRITES, RUN(command_shift), -1, "move it up", NULL},
    {"inline", {'L'}, GRAPH, ON_CALL | WRITES, RUN(command_inline_call), 0, "replace the call by its procedure's rows", NULL},

    HEADING("Inputs and outputs"),
    {"promote", {'P'}, GRAPH, IN_ROW | WRITES, RUN(command_promote), 0, "make the constant an input", "make input"},
    {"add-input", {'I'}, GRAPH, IN_PROC | WRITES, RUN(command_add_pin), LINE_INPUT, "add an input, as in width: Float = 6.5 in 4..12", NULL},
    {"add-output", {'O'}, GRAPH, IN_PROC | WRITES, RUN(command_add_pin), LINE_OUTPUT, "add an output", NULL},
    {"retype", {'t'}, GRAPH, AT_INPUT | AT_OUTPUT | WRITES, RUN(command_retype), 0, "change its type", "retype"},
    {"range", {'R'}, GRAPH, AT_INPUT | WRITES, RUN(command_range), 0, "give the input a range, and so a slider", "range"},

    HEADING("Procedures"),
    {"open-procedure", {KEY_RETURN, 'l', KEY_ARROW_RIGHT}, PROCS, ALWAYS, RUN(command_focus), PANE_GRAPH, "go into the procedure", "open"},
    {"filter-procedures", {'/'}, PROCS, ALWAYS, RUN(command_find_proc), 0, "filter the procedures as you type", "filter"},
    {"find-procedure", {CTRL('p')}, ALL, ALWAYS, RUN(command_find_proc), 0, "open a procedure by name", NULL},
    {"new-procedure", {'a'}, PROCS, ALWAYS, RUN(command_new_proc), 0, "create a procedure", "new"},
    {"duplicate-procedure", {'y'}, PROCS, IN_PROC | WRITES, RUN(command_duplicate_proc), 0, "duplicate the procedure", "duplicate"},
    {"rename-procedure", {'n'}, PROCS, IN_PROC | WRITES, RUN(command_rename_proc), 0, "rename it, with every call", "rename"},
    {"delete-procedure", {'d', KEY_DELETE}, PROCS, IN_PROC | WRITES, RUN(command_delete_proc), 0, "delete it", "delete"},
    {"move-to-file", {'m'}, PROCS, IN_PROC | WRITES, RUN(command_choose_file), FILE_TO_MOVE_TO, "move it to another file, with the use lines", "move"},
    {"copy-to-file", {'c'}, PROCS, IN_PROC, RUN(command_choose_file), FILE_TO_COPY_TO, "copy it to another file", "copy"},
    {"open-file", {CTRL('o')}, ALL, ALWAYS, RUN(command_choose_file), FILE_TO_OPEN, "open or create a file", NULL},
    {"callers", {'U'}, PROCS, IN_PROC, RUN(command_callers), 0, "list its calls", "callers"},

    HEADING("Picture"),
    {"orbit-left", {'h', KEY_ARROW_LEFT}, VIEW, ALWAYS, RUN(command_orbit), LEFTWARD, "orbit left", "orbit"},
    {"orbit-down", {'j', KEY_ARROW_DOWN}, VIEW, ALWAYS, RUN(command_orbit), DOWNWARD, "orbit down", "orbit"},
    {"orbit-up", {'k', KEY_ARROW_UP}, VIEW, ALWAYS, RUN(command_orbit), UPWARD, "orbit up", "orbit"},
    {"orbit-right", {'l', KEY_ARROW_RIGHT}, VIEW, ALWAYS, RUN(command_orbit), RIGHTWARD, "orbit right", "orbit"},
    {"turn-left", {SHIFT(KEY_ARROW_LEFT), '{'}, ALL, ALWAYS, RUN(command_orbit), LEFTWARD, "orbit left from any pane", NULL},
    {"turn-right", {SHIFT(KEY_ARROW_RIGHT), '}'}, ALL, ALWAYS, RUN(command_orbit), RIGHTWARD, "orbit right from any pane", NULL},
    {"turn-up", {SHIFT(KEY_ARROW_UP)}, ALL, ALWAYS, RUN(command_orbit), UPWARD, "orbit up from any pane", NULL},
    {"turn-down", {SHIFT(KEY_ARROW_DOWN)}, ALL, ALWAYS, RUN(command_orbit), DOWNWARD, "orbit down from any pane", NULL},
    {"pan-left", {'H'}, VIEW, ALWAYS, RUN(command_pan), LEFTWARD, "pan left", "pan"},
    {"pan-down", {'J'}, VIEW, ALWAYS, RUN(command_pan), DOWNWARD, "pan down", "pan"},
    {"pan-up", {'K'}, VIEW, ALWAYS, RUN(command_pan), UPWARD, "pan up", "pan"},
    {"pan-right", {'L'}, VIEW, ALWAYS, RUN(command_pan), RIGHTWARD, "pan right", "pan"},
    {"zoom-in", {'i', KEY_PAGE_UP, '+'}, VIEW, ALWAYS, RUN(command_zoom), 1, "zoom in", "zoom"},
    {"zoom-out", {'o', KEY_PAGE_DOWN, '-'}, VIEW, ALWAYS, RUN(command_zoom), -1, "zoom out", "zoom"},
    {"fly", {'F'}, VIEW, ALWAYS, RUN(command_toggle_flight), 0, "fly through the model, or orbit it again", "fly"},
    {"view", {'v'}, VIEW, ALWAYS, RUN(command_named_view), 0, "choose a view: front, top and so on", "views"},
    {"crosshair", {'c', KEY_RETURN}, VIEW, ALWAYS, RUN(command_crosshair), 0, "aim a crosshair, to find what made something", "crosshair"},
    {"draw-mode", {'m'}, VIEW, ALWAYS, RUN(command_next_drawing), 0, "shaded, wireframe or bounding boxes", "mode"},
    {"cutaway", {'X'}, VIEW, ALWAYS, RUN(command_next_cutaway), 0, "cut the model open across each axis in turn", NULL},
    {"cut-deeper", {'y'}, VIEW, ALWAYS, RUN(command_move_cutaway), 1, "cut more away", NULL},
    {"cut-less", {'Y'}, VIEW, ALWAYS, RUN(command_move_cutaway), -1, "cut less away", NULL},
    {"finer", {'r'}, VIEW, ALWAYS, RUN(command_dial_fineness), 1, "make the details twice as fine", NULL},
    {"coarser", {'R'}, VIEW, ALWAYS, RUN(command_dial_fineness), -1, "make them twice as coarse", NULL},
    {"flaws", {'w'}, VIEW, ALWAYS, RUN(command_toggle_flaws), 0, "show or hide open edges and flipped faces", NULL},
    {"grid", {'g'}, VIEW, ALWAYS, RUN(command_toggle_grid), 0, "show or hide the ground grid", "grid"},
    {"perspective", {'p'}, VIEW, ALWAYS, RUN(command_toggle_perspective), 0, "perspective or orthographic", NULL},
    {"fit", {'f'}, ALL, ALWAYS, RUN(command_fit), 0, "fit the model in the picture", NULL},
    {"solo", {'s'}, GRAPH | VIEW, AT_LINE, RUN(command_solo), 0, "view this row alone, or everything again", NULL},
    {"display", {'D'}, ALL, ALWAYS, RUN(command_choose_display), 0, "choose ASCII, blocks, sixel, kitty or iTerm2", NULL},
    {"save-picture", {'S'}, VIEW, ALWAYS, RUN(command_export), EXPORT_PNG, "save this view as a PNG", "PNG"},
    {"save-mesh", {'M'}, VIEW, ALWAYS, RUN(command_export), EXPORT_MESH, "save a mesh, or the outlines", "mesh"},
    {"render-command", {'C'}, VIEW, ALWAYS, RUN(command_show_render_command), 0, "show the command that renders this view", NULL},

    HEADING("Diagnostics of the picture"),
    {"diagnostics", {'d'}, VIEW, ALWAYS, RUN(command_toggle_diagnostics), 0, "show or hide the figures and the monitor", NULL},
    {"heat", {'t'}, VIEW, ALWAYS, RUN(command_next_heat), 0, "the next heat map: triangles, cost, time and more", "heat"},
    {"tier", {'T'}, VIEW, ALWAYS, RUN(command_toggle_tier), 0, "show one tier only, or all", NULL},
    {"octree", {'O'}, VIEW, ALWAYS, RUN(command_toggle_octree), 0, "show or hide the octree's nodes", NULL},
    {"node", {'n'}, VIEW, ALWAYS, RUN(command_highlight_node), 0, "highlight the node at the crosshair, then its parent", NULL},
    {"analyse", {'a'}, VIEW, ALWAYS, RUN(command_analyse), 0, "show the calls that built the model at the crosshair", NULL},
    {"save-analysis", {'A'}, VIEW, ALWAYS, RUN(command_export), EXPORT_GRAPHVIZ, "save them as Graphviz", NULL},

    HEADING("Moving about"),
    {"down", {'j', KEY_ARROW_DOWN}, LISTS, ALWAYS, RUN(command_move), 1, "down", NULL},
    {"up", {'k', KEY_ARROW_UP}, LISTS, ALWAYS, RUN(command_move), -1, "up", NULL},
    {"page-down", {KEY_PAGE_DOWN, CTRL('d')}, LISTS, ALWAYS, RUN(command_move), MOVE_PAGE, "ten lines down", NULL},
    {"page-up", {KEY_PAGE_UP, CTRL('u')}, LISTS, ALWAYS, RUN(command_move), -MOVE_PAGE, "ten lines up", NULL},
    {"first", {KEY_LINE_START}, LISTS, ALWAYS, RUN(command_move), -MOVE_ALL, "the first line", NULL},
    {"last", {KEY_LINE_END, 'G'}, LISTS, ALWAYS, RUN(command_move), MOVE_ALL, "the last line", NULL},
    {"unfold", {'l', KEY_ARROW_RIGHT}, GRAPH, AT_LINE, RUN(command_unfold), 0, "unfold into pins, then go to the first", NULL},
    {"fold", {'h', KEY_ARROW_LEFT}, GRAPH, AT_LINE, RUN(command_fold), 0, "fold, or go out to the operator", NULL},
    {"previous-call", {'['}, ALL, MANY_CALLS, RUN(command_step_call), -1, "show the call before", "calls"},
    {"next-call", {']'}, ALL, MANY_CALLS, RUN(command_step_call), 1, "show the next call of this procedure", "calls"},
    {"go-to-call", {'#'}, ALL, MANY_CALLS, RUN(command_go_to_call), 0, "show a call by its number, or list those that pass a filter", NULL},
    {"caller", {'^'}, ALL, IN_PROC, RUN(command_step_path), -1, "up the path, to where this call was made", NULL},
    {"callee", {'\\'}, ALL, IN_PROC, RUN(command_step_path), 1, "down the path again", NULL},
    {"previous-turn", {'('}, GRAPH, IN_LOOP, RUN(command_step_turn), -1, "show the loop's turn before", "turns"},
    {"next-turn", {')'}, GRAPH, IN_LOOP, RUN(command_step_turn), 1, "show its next turn", "turns"},
    {"go-to-turn", {'%'}, GRAPH, IN_LOOP, RUN(command_go_to_turn), 0, "show a turn by its number", NULL},
    {"log", {CTRL('g')}, ALL, IN_PROC, RUN(command_show_log), 0, "show what log() has said, and the warnings", NULL},
    {"follow", {'g'}, GRAPH, AT_VALUE | AT_OUTPUT, RUN(command_follow), 0, "follow a wire up, or enter a called procedure", "follow"},
    {"back", {'b', KEY_ERASE}, ALL, HAS_TRAIL, RUN(command_back), 0, "go back", "back"},
    {"users", {'U'}, GRAPH, AT_VALUE | AT_OUTPUT, RUN(command_users), 0, "list what uses it", NULL},
    {"search", {'/'}, GRAPH | VIEW, ALWAYS, RUN(command_search), 0, "find an input or a row by name", "find"},
    {"next-pane", {KEY_TAB}, ALL, ALWAYS, RUN(command_next_pane), 1, "the next pane", "pane"},
    {"previous-pane", {SHIFT(KEY_TAB)}, ALL, ALWAYS, RUN(command_next_pane), -1, "the pane before", NULL},
    {"enlarge", {'z'}, ALL, ALWAYS, RUN(command_enlarge), 0, "enlarge the pane, or show all again", "enlarge"},

    HEADING("General"),
    {"undo", {'u'}, ALL, ALWAYS, RUN(command_undo), 0, "undo", "undo"},
    {"redo", {CTRL('r')}, ALL, ALWAYS, RUN(command_undo), 1, "redo", NULL},
    {"save", {CTRL('s')}, ALL, ALWAYS, RUN(command_save), 0, "save every edited file", "save"},
    {"save-as", {0}, ALL, ALWAYS, RUN(command_save_as), 0, "save the main file under another name", NULL},
    {"text-editor", {CTRL('e')}, ALL, ALWAYS, RUN(command_text_editor), 0, "open the file at this row in $VISUAL or $EDITOR", NULL},
    {"palette", {':'}, ALL, ALWAYS, RUN(command_palette), 0, "run any command by name", NULL},
    {"redraw", {CTRL('l')}, ALL, ALWAYS, RUN(command_redraw), 0, "draw the screen afresh", NULL},
    {"suspend", {CTRL('z')}, ALL, ALWAYS, RUN(command_suspend), 0, "back to the shell, until fg", NULL},
    {"help", {'?'}, ALL, ALWAYS, RUN(command_help), 0, "show the keys", "keys"},
    {"quit", {'q', CTRL('c')}, ALL, ALWAYS, RUN(command_quit), 0, "quit", "quit"},
};
/* clang-format on */

const size_t key_table_count = COUNT_OF(key_table);

static bool may_write(const struct command *command, uint32_t situation)
{
    return !(command->when & WRITES) || situation & IS_WRITABLE;
}

static bool has_key(const struct command *command, uint32_t key)
{
    return command->keys[0] == key || command->keys[1] == key || command->keys[2] == key;
}

/* The first that applies, or else the first of the pane with that key, or NULL. */
static const struct command *command_for(uint32_t key, uint32_t situation, enum pane focus)
{
    const struct command *unfit = NULL;
    for (const struct command *command = key_table; command < key_table + key_table_count;
         command++) {
        if (!(command->panes >> focus & 1) || !has_key(command, key))
            continue;
        if (command->when & situation)
            return command;
        unfit = unfit ? unfit : command;
    }
    return unfit;
}

bool command_is_ready(const struct command *command, uint32_t situation, enum pane focus)
{
    return command->name && command_for(command->keys[0], situation, focus) == command &&
           command->when & situation && may_write(command, situation);
}

void command_keys(const struct command *command, struct text *out)
{
    for (size_t i = 0; i < COUNT_OF(command->keys) && command->keys[i]; i++) {
        text_add(out, i ? " " : "");
        key_name(out, command->keys[i]);
    }
}

static void run_command(struct workspace *workspace, const char *text UNUSED, const void *data)
{
    struct editor *editor = editor_of(workspace);
    const struct command *command = data;
    if (!(command->when & editor_situation(editor)))
        workspace_say(workspace, TONE_PLAIN, "'%s' does not apply here; ? shows the keys",
                      command->name);
    else if (!may_write(command, editor_situation(editor)))
        workspace_say(workspace, TONE_ERROR,
                      "%s is installed or read-only; :copy-to-file copies a procedure out of it",
                      workspace->place.path);
    else if (command->run.on_editor)
        command->run.on_editor(editor, command->argument);
    else
        command->run.on_workspace(workspace, command->argument);
}

static COMMAND(palette)
{
    struct popup *popup = popup_open(&editor->workspace, POPUP_MENU, "Commands");
    const uint32_t situation = editor_situation(editor);
    popup->action = run_command;
    for (const struct command *command = key_table; command < key_table + key_table_count;
         command++) {
        struct text keys = {0};
        command_keys(command, &keys);
        if (command->name)
            popup_add(popup,
                      (struct item){
                          command->name, arena_format(&popup->arena, "%s", text_string(&keys)),
                          command->help, .data = command,
                          .rank = command->when & situation
                                      ? !command_is_ready(command, situation, editor->window.focus)
                                      : 2});
        text_free(&keys);
    }
    popup_refresh(&editor->workspace);
}

void keys_press(struct editor *editor, uint32_t key)
{
    struct workspace *workspace = &editor->workspace;
    const struct command *command =
        command_for(key, editor_situation(editor), editor->window.focus);
    if (command) {
        run_command(workspace, NULL, command);
    } else if (key >= '0' && key <= '9' && GRAPH >> editor->window.focus & 1 &&
               situation_literal(workspace)) {
        keys_press(editor, 'e'); /* a digit starts a new number */
        if (workspace->popup.kind != POPUP_NONE) {
            workspace->popup.field.selected = true;
            popup_key(workspace, key);
        }
    }
}
