#include "src/base/diagnostic.h"

#include "src/base/utf8.h"

#include <stdlib.h>
#include <string.h>

/* How much of a long line or message is shown, in bytes. */
enum { CONTEXT_BYTES = 100, MESSAGE_BYTES = 1500 };

struct position span_position(struct span span)
{
    const char *text = span.source->text;
    const bool marked = strncmp(text, "\xef\xbb\xbf", 3) == 0;
    uint32_t begin = marked ? MIN(3, span.begin) : 0;
    struct position position = {.line = 1, .column = 1};
    for (uint32_t i = begin; i < span.begin; i++) {
        if (text[i] == '\n' || (text[i] == '\r' && text[i + 1] != '\n')) {
            position.line++;
            position.column = 1;
            begin = i + 1;
        } else if (!utf8_is_continuation(text[i])) {
            position.column++;
        }
    }
    const uint32_t end = span.begin + (uint32_t)strcspn(text + span.begin, "\r\n");
    position.whole_line = (struct span){span.source, begin, end};
    return position;
}

void span_format(struct text *out, struct span span)
{
    const struct position position = span_position(span);
    text_add_printable(out, span.source->path, strlen(span.source->path));
    text_format(out, ":%u:%u", position.line, position.column);
}

static struct diagnostic *append(struct diagnostics *list, struct diagnostic diagnostic)
{
    ARRAY_PUSH(&list->arena, &list->all, diagnostic);
    if (diagnostic.severity == SEVERITY_ERROR)
        list->error_count++;
    return &ARRAY_LAST(&list->all);
}

struct diagnostic *diagnostics_error(struct diagnostics *list, struct span at, const char *format,
                                     ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *message = arena_vformat(&list->arena, format, arguments);
    va_end(arguments);
    return append(list, (struct diagnostic){.at = at, .message = message});
}

bool diagnostic_is_in(const struct diagnostic *diagnostic, struct span span)
{
    const struct span at = diagnostic->at;
    return at.source && span.source && at.begin >= span.begin && at.begin <= span.end &&
           strcmp(at.source->path, span.source->path) == 0;
}

void diagnostics_add(struct diagnostics *list, const struct diagnostic *diagnostic)
{
    struct diagnostic copy = *diagnostic;
    copy.message = arena_format(&list->arena, "%s", diagnostic->message);
    if (diagnostic->notes)
        copy.notes = arena_format(&list->arena, "%s", diagnostic->notes);
    append(list, copy);
}

const struct diagnostic *diagnostics_first_error(const struct diagnostics *list)
{
    for (size_t i = 0; i < list->all.count; i++)
        if (list->all.items[i].severity == SEVERITY_ERROR)
            return &list->all.items[i];
    return NULL;
}

/* As strcmp, except that "input 9" comes before "input 10". */
static int compare_messages(const char *a, const char *b)
{
    size_t same = 0;
    while (a[same] && a[same] == b[same])
        same++;
    const size_t a_digits = strspn(a + same, "0123456789");
    const size_t b_digits = strspn(b + same, "0123456789");
    if (a_digits != b_digits)
        return a_digits < b_digits ? -1 : 1;
    return strcmp(a + same, b + same);
}

static int compare_places(const void *first, const void *second)
{
    const struct diagnostic *a = first;
    const struct diagnostic *b = second;
    const int by_path =
        strcmp(a->at.source ? a->at.source->path : "", b->at.source ? b->at.source->path : "");
    if (by_path)
        return by_path;
    if (a->at.begin != b->at.begin)
        return a->at.begin < b->at.begin ? -1 : 1;
    return compare_messages(a->message, b->message);
}

void diagnostics_sort(struct diagnostics *list)
{
    struct diagnostic *items = list->all.items;
    if (list->all.count < 2)
        return;
    qsort(items, list->all.count, sizeof *items, compare_places);
    size_t kept = 1;
    for (size_t i = 1; i < list->all.count; i++) {
        if (compare_places(&items[kept - 1], &items[i]) != 0)
            items[kept++] = items[i];
        else if (items[i].severity == SEVERITY_ERROR)
            list->error_count--;
    }
    list->all.count = kept;
}

void diagnostics_free(struct diagnostics *list)
{
    arena_free(&list->arena);
    *list = (struct diagnostics){0};
}

static uint32_t character_start(const char *text, uint32_t at)
{
    while (at > 0 && utf8_is_continuation(text[at]))
        at--;
    return at;
}

static void format_excerpt(struct text *out, struct span at)
{
    const char *text = at.source->text;
    const struct span line = span_position(at).whole_line;
    const bool cut_front = at.begin - line.begin > CONTEXT_BYTES;
    const bool cut_back = line.end - at.begin > CONTEXT_BYTES;
    const uint32_t begin = cut_front ? character_start(text, at.begin - CONTEXT_BYTES) : line.begin;
    const uint32_t end =
        cut_back ? MAX(character_start(text, at.begin + CONTEXT_BYTES), at.begin) : line.end;
    const uint32_t mark_end = MIN(at.end, end);

    text_add(out, cut_front ? "... " : "    ");
    const size_t indent = text_add_printable(out, text + begin, at.begin - begin);
    const size_t marked = text_add_printable(out, text + at.begin, mark_end - at.begin);
    text_add_printable(out, text + mark_end, end - mark_end);
    text_add(out, cut_back ? " ...\n" : "\n");
    text_repeat(out, ' ', 4 + indent);
    text_add(out, "^");
    text_repeat(out, '~', marked ? marked - 1 : 0);
    text_add(out, "\n");
}

void diagnostic_format(struct text *out, const struct diagnostic *diagnostic)
{
    if (diagnostic->at.source)
        span_format(out, diagnostic->at);
    else
        text_add(out, "corbel");
    text_format(out, ": %s: ", (const char *[]){"error", "warning", "note"}[diagnostic->severity]);
    const size_t length = strlen(diagnostic->message);
    text_add_printable(out, diagnostic->message, MIN(length, MESSAGE_BYTES));
    text_add(out, length > MESSAGE_BYTES ? " ...\n" : "\n");
    if (diagnostic->at.source && diagnostic->severity != SEVERITY_NOTE)
        format_excerpt(out, diagnostic->at);
    if (diagnostic->notes)
        text_add(out, diagnostic->notes);
}
