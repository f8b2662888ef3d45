/* A scene's objects as a tree by parent, and the stages of one's transform. */
#include <stdio.h>

#include "tui/editor/panes/panes.h"

static const char *const kind_names[] = {[OBJECT_PLAIN] = "object",  [OBJECT_BONE] = "bone",
                                         [OBJECT_VERTEX] = "vertex", [OBJECT_TRIANGLE] = "vertices",
                                         [OBJECT_GROUP] = "group",   [OBJECT_CAMERA] = "camera",
                                         [OBJECT_SUN] = "sun"};

static void draw_pose(struct pen pen, const struct pose *pose)
{
    pen_fill(&(struct pen){pen.x, pen.y, pen.end, pen.over}, TONE_PLAIN, " ", pen.end);
    pen_put_right(&pen, TONE_DIM,
                  pose->stages[STAGE_BODY]          ? "body"
                  : pose->stages[STAGE_CONSTRAINTS] ? "constrained"
                  : pose->kind == OBJECT_PLAIN      ? ""
                                                    : kind_names[pose->kind]);
    pen.x += MIN(pose->depth, (pen.end - pen.x) / 2);
    pen_put(&pen, TONE_DIM, pose->depth ? "╰" : " ");
    pen_put(&pen, pose->is_listed ? TONE_PLAIN : TONE_DIM, pose->name);
}

void draw_objects(const struct workspace *workspace, struct window *window)
{
    const struct rect box = window->layout.panes[PANE_OBJECTS];
    const struct snapshot *snapshot = workspace_snapshot(workspace);
    const struct rect inside = rect_inside(box);
    const bool focused = window->focus == PANE_OBJECTS;
    struct pen title = draw_box(box, focused);
    pen_format(&title, TONE_BOLD, " %zu object%s ", snapshot->tree_count,
               plural(snapshot->tree_count));
    const struct pose *selected = window_object(window, workspace);
    if (selected)
        window->object = (size_t)(selected - snapshot->tree);
    size_t *top = &window->scroll[PANE_OBJECTS];
    *top = scroll_to_show(*top, window->object, snapshot->tree_count, inside.height);
    for (int y = 0; y < inside.height && *top + (size_t)y < snapshot->tree_count; y++) {
        const struct pose *pose = &snapshot->tree[*top + (size_t)y];
        struct pen pen = pen_on(inside, y);
        pen.over = pose != selected ? TONE_PLAIN : focused ? TONE_SELECTED : TONE_RESTING;
        draw_pose(pen, pose);
    }
}

static void describe_matrix(struct flow *flow, const struct affine *map)
{
    const struct matrix matrix = matrix_of(map);
    const int width = CLAMP(flow->rect.width / 4 - 1, 6, 10);
    for (int row = 0; row < 3; row++) {
        struct pen pen = flow_line(flow);
        for (int column = 0; column < 4; column++) {
            const double number = matrix.rows[row][column];
            pen_format(&pen, column < 3 ? TONE_PLAIN : TONE_LITERAL,
                       fabs(number) < 100 ? " %*.3f" : " %*.4g", width,
                       fabs(number) < 5e-4 ? 0 : number);
        }
    }
}

void describe_object(struct flow *flow, const struct pose *pose)
{
    bool is_last = true;
    for (int stage = STAGE_COUNT; stage-- > 0;) {
        if (!pose->stages[stage])
            continue;
        struct pen pen = flow_line(flow);
        pen_format(&pen, TONE_TYPE, "%s%s", stage == STAGE_LOCAL ? "" : "after its ",
                   stage_names[stage]);
        pen_put(&pen, TONE_DIM, is_last ? ": the world" : "");
        describe_matrix(flow, pose->stages[stage]);
        is_last = false;
    }
}
