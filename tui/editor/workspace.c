#include "tui/editor/workspace.h"

#include "src/edit/edit_keys.h"

#include <stdlib.h>

void workspace_say(struct workspace *workspace, enum tone tone, const char *format, ...)
{
    struct arena arena = {0};
    va_list arguments;
    va_start(arguments, format);
    const char *message = arena_vformat(&arena, format, arguments);
    va_end(arguments);
    text_set_length(&workspace->message, 0);
    text_add(&workspace->message, message);
    workspace->message_tone = tone;
    workspace->tells_of_fault = false;
    arena_free(&arena);
}

void workspace_end_trial(struct workspace *workspace)
{
    workspace->wants_model |= workspace->trial.length > 0;
    text_free(&workspace->trial);
}

void popup_close(struct workspace *workspace)
{
    popup_free(&workspace->popup);
    workspace_end_trial(workspace);
}

struct popup *popup_open(struct workspace *workspace, enum popup_kind kind, const char *title, ...)
{
    struct popup *popup = &workspace->popup;
    popup_close(workspace);
    va_list arguments;
    va_start(arguments, title);
    popup->kind = kind;
    popup->title = arena_vformat(&popup->arena, title, arguments);
    va_end(arguments);
    return popup;
}

void workspace_adopt(struct workspace *workspace, struct program *program, struct place place)
{
    project_adopt(&workspace->project, program);
    workspace->wants_model = true;
    workspace->marked = NULL;
    workspace_go(workspace, place);
}

void workspace_reload(struct workspace *workspace, struct place place)
{
    workspace_adopt(workspace, project_load(&workspace->project, (source_list){0}), place);
}

/* The place's, or else the one of the user's that is now where the open one was. */
static size_t find_proc(const struct workspace *workspace, struct place place)
{
    for (size_t i = 0; place.proc && i < workspace->project.procs.count; i++) {
        const struct name *name = &workspace->project.procs.items[i].proc->decl->name;
        if (strcmp(name->text, place.proc) == 0 &&
            strcmp(workspace->project.procs.items[i].proc->module->document->source.path,
                   place.path) == 0)
            return i;
    }
    const size_t own = workspace->project.own_count;
    return own ? MIN(workspace->open_proc, own - 1) : workspace->project.procs.count;
}

struct place workspace_place_of(struct workspace *workspace, const struct proc *proc,
                                const char *key)
{
    return (struct place){project_keep(&workspace->project, proc->module->document->source.path),
                          project_keep(&workspace->project, proc->decl->name.text),
                          project_keep(&workspace->project, key), 1};
}

void workspace_go(struct workspace *workspace, struct place place)
{
    workspace->open_proc = find_proc(workspace, place);
    const struct proc *proc = workspace->open_proc < workspace->project.procs.count
                                  ? workspace->project.procs.items[workspace->open_proc].proc
                                  : NULL;
    const struct place before = workspace->place;
    workspace->place = proc ? workspace_place_of(workspace, proc, "") : (struct place){0};
    workspace->place.call = MAX(place.call, 1);
    outline_build(&workspace->outline, workspace_viewed(workspace), proc, &workspace->unfolded);
    workspace->is_writable = workspace_viewed(workspace) == workspace->project.program &&
                             project_may_edit(&workspace->project, workspace_module(workspace));
    if (before.proc != workspace->place.proc || before.path != workspace->place.path) {
        workspace->selected = 0;
        workspace->marked = NULL;
        workspace->solo = NULL;
    }
    const size_t count = workspace->outline.lines.count;
    if (workspace->solo && outline_find(&workspace->outline, workspace->solo) == count)
        workspace->solo = NULL;
    const size_t line = outline_find(&workspace->outline, place.key ? place.key : "");
    workspace_select(workspace, line < count ? line : workspace->selected);
    workspace->wants_values = true;
}

void workspace_visit(struct workspace *workspace, struct place place)
{
    ARRAY_PUSH(&workspace->project.arena, &workspace->trail, workspace->place);
    workspace_go(workspace, place);
}

void workspace_reveal(struct workspace *workspace, struct span at, uint32_t call)
{
    const struct proc *proc = query_proc_at(workspace_viewed(workspace), at.source->path, at.begin);
    proc = proc ? proc : query_proc_at(workspace->project.program, at.source->path, at.begin);
    for (size_t i = 0; !proc && i < workspace->project.procs.count; i++)
        if (strcmp(workspace->project.procs.items[i].proc->module->document->source.path,
                   at.source->path) == 0)
            proc = workspace->project.procs.items[i].proc;
    struct place place = proc ? workspace_place_of(workspace, proc, "") : workspace->place;
    place.call = call ? call : place.proc == workspace->place.proc ? workspace->place.call : 1;
    workspace_visit(workspace, place);
    const size_t line = outline_at(&workspace->outline, at.begin);
    workspace_select(workspace, line < workspace->outline.lines.count ? line : 0);
}

void workspace_select(struct workspace *workspace, size_t line)
{
    const size_t count = workspace->outline.lines.count;
    workspace->selected = count ? MIN(line, count - 1) : 0;
    workspace->place.key =
        project_keep(&workspace->project, count ? workspace_line(workspace)->key : "");
}

