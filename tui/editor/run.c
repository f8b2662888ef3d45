#include "tui/editor/run.h"

#include "src/base/memory.h"
#include "src/os/file.h"
#include "tui/editor/commands/commands.h"
#include "tui/editor/keys.h"
#include "tui/editor/mouse.h"
#include "tui/editor/orders.h"
#include "tui/editor/panes/layout.h"
#include "tui/editor/panes/widgets.h"
#include "tui/editor/reload.h"
#include "tui/editor/saving.h"
#include "tui/editor/situation.h"
#include "tui/editor/text_editor.h"

#include <stdlib.h>

#define MONITOR_SECONDS 0.1

/* Between frames, while a long paste comes in. */
#define FLOOD_SECONDS 0.1

struct run {
    struct editor editor;
    struct terminal terminal;
    bool cut_off; /* by a signal, or the terminal has gone */
};

static void handle_event(struct editor *editor, const struct event *event)
{
    struct workspace *workspace = &editor->workspace;
    const bool has_popup = workspace->popup.kind != POPUP_NONE;
    if (event->kind != EVENT_MOUSE || event->action == MOUSE_PRESS)
        text_set_length(&workspace->message, 0);
    if (event->kind == EVENT_MOUSE)
        popup_settle(workspace);
    if (event->kind == EVENT_MOUSE)
        mouse_handle(editor, event);
    else if (event->kind == EVENT_PASTE && has_popup)
        popup_paste(workspace, event->text, event->length);
    else if (event->kind == EVENT_PASTE)
        paste_text(workspace, event->text);
    else if (has_popup && event->key != KEY_CONTROL('z') && event->key != KEY_CONTROL('l'))
        popup_key(workspace, event->key);
    else
        keys_press(editor, event->key);
}

static bool same_rect(struct rect a, struct rect b)
{
    return a.x == b.x && a.y == b.y && a.width == b.width && a.height == b.height;
}

/* Curses knows nothing of the picture, so moving it takes a cleared screen. */
static void arrange(struct run *run)
{
    struct editor *editor = &run->editor;
    const struct rect before = rect_inside(editor->window.layout.panes[PANE_PREVIEW]);
    editor->abilities = run->terminal.abilities;
    if (editor->settings->depth != COLOURS_NONE)
        editor->abilities.depth = editor->settings->depth;
    const char *obstacle = abilities_obstacle(&editor->abilities, editor->display);
    if (obstacle) {
        workspace_say(&editor->workspace, TONE_ERROR, "%s", obstacle);
        editor->display = DISPLAY_AUTO;
    }
    editor->window.layout = layout_of(editor);
    const struct rect area = rect_inside(editor->window.layout.panes[PANE_PREVIEW]);
    const struct picture_form form =
        area.width > 0 && area.height > 0
            ? picture_form_for(&editor->abilities, editor->display, area.width, area.height)
            : (struct picture_form){0};
    const struct picture_form *old = &editor->preview.form;
    if (editor->wants_restart || !same_rect(before, area) || form.display != old->display ||
        form.width != old->width || form.height != old->height) {
        terminal_restart(&run->terminal);
        painter_forget(&editor->preview.painter);
    }
    editor->wants_restart = false;
    editor->preview.budget = pacer_budget(&run->terminal.pacer);
    preview_set_form(&editor->preview, form);
}

/* Returns when to do it again, if nothing happens before. */
static double update(struct run *run)
{
    struct editor *editor = &run->editor;
    const double now = clock_seconds();
    orders_collect(editor);
    reload_watch(&editor->workspace);
    reload_advance(&editor->workspace, clock_seconds());
    popup_settle(&editor->workspace);
    double next = saving_advance(&editor->workspace, now);
    arrange(run);
    next = fmin(next, orders_place(editor, now));
    next = fmin(next, vigil_advance(&editor->vigil, &editor->build_queue, &editor->preview, now));
    draw_editor(editor);
    screen_flush();
    if (preview_can_paint(&editor->preview))
        next = fmin(next, terminal_paint(&run->terminal, &editor->preview.painter,
                                         rect_inside(editor->window.layout.panes[PANE_PREVIEW])));
    if ((editor_shows_diagnostics(editor) || editor->window.shows_threads) &&
        editor->preview.runner.task)
        next = fmin(next, now + MONITOR_SECONDS);
    if (editor->errand.is_running)
        next = fmin(next, now + MONITOR_SECONDS);
    const double busy_at = build_queue_busy_since(&editor->build_queue) + BUSY_SECONDS;
    return fmin(next, busy_at > now ? busy_at : INFINITY);
}

