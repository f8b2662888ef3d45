/* Menus, prompts, questions and the colour picker, as they look. */
#include "tui/editor/colour.h"
#include "tui/editor/panes/panes.h"

enum { MOST_COMPLETIONS = 5 };

static struct rect bottom_of(struct rect box, int lines)
{
    const int height = MIN(lines + 2, box.height);
    return (struct rect){box.x, box.y + box.height - height, box.width, height};
}

static struct flow draw_frame(const struct popup *popup, struct rect box)
{
    struct pen title = draw_box(box, true);
    pen_format(&title, TONE_KEY, " %s ", popup->title);
    return (struct flow){rect_inside(box), 0};
}

/* Breaks the text at the edge. Returns the line that the cursor is on. */
static int flow_field(struct flow *flow, const struct field *field)
{
    const char *text = text_string(&field->text);
    struct pen pen = flow_line(flow);
    int used = 0;
    int cursor_line = 0;
    for (size_t at = 0, bytes; at <= field->text.length; at += bytes) {
        const bool at_end = at == field->text.length;
        bytes = at_end ? 1 : shown_length(text + at, field->text.length - at);
        const int width = at_end ? 1 : width_of(text + at, bytes);
        if (used + width > flow->rect.width || (at > 0 && text[at - 1] == '\n')) {
            pen = flow_line(flow);
            used = 0;
        }
        if (at == field->cursor && pen.x < pen.end)
            screen_show_cursor(pen.x, pen.y);
        cursor_line = at == field->cursor ? flow->line - 1 : cursor_line;
        pen_write(&pen, field->selected ? TONE_SELECTED : TONE_PLAIN, text + at,
                  at_end ? 0 : bytes);
        used += width;
    }
    return cursor_line;
}

static void flow_items(struct flow *flow, struct popup *popup, int lines)
{
    popup->top = scroll_to_show(popup->top, popup->chosen, popup->matches.count, lines);
    for (size_t i = popup->top; i < popup->matches.count && i < popup->top + (size_t)MAX(lines, 0);
         i++) {
        const struct item *item = popup->matches.items[i];
        struct pen pen = flow_line(flow);
        pen.over = i == popup->chosen ? TONE_SELECTED : TONE_PLAIN;
        pen_fill(&(struct pen){pen.x, pen.y, pen.end, pen.over}, TONE_PLAIN, " ", pen.end);
        pen_format(&pen, item->rank > 1 ? TONE_DIM : TONE_PLAIN, " %s ", item->label);
        pen_put_right(&pen, TONE_DIM, item->detail ? item->detail : "");
    }
}

static void draw_menu(struct popup *popup, struct rect box)
{
    struct flow flow = draw_frame(popup, box);
    struct pen pen = flow_line(&flow);
    pen_put(&pen, TONE_KEY, "›");
    screen_show_cursor(
        MIN(pen.x + width_of(text_string(&popup->field.text), popup->field.cursor), pen.end),
        pen.y);
    pen_put(&pen, TONE_PLAIN, text_string(&popup->field.text));
    flow_items(&flow, popup, flow.rect.height - MENU_FIRST_LINE - (popup->complaint.length > 0));
    flow_text(&flow, TONE_DIM, popup->matches.count ? "" : " Nothing matches");
    flow_text(&flow, TONE_ERROR, popup->complaint.bytes);
}

static int flow_prompt(struct flow *flow, struct popup *popup, const struct reading *tried)
{
    const int cursor_line = flow_field(flow, &popup->field);
    if (popup->field.text.length > 0)
        flow_text(flow, TONE_ERROR, popup->complaint.bytes);
    if (tried && (tried->failure || tried->brief)) {
        struct pen pen = flow_line(flow);
        pen_format(&pen, tried->failure ? TONE_ERROR : TONE_LITERAL, "= %s",
                   tried->failure                 ? tried->failure
                   : tried->model || tried->marks ? tried->brief
                                                  : tried->full);
    }
    flow_items(flow, popup, MOST_COMPLETIONS);
    return cursor_line;
}

