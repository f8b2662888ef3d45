#include "tui/term/screen.h"

#include "raster/encode/blocks.h"
#include "src/base/hash.h"
#include "src/base/utf8.h"
#include "tui/term/contrast.h"

#include <errno.h>
#include <stdarg.h>
#include <string.h>
#include <unistd.h>

#define NCURSES_WIDECHAR 1
#ifdef HAVE_NCURSESW_CURSES_H
#include <ncursesw/curses.h>
#else
#include <curses.h>
#endif

#define MOUSE_AND_PASTE_ON "\033[?1002h\033[?1006h\033[?2004h"
#define MOUSE_AND_PASTE_OFF "\033[?2004l\033[?1006l\033[?1002l"

enum { ELLIPSIS = 0x2026, MAX_SWATCHES = 32 };

/* The colours out of 256 are mid-tones, which have a contrast of about 4 on white and on black.
 * They serve until the background is known. */
static const struct {
    attr_t attributes;
    short of_8[2]; /* on a dark background and on a light one; 0 for the terminal's own colour */
    short of_256;
} tones[TONE_COUNT] = {
    [TONE_DIM] = {A_DIM, {0}, 243},
    [TONE_BOLD] = {A_BOLD, {0}, 0},
    [TONE_KEY] = {A_BOLD, {COLOR_CYAN, COLOR_BLUE}, 32},
    [TONE_WIRE] = {A_NORMAL, {COLOR_CYAN, COLOR_BLUE}, 32},
    [TONE_LITERAL] = {A_NORMAL, {COLOR_GREEN, 0}, 64},
    [TONE_TYPE] = {A_NORMAL, {COLOR_MAGENTA, COLOR_MAGENTA}, 133},
    [TONE_ERROR] = {A_BOLD, {COLOR_RED, COLOR_RED}, 196},
    [TONE_SELECTED] = {A_REVERSE, {0}, 0},
    [TONE_RESTING] = {A_BOLD | A_UNDERLINE, {0}, 0},
};

struct swatch {
    struct rect at;
    uint32_t rgba;
};

static struct {
    SCREEN *terminal;
    bool utf8;
    int colours; /* 0, 8 or 256; each has the pair of its own number */
    uint32_t background;
    bool is_light;
    short tone_colours[TONE_COUNT];
    bool has_24_bits;
    bool has_cursor;
    int cursor_x;
    int cursor_y;
    struct swatch swatches[MAX_SWATCHES];
    size_t swatch_count;
    bool cleared;
    struct hasher lines[MAX_SCREEN_ROWS]; /* of all that the frame has put on each */
    struct hash shown_hashes[MAX_SCREEN_ROWS];
} screen;

static void send_bytes(const char *bytes, size_t length)
{
    while (length > 0) {
        const ssize_t sent = write(STDOUT_FILENO, bytes, length);
        if (sent < 0 && errno != EINTR)
            return; /* the input's end will tell */
        bytes += MAX(sent, 0);
        length -= (size_t)MAX(sent, 0);
    }
}

void screen_send(const struct text *bytes)
{
    send_bytes(bytes->bytes, bytes->length);
}

static void suit_tones(uint32_t background)
{
    screen.background = background;
    screen.is_light = background && colour_is_light(background);
    for (int tone = 0; tone < TONE_COUNT; tone++) {
        short colour = tones[tone].of_256;
        if (screen.colours < 256)
            colour = (short)(screen.colours ? tones[tone].of_8[screen.is_light] : 0);
        else if (colour && background)
            colour = (short)legible_of_256(colour, background);
        screen.tone_colours[tone] = colour;
    }
}

bool screen_open(const struct abilities *abilities)
{
    /* Few machines know the newer terminals, all of which can pass for an xterm. */
    screen.terminal = newterm(NULL, stdout, stdin);
    if (!screen.terminal)
        screen.terminal = newterm("xterm-256color", stdout, stdin);
    if (!screen.terminal)
        return false;
    if (!tigetstr("cup")) {
        endwin();
        return false;
    }
    raw();
    noecho();
    nonl();
    typeahead(-1);
    idcok(stdscr, FALSE); /* shifting a line would shift the picture on it */
    screen.utf8 = abilities->utf8;
    if (!abilities->no_colour && has_colors() && start_color() == OK && use_default_colors() == OK)
        screen.colours = COLORS == 256 ? 256 : 8;
    for (short colour = 1; colour < (short)screen.colours; colour++)
        init_pair(colour, colour, -1);
    suit_tones(abilities->background);
    screen_restart(abilities);
    return true;
}

