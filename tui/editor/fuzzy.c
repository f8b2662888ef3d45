#include "tui/editor/fuzzy.h"

#include <ctype.h>
#include <string.h>

enum fuzzy_match fuzzy_match(const char *typed, const char *name, const char *help)
{
    if (strcmp(typed, name) == 0)
        return MATCH_EXACT;
    const char *inside = strcasestr(name, typed);
    if (inside)
        return inside == name ? MATCH_START : MATCH_INSIDE;
    const char *left = typed;
    for (; *name && *left; name++)
        left += tolower((unsigned char)*left) == tolower((unsigned char)*name) ||
                (*left == ' ' && strchr("-_.", *name));
    if (!*left)
        return MATCH_SCATTERED;
    return help && strcasestr(help, typed) ? MATCH_IN_HELP : MATCH_NONE;
}