void workspace_set_fold(struct workspace *workspace, const char *fold_key, bool unfolded)
{
    map_put(&workspace->project.arena, &workspace->unfolded,
            project_keep(&workspace->project, fold_key), unfolded ? workspace : NULL);
}

void workspace_rename_folds(struct workspace *workspace, const char *old, const char *new)
{
    struct arena arena = {0};
    ARRAY(const char *) keys = {0};
    const size_t length = strlen(old);
    for (size_t i = 0; i < workspace->unfolded.capacity; i++) {
        const struct map_entry *entry = &workspace->unfolded.entries[i];
        if (entry->key && entry->value && strncmp(entry->key, old, length) == 0 &&
            strchr("/ ", entry->key[length]))
            ARRAY_PUSH(&arena, &keys, arena_format(&arena, "%s%s", new, entry->key + length));
    }
    for (size_t i = 0; i < keys.count; i++)
        workspace_set_fold(workspace, keys.items[i], true);
    arena_free(&arena);
}

const struct line *workspace_line(const struct workspace *workspace)
{
    return workspace->outline.lines.count ? workspace->outline.lines.items[workspace->selected]
                                          : NULL;
}

const struct program *workspace_viewed(const struct workspace *workspace)
{
    return workspace->open_proc < workspace->project.procs.count
               ? workspace->project.procs.items[workspace->open_proc].program
               : workspace->project.program;
}

const struct module *workspace_module(const struct workspace *workspace)
{
    return workspace->outline.proc ? workspace->outline.proc->module
                                   : program_main(workspace->project.program);
}

struct edit workspace_edit(const struct workspace *workspace)
{
    return edit_begin(workspace_viewed(workspace), workspace_module(workspace));
}

const struct snapshot *workspace_snapshot(const struct workspace *workspace)
{
    return workspace->builds->good ? workspace->builds->good->build.still->snapshot : NULL;
}

const struct line *workspace_curve(const struct workspace *workspace)
{
    const struct line *curve = NULL;
    for (const struct line *line = workspace_line(workspace); line; line = line->above)
        if (!line->left_out && keys_of(line->expr) &&
            (!curve || keys_of(curve->expr) == keys_of(line->expr)))
            curve = line;
    return curve;
}

size_t workspace_marked_rows(const struct workspace *workspace, size_t *first)
{
    const struct outline *outline = &workspace->outline;
    const size_t here = line_top(workspace_line(workspace))->index;
    const size_t mark = outline_find(outline, workspace->marked ? workspace->marked : "");
    const size_t there = mark < outline->lines.count ? outline->lines.items[mark]->index : here;
    *first = MIN(here, there);
    return MAX(here, there) - *first + 1;
}

const struct diagnostic *workspace_fault(const struct workspace *workspace, size_t index)
{
    const struct diagnostics *errors = &workspace->project.program->errors;
    const struct model_build *latest = workspace->builds->latest;
    if (index < errors->all.count)
        return &errors->all.items[index];
    const bool failed = latest && latest->build.order.version == workspace->project.version &&
                        latest->failure.message;
    return failed && index == errors->all.count ? &latest->failure : NULL;
}

const struct diagnostic *workspace_fault_in(const struct workspace *workspace, struct span span)
{
    const struct diagnostic *fault;
    for (size_t i = 0; (fault = workspace_fault(workspace, i)); i++)
        if (diagnostic_is_in(fault, span))
            return fault;
    return NULL;
}

struct value_build *workspace_values(const struct workspace *workspace)
{
    struct value_build *values = workspace->builds->values;
    const bool is_open = values && workspace->place.proc &&
                         strcmp(values->run.name, workspace->place.proc) == 0 &&
                         strcmp(values->run.path, workspace->place.path) == 0;
    return is_open ? values : NULL;
}

const struct reading *workspace_loop_reading(const struct workspace *workspace,
                                             const struct line *line, const char *ending)
{
    struct text key = {0};
    text_format(&key, "%s%s", line->key, ending);
    const struct reading *reading = build_reading(workspace_values(workspace), key.bytes);
    text_free(&key);
    return reading && reading->brief ? reading : NULL;
}

uint32_t workspace_turn(const struct workspace *workspace, const struct line *line, uint32_t *count)
{
    const struct reading *length = workspace_loop_reading(workspace, line, TURN_COUNT);
    const uint32_t turn =
        turn_of(&workspace->turns, workspace->outline.proc, (struct loop){line->clause, line->row});
    *count = length ? (uint32_t)strtoul(length->brief, NULL, 10) : 0;
    return !length || turn < *count ? turn : 0;
}

const struct reading *workspace_tried_reading(const struct workspace *workspace)
{
    const struct value_build *values = workspace_values(workspace);
    const bool is_of_trial = values && values->build.order.version == 0;
    return is_of_trial && workspace->popup.tried_key
               ? build_reading(values, workspace->popup.tried_key)
               : NULL;
}

void workspace_free(struct workspace *workspace)
{
    watch_free(&workspace->watch);
    text_free(&workspace->clipboard);
    text_free(&workspace->message);
    text_free(&workspace->path_above);
    text_free(&workspace->path_below);
    arena_free(&workspace->turns.arena);
    arena_free(&workspace->outline.arena);
    project_free(&workspace->project);
}
