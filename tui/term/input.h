/* Decoding what a terminal sends: keys, the mouse, pasted text, and replies to queries.
 *
 * Replies can come late, in pieces and between keys, so all input goes through here and none
 * through curses, which would hand a reply over as keys. */
#ifndef CORBEL_TUI_TERM_INPUT_H
#define CORBEL_TUI_TERM_INPUT_H

#include "src/base/text.h"

/* A key is a character's code, or one of these, plus any modifiers. */
enum key {
    KEY_TAB = '\t',
    KEY_RETURN = '\r',
    KEY_ESCAPE = 0x1b,
    KEY_ERASE = 0x7f,
    KEY_ARROW_UP = 0x110000,
    KEY_ARROW_DOWN,
    KEY_ARROW_RIGHT,
    KEY_ARROW_LEFT,
    KEY_LINE_START,
    KEY_LINE_END,
    KEY_PAGE_UP,
    KEY_PAGE_DOWN,
    KEY_DELETE,
    KEY_WITH_SHIFT = 1 << 24,
    KEY_WITH_ALT = 1 << 25,
    KEY_WITH_CONTROL = 1 << 26, /* only on the keys above that are no characters */
};

#define KEY_CONTROL(letter) ((letter)&0x1f)

enum event_kind { EVENT_KEY, EVENT_MOUSE, EVENT_PASTE, EVENT_REPLY };
enum mouse_action { MOUSE_PRESS, MOUSE_DRAG, MOUSE_RELEASE, MOUSE_WHEEL_UP, MOUSE_WHEEL_DOWN };

struct event {
    enum event_kind kind;
    uint32_t key;
    enum mouse_action action;
    bool other_button; /* not the first, or with a modifier */
    int column;        /* from 0 */
    int row;
    /* What was pasted, or a reply from after its ESC. Terminated; valid until the next call. */
    const char *text;
    size_t length;
};

/* A zeroed decoder is ready. */
struct decoder {
    struct text pending;
    struct text payload;
    size_t searched; /* how much of a pending paste is known not to start its end */
    double last_byte_at;
    double escape_delay; /* how long a lone ESC waits for the rest of a sequence */
};

void decoder_feed(struct decoder *decoder, const char *bytes, size_t length, double now);

/* False if there is no whole event yet. */
bool decoder_next(struct decoder *decoder, double now, struct event *event);

/* When what is pending will be taken as it is; infinite if nothing is. */
double decoder_deadline(const struct decoder *decoder);
void decoder_free(struct decoder *decoder);

/* Appends a key's name, such as "Ctrl-S". */
void key_name(struct text *out, uint32_t key);

#endif
