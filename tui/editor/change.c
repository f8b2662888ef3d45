#include "tui/editor/change.h"

struct change change_begin(const struct editor *editor)
{
    return (struct change){.edit = edit_begin(editor->program)};
}

/* NULL after a refusal. An edit that breaks the syntax could swallow the rows around it. */
static struct program *load_result(const struct editor *editor, struct change *change,
                                   struct text *text)
{
    if (change->edit.refusal)
        return NULL;
    edit_result(&change->edit, text);
    struct program *program = editor_load(editor, text);
    const struct diagnostics *errors = &program_main(program)->document->errors;
    if (change->is_typed_text || errors->error_count <= change->edit.document->errors.error_count)
        return program;
    edit_refuse(&change->edit, "%s", errors->all.items[0].message);
    program_free(program);
    return NULL;
}

static struct place place_after(struct editor *editor, const struct change *change)
{
    struct place place = editor->place;
    struct arena arena = {0};
    if (change->fold)
        editor_set_fold(editor, line_fold_key(&arena, editor->outline.proc, change->fold), false);
    for (const char *key =
             change->unfold ? line_fold_key(&arena, editor->outline.proc, change->unfold) : NULL;
         key;) {
        editor_set_fold(editor, key, true);
        const char *last_part = strrchr(key, '/');
        key = last_part ? arena_string(&arena, key, (size_t)(last_part - key)) : NULL;
    }
    arena_free(&arena);
    if (change->proc)
        place = (struct place){editor->store.path, editor_keep(editor, change->proc), place.key, 1};
    place.key = change->key ? editor_keep(editor, change->key) : place.key;
    return place;
}

bool change_commit(struct editor *editor, struct change *change)
{
    struct text text = {0};
    struct program *program = load_result(editor, change, &text);
    if (program) {
        const struct place after = place_after(editor, change);
        history_change(&editor->history, &text, editor->place, after, change->merges);
        if (change->said)
            editor_say(editor, TONE_PLAIN, "%s", change->said);
        editor_adopt(editor, program, after);
    } else {
        editor_say(editor, TONE_ERROR, "%s", change->edit.refusal);
    }
    text_free(&text);
    edit_free(&change->edit);
    return program;
}

/* The first error that is in the changed text or was not there before. */
static const char *new_error(const struct editor *editor, struct edit *edit,
                             const struct program *program)
{
    const struct diagnostics *before = &editor->program->errors;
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

bool change_try(struct editor *editor, struct change *change, bool previews, struct text *complaint)
{
    struct text text = {0};
    struct program *program = load_result(editor, change, &text);
    const bool possible = program;
    const char *error = program ? new_error(editor, &change->edit, program) : change->edit.refusal;
    text_add(complaint, error ? error : "");
    const struct text *shown = editor->trial.length ? &editor->trial : &editor->history.text;
    if (previews && !error && !same_text(&text, shown)) {
        text_set_length(&editor->trial, 0);
        text_append(&editor->trial, text.bytes, text.length);
        editor->wants_model = true;
    }
    program_free(program);
    text_free(&text);
    edit_free(&change->edit);
    return possible;
}

void change_text(struct editor *editor, const struct text *text)
{
    history_change(&editor->history, text, editor->place, editor->place, false);
    editor_adopt(editor, editor_load(editor, text), editor->place);
}
