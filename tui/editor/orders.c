#include "tui/editor/orders.h"

#include "src/os/file.h"

#define BAKING "Baking: "

static bool has_other_callers(const struct proc *proc)
{
    for (size_t i = 0; i < proc->callers.count; i++)
        if (proc->callers.items[i]->owner != proc)
            return true;
    return false;
}

/* A procedure is seen at work in the model that it is part of, if there is one. */
static const struct proc *choose_root(const struct editor *editor, struct root_request *request)
{
    const struct workspace *workspace = &editor->workspace;
    const struct program *program = workspace_viewed(workspace);
    const struct proc *open = workspace->outline.proc;
    struct diagnostics scratch = {0};
    *request =
        program == workspace->project.program ? editor->settings->root : (struct root_request){0};
    request->first_if_unclear = true;
    const struct proc *usual = root_find(program, request, &scratch);
    const struct proc *root =
        usual && query_reaches(&scratch.arena, program, usual, open) ? usual : NULL;
    for (size_t i = 0; !root && i < program->procs.count; i++) {
        const struct proc *proc = program->procs.items[i];
        if (proc->role == PROC_WRITTEN &&
            (proc->module == program_main(program) || proc->module == open->module) &&
            !has_other_callers(proc) && query_reaches(&scratch.arena, program, proc, open))
            root = proc;
    }
    diagnostics_free(&scratch);
    root = root ? root : open;
    request->name = root->decl->name.text;
    request->definition_count = root == usual ? request->definition_count : 0;
    return root;
}

/* `keys` has other keys for some lines. */
static void ask_for_values(struct editor *editor, const struct outline *outline,
                           const struct order *order, const struct map *keys)
{
    struct workspace *workspace = &editor->workspace;
    /* The numbers of calls inside details hold for one view, so it stays while they are browsed. */
    if (editor->counted_proc != workspace->place.proc || editor->counted_view.size[0] == 0)
        editor->counted_view = preview_viewpoint(&editor->preview);
    editor->counted_proc = workspace->place.proc;
    const struct proc *proc = workspace->outline.proc;
    struct value_build *values =
        value_build_new(order, proc, workspace->place.call,
                        proc->callers.count > 0 ? editor->counted_view : (struct viewpoint){0},
                        editor->wants_count);
    build_queue_want_values(&editor->build_queue, values);
    for (size_t i = 0; i < outline->lines.count; i++) {
        const struct line *line = outline->lines.items[i];
        const char *key = map_get(keys, line->key);
        if (line->node)
            value_build_ask(values, key ? key : line->key, line->node->id);
    }
}

/* The order with an edit made, which has the sources in its arena. */
static struct order order_edited(struct order order, struct edit *edit)
{
    struct text text = {0};
    edit_result(edit, edit->document, &text);
    const struct source edited = {edit->document->source.path,
                                  arena_string(&edit->arena, text.bytes, text.length),
                                  (uint32_t)text.length};
    text_free(&text);
    struct source *sources = ARENA_ARRAY(&edit->arena, struct source, order.source_count + 1);
    memcpy(sources, order.sources, order.source_count * sizeof *sources);
    size_t at = 0;
    while (at < order.source_count && strcmp(sources[at].path, edited.path) != 0)
        at++;
    sources[at] = edited;
    order.sources = sources;
    order.source_count = MAX(order.source_count, at + 1);
    return order;
}

/* False if the order's text has an error in the open procedure. */
static bool ask_for_values_in(struct editor *editor, const struct order *order,
                              const struct map *keys)
{
    const struct workspace *workspace = &editor->workspace;
    struct program *program = order_load(order);
    const struct proc *proc =
        query_proc_named(program, workspace->place.path, workspace->place.proc);
    const bool is_sound = proc && !proc->broken;
    struct outline outline = {0};
    outline_build(&outline, program, proc, &workspace->unfolded);
    if (is_sound)
        ask_for_values(editor, &outline, order, keys);
    arena_free(&outline.arena);
    program_free(program);
    return is_sound;
}

