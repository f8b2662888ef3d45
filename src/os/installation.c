#include "src/os/installation.h"

#include "src/os/file.h"
#include "src/os/packed.h"

#include <stdlib.h>

const char *installation_procs_folder(char buffer[PATH_MAX])
{
    /* The build tree links to the source's; an installation may have been moved as a whole. */
    static const char *const beside_program[] = {"procs", "../share/corbel/procs"};
    if (packed_files[0].path)
        return PACKED_FOLDER;
    char program[PATH_MAX];
    if (!realpath("/proc/self/exe", program))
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
