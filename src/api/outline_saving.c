#include "src/api/outline_saving.h"

#include "src/api/reports.h"
#include "src/base/memory.h"
#include "src/mesh/figure_fill.h"
#include "src/mesh/figure_make.h"

/* Outlines that are thicker than this share of their width are not flat. */
#define MOST_WARP 1e-6

struct outline_saving {
    const struct destination *to;
    const struct film *film;
    const struct settings *settings;
    struct diagnostics *list;
    struct arena arena;
    struct text bytes;
    bool is_saved;
};

static outline_loops loops_of(struct arena *arena, const struct film *film)
{
    const struct block *list = value_block(&film->synthesis->outputs[0]);
    const bool is_one = tapes_output_type(film->tapes, 0).depth == 1;
    outline_loops loops = {0};
    for (size_t i = 0; i < (is_one ? 1 : list->count); i++) {
        const struct block *points = is_one ? list : value_block(list->items + i * WORD);
        if (points->count > 0)
            ARRAY_PUSH(arena, &loops,
                       (struct outline_loop){(const struct vec3 *)points->items, points->count});
    }
    return loops;
}

static void move_loops(struct arena *arena, outline_loops *loops, struct vec3 by)
{
    for (size_t i = 0; i < loops->count; i++) {
        struct outline_loop *loop = &loops->items[i];
        struct vec3 *points = ARENA_ARRAY(arena, struct vec3, loop->count);
        for (size_t k = 0; k < loop->count; k++)
            points[k] = vec3_add(loop->points[k], by);
        loop->points = points;
    }
}

/* Those that overlap are united first, or a cutter would cut through the part. */
static void compose_and_save(void *context)
{
    struct outline_saving *saving = context;
    const struct destination *to = saving->to;
    const struct settings *settings = saving->settings;
    struct arena *arena = &saving->arena;
    const outline_loops given = loops_of(arena, saving->film);
    const struct bounds reach = outlines_bounds(&given);
    if (given.count > 0 && !(is_within_reach(reach.low) && is_within_reach(reach.high))) {
        diagnostics_error(saving->list, NOWHERE, "the outlines reach over %g m from the origin",
                          GEOMETRY_MAX_REACH);
        return;
    }
    outline_loops flat = outlines_laid_flat(arena, &given);
    const struct bounds bounds = outlines_bounds(&flat);
    if (settings->centres)
        move_loops(arena, &flat, vec3_scale(bounds_centre(&bounds), -1));
    struct figure figure = {arena, to->stop, .normal = vec3(0, 0, 1)};
    if (!figure_make(&figure, &flat, &(outline_loops){0}, FIGURE_UNION)) {
        if (stop_requested(to->stop))
            report_stop(saving->list, to->stop);
        else
            diagnostics_error(saving->list, NOWHERE,
                              "the outlines cross too closely to be told apart");
        return;
    }
    const outline_loops united = figure_outlines(&figure);
    const struct vec3 size = bounds_size(&bounds);
    if (united.count == 0)
        add_warning(saving->list, "the outlines enclose nothing");
    else if (size.z > MOST_WARP * fmax(size.x, size.y))
        add_warning(saving->list, "the outlines are not in one plane, so they are flattened");
    write_outlines(&saving->bytes, outline_format_of(to->path), &united,
                   settings->has_unit ? settings->unit : UNIT_MILLIMETRE);
    saving->is_saved = save_bytes(to, &saving->bytes, saving->list);
}

bool save_outlines(const struct destination *to, const struct film *film,
                   const struct settings *settings, struct diagnostics *list)
{
    if (settings->has_region) {
        diagnostics_error(list, NOWHERE,
                          "--region is for meshes; cut outlines with 'intersection'");
        return false;
    }
    struct outline_saving saving = {to, film, settings, .list = list};
    const bool has_room = memory_guard(compose_and_save, &saving);
    arena_free(&saving.arena);
    text_free(&saving.bytes);
    if (!has_room)
        memory_fail();
    return saving.is_saved;
}
