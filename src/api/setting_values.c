#include "src/api/setting_values.h"

#include <ctype.h>
#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

bool read_numbers(const char *text, double *numbers, size_t count)
{
    const bool bracketed = count > 1 && *text == '(';
    text += bracketed;
    for (size_t i = 0; i < count; i++) {
        char *end;
        numbers[i] = strtod(text, &end);
        if (end == text || !isfinite(numbers[i]))
            return false;
        text = end + strspn(end, " ");
        if (i + 1 < count && *text++ != ',')
            return false;
    }
    return strcmp(text, bracketed ? ")" : "") == 0;
}

bool read_whole(const char *text, int64_t least, int64_t most, int64_t *number)
{
    char *end;
    errno = 0;
    *number = strtoll(text, &end, 10);
    return end != text && *end == '\0' && errno == 0 && *number >= least && *number <= most;
}

/* The part of the text up to `end`. strtod by itself would take the first dot of two. */
static bool read_number_until(const char *text, const char *end, double *number)
{
    char own[64];
    return snprintf(own, sizeof own, "%.*s", (int)(end - text), text) < (int)sizeof own &&
           read_numbers(own, number, 1);
}

bool read_range(const char *text, struct frame_range *range)
{
    const char *end = text + strcspn(text, ":");
    const char *dots = strstr(text, "..");
    if (dots && dots > end)
        return false;
    return read_number_until(text, dots ? dots : end, &range->first) &&
           read_number_until(dots ? dots + 2 : text, end, &range->last) &&
           range->first <= range->last &&
           (!*end || (read_numbers(end + 1, &range->step, 1) && range->step > 0));
}

bool range_is_countable(const struct frame_range *range)
{
    return fabs(range->first) <= 1e9 && fabs(range->last) <= 1e9 &&
           (range->step == 0 || (range->last - range->first) / range->step < MOST_IN_SERIES);
}

bool read_extent(const char *text, int most, int extent[2])
{
    char *cross;
    const long width = strtol(text, &cross, 10);
    int64_t height;
    if (tolower((unsigned char)*cross) != 'x' || width < 1 || width > most ||
        !read_whole(cross + 1, 1, most, &height))
        return false;
    extent[0] = (int)width;
    extent[1] = (int)height;
    return true;
}

bool read_size(const char *text, size_t *bytes)
{
    static const char units[] = "KMGT";
    char *rest;
    double size = strtod(text, &rest);
    rest += strspn(rest, " ");
    const char *unit = *rest ? strchr(units, toupper((unsigned char)*rest)) : NULL;
    if (unit) {
        size = ldexp(size, 10 * (int)(unit - units + 1));
        rest++;
    }
    if (!(size >= 1) || (*rest && strcasecmp(rest, "B") != 0 && strcasecmp(rest, "iB") != 0))
        return false;
    *bytes = (size_t)fmin(size, (double)(SIZE_MAX / 2));
    return true;
}

bool read_word(const char *text, const char *const *words, int *index)
{
    for (*index = 0; words[*index]; ++*index)
        if (strcasecmp(text, words[*index]) == 0)
            return true;
    return false;
}

bool read_cutaway(const char *text, struct cutaway *cutaway)
{
    *cutaway = (struct cutaway){0};
    if (strcasecmp(text, "none") == 0)
        return true;
    const char *letter = text + (*text == '-' || *text == '+');
    const int axis = toupper((unsigned char)*letter) - 'X';
    if (axis < 0 || axis > 2 || (letter[1] != '=' && letter[1] != '\0'))
        return false;
    const char *place = letter[1] ? letter + 2 : "50%";
    const size_t digits = strcspn(place, "%");
    char number[64] = {0};
    if (digits >= sizeof number || strlen(place) > digits + 1)
        return false;
    memcpy(number, place, digits);
    *cutaway = (struct cutaway){*text == '-' ? -1 : 1, axis, .is_share = place[digits] == '%'};
    if (!read_numbers(number, &cutaway->place, 1) || fabs(cutaway->place) >= GEOMETRY_MAX_REACH)
        return false;
    cutaway->place /= cutaway->is_share ? 100 : 1;
    return true;
}
