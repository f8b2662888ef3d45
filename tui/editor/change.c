#include "tui/editor/change.h"

struct change change_begin(const struct workspace *workspace)
{
    return (struct change){.edit = workspace_edit(workspace)};
}

/* The new texts of the files that it touches, in the edit's arena. */
static source_list changed_sources(const struct workspace *workspace, struct edit *edit)
{
    source_list changed = {0};
    for (size_t i = 0; i < edit->program->modules.count && !edit->refusal; i++) {
        const struct module *module = edit->program->modules.items[i];
        if (!edit_touches(edit, module->document))
            continue;
        const char *path = module->document->source.path;
        if (!project_may_edit(&workspace->project, module))
            edit_refuse(edit, "this would change %s, which is installed or read-only", path);
        struct text text = {0};
        edit_result(edit, module->document, &text);
        ARRAY_PUSH(&edit->arena, &changed,
                   (struct source){path,
                                   arena_string(&edit->arena, text_string(&text), text.length),
                                   (uint32_t)text.length});
        text_free(&text);
    }
    return changed;
}

static const struct diagnostics *syntax_errors(const struct program *program, const char *path)
{
    size_t i = 0;
    while (strcmp(program->modules.items[i]->document->source.path, path) != 0)
        i++;
    return &program->modules.items[i]->document->errors;
}

/* NULL after a refusal. An edit that breaks the syntax could swallow the rows around it. */
static struct program *load_result(const struct workspace *workspace, struct change *change,
                                   source_list *changed)
{
    struct edit *edit = &change->edit;
    *changed = changed_sources(workspace, edit);
    if (edit->refusal)
        return NULL;
    struct program *program = project_load(&workspace->project, *changed);
    for (size_t i = 0; i < changed->count && !change->is_typed_text; i++) {
        const struct diagnostics *errors = syntax_errors(program, changed->items[i].path);
        if (errors->error_count > syntax_errors(edit->program, changed->items[i].path)->error_count)
            edit_refuse(edit, "%s", errors->all.items[0].message);
    }
    if (change->must_check &&
        program->errors.error_count > workspace->project.program->errors.error_count)
        edit_refuse(edit, "that would make an error: %s", program->errors.all.items[0].message);
    if (!edit->refusal)
        return program;
    program_free(program);
    return NULL;
}

struct program *change_result(const struct workspace *workspace, struct change *change)
{
    source_list changed;
    return load_result(workspace, change, &changed);
}

/* The files have to be open. */
static void record(struct workspace *workspace, source_list texts, struct place after, bool merges)
{
    struct arena arena = {0};
    struct revision *revisions = ARENA_ARRAY(&arena, struct revision, texts.count + 1);
    for (size_t i = 0; i < texts.count; i++)
        revisions[i] =
            (struct revision){&project_file(&workspace->project, texts.items[i].path)->text,
                              {(char *)texts.items[i].text, .length = texts.items[i].length}};
    history_change(&workspace->project.history, revisions, texts.count, workspace->place, after,
                   merges);
    arena_free(&arena);
}

static struct place place_after(struct workspace *workspace, const struct change *change)
{
    struct place place = workspace->place;
    struct arena arena = {0};
    const struct line *line = workspace_line(workspace);
    if (change->renames && change->proc)
        workspace_rename_folds(workspace, place.proc, change->proc);
    else if (change->renames && line->fold_key && line->name_index == 0)
        workspace_rename_folds(workspace, line->fold_key,
                               line_fold_key(&arena, workspace->outline.proc, change->key));
    if (change->fold)
        workspace_set_fold(workspace, line_fold_key(&arena, workspace->outline.proc, change->fold),
                           false);
    for (const char *key =
             change->unfold ? line_fold_key(&arena, workspace->outline.proc, change->unfold) : NULL;
         key;) {
        workspace_set_fold(workspace, key, true);
        const char *last_part = strrchr(key, '/');
        key = last_part ? arena_string(&arena, key, (size_t)(last_part - key)) : NULL;
    }
    arena_free(&arena);
    if (change->proc)
        place = (struct place){
            project_keep(&workspace->project,
                         change->path ? change->path : change->edit.document->source.path),
            project_keep(&workspace->project, change->proc), place.key, 1};
    place.key = change->key ? project_keep(&workspace->project, change->key) : place.key;
    return place;
}

bool change_commit(struct workspace *workspace, struct change *change)
{
    source_list changed;
    struct program *program = load_result(workspace, change, &changed);
    if (program) {
        const struct program *old = change->edit.program;
        for (size_t i = 0; i < old->modules.count; i++)
            if (edit_touches(&change->edit, old->modules.items[i]->document))
                project_open(&workspace->project, &old->modules.items[i]->document->source);
        const struct place after = place_after(workspace, change);
        record(workspace, changed, after, change->merges);
        if (change->said)
            workspace_say(workspace, TONE_PLAIN, "%s", change->said);
        workspace_adopt(workspace, program, after);
    } else {
        workspace_say(workspace, TONE_ERROR, "%s", change->edit.refusal);
    }
    edit_free(&change->edit);
    return program;
}

/* The first error that is in the changed text or was not there before. */
static const char *new_error(const struct workspace *workspace, struct edit *edit,
                             const struct program *program)
{
    const struct diagnostics *before = &workspace->project.program->errors;
    struct map old = {0};
    for (size_t i = 0; i < before->all.count; i++)
        map_put(&edit->arena, &old, before->all.items[i].message, edit);
    const struct splice *splice = edit->splices.items;
    for (size_t i = 0; i < program->errors.all.count; i++) {
        const struct diagnostic *error = &program->errors.all.items[i];
        if (!map_get(&old, error->message) ||
            (splice && error->at.begin - splice->begin <= strlen(splice->text)))
            return error->message;
    }
    return NULL;
}

static void show_trial(struct workspace *workspace, const struct source *source)
{
    const struct text text = {(char *)source->text, .length = source->length};
    if (same_text(&text, &workspace->trial))
        return;
    copy_text(&workspace->trial, &text);
    workspace->wants_model = true;
}

bool change_try(struct workspace *workspace, struct change *change, bool previews,
                struct text *complaint)
{
    source_list changed;
    struct program *program = load_result(workspace, change, &changed);
    const bool possible = program;
    const char *error =
        program ? new_error(workspace, &change->edit, program) : change->edit.refusal;
    text_add(complaint, error ? error : "");
    if (previews && !error)
        show_trial(workspace, changed.count > 0 ? changed.items : &change->edit.document->source);
    program_free(program);
    edit_free(&change->edit);
    return possible;
}

void change_texts(struct workspace *workspace, source_list texts)
{
    record(workspace, texts, workspace->place, false);
    workspace_reload(workspace, workspace->place);
}