/* Files are looked at meanwhile, without the work of a frame. */
static uint32_t await_news(struct run *run, double until)
{
    for (;;) {
        const uint32_t news =
            terminal_wait(&run->terminal, fmin(until, run->editor.workspace.watch.look_at));
        const double now = clock_seconds();
        if (news || now >= until || reload_advance(&run->editor.workspace, now))
            return news;
    }
}

static void loop(void *context)
{
    struct run *run = context;
    struct editor *editor = &run->editor;
    uint32_t news = 0;
    double drawn_at = 0;
    while (!editor->workspace.quitting && !run->cut_off) {
        double until = drawn_at + FLOOD_SECONDS;
        if (!(news & TERMINAL_FLOODED) || clock_seconds() >= until) {
            until = update(run);
            drawn_at = clock_seconds();
        }
        news = await_news(run, until);
        run->cut_off = news & TERMINAL_GONE;
        editor->wants_restart |= (news & TERMINAL_CHANGED) != 0;
        editor->wants_suspend |= (news & TERMINAL_STOP_ASKED) != 0;
        for (struct event event;
             !editor->workspace.quitting && terminal_next(&run->terminal, &event);)
            handle_event(editor, &event);
        if (editor->workspace.wants_text_editor) {
            run_text_editor(&editor->workspace, &run->terminal);
            editor->wants_restart = true;
        }
        if (editor->wants_suspend) {
            saving_journal(&editor->workspace);
            terminal_suspend(&run->terminal);
            editor->wants_suspend = false;
            editor->wants_restart = true;
        }
    }
}

/* False after an error in what the command line asks of the file. */
static bool open_root(struct editor *editor, struct text *error)
{
    struct workspace *workspace = &editor->workspace;
    struct program *program = project_load(&workspace->project, (source_list){0});
    struct root_request request = editor->settings->root;
    struct diagnostics errors = {0};
    request.first_if_unclear = true;
    const struct proc *root = root_find(program, &request, &errors);
    if (!root && request.name)
        text_add(error, errors.all.items[0].message);
    diagnostics_free(&errors);
    workspace->project.library = library_load(&editor->settings->search);
    workspace_adopt(workspace, program,
                    root ? workspace_place_of(workspace, root, "") : (struct place){0});
    return error->length == 0;
}

static void run_on_terminal(struct run *run, struct text *error)
{
    struct editor *editor = &run->editor;
    runner_open(&editor->build_queue.runner, editor->settings->threads, run->terminal.wake);
    preview_open(&editor->preview, editor->settings, &editor->build_queue, run->terminal.wake);
    editor->errand.wake = run->terminal.wake;
    editor->finder.wake = run->terminal.wake;
    saving_begin(&editor->workspace);
    if (!memory_guard(loop, run))
        text_add(error, "out of memory");
    const struct project *project = &editor->workspace.project;
    for (size_t i = 0; i < project->files.count; i++) {
        if (editor->workspace.quitting)
            journal_remove(&project->files.items[i]->journal);
        else
            store_leave(project->files.items[i], error);
    }
    popup_close(&editor->workspace);
    finder_close(&editor->finder);
    errand_end(&editor->errand);
    preview_close(&editor->preview);
    sketcher_close(&editor->sketcher, &editor->build_queue);
    build_queue_close(&editor->build_queue);
    sketcher_free(&editor->sketcher);
    terminal_close(&run->terminal);
}

bool editor_run(const struct editor_settings *settings, struct text *error)
{
    struct run *run = memory_zeroed(1, sizeof *run);
    struct editor *editor = &run->editor;
    *editor = (struct editor){{.project.search = settings->search, .builds = &editor->build_queue},
                              settings,
                              .window.focus = PANE_GRAPH,
                              .display = settings->display};
    editor->playhead = (struct playhead){.range = settings->engine.frames,
                                         .frames_per_second = settings->engine.frames_per_second};
    playhead_go(&editor->playhead, settings->synth.world.time);
    editor->workspace.watch = watch_begin();
    struct project *project = &editor->workspace.project;
    struct store *store = project_add_file(project);
    int unreadable = 0;
    if (settings->path)
        unreadable = store_open(store, &project->locks, settings->path);
    else
        store_open_unnamed(store, &project->locks, settings->suggested_path, settings->first_text);

    if (unreadable)
        text_format(error, "cannot read '%s': %s", settings->path, file_error(unreadable));
    else if (open_root(editor, error) && terminal_open(&run->terminal, error))
        run_on_terminal(run, error);
    workspace_free(&editor->workspace);
    free(run);
    return error->length == 0;
}
