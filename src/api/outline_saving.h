/* Writing a root's outlines as SVG or DXF, in the manner of saving.h. */
#ifndef CORBEL_API_OUTLINE_SAVING_H
#define CORBEL_API_OUTLINE_SAVING_H

#include "src/api/saving.h"
#include "src/io/outline_file.h"

/* What the film's first output encloses, in the format of the path's ending. That output is one
 * outline or a list of them. */
bool save_outlines(const struct destination *to, const struct film *film,
                   const struct settings *settings, struct diagnostics *list);

#endif
