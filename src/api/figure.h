/* What is asked of a figure, as the texts of its settings. */
#ifndef CORBEL_API_FIGURE_H
#define CORBEL_API_FIGURE_H

#include "raster/view/annotations.h"

enum { MOST_ANNOTATIONS = 32 };

/* Each has one or more lines, and is not owned. */
struct setting_texts {
    const char *items[MOST_ANNOTATIONS];
    size_t count;
};

struct figure_request {
    struct annotations plain; /* without a legend; its labels come before those of the texts */
    struct setting_texts labels;
    struct setting_texts legend;
};

/* False unless each line is X,Y,Z=TEXT or X,Y=TEXT, and there is room. */
bool figure_add_labels(struct figure_request *request, const char *text);

/* The same for TEXT, #COLOUR=TEXT or #COLOUR,#COLOUR,...=LOW..HIGH. */
bool figure_add_legend(struct figure_request *request, const char *text);

struct annotations figure_annotations(struct arena *arena, const struct figure_request *request);

#endif
