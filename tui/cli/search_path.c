#include "tui/cli/search_path.h"

#include "src/os/installation.h"

#include <stdlib.h>

struct search_path library_search_path(void)
{
    static char folder[PATH_MAX];
    return (struct search_path){getenv("CORBEL_PATH"),
                                .library = installation_procs_folder(folder)};
}
