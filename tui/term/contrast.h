/* Choosing colours for text that can be read on a background. */
#ifndef CORBEL_TUI_TERM_CONTRAST_H
#define CORBEL_TUI_TERM_CONTRAST_H

#include "src/model/rgba.h"

bool colour_is_light(uint32_t rgba);

/* Of xterm's 256 colours, the nearest to one of them that has WCAG's contrast of 4.5 with the
 * background. */
int legible_of_256(int wanted, uint32_t background);

#endif
