#include "tui/term/input.h"

#include "src/base/utf8.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Once a sequence has begun, a slow link may hold up its end this long. */
#define SEQUENCE_DELAY 2.0

#define PASTE_BEGIN "\033[200~"
#define PASTE_END "\033[201~"

/* The decoders below return the number of bytes that they took, or 0 if they need more. They
 * leave a key of 0 for what is to be ignored. */

void decoder_feed(struct decoder *decoder, const char *bytes, size_t length, double now)
{
    text_append(&decoder->pending, bytes, length);
    decoder->last_byte_at = now;
}

void decoder_free(struct decoder *decoder)
{
    text_free(&decoder->pending);
    text_free(&decoder->payload);
}

double decoder_deadline(const struct decoder *decoder)
{
    if (decoder->pending.length == 0)
        return INFINITY;
    const bool lone_escape =
        decoder->pending.length == 1 && decoder->pending.bytes[0] == KEY_ESCAPE;
    return decoder->last_byte_at + (lone_escape ? decoder->escape_delay : SEQUENCE_DELAY);
}

static void set_payload(struct decoder *decoder, struct event *event, enum event_kind kind,
                        const char *bytes, size_t length)
{
    text_set_length(&decoder->payload, 0);
    text_append(&decoder->payload, bytes, length);
    *event = (struct event){.kind = kind, .text = text_string(&decoder->payload), .length = length};
}

static size_t decode_character(const char *bytes, size_t length, struct event *event)
{
    const struct utf8_char read = utf8_read(bytes, length);
    size_t present = 1;
    while (present < length && utf8_is_continuation(bytes[present]))
        present++;
    if (!read.valid && present == length && length < UTF8_MAX_BYTES &&
        (unsigned char)bytes[0] >= 0xc2)
        return 0;
    event->key = read.valid ? read.code : 0;
    if (event->key == '\n')
        event->key = KEY_RETURN;
    if (event->key == '\b')
        event->key = KEY_ERASE;
    return read.length;
}

static uint32_t key_of_sequence(char final, long number)
{
    static const char finals[] = "ABCDHF";
    static const uint32_t numbered[] = {0,
                                        KEY_LINE_START,
                                        0,
                                        KEY_DELETE,
                                        KEY_LINE_END,
                                        KEY_PAGE_UP,
                                        KEY_PAGE_DOWN,
                                        KEY_LINE_START,
                                        KEY_LINE_END};
    const char *found = final ? strchr(finals, final) : NULL;
    if (found)
        return KEY_ARROW_UP + (uint32_t)(found - finals);
    if (final == 'Z')
        return KEY_TAB | KEY_WITH_SHIFT;
    return final == '~' && number >= 0 && number < (long)COUNT_OF(numbered) ? numbered[number] : 0;
}

static void read_numbers(const char *at, long numbers[3])
{
    for (int i = 0; i < 3; i++) {
        char *end;
        const long number = strtol(at, &end, 10);
        numbers[i] = CLAMP(number, 0, 1 << 20);
        at = end + (*end == ';');
    }
}

static void decode_mouse(const long numbers[3], bool released, struct event *event)
{
    enum { BUTTON = 3, MODIFIERS = 28, MOTION = 32, WHEEL = 64 };
    const long code = numbers[0];
    if (code & WHEEL && (code & BUTTON) > 1)
        return;
    *event = (struct event){.kind = EVENT_MOUSE,
                            .other_button = code & (BUTTON | MODIFIERS),
                            .column = (int)numbers[1] - 1,
                            .row = (int)numbers[2] - 1};
    if (code & WHEEL)
        event->action = code & BUTTON ? MOUSE_WHEEL_DOWN : MOUSE_WHEEL_UP;
    else if (released)
        event->action = MOUSE_RELEASE;
    else if (code & MOTION)
        event->action = MOUSE_DRAG;
}

static size_t decode_paste(struct decoder *decoder, const char *bytes, size_t length,
                           struct event *event)
{
    const size_t marker = strlen(PASTE_BEGIN);
    for (; decoder->searched + marker <= length; decoder->searched++) {
        if (memcmp(bytes + decoder->searched, PASTE_END, marker) == 0) {
            set_payload(decoder, event, EVENT_PASTE, bytes + marker, decoder->searched - marker);
            return decoder->searched + marker;
        }
    }
    return 0;
}

