/* The panes: where they are, which has the keys, and how far each is scrolled. */
#ifndef CORBEL_TUI_EDITOR_WINDOW_H
#define CORBEL_TUI_EDITOR_WINDOW_H

#include "tui/editor/workspace.h"

enum pane { PANE_PROCS, PANE_GRAPH, PANE_PROPERTIES, PANE_PREVIEW, PANE_OBJECTS, PANE_COUNT };

/* With their borders. What is hidden is empty. */
struct layout {
    struct rect panes[PANE_COUNT];
    struct rect popup;
    struct rect status;
};

struct window {
    struct layout layout;
    enum pane focus;
    bool enlarged;
    bool shows_threads;
    size_t scroll[PANE_COUNT];
    uint32_t graph_lines[MAX_SCREEN_ROWS]; /* for each row of that pane, its line from 1; or 0 */
    const char *described;                 /* the key of the line whose properties are scrolled */
    size_t object;                         /* selected, in the tree of the scene */
};

/* The one that is selected in its pane, or that the selected line makes. NULL if there is none. */
const struct pose *window_object(const struct window *window, const struct workspace *workspace);

#endif
