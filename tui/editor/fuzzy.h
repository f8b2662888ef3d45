/* How well a few typed letters match a name. */
#ifndef CORBEL_TUI_EDITOR_FUZZY_H
#define CORBEL_TUI_EDITOR_FUZZY_H

enum fuzzy_match {
    MATCH_EXACT,
    MATCH_START,
    MATCH_WORD, /* one of the other words for it starts so */
    MATCH_INSIDE,
    MATCH_SCATTERED,
    MATCH_IN_HELP,
    MATCH_NONE,
};

/* `words` and `help` may be NULL. */
enum fuzzy_match fuzzy_match(const char *typed, const char *name, const char *words,
                             const char *help);

#endif
