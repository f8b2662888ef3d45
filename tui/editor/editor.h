/* The editor's state, which only its own thread touches. Commands change it, and panes draw it.
 * Only code that joins its parts takes all of it. */
#ifndef CORBEL_TUI_EDITOR_EDITOR_H
#define CORBEL_TUI_EDITOR_EDITOR_H

#include "tui/editor/calls/finder.h"
#include "tui/editor/errand.h"
#include "tui/editor/situation.h"
#include "tui/editor/vigil.h"
#include "tui/editor/window.h"
#include "tui/editor/work/sketcher.h"

struct editor {
    struct workspace workspace; /* first, for editor_of */
    const struct editor_settings *settings;
    struct window window;
    struct playhead playhead;

    struct build_queue build_queue;
    bool wants_count;              /* of all calls of the open procedure */
    bool wants_frame;              /* of a model that is otherwise up to date */
    const char *root;              /* of the last model asked for, as path and name */
    struct viewpoint counted_view; /* in which the calls of the next are counted */
    const char *counted_proc;
    struct sketcher sketcher;
    struct errand errand;
    struct call_finder finder;

    struct preview preview;
    struct vigil vigil;

    struct abilities abilities;
    enum display display;
    struct event pressed; /* the mouse, since its button went down */
    enum pane pressed_pane;
    bool dragged;
    bool scrubs; /* it went down on the time bar */

    bool wants_restart; /* of the screen */
    bool wants_suspend;
};

/* For the answer to a popup that reaches beyond the workspace. */
static inline struct editor *editor_of(struct workspace *workspace)
{
    return (struct editor *)workspace;
}

static inline uint32_t editor_situation(const struct editor *editor)
{
    return situation_of(&editor->workspace, &editor->preview, &editor->playhead) |
           (editor->errand.is_running ? IS_BUSY : 0);
}

/* Whether they stand in place of the properties. */
static inline bool editor_shows_diagnostics(const struct editor *editor)
{
    return editor->preview.shows_diagnostics && editor->window.focus == PANE_PREVIEW;
}

#endif
