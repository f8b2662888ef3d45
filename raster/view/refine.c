#include "raster/view/refine.h"

#include "raster/kernels/sets.h"

#include <stdlib.h>

/* Each band ends this many times as far away as the one before. */
#define BAND_RATIO 3.0

/* What is not seen still casts shadows. For that, its features must be this many pixels. */
#define UNSEEN_PIXELS 12.0

/* Nothing counts as nearer than this share of the way to the target, so that details end. */
#define NEAREST_SHARE 1e-4

struct refining {
    struct refiner *refiner;
    const struct shot *shot;
    struct view view;
    double nearest;
    double line_width;
    bool casts_shadows;
    struct cutaway cutaway;
};

static double distance_to(const struct refining *refining, const struct bounds *bounds)
{
    const struct view *view = &refining->view;
    if (view->orthographic) {
        const double reach = vec3_dot(bounds_size(bounds), vec3_abs(view->axes.forward)) / 2;
        return fmax(vec3_dot(vec3_subtract(bounds_centre(bounds), view->eye), view->axes.forward) -
                        reach + 1 / view->scale,
                    refining->nearest);
    }
    const struct vec3 closest = vec3_max(bounds->low, vec3_min(bounds->high, view->eye));
    return fmax(vec3_length(vec3_subtract(closest, view->eye)), refining->nearest);
}

static void choose(const struct refining *refining, struct sighting *sighting)
{
    const struct view *view = &refining->view;
    const double pixels_per_metre =
        view->focal * (view->orthographic ? view->scale : 1 / sighting->distance);
    const double pixels =
        sighting->feature * pixels_per_metre * style_fineness(&refining->shot->style);
    sighting->rank = vec3_length(bounds_size(&sighting->bounds)) * pixels_per_metre;
    sighting->state = pixels >= 1 ? SIGHTING_FINE : SIGHTING_COARSE;
    const bool is_cut_away = cutaway_fate(&refining->cutaway, &sighting->bounds) == CUT_REMOVES;
    if (refining->shot->without_culling ||
        (!is_cut_away &&
         cover_may_show(&refining->refiner->cover, &sighting->bounds, refining->line_width)))
        return;
    sighting->is_left_out =
        is_cut_away || !refining->casts_shadows || sighting->rank < UNSEEN_PIXELS;
    sighting->state =
        pixels >= UNSEEN_PIXELS && !sighting->is_left_out ? SIGHTING_FINE : SIGHTING_UNSEEN;
}

/* Resolves all that begins nearer than the limit. Returns the distance of the nearest that is left.
 */
static double finish_band(const struct refining *refining, struct selection *selection,
                          double limit, double deadline)
{
    struct refiner *refiner = refining->refiner;
    double nearest_left = INFINITY;
    for (size_t i = 0; i < refiner->later.count; i++)
        ARRAY_PUSH(NULL, &selection->pending, refiner->later.items[i]);
    refiner->later.count = 0;
    while (selection->pending.count > 0) {
        for (size_t i = 0; i < selection->pending.count; i++) {
            struct sighting *sighting = selection->pending.items[i];
            sighting->distance = distance_to(refining, &sighting->bounds);
            if (sighting->distance > limit) {
                nearest_left = fmin(nearest_left, sighting->distance);
                ARRAY_PUSH(NULL, &refiner->later, sighting);
            } else {
                choose(refining, sighting);
                ARRAY_PUSH(NULL, &refiner->wave, sighting);
            }
        }
        selection->pending.count = 0;
        selection_resolve(selection, &refiner->wave, deadline);
    }
    selection_settle(selection);
    return nearest_left;
}

bool refine(struct refiner *refiner, struct selection *selection, struct tile_pool *tile_pool,
            const struct shot *shot, const int size[2], double deadline)
{
    /* The frames of the details stay the model's bounds, whichever of them are left out. */
    const struct bounds whole = selection->all.items[0]->bounds;
    const bool is_shaded = shot->style.drawing == DRAWING_SHADED;
    struct refining refining = {
        refiner,
        shot,
        view_of_camera(&shot->camera, &whole, size[0], size[1]),
        NEAREST_SHARE * vec3_length(vec3_subtract(shot->camera.target, shot->camera.eye)),
        fmax(shot->line_width, 2 + MIN(size[0], size[1]) / 900.0),
        is_shaded && shot->style.quality == QUALITY_GOOD,
        shot_cutaway(shot, &whole)};
    struct pass pass = {shot->kernels ? shot->kernels : kernels_best(), .stop = shot->stop,
                        .view = refining.view, .need = NEED_DEPTH_ONLY,
                        .cutaway = refining.cutaway};
    refiner->wave.count = 0;
    refiner->later.count = 0;
    cover_reset(&refiner->cover, &refining.view);
    for (double limit = 100 * refining.nearest; !stop_requested(shot->stop);) {
        const size_t resolved = selection->resolved.count;
        const double nearest_left = finish_band(&refining, selection, limit, deadline);
        if (refiner->later.count == 0)
            break;
        pass.model = selection->model;
        const bool has_more = selection->resolved.count > resolved || pass.least_depth == 0;
        if (is_shaded && has_more && pass.model->primitives > 0 &&
            pass.model->primitives <= RENDER_MAX_PRIMITIVES && !shot->without_culling) {
            cover_add(&refiner->cover, tile_pool, &pass);
            pass.least_depth = refining.view.orthographic ? 0 : 0.8 * limit * refining.view.scale;
        }
        limit = BAND_RATIO * nearest_left;
    }
    selection->model->bounds = bounds_union(&whole, &selection->model->bounds);
    return !stop_requested(shot->stop);
}

void refiner_free(struct refiner *refiner)
{
    cover_free(&refiner->cover);
    free(refiner->wave.items);
    free(refiner->later.items);
}