void screen_restart(const struct abilities *abilities)
{
    resize_term(abilities->rows, abilities->columns);
    clearok(curscr, TRUE);
    screen.cleared = true;
    send_bytes(MOUSE_AND_PASTE_ON, strlen(MOUSE_AND_PASTE_ON));
}

void screen_leave(void)
{
    send_bytes(MOUSE_AND_PASTE_OFF, strlen(MOUSE_AND_PASTE_OFF));
    endwin();
}

void screen_close(void)
{
    screen_leave();
    delscreen(screen.terminal);
}

void screen_begin(const struct abilities *abilities)
{
    erase();
    if (abilities->background != screen.background)
        suit_tones(abilities->background);
    screen.has_24_bits = abilities->depth == COLOURS_24_BIT;
    screen.swatch_count = 0;
    for (int y = 0; y < MIN(LINES, MAX_SCREEN_ROWS); y++) {
        screen.lines[y] = hasher_start();
        hasher_add_word(&screen.lines[y], screen.has_24_bits);
    }
    screen.has_cursor = false;
}

void screen_show_cursor(int x, int y)
{
    screen.has_cursor = true;
    screen.cursor_x = x;
    screen.cursor_y = y;
}

/* Curses has only the nearest of 256 colours, so the true ones are painted over its swatches. */
static void refine_swatches(int y)
{
    struct text bytes = {0};
    for (const struct swatch *swatch = screen.swatches;
         swatch < screen.swatches + screen.swatch_count; swatch++) {
        const chtype cell = mvinch(y, swatch->at.x);
        if (swatch->at.y == y && PAIR_NUMBER(cell) == nearest_of_256(swatch->rgba) &&
            cell & A_REVERSE)
            text_format(&bytes, "\0337\033[%d;%dH\033[0;48;2;%u;%u;%um%*s\033[m\0338",
                        swatch->at.y + 1, swatch->at.x + 1, rgba_channel(swatch->rgba, 0),
                        rgba_channel(swatch->rgba, 1), rgba_channel(swatch->rgba, 2),
                        swatch->at.width, "");
    }
    screen_send(&bytes);
    text_free(&bytes);
}

/* Line by line: given several at once, curses scrolls those that look alike to it, whatever idlok
 * says, and the picture with them. */
void screen_flush(void)
{
    leaveok(stdscr, TRUE);
    if (screen.cleared)
        refresh();
    for (int y = 0; y < MIN(LINES, MAX_SCREEN_ROWS); y++) {
        const struct hash hash = hasher_finish(&screen.lines[y]);
        if (hash_equal(hash, screen.shown_hashes[y]) && !screen.cleared)
            continue;
        untouchwin(stdscr);
        touchline(stdscr, y, 1);
        refresh();
        if (screen.has_24_bits)
            refine_swatches(y);
        screen.shown_hashes[y] = hash;
    }
    screen.cleared = false;
    untouchwin(stdscr);
    if (screen.has_cursor) {
        leaveok(stdscr, FALSE);
        move(screen.cursor_y, screen.cursor_x);
        refresh();
    }
    curs_set(screen.has_cursor);
}

static wchar_t in_ascii(wchar_t code)
{
    static const wchar_t fancy[] = L"─│╭╮╰╯…▸▾●━×·→←›█";
    static const char plain[] = "-|++++~+-o=x-><>#";
    const wchar_t *found = wcschr(fancy, code);
    return found ? (wchar_t)(unsigned char)plain[found - fancy] : '?';
}

/* What goes into one cell, or two: a character or what stands in for it, then its combining marks.
 */
struct glyph {
    wchar_t codes[CCHARW_MAX + 1];
    int width;
    size_t length; /* of its bytes */
};

/* These have no shape, and terminals disagree on what they do to the width or the order of others.
 */
static bool is_shapeless(uint32_t code)
{
    return code == 0x61c || (code >= 0x200b && code <= 0x206f) ||
           (code >= 0xfe00 && code <= 0xfe0f) || code == 0xfeff;
}

