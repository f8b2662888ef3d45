/* The text of a --sweep: NAME=FIRST..LAST[:STEP], NAME=A,B,C, or a bare NAME for its choices. */
#ifndef CORBEL_TUI_CLI_SWEEP_H
#define CORBEL_TUI_CLI_SWEEP_H

#include "src/api/film.h"

typedef ARRAY(const char *) text_list;

bool sweep_is_well_formed(const char *text);

/* False if it is a list. A step that is not given is 0. */
bool sweep_range(const char *text, struct frame_range *range);

/* Cut at the commas that are outside brackets and quotes. Empty for a bare name. */
text_list sweep_list(struct arena *arena, const char *text);

#endif
