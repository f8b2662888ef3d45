#include "tui/editor/orders.h"

#include "src/os/file.h"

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
    const struct program *program = editor_viewed(editor);
    const struct proc *open = editor->outline.proc;
    struct diagnostics scratch = {0};
    *request = program == editor->program ? editor->settings->root : (struct root_request){0};
    request->first_if_unclear = true;
    const struct proc *usual = root_find(program, request, &scratch);
    const struct proc *root =
        usual && query_reaches(&scratch.arena, program, usual, open) ? usual : NULL;
    for (size_t i = 0; !root && i < program->procs.count; i++) {
        const struct proc *proc = program->procs.items[i];
        if (proc->role == PROC_WRITTEN && proc->module == program_main(program) &&
            !has_other_callers(proc) && query_reaches(&scratch.arena, program, proc, open))
            root = proc;
    }
    diagnostics_free(&scratch);
    root = root ? root : open;
    request->name = root->decl->name.text;
    request->definition_count = root == usual ? request->definition_count : 0;
    return root;
}

static void order_values(struct editor *editor, const struct outline *outline, struct build *build)
{
    build_set_probe(build, editor->outline.proc, editor->place.call);
    /* The numbers of calls inside details hold for one view, so it stays while they are browsed. */
    if (editor->counted_proc != editor->place.proc || editor->counted_view.size[0] == 0)
        editor->counted_view = preview_viewpoint(&editor->preview);
    editor->counted_proc = editor->place.proc;
    if (editor->outline.proc->callers.count > 0)
        build->viewpoint = editor->counted_view;
    for (size_t i = 0; i < outline->lines.count; i++) {
        const struct line *line = outline->lines.items[i];
        if (line->node)
            ARRAY_PUSH(&build->arena, &build->readings,
                       (struct reading){arena_format(&build->arena, "%s", line->key),
                                        .node = line->node->id});
    }
    build_queue_want(&editor->build_queue, build);
}

/* The text being tried has nodes of its own. */
static void order_values_of_trial(struct editor *editor, struct build *build)
{
    struct program *program = editor_load(editor, &editor->trial);
    struct outline outline = {0};
    outline_build(&outline, program,
                  query_proc_named(program, editor->place.path, editor->place.proc),
                  &editor->unfolded);
    order_values(editor, &outline, build);
    arena_free(&outline.arena);
    program_free(program);
}

/* Another frame of the same text goes on from its synthesis, and another text takes its models. */
static void order_model(struct editor *editor, struct build *build)
{
    struct build_queue *build_queue = &editor->build_queue;
    struct build *good = build_queue->good;
    struct build *owner = good && good->owner ? good->owner : good;
    const bool is_step = owner && owner->can_own && !editor->wants_model && build->version > 0 &&
                         owner->version == build->version &&
                         strcmp(owner->root.name, build->root.name) == 0 &&
                         strcmp(owner->root_path, build->root_path) == 0;
    build_queue_hold(build_queue, is_step ? &build->owner : &build->earlier,
                     is_step ? owner : good);
    build_queue_want(build_queue, build);
}

static void order_builds(struct editor *editor)
{
    struct root_request request;
    const char *root_path = choose_root(editor, &request)->module->document->source.path;
    const struct source *source = &program_main(editor_viewed(editor))->document->source;
    struct text root = {0};
    text_format(&root, "%s %s", root_path, request.name);
    const char *kept_root = editor_keep(editor, root.bytes);
    text_free(&root);
    const struct source trial = {source->path, editor->trial.bytes, (uint32_t)editor->trial.length};
    const uint64_t version = trial.length ? 0 : editor->version;
    source = trial.length ? &trial : source;
    const double frame = editor->playhead.frame;
    editor->wants_model |= kept_root != editor->root;
    editor->root = kept_root;
    if (editor->wants_model || editor->wants_frame)
        order_model(editor,
                    build_new(editor->settings, source, version, root_path, &request, frame));
    if (editor->playhead.is_playing)
        return;
    struct build *values = build_new(editor->settings, source, version, root_path, &request, frame);
    if (trial.length)
        order_values_of_trial(editor, values);
    else
        order_values(editor, &editor->outline, values);
}

struct build *orders_values(const struct editor *editor)
{
    struct build *values = editor->build_queue.values;
    const bool is_open = values && editor->place.proc &&
                         strcmp(values->probed_name, editor->place.proc) == 0 &&
                         strcmp(values->probed_path, editor->place.path) == 0;
    return is_open ? values : NULL;
}

/* A pin with nothing to show, such as a number, shows what it goes into. */
static const struct reading *reading_to_light_up(const struct editor *editor,
                                                 const struct build *values)
{
    for (const struct line *line = editor_line(editor); line; line = line->above) {
        const struct reading *reading = build_reading(values, line->key);
        if (reading && (reading->model || reading->marks))
            return reading;
    }
    return NULL;
}