static void order_values(struct editor *editor, const struct program *program,
                         const struct outline *outline, const struct order *order)
{
    const struct workspace *workspace = &editor->workspace;
    struct map keys = {0};
    struct edit edit = edit_begin(program, outline->proc->module);
    /* A click on a row that is viewed alone leads into the text that it was built from. */
    const size_t solo = outline_find(outline, workspace->solo ? workspace->solo : "");
    if (solo == outline->lines.count || loop_line_of(outline, outline->lines.items[solo]))
        turns_add_rows(&workspace->turns, outline, &edit, &keys);
    const struct order with_turns = keys.count > 0 ? order_edited(*order, &edit) : *order;
    if (keys.count == 0 || !ask_for_values_in(editor, &with_turns, &keys))
        ask_for_values(editor, outline, order, &(struct map){0});
    edit_free(&edit);
}

/* The text being tried has nodes of its own. */
static void order_values_of_trial(struct editor *editor, const struct order *order)
{
    struct workspace *workspace = &editor->workspace;
    struct program *program = order_load(order);
    struct outline outline = {0};
    outline_build(&outline, program,
                  query_proc_named(program, workspace->place.path, workspace->place.proc),
                  &workspace->unfolded);
    if (outline.proc)
        order_values(editor, program, &outline, order);
    arena_free(&outline.arena);
    program_free(program);
}

/* The sources are in the arena, and their texts are the workspace's. */
static struct order order_of(const struct editor *editor, struct arena *arena)
{
    const struct workspace *workspace = &editor->workspace;
    const struct program *viewed = workspace_viewed(workspace);
    const struct text *trial = &workspace->trial;
    struct source tried = {workspace->place.path, trial->bytes, (uint32_t)trial->length};
    struct order order = {editor->settings, &program_main(viewed)->document->source, 1,
                          trial->length > 0 ? 0 : workspace->project.version,
                          .time = editor->playhead.frame};
    if (viewed == workspace->project.program) {
        const source_list sources = project_sources(&workspace->project, arena,
                                                    (source_list){&tried, trial->length > 0, 1});
        order.sources = sources.items;
        order.source_count = sources.count;
    }
    order.root_path = choose_root(editor, &order.root)->module->document->source.path;
    return order;
}

static void order_builds(struct editor *editor, struct order order)
{
    struct workspace *workspace = &editor->workspace;
    struct text root = {0};
    text_format(&root, "%s %s", order.root_path, order.root.name);
    const char *kept_root = project_keep(&workspace->project, root.bytes);
    text_free(&root);
    workspace->wants_model |= kept_root != editor->root;
    editor->root = kept_root;
    if (workspace->wants_model || editor->wants_frame)
        build_queue_want_model(&editor->build_queue, &order, !workspace->wants_model);
    if (editor->playhead.is_playing)
        return;
    if (workspace->trial.length > 0)
        order_values_of_trial(editor, &order);
    else
        order_values(editor, workspace_viewed(workspace), &workspace->outline, &order);
}

/* A pin with nothing to show, such as a number, shows what it goes into. */
static const struct reading *reading_to_light_up(const struct editor *editor,
                                                 const struct value_build *values)
{
    for (const struct line *line = workspace_line(&editor->workspace); line; line = line->above) {
        const struct reading *reading = build_reading(values, line->key);
        if (reading && (reading->model || reading->marks))
            return reading;
    }
    return NULL;
}

