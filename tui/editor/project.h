/* What is being edited: the open files, and the checked program that they spell. */
#ifndef CORBEL_TUI_EDITOR_PROJECT_H
#define CORBEL_TUI_EDITOR_PROJECT_H

#include "src/check/library.h"
#include "tui/editor/history.h"
#include "tui/editor/store.h"

struct listed_proc {
    const struct program *program;
    const struct proc *proc;
};

typedef ARRAY(struct source) source_list;

struct project {
    struct search_path search;
    struct arena arena;
    struct map kept; /* strings */
    struct library library;

    /* The main file, then any other from when it is first edited or asked for. None is closed. */
    ARRAY(struct store *) files;
    struct journal_locks locks;
    struct map searched; /* the paths of the files whose leftovers have been looked for */
    struct history history;

    uint64_t version; /* counts the programs */
    struct program *program;
    ARRAY(struct listed_proc) procs; /* the user's, then the library's */
    size_t own_count;
};

static inline struct store *project_main(const struct project *project)
{
    return project->files.items[0];
}

/* A copy that lasts as long as the project. Equal strings get the same one. */
const char *project_keep(struct project *project, const char *text);

/* A zeroed store at the end of the files. */
struct store *project_add_file(struct project *project);
/* NULL unless a file is open under this very path, which is also that of its module. */
struct store *project_file(const struct project *project, const char *path);
/* The same, but if need be it opens the file, which holds the source's text. */
struct store *project_open(struct project *project, const struct source *source);

/* The open files' texts, the main one first, with the changed ones in their places or after them.
 */
source_list project_sources(const struct project *project, struct arena *arena,
                            source_list changed);
/* The program of those. */
struct program *project_load(const struct project *project, source_list changed);
/* Takes the program of the open files' texts. */
void project_adopt(struct project *project, struct program *program);

/* Whether it is no installed file, or the main one is too. */
bool project_owns(const struct project *project, const struct module *module);
/* Whether it is also one that the user may write. */
bool project_may_edit(const struct project *project, const struct module *module);
/* Whether it holds text that a file lacks. */
bool project_is_edited(const struct project *project);
void project_free(struct project *project);

#endif
