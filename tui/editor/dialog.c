#include "tui/editor/dialog.h"

#include "tui/editor/change.h"
#include "tui/editor/colour.h"

enum { PAGE_LINES = 10 };

void popup_prompt(struct editor *editor, const char *title, const char *initial, change_maker *make,
                  popup_action *action)
{
    struct popup *popup = popup_open(editor, POPUP_PROMPT, "%s", title);
    popup->make = make;
    popup->action = action;
    field_set(&popup->field, initial, true);
    popup_refresh(editor);
}

void popup_ask_to_overwrite(struct editor *editor, const char *path, const char *why,
                            popup_action *action, const void *data)
{
    struct popup *popup = popup_open(editor, POPUP_QUESTION, "Overwrite?");
    popup->words = arena_format(&popup->arena, "%s %s.", path, why);
    popup->data = data;
    field_set(&popup->field, path, false);
    popup_add(popup, (struct item){"overwrite it", .key = 'y', .action = action});
    popup_add(popup, (struct item){"leave it", .key = 'n'});
}

static void try_answer(struct editor *editor)
{
    struct popup *popup = &editor->popup;
    const char *text;
    const void *data;
    text_set_length(&popup->complaint, 0);
    popup->blocked = false;
    if (!popup->make || !popup_answer(popup, &text, &data) ||
        (popup->kind == POPUP_MENU && !popup->previews))
        return;
    struct change change = change_begin(editor);
    popup->make(editor, &change, text, data);
    popup->blocked = !change_try(editor, &change, popup->previews, &popup->complaint);
}

void popup_refresh(struct editor *editor)
{
    editor->popup.is_stale = false;
    popup_find_matches(&editor->popup);
    if (editor->popup.kind != POPUP_COLOUR) {
        editor->popup.chosen = 0;
        editor->popup.top = 0;
    }
    try_answer(editor);
}

void popup_settle(struct editor *editor)
{
    if (editor->popup.is_stale)
        popup_refresh(editor);
}

static void note_typing(struct editor *editor)
{
    if (editor->popup.field.is_full)
        editor_say(editor, TONE_ERROR, "A field holds at most %d KiB; use a text editor for more",
                   FIELD_MAX_KIB);
    else
        editor->popup.is_stale = true;
}

/* The action may open another popup. */
static void accept_answer(struct editor *editor, popup_action *action)
{
    popup_settle(editor);
    struct popup popup = editor->popup;
    const char *text;
    const void *data;
    if (popup.blocked || !popup_answer(&popup, &text, &data))
        return;
    editor->popup = (struct popup){0};
    if (popup.make) {
        struct change change = change_begin(editor);
        popup.make(editor, &change, text, data);
        change_commit(editor, &change);
    } else if (action) {
        action(editor, text, data);
    }
    editor_end_trial(editor);
    popup_free(&popup);
}

static int rows_moved_by(uint32_t key)
{
    if (key == KEY_PAGE_UP || key == KEY_PAGE_DOWN)
        return key == KEY_PAGE_UP ? -PAGE_LINES : PAGE_LINES;
    if (key == KEY_ARROW_UP || key == KEY_CONTROL('p') || key == (KEY_TAB | KEY_WITH_SHIFT))
        return -1;
    return key == KEY_ARROW_DOWN || key == KEY_CONTROL('n') || key == KEY_TAB;
}

static void type_key(struct editor *editor, uint32_t key)
{
    struct popup *popup = &editor->popup;
    if (rows_moved_by(key) != 0)
        popup_settle(editor);
    const int64_t count = (int64_t)popup->matches.count;
    if (key == KEY_TAB && popup->kind == POPUP_PROMPT && count > 0) {
        popup_complete(popup);
        popup_refresh(editor);
    } else if (rows_moved_by(key) != 0 && count > 0) {
        popup->chosen = (size_t)CLAMP((int64_t)popup->chosen + rows_moved_by(key), 0, count - 1);
        try_answer(editor);
    } else if (field_key(&popup->field, key)) {
        note_typing(editor);
    }
}

static void scroll_page(struct editor *editor, uint32_t key)
{
    const int by = key == ' ' ? PAGE_LINES : key == 'j' ? 1 : key == 'k' ? -1 : rows_moved_by(key);
    editor->popup.top = (size_t)MAX((int64_t)editor->popup.top + by, 0);
    if (by == 0)
        popup_close(editor);
}

static void answer_question(struct editor *editor, uint32_t key)
{
    const struct popup *popup = &editor->popup;
    for (size_t i = 0; i < popup->items.count; i++) {
        if (popup->items.items[i].key == key) {
            accept_answer(editor, popup->items.items[i].action);
            return;
        }
    }
}

void popup_key(struct editor *editor, uint32_t key)
{
    struct popup *popup = &editor->popup;
    if (key == KEY_ESCAPE || key == KEY_CONTROL('c'))
        popup_close(editor);
    else if (popup->kind == POPUP_HELP || popup->kind == POPUP_PAGE)
        scroll_page(editor, key);
    else if (popup->kind == POPUP_QUESTION)
        answer_question(editor, key);
    else if (key == KEY_RETURN)
        accept_answer(editor, popup->action);
    else if (popup->kind != POPUP_COLOUR)
        type_key(editor, key);
    else if (colour_key(popup, key))
        popup_refresh(editor);
}

void popup_paste(struct editor *editor, const char *bytes, size_t length)
{
    struct popup *popup = &editor->popup;
    if (popup->kind != POPUP_MENU && popup->kind != POPUP_PROMPT && popup->kind != POPUP_COLOUR)
        return;
    while (length > 0 && strchr("\r\n", bytes[length - 1]))
        length--;
    field_insert(&popup->field, bytes, length);
    if (popup->kind == POPUP_COLOUR)
        colour_read_field(popup);
    note_typing(editor);
}