static struct subject subject_of(const struct editor *editor)
{
    struct build *sketch = editor->sketcher.shown;
    if (sketch)
        return (struct subject){sketch, .model = build_model(sketch), .is_sketch = true};
    const struct workspace *workspace = &editor->workspace;
    struct value_build *readings = workspace_values(workspace);
    struct build *values = (struct build *)readings;
    struct build *good = (struct build *)editor->build_queue.good;
    struct subject subject = {good, values, .model = build_model(good)};
    const struct reading *solo = workspace->solo ? build_reading(readings, workspace->solo) : NULL;
    if (solo && (solo->model || solo->marks) && !editor->playhead.is_playing)
        subject = (struct subject){values, values, .model = solo->model ? solo->model : solo->marks,
                                   .is_marks = !solo->model};
    const struct pose *object = subject.build == good && editor->window.focus != PANE_PROCS
                                    ? window_object(&editor->window, workspace)
                                    : NULL;
    if (object && object->placed && !editor->playhead.is_playing)
        return (struct subject){good, good, build_model(good), .outlined = object->placed};
    const bool lights_rows = editor->window.focus != PANE_PROCS &&
                             editor->window.focus != PANE_OBJECTS && values &&
                             values->order.time == editor->playhead.frame;
    const struct reading *selected = lights_rows ? reading_to_light_up(editor, readings) : NULL;
    if (!selected)
        return subject;
    const bool is_everything = selected->model && subject.model &&
                               selected->model->primitives == subject.model->primitives;
    subject.outlined = is_everything ? NULL : selected->model;
    subject.marks = selected->marks;
    if (!subject.model && subject.marks) /* so that the camera has something to frame */
        subject = (struct subject){values, values, .model = subject.marks, .is_marks = true};
    return subject;
}

/* The next frame waits until the last is on its way to the screen. Returns when to call again. */
static double play(struct editor *editor, double now)
{
    const struct preview *preview = &editor->preview;
    const bool is_behind =
        preview->form.columns > 0 && (preview->scene_changed || preview->painter.unfinished);
    if (!editor->playhead.is_playing)
        return INFINITY;
    if (is_behind || editor->build_queue.wanted_model ||
        isfinite(build_queue_busy_since(&editor->build_queue)))
        return now + 1 / editor->playhead.frames_per_second;
    const double before = editor->playhead.frame;
    const double next = playhead_advance(&editor->playhead, now);
    editor->wants_frame |= editor->playhead.frame != before;
    return next;
}

static bool lacks_count(const struct build_queue *queue)
{
    return queue->values && queue->values->has_more_calls && !queue->has_asked_for_count &&
           !queue->wanted_values && !queue->running_values;
}

static struct viewpoint view_for_calls(const struct editor *editor)
{
    const struct build *good = (const struct build *)editor->build_queue.good;
    return part_has_details(build_model(good)) ? editor->counted_view : (struct viewpoint){0};
}

/* Returns when to call again. */
static double follow_calls(struct editor *editor, double now)
{
    struct workspace *workspace = &editor->workspace;
    const struct build_queue *queue = &editor->build_queue;
    const struct log_key key = {queue->edition, editor->playhead.frame, view_for_calls(editor)};
    const double start_at = finder_advance(&editor->finder, workspace, key, now);
    if (workspace->wants_values)
        return now;
    if (editor->playhead.is_playing || workspace->trial.length > 0 || queue->wanted_model ||
        queue->running_model)
        return INFINITY;
    if (start_at > now)
        return start_at;
    struct arena scratch = {0};
    const struct order order = order_of(editor, &scratch);
    finder_start(&editor->finder, call_search_new(&order, key.viewpoint, NULL));
    arena_free(&scratch);
    return INFINITY;
}

void orders_list_calls(struct editor *editor, const char *filter)
{
    struct workspace *workspace = &editor->workspace;
    const struct proc *open = workspace->outline.proc;
    struct edit edit = workspace_edit(workspace);
    edit_insert_rows(
        &edit, open->decl, open->decl->rows.count,
        arena_format(&edit.arena, FILTER_ROW " = if (%s\n) then true else false", filter));
    const struct order order = order_edited(order_of(editor, &edit.arena), &edit);
    struct program *program = order_load(&order);
    const struct proc *proc =
        query_proc_named(program, workspace->place.path, workspace->place.proc);
    const struct diagnostic *error = NULL;
    for (size_t i = program->errors.all.count; proc && i-- > 0;)
        if (diagnostic_is_in(&program->errors.all.items[i], proc->decl->at))
            error = &program->errors.all.items[i];
    if (!proc || proc->broken) {
        workspace_say(workspace, TONE_ERROR, "No calls can be listed: %s",
                      error ? error->message : "there is an error");
    } else {
        finder_wish_table(&editor->finder, workspace,
                          call_search_new(&order, view_for_calls(editor), proc));
        workspace_say(workspace, TONE_PLAIN, "Looking…");
    }
    program_free(program);
    edit_free(&edit);
}

