#include "tui/editor/popup.h"

#include <stdlib.h>
#include <string.h>

void popup_free(struct popup *popup)
{
    text_free(&popup->field.text);
    text_free(&popup->complaint);
    arena_free(&popup->arena);
    *popup = (struct popup){0};
}

struct item *popup_add(struct popup *popup, struct item item)
{
    ARRAY_PUSH(&popup->arena, &popup->items, item);
    return &ARRAY_LAST(&popup->items);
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

void popup_find_matches(struct popup *popup)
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
        item->match = fuzzy_match(typed, item->label, item->words, item->help);
        if (item->match <= (completes ? MATCH_INSIDE : MATCH_IN_HELP))
            ARRAY_PUSH(&popup->arena, &popup->matches, item);
    }
    arena_free(&scratch);
    if (popup->matches.count > 1)
        qsort(popup->matches.items, popup->matches.count, sizeof(struct item *), compare_items);
}

bool popup_answer(const struct popup *popup, const char **text, const void **data)
{
    const struct item *item = popup->kind == POPUP_MENU ? popup_chosen(popup) : NULL;
    *text = !item ? text_string(&popup->field.text) : item->text ? item->text : item->label;
    *data = item && item->data ? item->data : popup->data;
    return item || popup->kind != POPUP_MENU;
}

void popup_complete(struct popup *popup)
{
    const struct item *item = popup_chosen(popup);
    const char *text = item->text ? item->text : item->label;
    struct field *field = &popup->field;
    const size_t start = field_word_start(field, field->cursor);
    text_splice(&field->text, start, field->cursor, text, strlen(text));
    field->cursor = start + strlen(text);
}
