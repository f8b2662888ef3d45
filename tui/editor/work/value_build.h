/* The build that gives the lines of the open procedure their values, in one of its calls. */
#ifndef CORBEL_TUI_EDITOR_WORK_VALUE_BUILD_H
#define CORBEL_TUI_EDITOR_WORK_VALUE_BUILD_H

#include "tui/editor/work/probed_run.h"
#include "tui/editor/work/reading.h"

struct value_build {
    struct build build;
    struct probed_run run;
    ARRAY(struct reading) readings;

    struct map by_key;
    uint32_t calls;      /* of the procedure */
    bool has_more_calls; /* maybe: it stopped counting */
    struct geometry geometry;
};

/* Its task runs it. The viewpoint is as for a probed_run. Unless it counts all calls, it stops
 * soon after the wanted one. The picture's run counts none, so counting cannot reuse it. */
struct value_build *value_build_new(const struct order *order, const struct proc *proc,
                                    uint32_t call, struct viewpoint viewpoint, bool counts_all);

/* Asks for the value of a node, under the key of its line. */
void value_build_ask(struct value_build *values, const char *key, uint32_t node);

/* NULL if there is none; `values` may be NULL. */
const struct reading *build_reading(const struct value_build *values, const char *key);

#endif
