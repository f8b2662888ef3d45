#include "src/os/installation.h"

#include "src/os/file.h"
#include "src/os/packed.h"

#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>

static const char *procs_beside(const char *file, char buffer[PATH_MAX])
{
    /* The build tree links to the source's; an installation may have been moved as a whole. */
    static const char *const beside_program[] = {"procs", "../share/corbel/procs"};
    char program[PATH_MAX];
    if (!realpath(file, program))
        return CORBEL_PROCS_FOLDER;
    for (size_t i = 0; i < COUNT_OF(beside_program); i++) {
        char candidate[PATH_MAX + 32];
        snprintf(candidate, sizeof candidate, "%.*s%s", (int)path_folder_length(program), program,
                 beside_program[i]);
        if (realpath(candidate, buffer))
            return buffer;
    }
    return CORBEL_PROCS_FOLDER;
}

const char *installation_procs_folder(char buffer[PATH_MAX])
{
    return packed_files[0].path ? PACKED_FOLDER : procs_beside("/proc/self/exe", buffer);
}

const char *installation_procs_of_library(char buffer[PATH_MAX])
{
    static const char marker = 0;
    Dl_info loaded;
    /* Linked statically, it is in the host's own file, whose name here is only argv[0]. */
    if (!dladdr(&marker, &loaded) || !strstr(loaded.dli_fname, "libcorbel.so"))
        return CORBEL_PROCS_FOLDER;
    return procs_beside(loaded.dli_fname, buffer);
}
