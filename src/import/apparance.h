/* Turning a folder of Apparance procedures into one Corbel file. */
#ifndef CORBEL_IMPORT_APPARANCE_H
#define CORBEL_IMPORT_APPARANCE_H

#include "src/base/diagnostic.h"
#include "src/check/load.h"

/* Appends the file, unless no procedure could be read. A damaged one is an error, and is left out.
 * The diagnostics point into the arena. */
void import_apparance(struct arena *arena, const char *folder, const struct search_path *search,
                      struct text *out, struct diagnostics *diagnostics);

#endif
