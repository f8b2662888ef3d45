#include "tui/cli/search_path.h"

#include "src/os/file.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>

static const char *library_folder(void)
{
    /* The build tree links to the source's; an installation may have been moved as a whole. */
    static const char *const beside_program[] = {"procs", "../share/corbel/procs"};
    static char folder[PATH_MAX];
    char program[PATH_MAX];
    if (!realpath("/proc/self/exe", program))
        return CORBEL_PROCS_FOLDER;
    for (size_t i = 0; i < COUNT_OF(beside_program); i++) {
        char candidate[PATH_MAX + 32];
        snprintf(candidate, sizeof candidate, "%.*s%s", (int)path_folder_length(program), program,
                 beside_program[i]);
        if (realpath(candidate, folder))
            return folder;
    }
    return CORBEL_PROCS_FOLDER;
}

struct search_path library_search_path(void)
{
    return (struct search_path){getenv("CORBEL_PATH"), library_folder()};
}
