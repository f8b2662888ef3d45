/* What turns a picture into a figure: labels, a legend, a scale bar, axes and a tight crop. */
#ifndef CORBEL_RASTER_VIEW_ANNOTATIONS_H
#define CORBEL_RASTER_VIEW_ANNOTATIONS_H

#include "raster/render/render.h"

struct label {
    struct vec3 at;
    bool lies_on_top; /* its z is that of the model's highest surface there */
    const char *text;
    size_t length;
};

enum { MOST_LEGEND_COLOURS = 16 };

/* Without colours it is a heading, with one a swatch, and with more a bar from `text` to `high`. */
struct legend_line {
    uint32_t colours[MOST_LEGEND_COLOURS];
    size_t colour_count;
    const char *text;
    size_t length;
    const char *high;
    size_t high_length;
};

/* A zeroed one asks for nothing. The lists are not owned. */
struct annotations {
    bool has_scale_bar;
    bool has_axes;
    bool tells_grid;
    bool crops;
    const struct label *labels;
    size_t label_count;
    const struct legend_line *legend;
    size_t legend_count;
};

/* Changes a picture of the shot, which may get another size. Sets where its top left corner was
 * before. False if it was stopped. */
bool annotate(struct renderer *renderer, const struct shot *shot,
              const struct annotations *annotations, struct image *image, int corner[2]);

#endif
