/* Making an edit of the text, or trying one out. */
#ifndef CORBEL_TUI_EDITOR_CHANGE_H
#define CORBEL_TUI_EDITOR_CHANGE_H

#include "tui/editor/workspace.h"

/* Its strings may be in the edit's arena. */
struct change {
    struct edit edit;
    const char *proc;   /* to open afterwards, or NULL */
    const char *path;   /* of its file, if not the edit's */
    const char *key;    /* of the line to select, or NULL */
    const char *unfold; /* the key of a line to unfold, with those above it; or NULL */
    const char *fold;
    bool renames;          /* the open procedure to `proc`, or else the selected line to `key` */
    const char *said;      /* a message, or NULL */
    popup_action *instead; /* or NULL: the answer changes nothing yet, and goes to this */
    bool must_check;       /* it is refused if it would add an error */
    bool merges;           /* with the last step of the history */
    bool is_typed_text;    /* of a line that does not parse, which may stay so */
};

struct change change_begin(const struct workspace *workspace);

/* Each uses the change up. This one says why if it cannot be made. */
bool change_commit(struct workspace *workspace, struct change *change);

/* Appends what would be wrong afterwards. False if it could not be made at all. With `previews` the
 * picture shows its result, until workspace_end_trial. */
bool change_try(struct workspace *workspace, struct change *change, bool previews,
                struct text *complaint);

/* The program that it would give so far, or NULL after a refusal. */
struct program *change_result(const struct workspace *workspace, struct change *change);
/* Replaces whole files' texts, as one step that can be undone. */
void change_texts(struct workspace *workspace, source_list texts);

#endif
