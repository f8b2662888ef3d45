#include "raster/draw/tile_pool.h"

#include "raster/draw/traverse.h"

struct tile_drawing {
    struct tile_pool *tile_pool;
    const struct pass *pass;
    void (*finish)(void *context, struct tile *tile);
    void *context;
};

static void draw_tile(void *context, size_t index, int thread)
{
    const struct tile_drawing *drawing = context;
    if (stop_requested(drawing->pass->stop))
        return;
    if (!drawing->tile_pool->tiles[thread])
        drawing->tile_pool->tiles[thread] = tile_new();
    struct tile *tile = drawing->tile_pool->tiles[thread];
    tile_begin(tile, drawing->pass, index);
    caps_draw(&drawing->tile_pool->caps, tile);
    traverse_opaque(tile);
    drawing->finish(drawing->context, tile);
}

void tile_pool_draw(struct tile_pool *tile_pool, const struct pass *pass,
                    void (*finish)(void *context, struct tile *tile), void *context)
{
    const enum activity before = pool_set_activity(tile_pool->pool, ACTIVITY_DRAWING);
    caps_lay_out(&tile_pool->caps, pass);
    pool_for(tile_pool->pool, pass_tile_count(pass), draw_tile,
             &(struct tile_drawing){tile_pool, pass, finish, context});
    pool_set_activity(tile_pool->pool, before);
}

void tile_pool_free(struct tile_pool *tile_pool)
{
    for (size_t i = 0; i < COUNT_OF(tile_pool->tiles); i++)
        tile_free(tile_pool->tiles[i]);
    caps_free(&tile_pool->caps);
}
