/* The half of the editor that works on text: the project, the open procedure and the selection in
 * it, and what the user is asked and told. It knows nothing of the picture or the panes. */
#ifndef CORBEL_TUI_EDITOR_WORKSPACE_H
#define CORBEL_TUI_EDITOR_WORKSPACE_H

#include "tui/editor/calls/turns.h"
#include "tui/editor/popup.h"
#include "tui/editor/project.h"
#include "tui/editor/watch.h"
#include "tui/editor/work/build_queue.h"
#include "tui/term/screen.h"

/* Nudges of one literal with no other edit between them. */
struct nudge_run {
    struct place place;
    uint64_t version; /* after the last */
    double at;
    double step;
    bool can_merge;
    const char *origin; /* the literal's text before the first */
    uint32_t origin_rgba;
    int tenths; /* of steps from there */
};

struct workspace {
    struct project project;
    struct watch watch;
    double search_at;     /* for used files that are missing */
    size_t files_checked; /* for changes on disk, before a question came between */
    struct text clipboard;

    struct place place;
    size_t open_proc; /* among `procs` */
    bool is_writable; /* its file */
    struct outline outline;
    size_t selected;
    struct map unfolded;
    const char *marked; /* the keys of lines, or NULL */
    const char *solo;
    ARRAY(struct place) trail;

    struct nudge_run nudges;
    struct turns turns;
    struct text path_above; /* the breadcrumb, before and after the open procedure's name */
    struct text path_below;

    const struct build_queue *builds; /* for the values and errors that they have found */
    struct text trial; /* the open procedure's file as the picture shows it meanwhile, if at all */
    bool wants_model;
    bool wants_values;

    struct popup popup;
    struct text message;
    enum tone message_tone;
    bool tells_of_fault; /* the message does */
    bool quitting;
    bool wants_text_editor;
};

/* Shows a message until the next key. */
void workspace_say(struct workspace *workspace, enum tone tone, const char *format, ...)
    PRINTF_LIKE(3);

/* The picture goes back to the files' texts. */
void workspace_end_trial(struct workspace *workspace);

/* Replaces any popup by an empty one. Fill it in, then call popup_refresh. */
struct popup *popup_open(struct workspace *workspace, enum popup_kind kind, const char *title, ...)
    PRINTF_LIKE(3);
void popup_close(struct workspace *workspace);

/* Loads the program of the open files' texts, and goes to a place in it or as near as can be. */
void workspace_reload(struct workspace *workspace, struct place place);
/* The same, taking a program that is loaded already. */
void workspace_adopt(struct workspace *workspace, struct program *program, struct place place);
void workspace_go(struct workspace *workspace, struct place place);

/* The same, leaving a trail to come back by. */
void workspace_visit(struct workspace *workspace, struct place place);

/* Visits the line whose text holds the beginning of a span of any program. */
void workspace_reveal(struct workspace *workspace, struct span at, uint32_t call);
struct place workspace_place_of(struct workspace *workspace, const struct proc *proc,
                                const char *key);

void workspace_select(struct workspace *workspace, size_t line);
/* Unfolds under a new name whatever is unfolded under the old one. Each is a fold key, or a
 * procedure's name. */
void workspace_rename_folds(struct workspace *workspace, const char *old, const char *new);
void workspace_set_fold(struct workspace *workspace, const char *fold_key, bool unfolded);

/* NULL if there are no lines. */
const struct line *workspace_line(const struct workspace *workspace);

/* The program that holds the open procedure. */
const struct program *workspace_viewed(const struct workspace *workspace);

/* The open procedure's file, or else the main one. */
const struct module *workspace_module(const struct workspace *workspace);
/* An empty edit of that. */
struct edit workspace_edit(const struct workspace *workspace);

/* That of the last good model, or NULL if it is no scene. */
const struct snapshot *workspace_snapshot(const struct workspace *workspace);

/* The selected line if it is a curve with its keys written out, or the one that it is a pin of. */
const struct line *workspace_curve(const struct workspace *workspace);

/* The rows from the mark to the selection, which must be in a row. Returns their number. */
size_t workspace_marked_rows(const struct workspace *workspace, size_t *first);

/* The program's errors and then the build's; NULL past the last. */
const struct diagnostic *workspace_fault(const struct workspace *workspace, size_t index);

/* The first of them inside a span, or NULL. */
const struct diagnostic *workspace_fault_in(const struct workspace *workspace, struct span span);

/* The values of the open procedure, perhaps of an earlier text; or NULL. */
struct value_build *workspace_values(const struct workspace *workspace);
/* Of a `for` line, with TURN_ITEM or TURN_COUNT. */
const struct reading *workspace_loop_reading(const struct workspace *workspace,
                                             const struct line *line, const char *ending);
/* The turn of a `for` line that is shown, and how many it has; 0 if that is not known. */
uint32_t workspace_turn(const struct workspace *workspace, const struct line *line,
                        uint32_t *count);
/* What the answer being typed comes to, once that is known; or NULL. */
const struct reading *workspace_tried_reading(const struct workspace *workspace);
void workspace_free(struct workspace *workspace);

#endif
