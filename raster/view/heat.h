/* Colouring each model by what it cost. */
#ifndef CORBEL_RASTER_VIEW_HEAT_H
#define CORBEL_RASTER_VIEW_HEAT_H

#include "raster/image/image.h"
#include "src/detail/census.h"

enum heat {
    HEAT_NONE,
    HEAT_TRIANGLES,
    HEAT_COST,
    HEAT_TIME,
    HEAT_STACK,
    HEAT_DEPTH,
    HEAT_MEMORY,
    HEAT_TIER,
    HEAT_STATE,
    HEAT_COUNT
};

/* NULL ends them. */
extern const char *const heat_names[];

/* Such as "ms". */
const char *heat_unit(enum heat heat);
double heat_usual_scale(enum heat heat);

double heat_of(enum heat heat, const struct selection *selection, const struct sighting *sighting);

/* Black, blue, cyan and white as the share of the scale goes from 0 to 1, and red from there. */
uint32_t heat_rgba(double share);

/* Lays a bar of those colours, with the scale, in a corner of the picture. */
void heat_draw_legend(struct image *image, double scale);

#endif
