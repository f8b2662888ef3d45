#include "tui/editor/popup.h"

#include "tui/editor/change.h"
#include "tui/editor/colour.h"

#include <stdlib.h>

enum { PAGE_LINES = 10 };

static void popup_free(struct popup *popup)
{
    text_free(&popup->field.text);
    text_free(&popup->complaint);
    arena_free(&popup->arena);
    *popup = (struct popup){0};
}

void popup_close(struct editor *editor)
{
    popup_free(&editor->popup);
    change_end_trial(editor);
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

struct item *popup_add(struct popup *popup, struct item item)
{
    ARRAY_PUSH(&popup->arena, &popup->items, item);
    return &ARRAY_LAST(&popup->items);
}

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

/* NULL if nothing matches. */
static const struct item *popup_chosen(const struct popup *popup)
{
    return popup->chosen < popup->matches.count ? popup->matches.items[popup->chosen] : NULL;
}

/* The help of the call whose brackets the cursor is in. */
static const char *help_of_open_call(const struct popup *popup)
{
    const struct field *field = &popup->field;
    int depth = 0;
    for (size_t at = field->cursor; at-- > 0;) {
        depth += (field->text.bytes[at] == ')') - (field->text.bytes[at] == '(');
        if (depth >= 0)
            continue;
        depth = 0;
        const size_t start = field_word_start(field, at);
        for (const struct item *item = popup->items.items;
             item < popup->items.items + popup->items.count; item++)
            if (item->text && strncmp(item->text, field->text.bytes + start, at + 1 - start) == 0)
                return item->help;
    }
    return NULL;
}

const char *popup_help(const struct popup *popup)
{
    if (popup_chosen(popup) && popup_chosen(popup)->help)
        return popup_chosen(popup)->help;
    if (popup->kind != POPUP_PROMPT)
        return NULL;
    const char *help = popup->items.count ? help_of_open_call(popup) : NULL;
    return help ? help : popup->words;
}

static int compare_items(const void *first, const void *second)
{
    const struct item *a = *(struct item *const *)first;
    const struct item *b = *(struct item *const *)second;
    if (a->match != b->match)
        return (int)a->match - (int)b->match;
    return a->rank != b->rank ? a->rank - b->rank : (a > b) - (a < b);
}

static void find_matches(struct popup *popup)
{
    const struct field *field = &popup->field;
    const bool completes = popup->kind == POPUP_PROMPT;
    const size_t start = completes ? field_word_start(field, field->cursor) : 0;
    struct arena scratch = {0};
    const char *typed = arena_string(&scratch, text_string(&field->text) + start,
                                     (completes ? field->cursor : field->text.length) - start);
    const bool is_name = *typed && !strchr("0123456789.", *typed) && !field->selected;
    popup->matches.count = 0;
    for (size_t i = 0; i < popup->items.count && (is_name || !completes); i++) {
        struct item *item = &popup->items.items[i];
        item->match = fuzzy_match(typed, item->label, item->help);
        if (item->match <= (completes ? MATCH_INSIDE : MATCH_IN_HELP))
            ARRAY_PUSH(&popup->arena, &popup->matches, item);
    }
    arena_free(&scratch);
    if (popup->matches.count > 1)
        qsort(popup->matches.items, popup->matches.count, sizeof(struct item *), compare_items);
}

/* False if there is none. */
static bool answer_of(const struct popup *popup, const char **text, const void **data)
{
    const struct item *item = popup->kind == POPUP_MENU ? popup_chosen(popup) : NULL;
    *text = !item ? text_string(&popup->field.text) : item->text ? item->text : item->label;
    *data = item && item->data ? item->data : popup->data;
    return item || popup->kind != POPUP_MENU;
}

static void try_answer(struct editor *editor)
{
    struct popup *popup = &editor->popup;
    const char *text;
    const void *data;
    text_set_length(&popup->complaint, 0);
    popup->blocked = false;
    if (!popup->make || !answer_of(popup, &text, &data) ||
        (popup->kind == POPUP_MENU && !popup->previews))
        return;
    struct change change = change_begin(editor);
    popup->make(editor, &change, text, data);
    popup->blocked = !change_try(editor, &change, popup->previews, &popup->complaint);
}

void popup_refresh(struct editor *editor)
{
    editor->popup.is_stale = false;
    find_matches(&editor->popup);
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
    if (popup.blocked || !answer_of(&popup, &text, &data))
        return;
    editor->popup = (struct popup){0};
    if (popup.make) {
        struct change change = change_begin(editor);
        popup.make(editor, &change, text, data);
        change_commit(editor, &change);
    } else if (action) {
        action(editor, text, data);
    }
    change_end_trial(editor);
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

static void complete(struct popup *popup)
{
    const struct item *item = popup_chosen(popup);
    const char *text = item->text ? item->text : item->label;
    struct field *field = &popup->field;
    const size_t start = field_word_start(field, field->cursor);
    text_splice(&field->text, start, field->cursor, text, strlen(text));
    field->cursor = start + strlen(text);
}

static void type_key(struct editor *editor, uint32_t key)
{
    struct popup *popup = &editor->popup;
    if (rows_moved_by(key) != 0)
        popup_settle(editor);
    const int64_t count = (int64_t)popup->matches.count;
    if (key == KEY_TAB && popup->kind == POPUP_PROMPT && count > 0) {
        complete(popup);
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