double orders_place(struct editor *editor, double now)
{
    struct workspace *workspace = &editor->workspace;
    preview_show(&editor->preview, subject_of(editor));
    preview_hold_ground(&editor->preview, editor->playhead.is_playing);
    const double next_picture = preview_advance(&editor->preview, now);
    const double next_frame = play(editor, now);
    struct arena scratch = {0};
    const bool has_news = workspace->wants_model || workspace->wants_values || editor->wants_frame;
    editor->wants_count =
        !has_news && !editor->playhead.is_playing && lacks_count(&editor->build_queue);
    if (workspace->outline.proc && (has_news || editor->wants_count))
        order_builds(editor, order_of(editor, &scratch));
    arena_free(&scratch);
    workspace->wants_model = false;
    workspace->wants_values = false;
    editor->wants_frame = false;
    const double next_build = build_queue_advance(&editor->build_queue, now);
    const double next_sketch = sketcher_advance(&editor->sketcher, &editor->build_queue, now);
    const double next_search = follow_calls(editor, now);
    return fmin(fmin(next_picture, next_frame), fmin(next_build, fmin(next_sketch, next_search)));
}

void orders_run_errand(struct editor *editor, struct frame_range frames, const char *outline_path)
{
    struct arena scratch = {0};
    const struct order order = order_of(editor, &scratch);
    errand_start(&editor->errand, &order, frames, outline_path);
    arena_free(&scratch);
}

void orders_pick(struct editor *editor, enum pick_purpose purpose, const double at[2],
                 const char *path)
{
    const struct subject *subject = &editor->preview.subject;
    struct pick pick = {.purpose = purpose,
                        .build = subject->build,
                        .viewpoint = preview_viewpoint(&editor->preview),
                        .verdicts = editor->preview.findings.verdicts,
                        .path = path};
    const int *size = pick.viewpoint.size;
    for (int i = 0; i < 2; i++)
        pick.pixel[i] = MIN((int)(at[i] * size[i]), size[i] - 1);
    if (subject->is_sketch)
        workspace_say(&editor->workspace, TONE_PLAIN, "The model is still loading");
    else if (subject->model && !subject->is_marks && size[0] > 0 &&
             build_queue_pick(&editor->build_queue, &pick) && pick.verdicts.count > 0)
        workspace_say(&editor->workspace, TONE_PLAIN, "Looking…");
}

static void go_to_maker(struct editor *editor, const struct pick *pick)
{
    struct workspace *workspace = &editor->workspace;
    workspace_reveal(workspace, pick->maker, pick->call);
    editor->counted_view = pick->viewpoint;
    editor->counted_proc = workspace->place.proc;
    editor->window.focus = editor->window.enlarged ? editor->window.focus : PANE_GRAPH;
    if (pick->words.length > 0)
        workspace_say(workspace, TONE_ERROR, "Its block failed: %s", pick->words.bytes);
    else
        workspace_say(workspace, TONE_PLAIN, "Made by '%s' in '%s'; b goes back",
                      workspace_line(workspace) ? line_top(workspace_line(workspace))->label : "",
                      workspace->place.proc ? workspace->place.proc : "");
}

static void say_written(struct editor *editor, const char *path, int error)
{
    if (error)
        workspace_say(&editor->workspace, TONE_ERROR, "Cannot write '%s': %s", path,
                      file_error(error));
    else
        workspace_say(&editor->workspace, TONE_PLAIN, "Wrote %s", path);
}

