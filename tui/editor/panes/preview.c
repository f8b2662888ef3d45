/* The border of the picture, which says what it shows. The painter fills the inside. */
#include "tui/editor/panes/panes.h"
#include "tui/editor/situation.h"

static bool has_model_output(const struct build *build)
{
    return build->still && proc_can_be_shown(tapes_launch(build->still->synthesis->tapes)->decl);
}

static void describe_model(struct pen *title, const struct preview *preview)
{
    const struct subject *subject = &preview->subject;
    struct text counts = {0};
    const struct part chosen = {.triangles = preview->findings.triangles,
                                .lines = preview->findings.lines};
    const struct part *model = subject->is_marks                  ? NULL
                               : part_has_details(subject->model) ? &chosen
                                                                  : subject->model;
    if (subject->is_sketch) {
        text_add(&counts, "a sketch, while it loads ");
    } else if (model && model->triangles > 0) {
        text_add_count(&counts, model->triangles);
        text_add(&counts, " triangles ");
    } else if (model && model->lines > 0) {
        text_add_count(&counts, model->lines);
        text_add(&counts, " lines ");
    } else {
        text_add(&counts, subject->is_marks                  ? "frames "
                          : has_model_output(subject->build) ? "empty "
                                                             : "has no Model output ");
    }
    pen_put(title, TONE_DIM, counts.bytes);
    text_free(&counts);
}

void draw_preview_border(const struct workspace *workspace, const struct preview *preview,
                         const struct window *window, uint32_t situation)
{
    const struct rect box = window->layout.panes[PANE_PREVIEW];
    const struct subject *subject = &preview->subject;
    const struct model_build *latest = workspace->builds->latest;
    struct pen title = draw_box(box, window->focus == PANE_PREVIEW);
    if (situation & IS_BUSY)
        pen_put_right(&title, TONE_KEY, " building… ");
    else if (latest && !latest->build.succeeded)
        pen_put_right(&title, TONE_ERROR, subject->build ? " stale " : " failed ");
    else if (preview->findings.is_incomplete)
        pen_put_right(&title, TONE_KEY, " refining… ");
    if (!subject->build) {
        pen_put(&title, TONE_BOLD, " Preview ");
        return;
    }
    const size_t solo = outline_find(&workspace->outline, workspace->solo ? workspace->solo : "");
    if (solo < workspace->outline.lines.count && !subject->is_sketch)
        pen_format(&title, TONE_KEY, " only %s ", workspace->outline.lines.items[solo]->label);
    else
        pen_format(&title, TONE_BOLD, " %s ", subject->build->order.root.name);
    describe_model(&title, preview);
}
