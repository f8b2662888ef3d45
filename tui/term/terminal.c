#include "tui/term/terminal.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ; /* NOLINT(readability-redundant-declaration): POSIX puts it in no header */

#define USUAL_ESCAPE_DELAY 0.03

/* A reply that came after the end would be typed at the shell's prompt. */
#define LAST_REPLY_SECONDS 2.0

#define HOLD_FRAME "\033[?2026h"
#define SHOW_FRAME "\033[?2026l"

enum { FLOOD_BYTES = 1000 };

static const int signals[] = {SIGHUP, SIGINT, SIGTERM, SIGWINCH, SIGCONT, SIGTSTP};
static int signal_pipe = -1;

static void on_signal(int number)
{
    const int saved = errno;
    const char byte = (char)number;
    if (write(signal_pipe, &byte, 1) < 0)
        errno = saved;
}

static void handle_signals(void (*handler)(int))
{
    for (size_t i = 0; i < COUNT_OF(signals); i++)
        sigaction(signals[i], &(struct sigaction){.sa_handler = handler, .sa_flags = SA_RESTART},
                  NULL);
}

static void send_and_free(struct text *bytes)
{
    screen_send(bytes);
    text_free(bytes);
}

static bool open_pipe(int ends[2])
{
    if (pipe(ends) != 0)
        return false;
    for (int i = 0; i < 2; i++) {
        fcntl(ends[i], F_SETFL, O_NONBLOCK);
        fcntl(ends[i], F_SETFD, FD_CLOEXEC);
    }
    return true;
}

bool terminal_open(struct terminal *terminal, struct text *error)
{
    int ends[2];
    if (!open_pipe(ends)) {
        text_add(error, strerror(errno));
        return false;
    }
    const char *delay = getenv("ESCDELAY");
    *terminal = (struct terminal){abilities_guess(STDOUT_FILENO),
                                  .decoder.escape_delay =
                                      delay ? strtod(delay, NULL) / 1000 : USUAL_ESCAPE_DELAY,
                                  .wake = ends[1], .woken = ends[0], .opened_at = clock_seconds()};
    signal_pipe = ends[1];
    handle_signals(on_signal); /* first, so that curses installs none of its own */
    if (!screen_open(&terminal->abilities)) {
        text_add(error, "this terminal cannot move its cursor; set TERM, or use 'corbel render'");
        return false;
    }
    struct text queries = {0};
    terminal->pacer = pacer_start(terminal->abilities.multiplexed, &queries, clock_seconds());
    terminal->abilities.asks_background = true;
    abilities_ask(&terminal->abilities, &queries);
    send_and_free(&queries);
    return true;
}

static void delete_picture(struct terminal *terminal)
{
    struct text bytes = {0};
    text_add(&bytes, terminal->has_kitty_picture ? KITTY_DELETE_PICTURE : "");
    send_and_free(&bytes);
    terminal->has_kitty_picture = false;
}

void terminal_restart(struct terminal *terminal)
{
    delete_picture(terminal);
    screen_restart(&terminal->abilities);
}

static void await_replies(struct terminal *terminal)
{
    const double until =
        (isfinite(terminal->pacer.round_trip) ? clock_seconds() : terminal->opened_at) +
        LAST_REPLY_SECONDS;
    while (!terminal->gone && clock_seconds() < until &&
           (terminal->pacer.in_flight || abilities_expect_replies(&terminal->abilities))) {
        terminal_wait(terminal, until);
        for (struct event event; terminal_next(terminal, &event);)
            continue;
    }
}

void terminal_close(struct terminal *terminal)
{
    await_replies(terminal);
    delete_picture(terminal);
    screen_close();
    handle_signals(SIG_DFL);
    decoder_free(&terminal->decoder);
    close(terminal->wake);
    close(terminal->woken);
}

void terminal_suspend(struct terminal *terminal)
{
    await_replies(terminal);
    delete_picture(terminal);
    screen_leave();
    signal(SIGTSTP, SIG_DFL);
    kill(0, SIGTSTP);
    handle_signals(on_signal);
}

