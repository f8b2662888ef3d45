/* The installed procedures that users are offered: the standard ones and the examples. */
#ifndef CORBEL_CHECK_LIBRARY_H
#define CORBEL_CHECK_LIBRARY_H

#include "src/check/load.h"

struct library_file {
    const char *path; /* as `use` takes it */
    const char *alias;
    struct program *program;
};

struct library {
    struct arena arena;
    ARRAY(struct library_file) files;
};

struct library library_load(const struct search_path *search);
void library_free(struct library *library);

/* Whether the program has the file, as its main one or through `use`. */
bool library_file_is_in(const struct library_file *file, const struct program *program);

#endif
