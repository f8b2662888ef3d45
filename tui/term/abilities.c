#include "tui/term/abilities.h"

#include "raster/encode/palette.h"
#include "src/base/stop.h"
#include "tui/term/input.h"

#include <fcntl.h>
#include <langinfo.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <termios.h>
#include <unistd.h>

/* Every terminal answers this, and in order, so its reply ends a batch of queries. */
#define ASK_ATTRIBUTES "\033[c"
#define ASK_NAME "\033[>0q"
#define ASK_SIZES "\033[14t\033[16t"
#define ASK_SIXEL_SIZE "\033[?2;1;0S"
#define ASK_SIXEL_COLOURS "\033[?1;1;0S"
#define ASK_SYNCHRONISED "\033[?2026$p"
#define ASK_24_BIT "\0337\033[38;2;1;2;3m\033P$qm\033\\\033[m\0338"
#define ASK_BACKGROUND "\033]11;?\033\\"
#define ASK_KITTY "\033_Gi=31,s=1,v=1,a=q,t=d,f=24;AAAA\033\\"

#define PROBE_SECONDS 2.0

const char *const display_names[] = {"auto", "ascii", "blocks", "sixel", "kitty", "iterm", NULL};

static const char *variable(const char *name)
{
    const char *value = getenv(name);
    return value ? value : "";
}

