/* The terminal while a full-screen program has it: events in, text and pictures out, and signals.
 */
#ifndef CORBEL_TUI_TERM_TERMINAL_H
#define CORBEL_TUI_TERM_TERMINAL_H

#include "tui/term/input.h"
#include "tui/term/pacer.h"
#include "tui/term/painter.h"

struct terminal {
    struct abilities abilities;
    struct decoder decoder;
    struct pacer pacer;
    int wake; /* any thread may write a zero byte here to end a wait */
    int woken;
    double opened_at;
    bool has_kitty_picture;
    bool gone;
};

enum terminal_news {
    TERMINAL_GONE = 1,    /* or the program was told to end */
    TERMINAL_CHANGED = 2, /* its size, or what it shows */
    TERMINAL_STOP_ASKED = 4,
    TERMINAL_STIRRED = 8,  /* with any of those, or input, or a waking */
    TERMINAL_FLOODED = 16, /* more came at once than anyone types */
};

/* False after appending the reason to `error`. */
bool terminal_open(struct terminal *terminal, struct text *error);
void terminal_close(struct terminal *terminal);

/* Clears the screen, with any picture. */
void terminal_restart(struct terminal *terminal);

/* Stops the process, and returns when it is continued. */
void terminal_suspend(struct terminal *terminal);
/* Runs a program on it, and returns whether that succeeded. */
bool terminal_lend(struct terminal *terminal, const char *program, char *const words[]);

/* Waits for input, a signal, a waking or a time. Returns the news: none if it was only the time. */
uint32_t terminal_wait(struct terminal *terminal, double until);

/* False when there is no more input for now. Replies to queries are taken in on the way. */
bool terminal_next(struct terminal *terminal, struct event *event);

/* Sends as much of the picture as the link has room for. Returns when to call again. */
double terminal_paint(struct terminal *terminal, struct painter *painter, struct rect area);

#endif
