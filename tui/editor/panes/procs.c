/* The procedures: the project's, and then the library's, which are folded until one is open. */
#include "src/os/file.h"
#include "tui/editor/panes/panes.h"

static const char *file_name_of(const char *path)
{
    return path + path_folder_length(path);
}

static void draw_proc(struct pen pen, const struct workspace *workspace, size_t index)
{
    const struct project *project = &workspace->project;
    const struct proc *proc = project->procs.items[index].proc;
    const bool is_open = index == workspace->open_proc;
    pen_fill(&(struct pen){pen.x, pen.y, pen.end, pen.over}, TONE_PLAIN, " ", pen.end);
    pen_put(&pen, TONE_ERROR, workspace_fault_in(workspace, proc->decl->at) ? "!" : " ");
    pen_put(&pen, TONE_WIRE, is_open ? "›" : " ");
    pen_put(&pen,
            is_open                      ? TONE_BOLD
            : index < project->own_count ? TONE_PLAIN
                                         : TONE_DIM,
            proc->decl->name.text);
    pen.x++;
    if (proc->module == program_main(project->program))
        return;
    const struct store *store = project_file(project, proc->decl->at.source->path);
    if (store && store_lacks(store))
        pen_put_right(&pen, TONE_KEY, "*");
    pen_put_right(&pen, TONE_DIM, file_name_of(proc->decl->at.source->path));
}

void draw_procs(const struct workspace *workspace, struct window *window)
{
    const struct project *project = &workspace->project;
    const struct rect box = window->layout.panes[PANE_PROCS];
    const struct rect inside = rect_inside(box);
    const bool focused = window->focus == PANE_PROCS;
    struct pen title = draw_box(box, focused);
    if (project_is_edited(project))
        pen_put_right(&title, TONE_KEY, " unsaved ");
    pen_format(&title, TONE_BOLD, " %s ", file_name_of(project_main(project)->path));

    const bool is_folded =
        workspace->open_proc < project->own_count && project->own_count < project->procs.count;
    const size_t count = is_folded ? project->own_count + 1 : project->procs.count;
    size_t *top = &window->scroll[PANE_PROCS];
    *top = scroll_to_show(*top, workspace->open_proc, count, inside.height);
    for (int y = 0; y < inside.height && *top + (size_t)y < count; y++) {
        const size_t index = *top + (size_t)y;
        struct pen pen = pen_on(inside, y);
        pen.over = index == workspace->open_proc && focused ? TONE_SELECTED : TONE_PLAIN;
        if (is_folded && index == project->own_count)
            pen_format(&pen, TONE_DIM, " ▸library: %zu more", project->procs.count - index);
        else
            draw_proc(pen, workspace, index);
    }
}
