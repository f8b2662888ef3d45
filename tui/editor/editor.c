#include "tui/editor/editor.h"

#include "src/edit/edit_keys.h"

#include <assert.h>

const char *editor_keep(struct editor *editor, const char *text)
{
    char *kept = map_get(&editor->kept, text);
    if (!kept) {
        kept = arena_string(&editor->arena, text, strlen(text));
        map_put(&editor->arena, &editor->kept, kept, kept);
    }
    return kept;
}

void editor_say(struct editor *editor, enum tone tone, const char *format, ...)
{
    struct arena arena = {0};
    va_list arguments;
    va_start(arguments, format);
    const char *message = arena_vformat(&arena, format, arguments);
    va_end(arguments);
    text_set_length(&editor->message, 0);
    text_add(&editor->message, message);
    editor->message_tone = tone;
    arena_free(&arena);
}

void editor_end_trial(struct editor *editor)
{
    editor->wants_model |= editor->trial.length > 0;
    text_free(&editor->trial);
}

void popup_close(struct editor *editor)
{
    popup_free(&editor->popup);
    editor_end_trial(editor);
}

struct popup *popup_open(struct editor *editor, enum popup_kind kind, const char *title, ...)
{
    struct popup *popup = &editor->popup;
    popup_close(editor);
    va_list arguments;
    va_start(arguments, title);
    popup->kind = kind;
    popup->title = arena_vformat(&popup->arena, title, arguments);
    va_end(arguments);
    return popup;
}

struct program *editor_load(const struct editor *editor, const struct text *text)
{
    return program_load(editor->store.path, text_string(text), text->length,
                        &editor->settings->search);
}

static void list_procs_of(struct editor *editor, const struct program *program, bool only_main)
{
    for (size_t i = 0; i < program->procs.count; i++) {
        const struct proc *proc = program->procs.items[i];
        if (proc->role == PROC_WRITTEN && (!only_main || proc->module == program_main(program)))
            ARRAY_PUSH(&editor->arena, &editor->procs, (struct listed_proc){program, proc});
    }
}

void editor_adopt(struct editor *editor, struct program *program, struct place place)
{
    assert(program_main(program)->document->source.length == editor->history.text.length);
    program_free(editor->program);
    editor->program = program;
    editor->version++;
    editor->wants_model = true;
    editor->marked = NULL;
    editor->procs.count = 0;
    list_procs_of(editor, program, false);
    for (size_t i = 0; i < editor->library.files.count; i++)
        if (!library_file_is_in(&editor->library.files.items[i], program))
            list_procs_of(editor, editor->library.files.items[i].program, true);
    editor_go(editor, place);
}

/* The place's, or else the one of the main file that is now where the open one was. */
static size_t find_proc(const struct editor *editor, struct place place)
{
    for (size_t i = 0; place.proc && i < editor->procs.count; i++) {
        const struct name *name = &editor->procs.items[i].proc->decl->name;
        if (strcmp(name->text, place.proc) == 0 &&
            strcmp(editor->procs.items[i].proc->module->document->source.path, place.path) == 0)
            return i;
    }
    const size_t own = program_main(editor->program)->document->procs.count;
    return own ? MIN(editor->open_proc, own - 1) : editor->procs.count;
}

struct place editor_place_of(struct editor *editor, const struct proc *proc, const char *key)
{
    return (struct place){editor_keep(editor, proc->module->document->source.path),
                          editor_keep(editor, proc->decl->name.text), editor_keep(editor, key), 1};
}

void editor_go(struct editor *editor, struct place place)
{
    editor->open_proc = find_proc(editor, place);
    const struct proc *proc = editor->open_proc < editor->procs.count
                                  ? editor->procs.items[editor->open_proc].proc
                                  : NULL;
    const struct place before = editor->place;
    editor->place = proc ? editor_place_of(editor, proc, "") : (struct place){0};
    editor->place.call = MAX(place.call, 1);
    outline_build(&editor->outline, editor_viewed(editor), proc, &editor->unfolded);
    if (before.proc != editor->place.proc || before.path != editor->place.path) {
        editor->selected = 0;
        editor->marked = NULL;
        editor->solo = NULL;
    }
    const size_t count = editor->outline.lines.count;
    if (editor->solo && outline_find(&editor->outline, editor->solo) == count)
        editor->solo = NULL;
    const size_t line = outline_find(&editor->outline, place.key ? place.key : "");
    editor_select(editor, line < count ? line : editor->selected);
    editor->wants_values = true;
}

