#include "tui/editor/history.h"

#include <assert.h>
#include <stdlib.h>

static void take(struct text *text, struct step *step)
{
    assert(step->at + step->length <= text->length); /* only steps change the text */
    struct text removed = {0};
    text_append(&removed, text_string(text) + step->at, step->length);
    text_splice(text, step->at, step->at + step->length, text_string(&step->other),
                step->other.length);
    step->length = step->other.length;
    text_free(&step->other);
    step->other = removed;
}

static void forget_untaken(struct history *history)
{
    while (history->steps.count > history->taken)
        text_free(&ARRAY_POP(&history->steps).other);
}

void history_change(struct history *history, const struct text *text, struct place before,
                    struct place after, bool merge)
{
    if (merge && history->taken > 0)
        before = *history_undo(history);
    forget_untaken(history);
    const struct text *old = &history->text;
    if (same_text(old, text))
        return;
    const size_t shorter = MIN(old->length, text->length);
    size_t head = 0;
    while (head < shorter && old->bytes[head] == text->bytes[head])
        head++;
    size_t tail = 0;
    while (head + tail < shorter &&
           old->bytes[old->length - 1 - tail] == text->bytes[text->length - 1 - tail])
        tail++;
    struct step step = {head, old->length - head - tail, .before = before, .after = after};
    text_append(&step.other, text_string(text) + head, text->length - head - tail);
    ARRAY_PUSH(NULL, &history->steps, step);
    history_redo(history);
}

const struct place *history_undo(struct history *history)
{
    if (history->taken == 0)
        return NULL;
    struct step *step = &history->steps.items[--history->taken];
    take(&history->text, step);
    return &step->before;
}

const struct place *history_redo(struct history *history)
{
    if (history->taken == history->steps.count)
        return NULL;
    struct step *step = &history->steps.items[history->taken++];
    take(&history->text, step);
    return &step->after;
}

void history_free(struct history *history)
{
    history->taken = 0;
    forget_untaken(history);
    free(history->steps.items);
    text_free(&history->text);
}