static struct subject subject_of(const struct editor *editor)
{
    struct build *values = orders_values(editor);
    struct build *good = editor->build_queue.good;
    struct subject subject = {good, values, .model = good ? good->model : NULL};
    const struct reading *solo = editor->solo ? build_reading(values, editor->solo) : NULL;
    if (solo && (solo->model || solo->marks) && !editor->playhead.is_playing)
        subject = (struct subject){values, values, .model = solo->model ? solo->model : solo->marks,
                                   .is_marks = !solo->model};
    const struct pose *object =
        subject.build == good && editor->focus != PANE_PROCS ? editor_object(editor) : NULL;
    if (object && object->placed && !editor->playhead.is_playing)
        return (struct subject){good, good, good->model, .outlined = object->placed};
    const bool lights_rows = editor->focus != PANE_PROCS && editor->focus != PANE_OBJECTS &&
                             values && values->time == editor->playhead.frame;
    const struct reading *selected = lights_rows ? reading_to_light_up(editor, values) : NULL;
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

double orders_place(struct editor *editor, double now)
{
    preview_show(&editor->preview, subject_of(editor));
    const double next_picture = preview_advance(&editor->preview, now);
    const double next_frame = play(editor, now);
    if (editor->outline.proc &&
        (editor->wants_model || editor->wants_values || editor->wants_frame))
        order_builds(editor);
    editor->wants_model = false;
    editor->wants_values = false;
    editor->wants_frame = false;
    return fmin(fmin(next_picture, next_frame), build_queue_advance(&editor->build_queue, now));
}

void orders_pick(struct editor *editor, enum pick_purpose purpose, const double at[2],
                 const char *path)
{
    const struct subject *subject = &editor->preview.subject;
    struct pick pick = {.purpose = purpose,
                        .build = subject->build,
                        .viewpoint = preview_viewpoint(&editor->preview),
                        .path = path};
    const int *size = pick.viewpoint.size;
    for (int i = 0; i < 2; i++)
        pick.pixel[i] = MIN((int)(at[i] * size[i]), size[i] - 1);
    if (subject->model && !subject->is_marks && size[0] > 0)
        build_queue_pick(&editor->build_queue, &pick);
}

static void go_to_maker(struct editor *editor, const struct pick *pick)
{
    editor_reveal(editor, pick->maker, pick->call);
    editor->counted_view = pick->viewpoint;
    editor->counted_proc = editor->place.proc;
    editor->focus = editor->enlarged ? editor->focus : PANE_GRAPH;
    if (pick->words.length > 0)
        editor_say(editor, TONE_ERROR, "Its block failed: %s", pick->words.bytes);
    else
        editor_say(editor, TONE_PLAIN, "Made by '%s' in '%s'; b goes back",
                   editor_line(editor) ? line_top(editor_line(editor))->label : "",
                   editor->place.proc ? editor->place.proc : "");
}

static void say_written(struct editor *editor, const char *path, int error)
{
    if (error)
        editor_say(editor, TONE_ERROR, "Cannot write '%s': %s", path, file_error(error));
    else
        editor_say(editor, TONE_PLAIN, "Wrote %s", path);
}

static void take_pick(struct editor *editor, const struct pick *pick)
{
    if (!pick->maker.source && pick->words.length == 0) {
        editor_say(editor, TONE_PLAIN, "Nothing is there");
    } else if (pick->purpose == PICK_GRAPHVIZ) {
        say_written(editor, pick->path, pick->error);
    } else if (editor->popup.kind == POPUP_NONE && pick->purpose == PICK_ANALYSIS) {
        struct popup *popup = popup_open(editor, POPUP_PAGE, "The calls that built this model");
        popup->words = arena_string(&popup->arena, pick->words.bytes, pick->words.length);
    } else if (editor->popup.kind == POPUP_NONE) {
        go_to_maker(editor, pick);
    }
}

void orders_collect(struct editor *editor)
{
    struct build_queue *build_queue = &editor->build_queue;
    build_queue_collect(build_queue);
    if (editor->focus == PANE_OBJECTS && !editor_snapshot(editor))
        editor->focus = PANE_GRAPH;
    if (build_queue->picked) {
        take_pick(editor, &build_queue->pick);
        build_queue->picked = false;
        build_queue_hold(build_queue, &build_queue->pick.build, NULL);
    }
    const struct build *values = orders_values(editor);
    if (values && values->version == editor->version && values->call == editor->place.call &&
        values->calls > 0 && values->calls < values->call) {
        editor->place.call = values->calls;
        editor->wants_values = true;
    }
    const struct drawing_task *drawing = preview_collect(&editor->preview);
    if (drawing && drawing->refusal)
        editor_say(editor, TONE_ERROR, "%s", drawing->refusal);
    else if (drawing && drawing->purpose == DRAW_FOR_TERMINAL)
        editor_say(editor, TONE_ERROR, "There is not enough memory to draw the picture");
    else if (drawing)
        say_written(editor, drawing->path, drawing->error);
}
