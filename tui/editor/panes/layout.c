/* Where the panes go. Popups never cover the picture, which would have to be sent again. */
#include "tui/editor/panes/layout.h"

#include "tui/editor/panes/panes.h"

enum {
    LEAST_COLUMNS = 60, /* for more than one pane */
    LEAST_ROWS = 14,
    WIDE_COLUMNS = 160, /* for the procedures to have a column of their own */
    PROCS_WIDTH = 26,
    WIDEST_GRAPH = 96,
    DIAGNOSTICS_HEIGHT = 8,
};

static struct rect cut_top(struct rect *rect, int height)
{
    const struct rect top = {rect->x, rect->y, rect->width, MIN(height, rect->height)};
    rect->y += top.height;
    rect->height -= top.height;
    return top;
}

static struct rect cut_left(struct rect *rect, int width)
{
    const struct rect left = {rect->x, rect->y, width, rect->height};
    rect->x += width;
    rect->width -= width;
    return left;
}

struct layout layout_of(const struct editor *editor)
{
    const struct workspace *workspace = &editor->workspace;
    const int columns = editor->abilities.columns;
    const int rows = editor->abilities.rows;
    const enum popup_kind popup = workspace->popup.kind;
    struct layout layout = {.status = {0, 0, columns, rows}};
    struct rect body = cut_top(&layout.status, MAX(rows - 2, 0));
    const bool is_cramped = columns < LEAST_COLUMNS || rows < LEAST_ROWS;
    layout.popup = body;
    if (popup == POPUP_HELP || popup == POPUP_PAGE || (is_cramped && popup != POPUP_NONE))
        return layout;
    if (is_cramped || (editor->window.enlarged && popup == POPUP_NONE)) {
        const bool has_both = !is_cramped && editor_shows_diagnostics(editor);
        layout.panes[editor->window.focus] =
            cut_top(&body, body.height - (has_both ? DIAGNOSTICS_HEIGHT : 0));
        if (has_both)
            layout.panes[PANE_PROPERTIES] = body;
        return layout;
    }
    if (columns >= WIDE_COLUMNS)
        layout.panes[PANE_PROCS] = cut_left(&body, PROCS_WIDTH);
    struct rect left = cut_left(&body, MIN(body.width / 2 + 6, WIDEST_GRAPH));
    layout.popup = left;
    if (columns < WIDE_COLUMNS) {
        const int own = (int)MIN(workspace->project.own_count, 100);
        const int lines = editor->window.focus == PANE_PROCS ? left.height / 2 - 2
                                                             : CLAMP(own, 1, left.height / 7);
        layout.panes[PANE_PROCS] = cut_top(&left, lines + 2);
    }
    const struct snapshot *snapshot = workspace_snapshot(workspace);
    if (snapshot && columns >= WIDE_COLUMNS) {
        layout.panes[PANE_OBJECTS] = layout.panes[PANE_PROCS];
        layout.panes[PANE_PROCS] = cut_top(&layout.panes[PANE_OBJECTS], body.height / 2);
    } else if (snapshot) {
        const int most =
            editor->window.focus == PANE_OBJECTS ? left.height * 2 / 3 - 2 : left.height / 6;
        layout.panes[PANE_OBJECTS] =
            cut_top(&left, CLAMP((int)MIN(snapshot->tree_count, 1000), 1, most) + 2);
    }
    layout.panes[PANE_GRAPH] = left;
    layout.panes[PANE_PREVIEW] = cut_top(&body, body.height - CLAMP(body.height / 3, 8, 11));
    layout.panes[PANE_PROPERTIES] = body;
    return layout;
}

void draw_editor(struct editor *editor)
{
    struct workspace *workspace = &editor->workspace;
    struct window *window = &editor->window;
    const struct layout *layout = &window->layout;
    const uint32_t situation = editor_situation(editor);
    screen_begin(&editor->abilities);
    if (layout->panes[PANE_PROCS].height > 0)
        draw_procs(workspace, window);
    if (layout->panes[PANE_GRAPH].height > 0)
        draw_graph(workspace, window);
    if (layout->panes[PANE_OBJECTS].height > 0)
        draw_objects(workspace, window);
    if (layout->panes[PANE_PROPERTIES].height > 0 && editor->window.shows_threads)
        draw_threads(&editor->preview, layout->panes[PANE_PROPERTIES],
                     window->focus == PANE_PROPERTIES);
    else if (layout->panes[PANE_PROPERTIES].height > 0 && editor->vigil.shown &&
             window->focus != PANE_PROPERTIES)
        draw_whereabouts(editor->vigil.shown, layout->panes[PANE_PROPERTIES]);
    else if (layout->panes[PANE_PROPERTIES].height > 0 && editor_shows_diagnostics(editor))
        draw_diagnostics(&editor->preview, layout->panes[PANE_PROPERTIES]);
    else if (layout->panes[PANE_PROPERTIES].height > 0)
        draw_properties(workspace, window);
    if (layout->panes[PANE_PREVIEW].height > 0)
        draw_preview_border(workspace, &editor->preview, window, situation);
    draw_time_bar(&editor->playhead, workspace_curve(workspace), time_bar_rect(layout, situation));
    if (editor->workspace.popup.kind != POPUP_NONE)
        draw_popup(&workspace->popup, workspace_tried_reading(workspace), layout->popup);
    draw_status(workspace, &editor->preview, window, situation);
}
