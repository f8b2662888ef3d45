/* The procedures: this file's, those of the files that it uses, and the library's. */
#include "src/os/file.h"
#include "tui/editor/panes/panes.h"
#include "tui/editor/store.h"

static const char *file_name_of(const char *path)
{
    return path + path_folder_length(path);
}

void draw_procs(struct editor *editor, struct rect box)
{
    const struct rect inside = rect_inside(box);
    const bool focused = editor->focus == PANE_PROCS;
    struct pen title = draw_box(box, focused);
    if (store_is_edited(editor))
        pen_put_right(&title, TONE_KEY, " unsaved ");
    pen_format(&title, TONE_BOLD, " %s ", file_name_of(editor->store.path));
    size_t *top = &editor->scroll[PANE_PROCS];
    *top = scroll_to_show(*top, editor->open_proc, editor->procs.count, inside.height);
    for (int y = 0; y < inside.height && *top + (size_t)y < editor->procs.count; y++) {
        const struct listed_proc *listed = &editor->procs.items[*top + (size_t)y];
        const struct proc_decl *decl = listed->proc->decl;
        const bool is_open = *top + (size_t)y == editor->open_proc;
        const bool is_own = listed->proc->module == program_main(editor->program);
        struct pen pen = pen_on(inside, y);
        pen.over = is_open && focused ? TONE_SELECTED : TONE_PLAIN;
        pen_fill(&(struct pen){pen.x, pen.y, pen.end, pen.over}, TONE_PLAIN, " ", pen.end);
        pen_put(&pen, TONE_ERROR, editor_fault_in(editor, decl->at) ? "!" : " ");
        pen_put(&pen, TONE_WIRE, is_open ? "›" : " ");
        pen_put(&pen,
                is_open                              ? TONE_BOLD
                : listed->program == editor->program ? TONE_PLAIN
                                                     : TONE_DIM,
                decl->name.text);
        pen.x++;
        if (!is_own)
            pen_put_right(&pen, TONE_DIM, file_name_of(decl->at.source->path));
    }
}