void editor_visit(struct editor *editor, struct place place)
{
    ARRAY_PUSH(&editor->arena, &editor->trail, editor->place);
    editor_go(editor, place);
}

void editor_reveal(struct editor *editor, struct span at, uint32_t call)
{
    const struct proc *proc = query_proc_at(editor_viewed(editor), at.source->path, at.begin);
    proc = proc ? proc : query_proc_at(editor->program, at.source->path, at.begin);
    for (size_t i = 0; !proc && i < editor->procs.count; i++)
        if (strcmp(editor->procs.items[i].proc->module->document->source.path, at.source->path) ==
            0)
            proc = editor->procs.items[i].proc;
    struct place place = proc ? editor_place_of(editor, proc, "") : editor->place;
    place.call = call ? call : place.proc == editor->place.proc ? editor->place.call : 1;
    editor_visit(editor, place);
    const size_t line = outline_at(&editor->outline, at.begin);
    editor_select(editor, line < editor->outline.lines.count ? line : 0);
}

void editor_select(struct editor *editor, size_t line)
{
    const size_t count = editor->outline.lines.count;
    editor->selected = count ? MIN(line, count - 1) : 0;
    editor->place.key = editor_keep(editor, count ? editor_line(editor)->key : "");
    editor->scroll[PANE_PROPERTIES] = 0;
}

void editor_set_fold(struct editor *editor, const char *fold_key, bool unfolded)
{
    map_put(&editor->arena, &editor->unfolded, editor_keep(editor, fold_key),
            unfolded ? editor : NULL);
}

const struct line *editor_line(const struct editor *editor)
{
    return editor->outline.lines.count ? editor->outline.lines.items[editor->selected] : NULL;
}

const struct program *editor_viewed(const struct editor *editor)
{
    return editor->open_proc < editor->procs.count ? editor->procs.items[editor->open_proc].program
                                                   : editor->program;
}

bool store_is_edited(const struct editor *editor)
{
    return store_lacks(&editor->store, &editor->history.text);
}

bool editor_is_writable(const struct editor *editor)
{
    return !editor->outline.proc || editor->outline.proc->module == program_main(editor->program);
}

bool editor_shows_diagnostics(const struct editor *editor)
{
    return editor->preview.shows_diagnostics && editor->focus == PANE_PREVIEW;
}

const struct snapshot *editor_snapshot(const struct editor *editor)
{
    return editor->build_queue.good ? editor->build_queue.good->build.still->snapshot : NULL;
}

const struct pose *editor_object(const struct editor *editor)
{
    const struct snapshot *snapshot = editor_snapshot(editor);
    const struct line *line = editor_line(editor);
    if (!snapshot || snapshot->tree_count == 0)
        return NULL;
    const struct pose *chosen = &snapshot->tree[MIN(editor->object, snapshot->tree_count - 1)];
    if (editor->focus == PANE_OBJECTS)
        return chosen;
    if (!line || !line->expr || line->left_out ||
        editor->build_queue.good->build.order.version != editor->version)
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

const struct line *editor_curve(const struct editor *editor)
{
    const struct line *curve = NULL;
    for (const struct line *line = editor_line(editor); line; line = line->above)
        if (!line->left_out && keys_of(line->expr) &&
            (!curve || keys_of(curve->expr) == keys_of(line->expr)))
            curve = line;
    return curve;
}

size_t editor_marked_rows(const struct editor *editor, size_t *first)
{
    const struct outline *outline = &editor->outline;
    const size_t here = line_top(editor_line(editor))->index;
    const size_t mark = outline_find(outline, editor->marked ? editor->marked : "");
    const size_t there = mark < outline->lines.count ? outline->lines.items[mark]->index : here;
    *first = MIN(here, there);
    return MAX(here, there) - *first + 1;
}

const struct diagnostic *editor_fault(const struct editor *editor, size_t index)
{
    const struct diagnostics *errors = &editor->program->errors;
    const struct model_build *latest = editor->build_queue.latest;
    if (index < errors->all.count)
        return &errors->all.items[index];
    const bool failed =
        latest && latest->build.order.version == editor->version && latest->failure.message;
    return failed && index == errors->all.count ? &latest->failure : NULL;
}

const struct diagnostic *editor_fault_in(const struct editor *editor, struct span span)
{
    const struct diagnostic *fault;
    for (size_t i = 0; (fault = editor_fault(editor, i)); i++)
        if (diagnostic_is_in(fault, span))
            return fault;
    return NULL;
}
