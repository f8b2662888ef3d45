/* Keeps a log of the shown model's calls up to date, and does what had to wait for it. */
#ifndef CORBEL_TUI_EDITOR_CALLS_FINDER_H
#define CORBEL_TUI_EDITOR_CALLS_FINDER_H

#include "tui/editor/calls/path.h"
#include "tui/editor/calls/search.h"

enum wish_kind { WISH_NONE, WISH_ENTER, WISH_FAILURE, WISH_STEPS, WISH_NOTES, WISH_TABLE };

/* It lapses when the user edits, or goes to another call. */
struct wish {
    enum wish_kind kind;
    struct call_site site; /* to enter */
    int steps;             /* down the path, or up if negative */
    struct place place;
    uint64_t version;
};

/* What a log is of. */
struct log_key {
    uint64_t edition;
    double time;
    struct viewpoint viewpoint; /* without a size if the model has no details */
};

/* Set `wake` as for a runner, and zero the rest. */
struct call_finder {
    int wake;
    bool has_runner;
    struct runner runner;
    struct call_search *running;
    struct call_search *next_table;
    struct call_search *found; /* of all calls, or NULL */
    struct log_key key;        /* of that, and of any that runs */
    double changed_at;
    struct wish wish;
    struct place described;
    uint32_t deepest;
};

void finder_wish(struct call_finder *finder, const struct workspace *workspace, struct wish wish);
/* Takes the search, and shows its calls once it has run. */
void finder_wish_table(struct call_finder *finder, const struct workspace *workspace,
                       struct call_search *search);

/* Returns when it wants a search, to be given to finder_start; infinite if it needs none. */
double finder_advance(struct call_finder *finder, struct workspace *workspace, struct log_key key,
                      double now);
void finder_start(struct call_finder *finder, struct call_search *search);
void finder_close(struct call_finder *finder);

#endif
