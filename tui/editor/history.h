/* A text with every change to it, to undo and redo. */
#ifndef CORBEL_TUI_EDITOR_HISTORY_H
#define CORBEL_TUI_EDITOR_HISTORY_H

#include "src/base/array.h"
#include "src/base/text.h"

#include <string.h>

/* Where the user is. The strings are kept for as long as the editor runs. */
struct place {
    const char *path;
    const char *proc;
    const char *key; /* of a line of the outline */
    uint32_t call;   /* from 1 */
};

/* Taking a step exchanges some of the text with `other`, so taking it again undoes it. */
struct step {
    size_t at;
    size_t length;
    struct text other;
    struct place before;
    struct place after;
};

/* A zeroed history is an empty text. */
struct history {
    struct text text;
    ARRAY(struct step) steps;
    size_t taken;
};

static inline bool same_text(const struct text *a, const struct text *b)
{
    return a->length == b->length && memcmp(text_string(a), text_string(b), a->length) == 0;
}

static inline void copy_text(struct text *to, const struct text *from)
{
    text_set_length(to, 0);
    text_append(to, text_string(from), from->length);
}

/* Replaces the text, and forgets what could be redone. With `merge` it extends the last step. */
void history_change(struct history *history, const struct text *text, struct place before,
                    struct place after, bool merge);

/* Where the step happened, or NULL if there is none. */
const struct place *history_undo(struct history *history);
const struct place *history_redo(struct history *history);
void history_free(struct history *history);

#endif
