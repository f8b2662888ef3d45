#include "src/api/figure.h"

#include "src/api/setting_values.h"

#include <stdlib.h>

enum { MOST_PLACE_BYTES = 120 };

static const char *end_of_line(const char *line)
{
    return line + strcspn(line, "\n");
}

/* NULL after the last. */
static const char *next_line(const char *line)
{
    const char *end = end_of_line(line);
    return *end && end[1] ? end + 1 : NULL;
}

static bool read_label(const char *line, struct label *label)
{
    const size_t length = strcspn(line, "=\n");
    char place[MOST_PLACE_BYTES + 1] = "";
    if (line[length] != '=' || length > MOST_PLACE_BYTES)
        return false;
    memcpy(place, line, length);
    *label = (struct label){.text = line + length + 1};
    label->length = (size_t)(end_of_line(line) - label->text);
    label->lies_on_top = !read_numbers(place, label->at.at, 3);
    return (!label->lies_on_top || read_numbers(place, label->at.at, 2)) &&
           is_within_reach(label->at);
}

/* Returns where they end. */
static const char *read_colours(const char *at, struct legend_line *entry)
{
    enum { DIGITS = 6 };
    while (*at == '#' && strspn(at + 1, "0123456789abcdefABCDEF") == DIGITS &&
           entry->colour_count < MOST_LEGEND_COLOURS) {
        const uint32_t rgb = (uint32_t)strtoul(at + 1, NULL, 16);
        entry->colours[entry->colour_count++] =
            rgba_pack(rgb >> 16, rgb >> 8 & 0xff, rgb & 0xff, RGBA_OPAQUE);
        at += 1 + DIGITS;
        at += strspn(at, ", ");
    }
    return at;
}

static bool read_legend_line(const char *line, struct legend_line *entry)
{
    const char *end = end_of_line(line);
    *entry = (struct legend_line){.text = line};
    if (*line == '#') {
        const char *sign = read_colours(line, entry);
        if (*sign != '=')
            return false;
        entry->text = sign + 1;
    }
    entry->length = (size_t)(end - entry->text);
    if (entry->colour_count < 2)
        return true;
    const char *dots = memmem(entry->text, entry->length, "..", 2);
    if (!dots)
        return false;
    entry->length = (size_t)(dots - entry->text);
    entry->high = dots + 2;
    entry->high_length = (size_t)(end - entry->high);
    return true;
}

static bool keep(struct setting_texts *texts, const char *text)
{
    if (texts->count == MOST_ANNOTATIONS)
        return false;
    texts->items[texts->count++] = text;
    return true;
}

bool figure_add_labels(struct figure_request *request, const char *text)
{
    struct label label;
    for (const char *line = text; line; line = next_line(line))
        if (!read_label(line, &label))
            return false;
    return keep(&request->labels, text);
}

bool figure_add_legend(struct figure_request *request, const char *text)
{
    struct legend_line entry;
    for (const char *line = text; line; line = next_line(line))
        if (!read_legend_line(line, &entry))
            return false;
    return keep(&request->legend, text);
}

struct annotations figure_annotations(struct arena *arena, const struct figure_request *request)
{
    ARRAY(struct label) labels = {0};
    ARRAY(struct legend_line) legend = {0};
    for (size_t i = 0; i < request->plain.label_count; i++)
        ARRAY_PUSH(arena, &labels, request->plain.labels[i]);
    for (size_t i = 0; i < request->labels.count; i++) {
        for (const char *line = request->labels.items[i]; line; line = next_line(line)) {
            ARRAY_PUSH(arena, &labels, (struct label){0});
            read_label(line, &ARRAY_LAST(&labels));
        }
    }
    for (size_t i = 0; i < request->legend.count; i++) {
        for (const char *line = request->legend.items[i]; line; line = next_line(line)) {
            ARRAY_PUSH(arena, &legend, (struct legend_line){0});
            read_legend_line(line, &ARRAY_LAST(&legend));
        }
    }
    struct annotations annotations = request->plain;
    annotations.labels = labels.items;
    annotations.label_count = labels.count;
    annotations.legend = legend.items;
    annotations.legend_count = legend.count;
    return annotations;
}
