/* What a folder holds. */
#ifndef CORBEL_OS_FOLDER_H
#define CORBEL_OS_FOLDER_H

#include "src/base/array.h"

struct folder_listing {
    ARRAY(const char *) names; /* in the order of strcmp, without "." and ".." */
    int error;                 /* an errno value, or 0 */
};

/* The names are in the arena. Of a packed folder it gives only the files. */
struct folder_listing folder_list(struct arena *arena, const char *path);

/* For qsort on an array of strings: the order of strcmp. */
int compare_paths(const void *first, const void *second);

#endif
