/* Finding a font by its name, as other programs do. */
#ifndef CORBEL_TUI_CLI_INSTALLED_FONT_H
#define CORBEL_TUI_CLI_INSTALLED_FONT_H

#include "src/base/arena.h"

/* The file that fontconfig's fc-match gives for a pattern. NULL if that program is missing, or
 * offers another family or a later font of a collection. */
const char *installed_font(struct arena *arena, const char *name);

#endif
