/* What takes the keys until it is answered: a menu, a prompt, a question, a page of text. */
#ifndef CORBEL_TUI_EDITOR_POPUP_H
#define CORBEL_TUI_EDITOR_POPUP_H

#include "tui/editor/catalogue.h"
#include "tui/editor/field.h"
#include "tui/editor/fuzzy.h"

/* For the parameters that a command, a maker or an action has no use for. */
#define UNUSED __attribute__((unused))

struct workspace;
struct change;

/* An answer either changes the text, and can then be tried out while it is given, or acts. `data`
 * is the chosen item's, or the popup's. */
typedef void change_maker(const struct workspace *workspace, struct change *change,
                          const char *text, const void *data);
typedef void popup_action(struct workspace *workspace, const char *text, const void *data);

enum popup_kind {
    POPUP_NONE,
    POPUP_MENU,
    POPUP_PROMPT,
    POPUP_QUESTION,
    POPUP_COLOUR,
    POPUP_HELP,
    POPUP_PAGE,
};

struct item {
    const char *label;
    const char *detail; /* each may be NULL */
    const char *help;
    const char *text; /* the answer, if not the label */
    const void *data;
    int rank;             /* lower comes first; above 1 it is dimmed */
    uint32_t key;         /* a question's */
    popup_action *action; /* a question's */
    const char *words;    /* others for its label, or NULL */
    enum fuzzy_match match;
};

enum { COLOUR_CHANNELS = 4 };

struct popup {
    enum popup_kind kind;
    struct arena arena;
    const char *title;
    const char *words; /* of a question or a page, or help for a prompt; may be NULL */
    change_maker *make;
    popup_action *action;
    const void *data;
    bool previews;   /* the picture shows the answer before it is accepted */
    bool is_command; /* a page's words are for a shell */

    struct field field;
    ARRAY(struct item) items; /* a prompt's are names to complete */
    ARRAY(struct item *) matches;
    size_t chosen;
    size_t top;
    struct text complaint;
    bool blocked;
    const char *tried_key; /* of the line whose value the answer would give, or NULL */
    bool is_stale;         /* the field has changed since these were found */

    double channels[COLOUR_CHANNELS]; /* hue, saturation, lightness, opacity; each in 0..1 */
};

/* Leaves it zeroed, which is POPUP_NONE. */
void popup_free(struct popup *popup);

/* The result is valid until the next addition. */
struct item *popup_add(struct popup *popup, struct item item);

/* The items that suit the field, or in a prompt the word before its cursor; the best comes first.
 */
void popup_find_matches(struct popup *popup);

/* Puts the chosen match, which there must be, in place of the word before the cursor. */
void popup_complete(struct popup *popup);

/* False if it is a menu in which nothing matches. */
bool popup_answer(const struct popup *popup, const char **text, const void **data);

/* What the properties pane should explain meanwhile, or NULL. */
const char *popup_help(const struct popup *popup);

#endif
