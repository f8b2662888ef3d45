#include "src/base/suggest.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

static bool same_letter(const char *a, const char *b)
{
    return strncasecmp(a, b, 1) == 0;
}

/* Insertions, deletions, changes and swaps of neighbours, ignoring case. */
static size_t edit_distance(const char *a, size_t a_length, const char *b, size_t b_length)
{
    size_t rows[3][SUGGEST_MAX_NAME + 1] = {{0}};
    for (size_t i = 0; i <= a_length; i++) {
        size_t *row = rows[i % 3];
        const size_t *above = rows[(i + 2) % 3];
        const size_t *two_above = rows[(i + 1) % 3];
        for (size_t j = 0; j <= b_length; j++) {
            if (i == 0 || j == 0) {
                row[j] = i + j;
                continue;
            }
            const size_t changed = above[j - 1] + (same_letter(&a[i - 1], &b[j - 1]) ? 0 : 1);
            row[j] = MIN(changed, MIN(above[j], row[j - 1]) + 1);
            if (i > 1 && j > 1 && same_letter(&a[i - 1], &b[j - 2]) &&
                same_letter(&a[i - 2], &b[j - 1]))
                row[j] = MIN(row[j], two_above[j - 2] + 1);
        }
    }
    return rows[a_length % 3][b_length];
}

void suggest_offer(struct suggestion *suggestion, const char *candidate)
{
    const size_t typed_length = strlen(suggestion->typed);
    const size_t length = strlen(candidate);
    const size_t longer = MAX(typed_length, length);
    const size_t shorter = MIN(typed_length, length);
    if (longer > SUGGEST_MAX_NAME)
        return;
    const bool shortened = shorter >= 3 && strncasecmp(suggestion->typed, candidate, shorter) == 0;
    const size_t distance = edit_distance(suggestion->typed, typed_length, candidate, length);
    if (distance > longer / 3 && !shortened)
        return;
    if (!suggestion->best || distance < suggestion->distance) {
        suggestion->best = candidate;
        suggestion->distance = distance;
    }
}

const char *suggest_phrase(struct suggestion *suggestion)
{
    if (!suggestion->best)
        return "";
    snprintf(suggestion->phrase, sizeof suggestion->phrase, "; did you mean '%s'?",
             suggestion->best);
    return suggestion->phrase;
}
