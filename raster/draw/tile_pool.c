#include "raster/draw/tile_pool.h"

#include "raster/draw/traverse.h"

struct job {
    struct crew *crew;
    const struct pass *pass;
    void (*finish)(void *context, struct tile *tile);
    void *context;
};

static void draw_tile(void *context, size_t index, int thread)
{
    const struct job *job = context;
    if (stop_requested(job->pass->stop))
        return;
    if (!job->crew->tiles[thread])
        job->crew->tiles[thread] = tile_new();
    struct tile *tile = job->crew->tiles[thread];
    tile_begin(tile, job->pass, index);
    traverse_opaque(tile);
    job->finish(job->context, tile);
}

void crew_draw(struct crew *crew, const struct pass *pass,
               void (*finish)(void *context, struct tile *tile), void *context)
{
    const enum activity before = pool_set_activity(crew->pool, ACTIVITY_DRAWING);
    pool_for(crew->pool, pass_tile_count(pass), draw_tile,
             &(struct job){crew, pass, finish, context});
    pool_set_activity(crew->pool, before);
}

void crew_free(struct crew *crew)
{
    for (size_t i = 0; i < COUNT_OF(crew->tiles); i++)
        tile_free(crew->tiles[i]);
}
