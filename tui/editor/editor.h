/* The editor's state, which only its own thread touches. Commands change it, and panes draw it. */
#ifndef CORBEL_TUI_EDITOR_EDITOR_H
#define CORBEL_TUI_EDITOR_EDITOR_H

#include "tui/editor/history.h"
#include "tui/editor/outline.h"
#include "tui/editor/playhead.h"
#include "tui/editor/popup.h"
#include "tui/editor/preview.h"
#include "tui/editor/store.h"
#include "tui/editor/watch.h"

enum pane { PANE_PROCS, PANE_GRAPH, PANE_PROPERTIES, PANE_PREVIEW, PANE_OBJECTS, PANE_COUNT };

/* With their borders. What is hidden is empty. */
struct layout {
    struct rect panes[PANE_COUNT];
    struct rect popup;
    struct rect status;
};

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

struct listed_proc {
    const struct program *program;
    const struct proc *proc;
};

struct editor {
    const struct editor_settings *settings;
    struct arena arena;
    struct map kept; /* strings */
    struct library library;

    struct store store;
    struct watch watch;
    double search_at; /* for used files that are missing */
    struct history history;
    uint64_t version; /* counts the programs */
    struct program *program;
    ARRAY(struct listed_proc) procs;
    struct text clipboard;

    struct place place;
    size_t open_proc; /* among `procs` */
    struct outline outline;
    size_t selected;
    struct map unfolded;
    const char *marked; /* the keys of lines, or NULL */
    const char *solo;
    ARRAY(struct place) trail;

    struct nudge_run nudges;

    struct playhead playhead;
    size_t object; /* selected, in the tree of the scene */
    bool shows_threads;

    struct build_queue build_queue;
    struct text trial; /* the text that the picture shows meanwhile, if any */
    bool wants_model;
    bool wants_values;
    bool wants_frame;              /* of a model that is otherwise up to date */
    const char *root;              /* of the last model asked for, as path and name */
    struct viewpoint counted_view; /* in which the calls of the next are counted */
    const char *counted_proc;
    struct preview preview;

    struct abilities abilities;
    enum display display;
    struct layout layout;
    enum pane focus;
    bool enlarged;
    size_t scroll[PANE_COUNT];
    struct popup popup;
    struct text message;
    enum tone message_tone;
    struct event pressed; /* the mouse, since its button went down */
    enum pane pressed_pane;
    bool dragged;
    bool scrubs; /* it went down on the time bar */

    bool wants_restart; /* of the screen */
    bool wants_suspend;
    bool quitting;
};

/* A copy that lasts as long as the editor. Equal strings get the same one. */
const char *editor_keep(struct editor *editor, const char *text);

/* Shows a message until the next key. */
void editor_say(struct editor *editor, enum tone tone, const char *format, ...) PRINTF_LIKE(3);

/* The picture goes back to the history's text. */
void editor_end_trial(struct editor *editor);

/* Replaces any popup by an empty one. Fill it in, then call popup_refresh. */
struct popup *popup_open(struct editor *editor, enum popup_kind kind, const char *title, ...)
    PRINTF_LIKE(3);
void popup_close(struct editor *editor);

struct program *editor_load(const struct editor *editor, const struct text *text);

/* Takes the program of the history's text, and goes to a place in it or as near as can be. */
void editor_adopt(struct editor *editor, struct program *program, struct place place);
void editor_go(struct editor *editor, struct place place);

/* The same, leaving a trail to come back by. */
void editor_visit(struct editor *editor, struct place place);

/* Visits the line whose text holds the beginning of a span of any program. */
void editor_reveal(struct editor *editor, struct span at, uint32_t call);
struct place editor_place_of(struct editor *editor, const struct proc *proc, const char *key);

void editor_select(struct editor *editor, size_t line);
void editor_set_fold(struct editor *editor, const char *fold_key, bool unfolded);

/* NULL if there are no lines. */
const struct line *editor_line(const struct editor *editor);

/* The program that holds the open procedure. */
const struct program *editor_viewed(const struct editor *editor);

/* Whether the editor holds text that its file lacks. */
bool store_is_edited(const struct editor *editor);

/* Whether what is open belongs to the main file. */
bool editor_is_writable(const struct editor *editor);

/* Whether they stand in place of the properties. */
bool editor_shows_diagnostics(const struct editor *editor);

/* That of the last good model, or NULL if it is no scene. */
const struct snapshot *editor_snapshot(const struct editor *editor);

/* The one that is selected in its pane, or that the selected line makes. NULL if there is none. */
const struct pose *editor_object(const struct editor *editor);

/* The selected line if it is a curve with its keys written out, or the one that it is a pin of. */
const struct line *editor_curve(const struct editor *editor);

/* The rows from the mark to the selection, which must be in a row. Returns their number. */
size_t editor_marked_rows(const struct editor *editor, size_t *first);

/* The program's errors and then the build's; NULL past the last. */
const struct diagnostic *editor_fault(const struct editor *editor, size_t index);

/* The first of them inside a span, or NULL. */
const struct diagnostic *editor_fault_in(const struct editor *editor, struct span span);

#endif
