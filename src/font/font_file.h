/* Font files, through FreeType, which is loaded only when one is used. */
#ifndef CORBEL_FONT_FONT_FILE_H
#define CORBEL_FONT_FONT_FILE_H

#include "src/font/typeset.h"

/* Sets text in the font that some bytes hold; `style` gives the arena, the stop and the steps.
 * Returns why the font could not be opened, or NULL after setting the outcome. */
const char *typeset_in_file(const struct font *style, const char *bytes, size_t length,
                            struct typesetting *setting, enum glyph_outcome *outcome);

#endif
