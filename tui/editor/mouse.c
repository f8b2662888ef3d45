#include "tui/editor/mouse.h"

#include "tui/editor/colour.h"
#include "tui/editor/commands/commands.h"
#include "tui/editor/orders.h"
#include "tui/editor/panes/panes.h"

/* For a drag across the picture's height. */
#define ORBIT_DEGREES 120.0

static int wheel_of(const struct event *event)
{
    return (event->action == MOUSE_WHEEL_DOWN) - (event->action == MOUSE_WHEEL_UP);
}

static double fraction_along(int column, int start, int width)
{
    return (double)(column - start) / MAX(width - 1, 1);
}

static void in_popup(struct editor *editor, const struct event *event)
{
    struct workspace *workspace = &editor->workspace;
    struct popup *popup = &workspace->popup;
    const struct rect inside =
        rect_inside(popup->kind == POPUP_COLOUR ? colour_box(editor->window.layout.popup)
                                                : editor->window.layout.popup);
    const int line = event->row - inside.y;
    const bool is_inside = rect_holds(inside, event->column, event->row);
    if (wheel_of(event) != 0) {
        popup_key(workspace, wheel_of(event) > 0 ? KEY_ARROW_DOWN : KEY_ARROW_UP);
    } else if (popup->kind == POPUP_COLOUR && is_inside && line >= COLOUR_FIRST_LINE) {
        popup->chosen = (size_t)(line - COLOUR_FIRST_LINE);
        if (event->column >= inside.x + COLOUR_LABEL_WIDTH)
            colour_slide(popup, fraction_along(event->column, inside.x + COLOUR_LABEL_WIDTH,
                                               inside.width - COLOUR_LABEL_WIDTH));
        popup_refresh(workspace);
    } else if (popup->kind == POPUP_MENU && event->action == MOUSE_PRESS && !is_inside) {
        popup_close(workspace);
    } else if (popup->kind == POPUP_MENU && event->action == MOUSE_PRESS &&
               line >= MENU_FIRST_LINE &&
               popup->top + (size_t)(line - MENU_FIRST_LINE) < popup->matches.count) {
        popup->chosen = popup->top + (size_t)(line - MENU_FIRST_LINE);
        popup->blocked = false;
        popup_key(workspace, KEY_RETURN);
    }
}

static void in_picture(struct editor *editor, const struct event *event, struct rect inside)
{
    struct preview *preview = &editor->preview;
    /* A cell is about half as wide as it is high. */
    const double right = 0.5 * (event->column - editor->pressed.column) / MAX(inside.height, 1);
    const double down = (double)(event->row - editor->pressed.row) / MAX(inside.height, 1);
    if (wheel_of(event) != 0) {
        command_zoom(editor, -wheel_of(event));
    } else if (event->action == MOUSE_DRAG) {
        if (editor->pressed.other_button)
            camera_pan(&preview->camera, -right, down);
        else if (preview->flies)
            camera_look(&preview->camera, -right * preview->camera.fov, down * preview->camera.fov);
        else
            camera_orbit(&preview->camera, -right * ORBIT_DEGREES, down * ORBIT_DEGREES);
        preview->follows = preview->follows && !editor->pressed.other_button;
        preview_changed(preview);
    } else if (event->action == MOUSE_RELEASE && !editor->dragged &&
               rect_holds(inside, event->column, event->row)) {
        orders_pick(editor, PICK_MAKER,
                    (double[]){(event->column - inside.x + 0.5) / inside.width,
                               (event->row - inside.y + 0.5) / inside.height},
                    NULL);
    }
}

/* A click on the selected line, or on its arrow, opens it. */
static void in_graph(struct editor *editor, const struct event *event, struct rect inside)
{
    struct workspace *workspace = &editor->workspace;
    const size_t index = (size_t)editor->window.graph_lines[event->row - inside.y] - 1;
    if (index >= workspace->outline.lines.count)
        return;
    const bool was_selected = index == workspace->selected;
    workspace_select(workspace, index);
    if (event->column - inside.x <= 1 + 2 * workspace_line(workspace)->depth)
        command_toggle_fold(workspace, 0);
    else if (was_selected)
        command_edit(workspace, 0);
}

static void in_list(struct editor *editor, const struct event *event, enum pane pane,
                    struct rect inside)
{
    const int line = event->row - inside.y;
    if (wheel_of(event) != 0 || event->action == MOUSE_PRESS)
        command_focus(editor, (int)pane);
    if (wheel_of(event) != 0)
        command_move(editor, wheel_of(event));
    else if (pane == PANE_PROPERTIES && line + (int)editor->window.scroll[pane] == SLIDER_LINE)
        slide_to(&editor->workspace, fraction_along(event->column, inside.x, inside.width));
    else if (event->action != MOUSE_PRESS || !rect_holds(inside, event->column, event->row))
        return;
    else if (pane == PANE_GRAPH)
        in_graph(editor, event, inside);
    else if (pane == PANE_OBJECTS)
        command_move(editor, (int)editor->window.scroll[pane] + line - (int)editor->window.object);
    else if (pane == PANE_PROCS)
        command_move(editor,
                     (int)editor->window.scroll[pane] + line - (int)editor->workspace.open_proc);
}

void mouse_handle(struct editor *editor, const struct event *event)
{
    if (editor->workspace.popup.kind != POPUP_NONE) {
        editor->pressed_pane = PANE_COUNT;
        in_popup(editor, event);
        return;
    }
    /* A drag stays with the pane where it began. */
    if (event->action != MOUSE_DRAG && event->action != MOUSE_RELEASE) {
        editor->pressed = *event;
        editor->dragged = false;
        editor->pressed_pane = PANE_PROCS;
        while (editor->pressed_pane < PANE_COUNT &&
               !rect_holds(editor->window.layout.panes[editor->pressed_pane], event->column,
                           event->row))
            editor->pressed_pane++;
    }
    const enum pane pane = editor->pressed_pane;
    const struct rect bar = time_bar_rect(&editor->window.layout, editor_situation(editor));
    const struct frame_range *range = &editor->playhead.range;
    if (event->action != MOUSE_DRAG && event->action != MOUSE_RELEASE)
        editor->scrubs = rect_holds(bar, event->column, event->row);
    if (editor->scrubs)
        show_frame(editor, round(range->first +
                                 (range->last - range->first) *
                                     CLAMP(fraction_along(event->column, bar.x, bar.width), 0, 1)));
    else if (pane == PANE_PREVIEW)
        in_picture(editor, event, rect_inside(editor->window.layout.panes[pane]));
    else if (pane != PANE_COUNT)
        in_list(editor, event, pane, rect_inside(editor->window.layout.panes[pane]));
    editor->dragged |= event->action == MOUSE_DRAG;
    editor->pressed.column = event->column;
    editor->pressed.row = event->row;
}