static size_t decode_control_sequence(struct decoder *decoder, const char *bytes, size_t length,
                                      struct event *event)
{
    if (strncmp(bytes, PASTE_BEGIN, strlen(PASTE_BEGIN)) == 0)
        return decode_paste(decoder, bytes, length, event);
    if (bytes[2] == '[') /* a function key of the Linux console */
        return length >= 4 ? 4 : 0;
    if (bytes[2] == 'M') /* the mouse, from a terminal that has only the oldest form */
        return length >= 6 ? 6 : 0;
    size_t end = 2;
    while (end < length && bytes[end] >= ' ' && bytes[end] < '@')
        end++;
    if (end == length)
        return 0;
    if (bytes[end] < '@')
        return end;
    long numbers[3];
    read_numbers(bytes + 2 + (bytes[2] == '<'), numbers);
    const uint32_t key = bytes[2] == '?' ? 0 : key_of_sequence(bytes[end], numbers[0]);
    if (bytes[2] == '<')
        decode_mouse(numbers, bytes[end] == 'm', event);
    else if (key)
        event->key = key | (numbers[1] > 1 ? (uint32_t)(numbers[1] - 1) % 8 * KEY_WITH_SHIFT : 0);
    else
        set_payload(decoder, event, EVENT_REPLY, bytes + 1, end);
    return end + 1;
}

static size_t decode_control_string(struct decoder *decoder, const char *bytes, size_t length,
                                    struct event *event)
{
    for (size_t end = 2; end < length; end++) {
        if (bytes[end] != '\a' && bytes[end] != KEY_ESCAPE)
            continue;
        if (bytes[end] == KEY_ESCAPE && end + 1 == length)
            return 0;
        set_payload(decoder, event, EVENT_REPLY, bytes + 1, end - 1);
        if (bytes[end] == '\a')
            return end + 1;
        return bytes[end + 1] == '\\' ? end + 2 : end;
    }
    return 0;
}

/* Whether ESC, this introducer and the next byte can start a reply, and are not just typing. */
static bool starts_control_string(const char *bytes)
{
    const bool may_be_number = bytes[2] == '\0' || (bytes[2] >= '0' && bytes[2] <= '9');
    if (bytes[1] == 'P')
        return may_be_number || bytes[2] == '>';
    return (bytes[1] == ']' && may_be_number) ||
           (bytes[1] == '_' && (bytes[2] == '\0' || bytes[2] == 'G'));
}

static size_t decode(struct decoder *decoder, const char *bytes, size_t length, struct event *event)
{
    if (bytes[0] != KEY_ESCAPE)
        return decode_character(bytes, length, event);
    if (length == 1)
        return 0;
    if (bytes[1] == '[')
        return length > 2 ? decode_control_sequence(decoder, bytes, length, event) : 0;
    if (bytes[1] == 'O') {
        event->key = key_of_sequence(bytes[2], 0);
        return length > 2 ? 3 : 0;
    }
    if (starts_control_string(bytes))
        return decode_control_string(decoder, bytes, length, event);
    /* Over a slow link, Escape and the key after it arrive together. */
    event->key = KEY_ESCAPE;
    return 1;
}

bool decoder_next(struct decoder *decoder, double now, struct event *event)
{
    struct text *pending = &decoder->pending;
    while (pending->length > 0) {
        *event = (struct event){.kind = EVENT_KEY};
        size_t taken = decode(decoder, pending->bytes, pending->length, event);
        if (taken == 0 && now < decoder_deadline(decoder))
            return false;
        if (taken == 0) {
            *event = (struct event){
                .key = pending->length <= 2 && pending->bytes[0] == KEY_ESCAPE ? KEY_ESCAPE : 0};
            taken = pending->length;
        }
        text_splice(pending, 0, taken, "", 0);
        decoder->searched = 0;
        if (event->kind != EVENT_KEY || event->key)
            return true;
    }
    return false;
}

void key_name(struct text *out, uint32_t key)
{
    static const char *const names[] = {"Up",  "Down", "Right", "Left", "Home",
                                        "End", "PgUp", "PgDn",  "Del"};
    text_add(out, key & KEY_WITH_CONTROL ? "Ctrl-" : "");
    text_add(out, key & KEY_WITH_ALT ? "Alt-" : "");
    text_add(out, key & KEY_WITH_SHIFT ? "Shift-" : "");
    key %= KEY_WITH_SHIFT;
    if (key >= KEY_ARROW_UP)
        text_add(out, names[key - KEY_ARROW_UP]);
    else if (key == KEY_TAB || key == KEY_RETURN)
        text_add(out, key == KEY_TAB ? "Tab" : "Enter");
    else if (key == KEY_ESCAPE || key == KEY_ERASE)
        text_add(out, key == KEY_ESCAPE ? "Esc" : "Backspace");
    else if (key == ' ')
        text_add(out, "Space");
    else if (key < ' ')
        text_format(out, "Ctrl-%c", (char)('@' + key));
    else
        text_format(out, "%c", (char)key);
}