static void take_pick(struct editor *editor, const struct pick *pick)
{
    struct workspace *workspace = &editor->workspace;
    if (pick->verdicts.count > 0)
        text_set_length(&workspace->message, 0);
    if (!pick->maker.source && pick->words.length == 0) {
        workspace_say(workspace, TONE_PLAIN, "Nothing is there");
    } else if (pick->purpose == PICK_GRAPHVIZ) {
        say_written(editor, pick->path, pick->error);
    } else if (workspace->popup.kind == POPUP_NONE && pick->purpose == PICK_ANALYSIS) {
        struct popup *popup = popup_open(workspace, POPUP_PAGE, "The calls that built this model");
        popup->words = arena_string(&popup->arena, pick->words.bytes, pick->words.length);
    } else if (workspace->popup.kind == POPUP_NONE) {
        go_to_maker(editor, pick);
    }
}

static void say_what_was_drawn(struct editor *editor, const struct drawing_task *drawing)
{
    struct workspace *workspace = &editor->workspace;
    const struct diagnostics *said = &drawing->said;
    if (drawing->task.out_of_memory)
        workspace_say(workspace, TONE_ERROR, "There is not enough memory to %s",
                      drawing->purpose == DRAW_FOR_TERMINAL ? "draw the picture"
                                                            : "write the file");
    else if (said->error_count > 0)
        workspace_say(workspace, TONE_ERROR, "%s: %s",
                      drawing->purpose == DRAW_FOR_TERMINAL ? "No picture" : "Nothing was written",
                      ARRAY_LAST(&said->all).message);
    else if (said->all.count > 0)
        workspace_say(workspace, TONE_PLAIN, "Wrote %s; %s", drawing->path,
                      said->all.items[0].message);
    else
        say_written(editor, drawing->path, 0);
}

static void follow_errand(struct errand *errand, struct workspace *workspace)
{
    const char *path = errand->outline_path;
    if (!errand_collect(errand)) {
        const char *said = text_string(&workspace->message);
        if (errand->is_running && !path && (!*said || strncmp(said, BAKING, strlen(BAKING)) == 0))
            workspace_say(workspace, TONE_PLAIN, BAKING "%d%%", atomic_load(&errand->percent));
        return;
    }
    const struct diagnostics *said = &errand->said;
    const struct diagnostic *error = diagnostics_first_error(said);
    const char *warning = said->all.count > 0 ? said->all.items[0].message : NULL;
    if (!errand->build.succeeded)
        workspace_say(workspace, TONE_ERROR, "%s: %s", path ? "Nothing was written" : "Not baked",
                      errand->build.task.cancelled ? "stopped"
                      : error                      ? error->message
                                                   : "there is not enough memory");
    else if (path)
        workspace_say(workspace, TONE_PLAIN, "Wrote %s%s%s", path, warning ? "; " : "",
                      warning ? warning : "");
    else
        workspace_say(workspace, TONE_PLAIN, "Baked frames %g to %g; %s", errand->frames.first,
                      errand->frames.last, warning ? warning : "Ctrl-T plays them");
    workspace->wants_model |= !path;
    errand_end(errand);
}

void orders_collect(struct editor *editor)
{
    follow_errand(&editor->errand, &editor->workspace);
    struct workspace *workspace = &editor->workspace;
    struct build_queue *build_queue = &editor->build_queue;
    build_queue_collect(build_queue);
    sketcher_collect(&editor->sketcher, build_queue);
    if (editor->window.focus == PANE_OBJECTS && !workspace_snapshot(workspace))
        editor->window.focus = PANE_GRAPH;
    if (build_queue->picked) {
        take_pick(editor, &build_queue->pick);
        build_queue->picked = false;
        build_queue_hold(build_queue, &build_queue->pick.build, NULL);
    }
    const struct value_build *values = workspace_values(workspace);
    if (values && values->build.order.version == workspace->project.version &&
        values->run.call == workspace->place.call && values->calls > 0 &&
        values->calls < values->run.call) {
        workspace->place.call = values->calls;
        workspace->wants_values = true;
    }
    const struct drawing_task *drawing = preview_collect(&editor->preview);
    if (drawing)
        say_what_was_drawn(editor, drawing);
}
