#include "tui/cli/installed_font.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

/* The list has commas between its families. */
static bool has_family(const char *list, const char *name)
{
    const size_t length = strcspn(name, ":");
    for (;; list++) {
        const size_t own = strcspn(list, ",\n");
        if (length == 0 || (own == length && strncasecmp(list, name, length) == 0))
            return true;
        list += own;
        if (*list != ',')
            return false;
    }
}

const char *installed_font(struct arena *arena, const char *name)
{
    /* In a variable, the name is no part of the command. */
    if (setenv("CORBEL_FONT", name, true) != 0)
        return NULL;
    const char *command =
        "fc-match -f '%{family}\n%{index}\n%{file}' -- \"$CORBEL_FONT\" 2>/dev/null";
    FILE *answer = popen(command, "r"); // NOLINT(cert-env33-c): the command is a constant
    if (!answer)
        return NULL;
    char lines[2 * PATH_MAX];
    lines[fread(lines, 1, sizeof lines - 1, answer)] = '\0';
    pclose(answer);
    const char *path = strstr(lines, "\n0\n/");
    return path && has_family(lines, name) ? arena_format(arena, "%s", path + strlen("\n0\n"))
                                           : NULL;
}
