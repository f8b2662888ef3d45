#include "tui/editor/change.h"

struct change change_begin(const struct workspace *workspace)
{
    return (struct change){.edit = edit_begin(workspace->project.program)};
}

/* NULL after a refusal. An edit that breaks the syntax could swallow the rows around it. */
static struct program *load_result(const struct workspace *workspace, struct change *change,
                                   struct text *text)
{
    if (change->edit.refusal)
        return NULL;
    edit_result(&change->edit, text);
    struct program *program = project_load(&workspace->project, text);
    const struct diagnostics *errors = &program_main(program)->document->errors;
    if (change->is_typed_text || errors->error_count <= change->edit.document->errors.error_count)
        return program;
    edit_refuse(&change->edit, "%s", errors->all.items[0].message);
    program_free(program);
    return NULL;
}

static struct place place_after(struct workspace *workspace, const struct change *change)
{
    struct place place = workspace->place;
    struct arena arena = {0};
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
        place = (struct place){workspace->project.store.path,
                               project_keep(&workspace->project, change->proc), place.key, 1};
    place.key = change->key ? project_keep(&workspace->project, change->key) : place.key;
    return place;
}

bool change_commit(struct workspace *workspace, struct change *change)
{
    struct text text = {0};
    struct program *program = load_result(workspace, change, &text);
    if (program) {
        const struct place after = place_after(workspace, change);
        history_change(&workspace->project.history, &text, workspace->place, after, change->merges);
        if (change->said)
            workspace_say(workspace, TONE_PLAIN, "%s", change->said);
        workspace_adopt(workspace, program, after);
    } else {
        workspace_say(workspace, TONE_ERROR, "%s", change->edit.refusal);
    }
    text_free(&text);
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

bool change_try(struct workspace *workspace, struct change *change, bool previews,
                struct text *complaint)
{
    struct text text = {0};
    struct program *program = load_result(workspace, change, &text);
    const bool possible = program;
    const char *error =
        program ? new_error(workspace, &change->edit, program) : change->edit.refusal;
    text_add(complaint, error ? error : "");
    const struct text *shown =
        workspace->trial.length ? &workspace->trial : &workspace->project.history.text;
    if (previews && !error && !same_text(&text, shown)) {
        text_set_length(&workspace->trial, 0);
        text_append(&workspace->trial, text.bytes, text.length);
        workspace->wants_model = true;
    }
    program_free(program);
    text_free(&text);
    edit_free(&change->edit);
    return possible;
}

void change_text(struct workspace *workspace, const struct text *text)
{
    history_change(&workspace->project.history, text, workspace->place, workspace->place, false);
    workspace_adopt(workspace, project_load(&workspace->project, text), workspace->place);
}
