/* A probed value as the editor shows it: in words, and in the picture. */
#ifndef CORBEL_TUI_EDITOR_WORK_READING_H
#define CORBEL_TUI_EDITOR_WORK_READING_H

#include "src/ops/value.h"

/* What a line of the outline came to. */
struct reading {
    const char *key;
    uint32_t node;
    const char *brief; /* NULL if it has no value */
    const char *full;
    const char *constant; /* as it could be written, or NULL */
    const char *failure;
    const struct part *model; /* or NULL */
    const struct part *marks; /* its frames as wire boxes, or NULL */
};

/* Its words go into the arena, and its parts into the geometry. */
void reading_fill(struct reading *reading, struct arena *arena, struct geometry *geometry,
                  struct type type, const void *value);

#endif