bool terminal_lend(struct terminal *terminal, const char *program, char *const words[])
{
    await_replies(terminal);
    delete_picture(terminal);
    screen_leave();
    signal(SIGTSTP, SIG_DFL); /* so that the two stop together */
    pid_t child;
    int status = -1;
    if (posix_spawn(&child, program, NULL, NULL, words, environ) == 0) {
        signal(SIGINT, SIG_IGN);
        signal(SIGQUIT, SIG_IGN);
        while (waitpid(child, &status, 0) < 0 && errno == EINTR)
            continue;
        signal(SIGQUIT, SIG_DFL);
    }
    handle_signals(on_signal);
    on_signal(SIGWINCH); /* it may have changed unseen */
    return status == 0;
}

static uint32_t take_signals(struct terminal *terminal)
{
    uint32_t news = 0;
    for (char number; read(terminal->woken, &number, 1) == 1;) {
        news |= TERMINAL_STIRRED;
        if (number == SIGWINCH || number == SIGCONT)
            news |= TERMINAL_CHANGED;
        else if (number != 0)
            news |= number == SIGTSTP ? TERMINAL_STOP_ASKED : TERMINAL_GONE;
    }
    if (news & TERMINAL_CHANGED) {
        struct text queries = {0};
        abilities_resize(&terminal->abilities, STDOUT_FILENO, &queries);
        send_and_free(&queries);
    }
    return news;
}

uint32_t terminal_wait(struct terminal *terminal, double until)
{
    struct pollfd watched[] = {{STDIN_FILENO, POLLIN, 0}, {terminal->woken, POLLIN, 0}};
    const double seconds = fmin(until, decoder_deadline(&terminal->decoder)) - clock_seconds();
    poll(watched, COUNT_OF(watched),
         isfinite(seconds) ? (int)CLAMP(ceil(seconds * 1000), 0, 1e6) : -1);
    ssize_t count = 0;
    if (watched[0].revents) {
        char bytes[4096];
        count = read(STDIN_FILENO, bytes, sizeof bytes);
        terminal->gone = count == 0 || (count < 0 && errno != EINTR && errno != EAGAIN);
        decoder_feed(&terminal->decoder, bytes, (size_t)MAX(count, 0), clock_seconds());
    }
    const bool has_input =
        watched[0].revents || clock_seconds() >= decoder_deadline(&terminal->decoder);
    return take_signals(terminal) | (terminal->gone ? TERMINAL_GONE : 0) |
           (has_input ? TERMINAL_STIRRED : 0) | (count >= FLOOD_BYTES ? TERMINAL_FLOODED : 0);
}

bool terminal_next(struct terminal *terminal, struct event *event)
{
    while (decoder_next(&terminal->decoder, clock_seconds(), event)) {
        if (event->kind != EVENT_REPLY)
            return true;
        struct text queries = {0};
        abilities_learn(&terminal->abilities, event->text, &queries);
        pacer_learn(&terminal->pacer, event->text, clock_seconds());
        send_and_free(&queries);
    }
    return false;
}

double terminal_paint(struct terminal *terminal, struct painter *painter, struct rect area)
{
    if (painter->unfinished && clock_seconds() >= pacer_ready_at(&terminal->pacer)) {
        struct text bytes = {0};
        painter_paint(painter, area, pacer_piece(&terminal->pacer), &bytes);
        if (bytes.length > 0 && terminal->abilities.synchronised) {
            text_splice(&bytes, 0, 0, HOLD_FRAME, strlen(HOLD_FRAME));
            text_add(&bytes, SHOW_FRAME);
        }
        if (bytes.length > 0 || terminal->pacer.is_leaving)
            pacer_launch(&terminal->pacer, &bytes, painter->unfinished, clock_seconds());
        terminal->has_kitty_picture |= painter->picture.form.display == DISPLAY_KITTY;
        send_and_free(&bytes);
    }
    return painter->unfinished ? pacer_ready_at(&terminal->pacer) : INFINITY;
}
