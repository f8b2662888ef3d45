/* Where `use` looks for files. */
#ifndef CORBEL_TUI_CLI_SEARCH_PATH_H
#define CORBEL_TUI_CLI_SEARCH_PATH_H

#include "src/check/load.h"

/* CORBEL_PATH, and the procs folder of this build or installation. */
struct search_path library_search_path(void);

#endif
