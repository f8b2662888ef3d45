/* The procedures: this file's, those of the files that it uses, and the library's. */
#include "src/os/file.h"
#include "tui/editor/panes/panes.h"

static const char *file_name_of(const char *path)
{
    return path + path_folder_length(path);
}

void draw_procs(const struct workspace *workspace, struct window *window)
{
    const struct rect box = window->layout.panes[PANE_PROCS];
    const struct rect inside = rect_inside(box);
    const bool focused = window->focus == PANE_PROCS;
    struct pen title = draw_box(box, focused);
    if (project_is_edited(&workspace->project))
        pen_put_right(&title, TONE_KEY, " unsaved ");
    pen_format(&title, TONE_BOLD, " %s ", file_name_of(workspace->project.store.path));
    size_t *top = &window->scroll[PANE_PROCS];
    *top =
        scroll_to_show(*top, workspace->open_proc, workspace->project.procs.count, inside.height);
    for (int y = 0; y < inside.height && *top + (size_t)y < workspace->project.procs.count; y++) {
        const struct listed_proc *listed = &workspace->project.procs.items[*top + (size_t)y];
        const struct proc_decl *decl = listed->proc->decl;
        const bool is_open = *top + (size_t)y == workspace->open_proc;
        const bool is_own = listed->proc->module == program_main(workspace->project.program);
        struct pen pen = pen_on(inside, y);
        pen.over = is_open && focused ? TONE_SELECTED : TONE_PLAIN;
        pen_fill(&(struct pen){pen.x, pen.y, pen.end, pen.over}, TONE_PLAIN, " ", pen.end);
        pen_put(&pen, TONE_ERROR, workspace_fault_in(workspace, decl->at) ? "!" : " ");
        pen_put(&pen, TONE_WIRE, is_open ? "›" : " ");
        pen_put(&pen,
                is_open                                         ? TONE_BOLD
                : listed->program == workspace->project.program ? TONE_PLAIN
                                                                : TONE_DIM,
                decl->name.text);
        pen.x++;
        if (!is_own)
            pen_put_right(&pen, TONE_DIM, file_name_of(decl->at.source->path));
    }
}
