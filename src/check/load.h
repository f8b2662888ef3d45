/* From a file's text to a checked program. */
#ifndef CORBEL_CHECK_LOAD_H
#define CORBEL_CHECK_LOAD_H

#include "src/check/program.h"

/* Where `use` looks after the using file's own folder. Either may be NULL. */
struct search_path {
    const char *folders; /* with colons between them */
    const char *library; /* the installed procedures */
    /* For an editor: texts that stand in for their files, and are loaded even if nothing uses them.
     */
    const struct source *open;
    size_t open_count;
};

/* The file that a `use` in the current folder would find, or else the name as it is. */
const char *path_of_used_file(struct arena *arena, const struct search_path *search,
                              const char *used);

/* Parses and checks a file, given its text, and the files that it uses. There is a program
 * whatever they hold: see `errors`, and each procedure's `broken`. */
struct program *program_load(const char *path, const char *text, size_t length,
                             const struct search_path *search);

#endif