static void draw_prompt(struct popup *popup, const struct reading *tried, struct rect box)
{
    struct flow measured = {rect_inside(box), 0};
    measured.rect.height = 0;
    const int cursor_line = flow_prompt(&measured, popup, tried);
    /* A box that kept changing its height would move the text being typed. */
    struct flow flow = draw_frame(
        popup, bottom_of(box, MAX(measured.line, popup->items.count ? MOST_COMPLETIONS + 3 : 3)));
    flow.line = -MAX(cursor_line + 1 - flow.rect.height, 0);
    flow_prompt(&flow, popup, tried);
}

static void flow_question(struct flow *flow, const struct popup *popup)
{
    flow_text(flow, TONE_PLAIN, popup->words);
    for (size_t i = 0; i < popup->items.count; i++) {
        struct text key = {0};
        key_name(&key, popup->items.items[i].key);
        struct pen pen = flow_line(flow);
        pen_format(&pen, TONE_KEY, "%6s", key.bytes);
        pen_format(&pen, TONE_PLAIN, " %s", popup->items.items[i].label);
        text_free(&key);
    }
}

static void draw_question(const struct popup *popup, struct rect box)
{
    struct flow measured = {rect_inside(box), 0};
    measured.rect.height = 0;
    flow_question(&measured, popup);
    struct flow flow = draw_frame(popup, bottom_of(box, measured.line));
    flow_question(&flow, popup);
}

struct rect colour_box(struct rect box)
{
    return bottom_of(box, COLOUR_FIRST_LINE + COLOUR_CHANNELS);
}

static void draw_colour(const struct popup *popup, struct rect box)
{
    struct flow flow = draw_frame(popup, colour_box(box));
    flow_field(&flow, &popup->field);
    struct pen pen = pen_on(flow.rect, 0);
    pen.x += COLOUR_LABEL_WIDTH;
    pen_swatch(&pen, colour_of_channels(popup->channels), pen.end - pen.x);
    pen = pen_on(flow.rect, 1);
    pen_put(&pen, TONE_ERROR, text_string(&popup->complaint));
    for (size_t i = 0; i < COLOUR_CHANNELS; i++) {
        pen = pen_on(flow.rect, COLOUR_FIRST_LINE + (int)i);
        pen_format(&pen, i == popup->chosen ? TONE_SELECTED : TONE_PLAIN, " %-*s",
                   COLOUR_LABEL_WIDTH - 2, colour_channel_names[i]);
        pen.x++;
        draw_slider(&pen, popup->channels[i], pen.end - pen.x);
    }
}

/* Without a border, so that it can be copied. */
static void draw_page(struct popup *popup, struct rect box)
{
    void (*flow_words)(struct flow *, enum tone, const char *) =
        popup->is_command ? flow_command : flow_text;
    struct flow measured = {{.width = box.width}, 2};
    flow_words(&measured, TONE_PLAIN, popup->words);
    popup->top = MIN(popup->top, (size_t)MAX(measured.line - box.height, 0));
    struct flow flow = {box, -(int)popup->top};
    flow_text(&flow, TONE_BOLD, popup->title);
    flow_line(&flow);
    flow_words(&flow, TONE_PLAIN, popup->words);
}

void draw_popup(struct popup *popup, const struct reading *tried, struct rect box)
{
    if (popup->kind == POPUP_MENU)
        draw_menu(popup, box);
    else if (popup->kind == POPUP_PROMPT)
        draw_prompt(popup, tried, box);
    else if (popup->kind == POPUP_QUESTION)
        draw_question(popup, box);
    else if (popup->kind == POPUP_COLOUR)
        draw_colour(popup, box);
    else if (popup->kind == POPUP_HELP)
        draw_help(popup, box);
    else
        draw_page(popup, box);
}
