#include "tui/editor/fuzzy.h"

#include <ctype.h>
#include <stdbool.h>
#include <string.h>
#include <strings.h>

enum { LEAST_OF_A_WORD = 3 };

static bool starts_a_word(const char *typed, const char *words)
{
    for (; words && *words; words += strspn(words, " ")) {
        if (strncasecmp(words, typed, strlen(typed)) == 0)
            return true;
        words += strcspn(words, " ");
    }
    return false;
}

enum fuzzy_match fuzzy_match(const char *typed, const char *name, const char *words,
                             const char *help)
{
    if (strcmp(typed, name) == 0)
        return MATCH_EXACT;
    const char *inside = strcasestr(name, typed);
    if (inside == name)
        return MATCH_START;
    if (strlen(typed) >= LEAST_OF_A_WORD && starts_a_word(typed, words))
        return MATCH_WORD;
    if (inside)
        return MATCH_INSIDE;
    const char *left = typed;
    for (; *name && *left; name++)
        left += tolower((unsigned char)*left) == tolower((unsigned char)*name) ||
                (*left == ' ' && strchr("-_.", *name));
    if (!*left)
        return MATCH_SCATTERED;
    return help && strcasestr(help, typed) ? MATCH_IN_HELP : MATCH_NONE;
}
