/* A probed value as the editor shows it: in words, and in the picture. */
#ifndef CORBEL_TUI_EDITOR_WORK_READING_H
#define CORBEL_TUI_EDITOR_WORK_READING_H

#include "tui/editor/work/build.h"

/* What it makes belongs to the build. */
void reading_fill(struct reading *reading, struct build *build, struct type type,
                  const void *value);

#endif
