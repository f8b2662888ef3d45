/* What is being edited: its text, its file, and the checked program that it spells. */
#ifndef CORBEL_TUI_EDITOR_PROJECT_H
#define CORBEL_TUI_EDITOR_PROJECT_H

#include "src/check/library.h"
#include "tui/editor/history.h"
#include "tui/editor/store.h"

struct listed_proc {
    const struct program *program;
    const struct proc *proc;
};

struct project {
    struct search_path search;
    struct arena arena;
    struct map kept; /* strings */
    struct library library;

    struct store store;
    struct history history;
    uint64_t version; /* counts the programs */
    struct program *program;
    ARRAY(struct listed_proc) procs; /* the program's, then the library's */
};

/* A copy that lasts as long as the project. Equal strings get the same one. */
const char *project_keep(struct project *project, const char *text);
struct program *project_load(const struct project *project, const struct text *text);
/* Takes the program of the history's text. */
void project_adopt(struct project *project, struct program *program);
/* Whether it holds text that its file lacks. */
bool project_is_edited(const struct project *project);
void project_free(struct project *project);

#endif
