/* Running a pass's tiles on the task pool. */
#ifndef CORBEL_RASTER_DRAW_TILE_POOL_H
#define CORBEL_RASTER_DRAW_TILE_POOL_H

#include "raster/draw/caps.h"
#include "src/os/pool.h"

struct tile_pool {
    struct pool *pool;
    struct tile *tiles[POOL_MAX_THREADS]; /* by thread, made on first use */
    struct caps caps;                     /* of the pass */
};

/* Draws the opaque primitives of each tile, then hands it to `finish`. Tiles are skipped once the
 * pass is told to stop. */
void tile_pool_draw(struct tile_pool *tile_pool, const struct pass *pass,
                    void (*finish)(void *context, struct tile *tile), void *context);

void tile_pool_free(struct tile_pool *tile_pool);

#endif
