/* Drawing a model: the rasteriser's front door. */
#ifndef CORBEL_RASTER_RENDER_RENDER_H
#define CORBEL_RASTER_RENDER_RENDER_H

#include "raster/camera/style.h"
#include "raster/draw/kernels.h"
#include "raster/image/image.h"
#include "src/base/stop.h"
#include "src/os/pool.h"

/* Shared parts let a small graph stand for more primitives than could ever be drawn. */
#define RENDER_MAX_PRIMITIVES ((uint64_t)1 << 32)

/* Models with the same serial, unless that is 0, have the very same runs and pairs. So a renderer
 * keeps what it has worked out about one. */
struct lasting_model {
    const struct part *model;
    uint64_t serial;
};

struct shot {
    const struct part *model; /* may be NULL; at most RENDER_MAX_PRIMITIVES */
    struct camera camera;
    struct style style;
    struct stop *stop;             /* may be NULL */
    const struct kernels *kernels; /* NULL for the fastest */
    double line_width;             /* the least, in a draft */
    bool without_culling;          /* slower, and the same picture */
    /* If set, the ground lies under these bounds and not the model's own, with its grid made for
     * them. So it stays still while the model changes. Empty bounds count as not set. */
    bool has_ground_bounds;
    struct bounds ground_bounds;
    struct lasting_model lasting; /* it counts only while it names the shot's model */
};

/* The shot's cutaway in metres, as it is drawn for a model with these bounds. */
struct cutaway shot_cutaway(const struct shot *shot, const struct bounds *model);

/* In metres. */
double shot_grid_spacing(const struct shot *shot);

/* Keeps its working memory from one picture to the next. */
struct renderer;

struct renderer *renderer_new(struct pool *pool);
void renderer_free(struct renderer *renderer);

/* For other passes on the same threads and tiles. */
struct tile_pool *renderer_tile_pool(struct renderer *renderer);

/* Fills an image that has its size. False if it was stopped, and the pixels are then undefined. */
bool render(struct renderer *renderer, const struct shot *shot, struct image *image);

/* What a pixel of a picture of this size shows: the primitive's place in the model. False if
 * nothing. */
bool render_pick(const struct shot *shot, int width, int height, int x, int y, uint64_t *order);

/* The same, and where in the world that is. */
bool render_pick_point(const struct shot *shot, int width, int height, int x, int y,
                       uint64_t *order, struct vec3 *point);

#endif
