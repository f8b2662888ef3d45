/* The terminal as a grid of text, through curses. There is one screen. */
#ifndef CORBEL_TUI_TERM_SCREEN_H
#define CORBEL_TUI_TERM_SCREEN_H

#include "tui/term/abilities.h"

struct rect {
    int x;
    int y;
    int width;
    int height;
};

static inline bool rect_holds(struct rect rect, int x, int y)
{
    return x >= rect.x && x < rect.x + rect.width && y >= rect.y && y < rect.y + rect.height;
}

/* Each is readable on light and dark backgrounds, and without colour. */
enum tone {
    TONE_PLAIN,
    TONE_DIM,
    TONE_BOLD,
    TONE_KEY,
    TONE_WIRE,
    TONE_LITERAL,
    TONE_TYPE,
    TONE_ERROR,
    TONE_SELECTED,
    TONE_RESTING, /* selected, in a pane that lacks the focus */
    TONE_COUNT
};

/* False if the terminal cannot move its cursor. */
bool screen_open(const struct abilities *abilities);
void screen_close(void);

/* Gives the terminal back until the next screen_restart. */
void screen_leave(void);

/* Takes the terminal, at its present size. The next flush clears it and sends everything. */
void screen_restart(const struct abilities *abilities);

/* Starts a frame, which is blank and has no cursor. */
void screen_begin(const struct abilities *abilities);
void screen_show_cursor(int x, int y);

/* Sends what differs from the last frame. */
void screen_flush(void);

/* Sends bytes that leave the cursor and the attributes as they were. */
void screen_send(const struct text *bytes);

/* Writes along one line, up to `end`. */
struct pen {
    int x;
    int y;
    int end;
    enum tone over; /* unless it is TONE_PLAIN, it replaces every tone */
};

static inline struct pen pen_on(struct rect rect, int line)
{
    return (struct pen){rect.x, rect.y + line, line < rect.height ? rect.x + rect.width : rect.x,
                        TONE_PLAIN};
}

/* Any bytes are safe. What does not fit ends in an ellipsis. */
void pen_write(struct pen *pen, enum tone tone, const char *bytes, size_t length);
void pen_put(struct pen *pen, enum tone tone, const char *text);
void pen_format(struct pen *pen, enum tone tone, const char *format, ...) PRINTF_LIKE(3);

/* Repeats one character up to a column. */
void pen_fill(struct pen *pen, enum tone tone, const char *character, int until);

/* Writes nothing on a terminal with too few colours. */
void pen_swatch(struct pen *pen, uint32_t rgba, int width);

/* The bytes of the first character, with the marks that combine with it. `length` is not 0. */
size_t shown_length(const char *bytes, size_t length);

/* In cells, as a pen would write it. */
int width_of(const char *bytes, size_t length);

#endif