static bool starts_with(const char *text, const char *prefix)
{
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

static enum colour_depth guess_depth(const char *term)
{
    static const char *const modern[] = {"direct", "kitty",   "ghostty",
                                         "foot",   "wezterm", "alacritty"};
    const char *colorterm = variable("COLORTERM");
    const bool is_dec = starts_with(term, "vt") && term[2] >= '0' && term[2] <= '9';
    if (!*term || strcmp(term, "dumb") == 0 || is_dec)
        return COLOURS_NONE;
    if (strcmp(colorterm, "truecolor") == 0 || strcmp(colorterm, "24bit") == 0)
        return *variable("STY") ? COLOURS_256 : COLOURS_24_BIT;
    for (size_t i = 0; i < COUNT_OF(modern); i++)
        if (strstr(term, modern[i]))
            return COLOURS_24_BIT;
    const bool old = starts_with(term, "linux") || strcmp(term, "xterm") == 0 ||
                     strcmp(term, "ansi") == 0 || strcmp(term, "rxvt") == 0 ||
                     (strcmp(term, "screen") == 0 && !*variable("TMUX"));
    return old ? COLOURS_16 : COLOURS_256;
}

static void set_cell_size(struct abilities *abilities, long width, long height)
{
    if (width < 2 || height < 4 || width > 200 || height > 400)
        return;
    abilities->cell_width = (int)width;
    abilities->cell_height = (int)height;
    abilities->knows_cell_size = true;
}

static void read_size(struct abilities *abilities, int descriptor)
{
    struct winsize size;
    if (ioctl(descriptor, TIOCGWINSZ, &size) != 0 || size.ws_col == 0 || size.ws_row == 0)
        return;
    abilities->columns = MIN(size.ws_col, 2000);
    abilities->rows = MIN(size.ws_row, MAX_SCREEN_ROWS);
    set_cell_size(abilities, size.ws_xpixel / size.ws_col, size.ws_ypixel / size.ws_row);
}

/* rxvt, Konsole and others give the numbers of their two colours, out of 16. */
static uint32_t guess_background(void)
{
    const char *last = strrchr(variable("COLORFGBG"), ';');
    if (!last || last[1] < '0' || last[1] > '9')
        return 0;
    const long number = strtol(last + 1, NULL, 10);
    const uint32_t level = number == 7 || number > 8 ? 255 : 0;
    return rgba_pack(level, level, level, 255);
}

struct abilities abilities_guess(int descriptor)
{
    const char *term = variable("TERM");
    struct abilities abilities = {
        .columns = 80,
        .rows = 24,
        .cell_width = 8,
        .cell_height = 16,
        .utf8 = strcmp(nl_langinfo(CODESET), "UTF-8") == 0,
        .no_colour = *variable("NO_COLOR") != '\0',
        .depth = guess_depth(term),
        .multiplexed = starts_with(term, "tmux") || starts_with(term, "screen"),
        .is_terminal = isatty(descriptor),
        .sixel_colours = PALETTE_MAX_COLOURS,
        .background = guess_background(),
    };
    read_size(&abilities, descriptor);
    return abilities;
}

void abilities_resize(struct abilities *abilities, int descriptor, struct text *queries)
{
    read_size(abilities, descriptor);
    if (abilities->stage != PROBE_DONE || !abilities->sixel)
        return;
    text_add(queries, ASK_SIZES ASK_SIXEL_SIZE ASK_ATTRIBUTES);
    abilities->stage = PROBE_ASKED_DETAILS;
}

void abilities_ask(struct abilities *abilities, struct text *queries)
{
    if (abilities->depth == COLOURS_NONE)
        return;
    text_add(queries, ASK_NAME ASK_ATTRIBUTES);
    abilities->stage = PROBE_ASKED_NAME;
}

/* tmux claims sixel if it was built with it, even when the terminal around it has none. */
static bool tmux_shows_sixel(void)
{
    if (!*variable("TMUX"))
        return false;
    /* NOLINTNEXTLINE(cert-env33-c): the command is fixed */
    FILE *tmux = popen("tmux display -p '#{client_termfeatures}' 2>/dev/null </dev/null", "r");
    if (!tmux)
        return false;
    char features[512];
    const bool shows = fgets(features, sizeof features, tmux) && strstr(features, "sixel");
    pclose(tmux);
    return shows;
}

/* A terminal that gives no name may print control strings, and tmux takes one for a title. */
static void ask_details(struct abilities *abilities, const char *attributes, struct text *queries)
{
    abilities->multiplexed = abilities->multiplexed || starts_with(abilities->name, "tmux");
    abilities->sixel = (strstr(attributes, ";4;") || strstr(attributes, ";4c")) &&
                       (!abilities->multiplexed || tmux_shows_sixel());
    if (abilities->sixel)
        text_add(queries, ASK_SIXEL_COLOURS ASK_SIXEL_SIZE);
    if (*abilities->name && !abilities->multiplexed)
        text_add(queries, ASK_SYNCHRONISED ASK_24_BIT ASK_KITTY);
    if (abilities->asks_background &&
        (*abilities->name || (abilities->depth >= COLOURS_256 && !abilities->multiplexed)))
        text_add(queries, ASK_BACKGROUND);
    text_add(queries, ASK_SIZES ASK_ATTRIBUTES);
}

/* Three numbers of one to four hexadecimal digits, with slashes between. 0 if it is not that. */
static uint32_t read_colour(const char *at)
{
    uint32_t levels[3];
    for (int i = 0; i < 3; i++) {
        const size_t digits = strspn(at, "0123456789abcdefABCDEF");
        if (digits < 1 || digits > 4 || (i < 2 && at[digits] != '/'))
            return 0;
        levels[i] = (uint32_t)(strtoul(at, NULL, 16) * 255 / ((1UL << 4 * digits) - 1));
        at += digits + 1;
    }
    return rgba_pack(levels[0], levels[1], levels[2], 255);
}

/* Reads the two numbers that follow the prefix, if the reply has that and the final byte. */
static bool read_pair(const char *reply, const char *prefix, char final, long pair[2])
{
    if (!starts_with(reply, prefix) || reply[strlen(reply) - 1] != final)
        return false;
    char *rest;
    pair[0] = strtol(reply + strlen(prefix), &rest, 10);
    pair[1] = strtol(rest + (*rest == ';'), NULL, 10);
    return true;
}

void abilities_learn(struct abilities *abilities, const char *reply, struct text *queries)
{
    long pair[2];
    if (starts_with(reply, "P>|")) {
        snprintf(abilities->name, sizeof abilities->name, "%s", reply + 3);
    } else if (read_pair(reply, "[?", 'c', pair) && abilities_expect_replies(abilities)) {
        if (abilities->stage++ == PROBE_ASKED_NAME)
            ask_details(abilities, reply, queries);
    } else if (read_pair(reply, "[?1;0;", 'S', pair)) {
        abilities->sixel_colours = (int)CLAMP(pair[0], 2, PALETTE_MAX_COLOURS);
    } else if (read_pair(reply, "[?2;0;", 'S', pair)) {
        abilities->sixel_width = (int)CLAMP(pair[0], 0, IMAGE_MAX_SIDE);
        abilities->sixel_height = (int)CLAMP(pair[1], 0, IMAGE_MAX_SIDE);
    } else if (read_pair(reply, "[6;", 't', pair)) {
        set_cell_size(abilities, pair[1], pair[0]);
    } else if (read_pair(reply, "[4;", 't', pair) && !abilities->knows_cell_size) {
        set_cell_size(abilities, pair[1] / abilities->columns, pair[0] / abilities->rows);
    } else if (read_pair(reply, "[?2026;", 'y', pair)) {
        abilities->synchronised = pair[0] == 1 || pair[0] == 2;
    } else if (starts_with(reply, "P1$r") && (strstr(reply, "1:2:3") || strstr(reply, "1;2;3"))) {
        abilities->depth = COLOURS_24_BIT;
    } else if (starts_with(reply, "]11;rgb:") || starts_with(reply, "]11;rgba:")) {
        abilities->background = read_colour(strchr(reply, ':') + 1);
    } else if (starts_with(reply, "_Gi=31;OK")) {
        abilities->kitty = true;
    }
}

static void converse(struct abilities *abilities, int terminal)
{
    struct decoder decoder = {.escape_delay = PROBE_SECONDS};
    struct text queries = {0};
    abilities_ask(abilities, &queries);
    for (double deadline = 0; abilities_expect_replies(abilities);) {
        if (queries.length > 0 && write(terminal, queries.bytes, queries.length) > 0)
            deadline = clock_seconds() + PROBE_SECONDS;
        text_set_length(&queries, 0);
        const int wait = (int)MAX((deadline - clock_seconds()) * 1000, 0);
        char bytes[256];
        const ssize_t count = poll(&(struct pollfd){terminal, POLLIN, 0}, 1, wait) > 0
                                  ? read(terminal, bytes, sizeof bytes)
                                  : 0;
        if (count <= 0)
            break;
        decoder_feed(&decoder, bytes, (size_t)count, clock_seconds());
        for (struct event event; decoder_next(&decoder, clock_seconds(), &event);)
            if (event.kind == EVENT_REPLY)
                abilities_learn(abilities, event.text, &queries);
    }
    text_free(&queries);
    decoder_free(&decoder);
}

void abilities_probe(struct abilities *abilities)
{
    const int terminal = open("/dev/tty", O_RDWR | O_CLOEXEC);
    struct termios before;
    if (terminal < 0)
        return;
    /* A job in the background would be stopped for changing the terminal's modes. */
    if (tcgetpgrp(terminal) == getpgrp() && tcgetattr(terminal, &before) == 0) {
        struct termios quiet = before;
        quiet.c_lflag &= ~(tcflag_t)(ICANON | ECHO);
        quiet.c_cc[VMIN] = 1;
        quiet.c_cc[VTIME] = 0;
        tcsetattr(terminal, TCSANOW, &quiet);
        converse(abilities, terminal);
        tcsetattr(terminal, TCSANOW, &before);
    }
    close(terminal);
}

/* Passed through, a picture would be placed by the outer terminal's cursor, and would stay there
 * when the pane moves or the window is switched. */
const char *abilities_obstacle(const struct abilities *abilities, enum display wanted)
{
    if (wanted == DISPLAY_KITTY && abilities->multiplexed && abilities->is_terminal)
        return "kitty pictures do not pass through tmux or screen, so another form is used";
    if (wanted == DISPLAY_ITERM && abilities->multiplexed && abilities->is_terminal)
        return "iTerm2 pictures do not pass through tmux or screen, so another form is used";
    return NULL;
}

enum display abilities_display(const struct abilities *abilities, enum display wanted)
{
    if (wanted != DISPLAY_AUTO && !abilities_obstacle(abilities, wanted))
        return wanted;
    if (abilities->no_colour || abilities->depth == COLOURS_NONE)
        return DISPLAY_ASCII;
    if (abilities->stage >= PROBE_ASKED_DETAILS && (abilities->kitty || abilities->sixel))
        return abilities->kitty ? DISPLAY_KITTY : DISPLAY_SIXEL;
    return abilities->utf8 ? DISPLAY_BLOCKS : DISPLAY_ASCII;
}