static struct glyph read_glyph(const char *bytes, size_t length)
{
    const bool is_plain = bytes[0] >= ' ' && bytes[0] <= '~';
    const struct utf8_char base = is_plain
                                      ? (struct utf8_char){(uint32_t)bytes[0], 1, 1, .valid = true}
                                      : utf8_read(bytes, length);
    struct glyph glyph = {{(wchar_t)base.code}, base.width, base.length};
    if (!base.valid || base.width <= 0)
        glyph.codes[0] = strchr("\t\r\n", bytes[0]) ? ' ' : '?';
    else if (base.code > 127 && !screen.utf8)
        glyph.codes[0] = in_ascii(glyph.codes[0]);
    if (glyph.codes[0] <= 127)
        glyph.width = 1;
    for (size_t count = 1; base.width > 0 && glyph.length < length && bytes[glyph.length] & 0x80;) {
        const struct utf8_char mark = utf8_read(bytes + glyph.length, length - glyph.length);
        if (mark.width != 0)
            break;
        glyph.length += mark.length;
        if (screen.utf8 && count < CCHARW_MAX && !is_shapeless(mark.code))
            glyph.codes[count++] = (wchar_t)mark.code;
    }
    return glyph;
}

static void note_in_hash(const struct pen *pen, uint64_t word)
{
    if (pen->y >= 0 && pen->y < MAX_SCREEN_ROWS)
        hasher_add_word(&screen.lines[pen->y], word);
}

static void put_cell(struct pen *pen, const struct glyph *glyph, attr_t attributes, short colour)
{
    cchar_t cell;
    setcchar(&cell, glyph->codes, attributes, colour, NULL);
    /* Curses keeps its attributes above the lowest 16 bits, and a column fits the 11 at the top. */
    for (const wchar_t *code = glyph->codes; *code; code++)
        note_in_hash(pen, (uint64_t)pen->x << 53 | (uint64_t)*code << 32 | attributes |
                              (uint64_t)colour);
    if (pen->y >= 0)
        mvadd_wch(pen->y, pen->x, &cell);
    pen->x += glyph->width;
}

void pen_write(struct pen *pen, enum tone tone, const char *bytes, size_t length)
{
    tone = pen->over != TONE_PLAIN ? pen->over : tone;
    const short colour = screen.tone_colours[tone];
    const attr_t attributes =
        tone == TONE_DIM && (colour || screen.is_light) ? A_NORMAL : tones[tone].attributes;
    for (size_t at = 0; at < length && pen->x < pen->end;) {
        struct glyph glyph = read_glyph(bytes + at, length - at);
        at += glyph.length;
        if (pen->x + glyph.width + (at < length) > pen->end) {
            glyph = (struct glyph){{screen.utf8 ? ELLIPSIS : in_ascii(ELLIPSIS)}, .width = 1};
            at = length;
        }
        put_cell(pen, &glyph, attributes, colour);
    }
}

void pen_put(struct pen *pen, enum tone tone, const char *text)
{
    pen_write(pen, tone, text, strlen(text));
}

void pen_format(struct pen *pen, enum tone tone, const char *format, ...)
{
    char text[2048];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    pen_put(pen, tone, text);
}

void pen_fill(struct pen *pen, enum tone tone, const char *character, int until)
{
    while (pen->x < MIN(until, pen->end))
        pen_put(pen, tone, character);
}

void pen_swatch(struct pen *pen, uint32_t rgba, int width)
{
    width = screen.colours == 256 ? MIN(width, pen->end - pen->x) : 0;
    if (width > 0 && pen->y >= 0 && screen.swatch_count < MAX_SWATCHES)
        screen.swatches[screen.swatch_count++] = (struct swatch){{pen->x, pen->y, width, 1}, rgba};
    note_in_hash(pen, rgba);
    for (int i = 0; i < width; i++)
        put_cell(pen, &(struct glyph){{' '}, .width = 1}, A_REVERSE, (short)nearest_of_256(rgba));
}

size_t shown_length(const char *bytes, size_t length)
{
    return read_glyph(bytes, length).length;
}

int width_of(const char *bytes, size_t length)
{
    int width = 0;
    for (size_t at = 0; at < length && width < 1 << 20;) {
        const struct glyph glyph = read_glyph(bytes + at, length - at);
        width += glyph.width;
        at += glyph.length;
    }
    return width;
}
