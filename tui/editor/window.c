#include "tui/editor/window.h"

const struct pose *window_object(const struct window *window, const struct workspace *workspace)
{
    const struct snapshot *snapshot = workspace_snapshot(workspace);
    const struct line *line = workspace_line(workspace);
    if (!snapshot || snapshot->tree_count == 0)
        return NULL;
    const struct pose *chosen = &snapshot->tree[MIN(window->object, snapshot->tree_count - 1)];
    if (window->focus == PANE_OBJECTS)
        return chosen;
    if (!line || !line->expr || line->left_out ||
        workspace->builds->good->build.order.version != workspace->project.version)
        return NULL;
    /* Of several that one operator makes, the one that is selected in the tree stays. */
    const struct pose *found = NULL;
    for (const struct pose *pose = snapshot->tree; pose < snapshot->tree + snapshot->tree_count;
         pose++)
        if (pose->at.begin == line->expr->at.begin && (!found || pose == chosen) &&
            strcmp(pose->at.source->path, line->expr->at.source->path) == 0)
            found = pose;
    return found;
}
