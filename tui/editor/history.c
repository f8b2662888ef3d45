#include "tui/editor/history.h"

#include <assert.h>
#include <stdlib.h>

static void take(struct step *step)
{
    struct text *text = step->text;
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

/* The least that has to be replaced. */
static struct step step_for(const struct revision *revision)
{
    const struct text *old = revision->text;
    const struct text *text = &revision->to;
    const size_t shorter = MIN(old->length, text->length);
    size_t head = 0;
    while (head < shorter && old->bytes[head] == text->bytes[head])
        head++;
    size_t tail = 0;
    while (head + tail < shorter &&
           old->bytes[old->length - 1 - tail] == text->bytes[text->length - 1 - tail])
        tail++;
    struct step step = {revision->text, .at = head, .length = old->length - head - tail};
    text_append(&step.other, text_string(text) + head, text->length - head - tail);
    return step;
}

void history_change(struct history *history, const struct revision *revisions, size_t count,
                    struct place before, struct place after, bool merge)
{
    if (merge && history->taken > 0)
        before = *history_undo(history);
    forget_untaken(history);
    for (size_t i = 0; i < count; i++) {
        if (same_text(revisions[i].text, &revisions[i].to))
            continue;
        struct step step = step_for(&revisions[i]);
        step.continues = history->steps.count > history->taken;
        step.before = before;
        step.after = after;
        ARRAY_PUSH(NULL, &history->steps, step);
    }
    history_redo(history);
}

const struct place *history_undo(struct history *history)
{
    while (history->taken > 0) {
        struct step *step = &history->steps.items[--history->taken];
        take(step);
        if (!step->continues)
            return &step->before;
    }
    return NULL;
}

const struct place *history_redo(struct history *history)
{
    const struct place *after = NULL;
    while (history->taken < history->steps.count &&
           (!after || history->steps.items[history->taken].continues)) {
        struct step *step = &history->steps.items[history->taken++];
        take(step);
        after = &step->after;
    }
    return after;
}

void history_free(struct history *history)
{
    history->taken = 0;
    forget_untaken(history);
    free(history->steps.items);
}
