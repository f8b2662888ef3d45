/* A terminal that the system does not know is looked for among the packed descriptions. */
#include "tui/cli/static/contents.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The linker's --wrap gives these names their meaning. The result is a SCREEN of ncurses. */
void *packed_newterm(const char *name, FILE *out, FILE *in) __asm__("__wrap_newterm");
void *real_newterm(const char *name, FILE *out, FILE *in) __asm__("__real_newterm");

void *packed_newterm(const char *name, FILE *out, FILE *in)
{
    void *screen = real_newterm(name, out, in);
    const char *wanted = name ? name : getenv("TERM");
    if (screen || !wanted)
        return screen;
    for (const struct packed_terminal *known = packed_terminals; known->name; known++)
        if (strcmp(known->name, wanted) == 0 && setenv("TERMINFO", known->description, 1) == 0)
            return real_newterm(name, out, in);
    return NULL;
}
