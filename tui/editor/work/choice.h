/* A choice of details that is made once, away from the drawing thread. */
#ifndef CORBEL_TUI_EDITOR_WORK_CHOICE_H
#define CORBEL_TUI_EDITOR_WORK_CHOICE_H

#include "raster/view/scenery.h"

/* What details are chosen for. The shot's own model does not count. */
struct viewpoint {
    struct shot shot;
    struct inspection inspection;
    int size[2]; /* 0 if there is none */
};

struct choice {
    struct renderer *renderer;
    struct scenery *scenery;
    struct shot shot; /* with the chosen model */
};

/* The options have a pool and a stop. If there is a host, everything is built in it, so that a
 * probe counts the calls. False if it was stopped. */
bool choice_make(struct choice *choice, const struct subject_model *subject,
                 const struct viewpoint *viewpoint, const struct synth_options *options,
                 struct synthesis *host);
void choice_free(struct choice *choice);

#endif
