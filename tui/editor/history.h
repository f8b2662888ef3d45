/* Every change to some texts, to undo and redo. */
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
    struct text *text;
    bool continues; /* it is taken together with the one before */
    size_t at;
    size_t length;
    struct text other;
    struct place before;
    struct place after;
};

/* What a text is to become. */
struct revision {
    struct text *text; /* which outlives the history */
    struct text to;
};

/* A zeroed history is empty. */
struct history {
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

/* Makes the revisions as one change, and forgets what could be redone. With `merge` it extends the
 * last. */
void history_change(struct history *history, const struct revision *revisions, size_t count,
                    struct place before, struct place after, bool merge);

/* Where the step happened, or NULL if there is none. */
const struct place *history_undo(struct history *history);
const struct place *history_redo(struct history *history);
void history_free(struct history *history);

#endif
