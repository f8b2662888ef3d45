/* The two lines at the bottom: the keys that apply, and any message in place of the first. */
#include "tui/editor/keys.h"
#include "tui/editor/panes/panes.h"

/* These last ones of the table are always shown. */
enum { FIXED_HINTS = 4 };

struct hint {
    const char *keys;
    const char *words;
};

typedef ARRAY(struct hint) hints;

static int width_of_hint(const struct hint *hint)
{
    return width_of(hint->keys, strlen(hint->keys)) + width_of(hint->words, strlen(hint->words)) +
           2;
}

static void draw_hint(struct pen *pen, const struct hint *hint)
{
    pen_format(pen, TONE_KEY, " %s", hint->keys);
    pen_format(pen, TONE_PLAIN, " %s", hint->words);
    pen->x++;
}

static hints hints_of_commands(struct arena *arena, uint32_t situation, enum pane focus)
{
    hints list = {0};
    for (const struct command *command = key_table; command < key_table + key_table_count;
         command++) {
        if (!command->hint || !command_is_ready(command, situation, focus))
            continue;
        struct text key = {0};
        key_name(&key, command->keys[0]);
        if (list.count > 0 && strcmp(ARRAY_LAST(&list).words, command->hint) == 0)
            ARRAY_LAST(&list).keys = arena_format(arena, "%s%s", ARRAY_LAST(&list).keys, key.bytes);
        else
            ARRAY_PUSH(arena, &list,
                       (struct hint){arena_format(arena, "%s", key.bytes), command->hint});
        text_free(&key);
    }
    return list;
}

static void draw_popup_hints(struct pen *pen, enum popup_kind kind)
{
    static const struct hint by_kind[][5] = {
        [POPUP_MENU] = {{"Type", "to filter"},
                        {"Up Down", "choose"},
                        {"Enter", "accept"},
                        {"Esc", "cancel"}},
        [POPUP_PROMPT] = {{"Enter", "accept"},
                          {"Tab", "complete"},
                          {"Ctrl-U", "clear"},
                          {"Esc", "cancel"}},
        [POPUP_QUESTION] = {{"Esc", "not now"}},
        [POPUP_COLOUR] = {{"Arrows", "choose and slide"},
                          {"0-9 a-f", "type it"},
                          {"Enter", "accept"},
                          {"Esc", "cancel"}},
        [POPUP_HELP] = {{"j k Space", "scroll"}, {"Esc", "close"}},
        [POPUP_PAGE] = {{"j k Space", "scroll"}, {"Shift-drag", "select it"}, {"Esc", "close"}},
    };
    for (const struct hint *hint = by_kind[kind]; hint->keys; hint++)
        draw_hint(pen, hint);
}

static void draw_command_hints(uint32_t situation, enum pane focus, struct pen pens[2],
                               int first_pen)
{
    struct arena arena = {0};
    const hints list = hints_of_commands(&arena, situation, focus);
    const size_t loose = list.count - MIN(list.count, FIXED_HINTS);
    struct pen fixed = pens[1];
    for (size_t i = loose; i < list.count; i++)
        pens[1].end -= width_of_hint(&list.items[i]) + 1;
    fixed.x = MAX(pens[1].end, fixed.x);
    for (size_t i = loose; i < list.count; i++)
        draw_hint(&fixed, &list.items[i]);
    struct pen *pen = &pens[first_pen];
    for (size_t i = 0; i < loose; i++) {
        pen = pen->x + width_of_hint(&list.items[i]) > pen->end ? &pens[1] : pen;
        if (pen->x + width_of_hint(&list.items[i]) <= pen->end)
            draw_hint(pen, &list.items[i]);
    }
    arena_free(&arena);
}

/* To the digit at which one pixel differs from the next, and one more. */
static void describe_crosshair(struct pen *pen, const struct preview *preview)
{
    const struct vec3 at = preview->findings.spot_point;
    const double pixel = camera_height_at_target(&preview->camera) / MAX(preview->shown_size[1], 1);
    const int decimals = (int)CLAMP(ceil(-log10(pixel)) + 1, 0, 12);
    const double zero = pow(10, -decimals) / 2;
    for (int i = 0; i < 3; i++)
        pen_format(pen, TONE_LITERAL, "%s%.*f", i ? ", " : " (", decimals,
                   fabs(at.at[i]) < zero ? 0 : at.at[i]);
    pen_put(pen, TONE_LITERAL, ")");
    if (preview->has_mark)
        pen_format(pen, TONE_PLAIN, "  %.*f m from the mark", decimals,
                   vec3_length(vec3_subtract(at, preview->mark)));
}

void draw_status(const struct workspace *workspace, const struct preview *preview,
                 const struct window *window, uint32_t situation)
{
    const struct findings *findings = &preview->findings;
    const bool aims = preview->has_crosshair && findings->has_spot && window->focus == PANE_PREVIEW;
    const struct rect rect = window->layout.status;
    struct pen pens[2] = {pen_on(rect, 0), pen_on(rect, MAX(rect.height - 1, 0))};
    const struct diagnostic *fault = workspace_fault(workspace, 0);
    const char *warning = workspace->builds->good ? workspace->builds->good->warning : NULL;
    if (workspace->message.length > 0)
        pen_format(&pens[0], workspace->message_tone, " %s", workspace->message.bytes);
    else if (fault)
        pen_format(&pens[0], TONE_ERROR, " %s", fault->message);
    else if (aims)
        describe_crosshair(&pens[0], preview);
    else if (findings->failures > 0)
        pen_format(&pens[0], TONE_ERROR, " %zu block%s failed: %s", findings->failures,
                   plural(findings->failures), findings->failure.bytes);
    else if (warning)
        pen_format(&pens[0], TONE_KEY, " %s", warning);
    if (workspace->popup.kind != POPUP_NONE)
        draw_popup_hints(&pens[1], workspace->popup.kind);
    else
        draw_command_hints(situation, window->focus, pens,
                           workspace->message.length > 0 || fault || warning || aims ||
                               findings->failures > 0);
}
