/* This stands alone in its file, so that the linker can leave it out. */
#include "src/os/packed.h"

const struct packed_file packed_files[] = {{0}};
