#include "tui/editor/dialog.h"

#include "tui/editor/change.h"
#include "tui/editor/colour.h"

enum { PAGE_LINES = 10 };

void popup_prompt(struct workspace *workspace, const char *title, const char *initial,
                  change_maker *make, popup_action *action)
{
    struct popup *popup = popup_open(workspace, POPUP_PROMPT, "%s", title);
    popup->make = make;
    popup->action = action;
    field_set(&popup->field, initial, true);
    popup_refresh(workspace);
}

void popup_ask_to_overwrite(struct workspace *workspace, const char *path, const char *why,
                            popup_action *action, const void *data)
{
    struct popup *popup = popup_open(workspace, POPUP_QUESTION, "Overwrite?");
    popup->words = arena_format(&popup->arena, "%s %s.", path, why);
    popup->data = data;
    field_set(&popup->field, path, false);
    popup_add(popup, (struct item){"overwrite it", .key = 'y', .action = action});
    popup_add(popup, (struct item){"leave it", .key = 'n'});
}

static void try_answer(struct workspace *workspace)
{
    struct popup *popup = &workspace->popup;
    const char *text;
    const void *data;
    text_set_length(&popup->complaint, 0);
    popup->blocked = false;
    popup->tried_key = NULL;
    if (!popup->make || !popup_answer(popup, &text, &data) ||
        (popup->kind == POPUP_MENU && !popup->previews))
        return;
    struct change change = change_begin(workspace);
    popup->make(workspace, &change, text, data);
    const char *key =
        change.key ? arena_format(&popup->arena, "%s", change.key) : workspace->place.key;
    popup->blocked = !change_try(workspace, &change, popup->previews, &popup->complaint);
    if (popup->previews && popup->complaint.length == 0)
        popup->tried_key = key;
}

void popup_refresh(struct workspace *workspace)
{
    workspace->popup.is_stale = false;
    popup_find_matches(&workspace->popup);
    if (workspace->popup.kind != POPUP_COLOUR) {
        workspace->popup.chosen = 0;
        workspace->popup.top = 0;
    }
    try_answer(workspace);
}

void popup_settle(struct workspace *workspace)
{
    if (workspace->popup.is_stale)
        popup_refresh(workspace);
}

static void note_typing(struct workspace *workspace)
{
    if (workspace->popup.field.is_full)
        workspace_say(workspace, TONE_ERROR,
                      "A field holds at most %d KiB; use a text editor for more", FIELD_MAX_KIB);
    else
        workspace->popup.is_stale = true;
}

/* The action may open another popup. */
static void accept_answer(struct workspace *workspace, popup_action *action)
{
    popup_settle(workspace);
    struct popup popup = workspace->popup;
    const char *text;
    const void *data;
    if (popup.blocked || !popup_answer(&popup, &text, &data))
        return;
    workspace->popup = (struct popup){0};
    if (popup.make) {
        struct change change = change_begin(workspace);
        popup.make(workspace, &change, text, data);
        action = change.instead;
        if (action)
            edit_free(&change.edit);
        else
            change_commit(workspace, &change);
    }
    if (action)
        action(workspace, text, data);
    workspace_end_trial(workspace);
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

static void type_key(struct workspace *workspace, uint32_t key)
{
    struct popup *popup = &workspace->popup;
    if (rows_moved_by(key) != 0)
        popup_settle(workspace);
    const int64_t count = (int64_t)popup->matches.count;
    if (key == KEY_TAB && popup->kind == POPUP_PROMPT && count > 0) {
        popup_complete(popup);
        popup_refresh(workspace);
    } else if (rows_moved_by(key) != 0 && count > 0) {
        popup->chosen = (size_t)CLAMP((int64_t)popup->chosen + rows_moved_by(key), 0, count - 1);
        try_answer(workspace);
    } else if (field_key(&popup->field, key)) {
        note_typing(workspace);
    }
}

static void scroll_page(struct workspace *workspace, uint32_t key)
{
    const int by = key == ' ' ? PAGE_LINES : key == 'j' ? 1 : key == 'k' ? -1 : rows_moved_by(key);
    workspace->popup.top = (size_t)MAX((int64_t)workspace->popup.top + by, 0);
    if (by == 0)
        popup_close(workspace);
}

static void answer_question(struct workspace *workspace, uint32_t key)
{
    const struct popup *popup = &workspace->popup;
    for (size_t i = 0; i < popup->items.count; i++) {
        if (popup->items.items[i].key == key) {
            accept_answer(workspace, popup->items.items[i].action);
            return;
        }
    }
}

void popup_key(struct workspace *workspace, uint32_t key)
{
    struct popup *popup = &workspace->popup;
    if (key == KEY_ESCAPE || key == KEY_CONTROL('c'))
        popup_close(workspace);
    else if (popup->kind == POPUP_HELP || popup->kind == POPUP_PAGE)
        scroll_page(workspace, key);
    else if (popup->kind == POPUP_QUESTION)
        answer_question(workspace, key);
    else if (key == KEY_RETURN)
        accept_answer(workspace, popup->action);
    else if (popup->kind != POPUP_COLOUR)
        type_key(workspace, key);
    else if (colour_key(popup, key))
        popup_refresh(workspace);
}

void popup_paste(struct workspace *workspace, const char *bytes, size_t length)
{
    struct popup *popup = &workspace->popup;
    if (popup->kind != POPUP_MENU && popup->kind != POPUP_PROMPT && popup->kind != POPUP_COLOUR)
        return;
    while (length > 0 && strchr("\r\n", bytes[length - 1]))
        length--;
    field_insert(&popup->field, bytes, length);
    if (popup->kind == POPUP_COLOUR)
        colour_read_field(popup);
    note_typing(workspace);
}
