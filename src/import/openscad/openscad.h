/* Turning OpenSCAD's evaluated tree into a Corbel file. */
#ifndef CORBEL_IMPORT_OPENSCAD_OPENSCAD_H
#define CORBEL_IMPORT_OPENSCAD_OPENSCAD_H

#include "src/base/diagnostic.h"

/* The path of the installed font with a name such as "Liberation Sans:style=Bold", or NULL. */
typedef const char *font_finder(struct arena *arena, const char *name);

/* Appends the file, unless the tree cannot be read. A node that cannot be honoured is an error, and
 * leaves a row with a comment. `way_back` leads from the file's folder to the tree's: it is empty,
 * or ends in a slash. `find_font` may be NULL. The diagnostics point into the arena. */
void import_openscad(struct arena *arena, const struct source *tree, const char *way_back,
                     font_finder *find_font, struct text *out, struct diagnostics *diagnostics);

#endif
