/* From a synthesis to what a picture of it shows: its details chosen, and any diagnostics on top.
 */
#ifndef CORBEL_RASTER_VIEW_SCENERY_H
#define CORBEL_RASTER_VIEW_SCENERY_H

#include "raster/view/heat.h"
#include "raster/view/refine.h"
#include "src/detail/audit.h"
#include "src/mesh/flaws.h"

/* A zeroed one asks for nothing. */
struct inspection {
    enum heat heat;
    enum heat_by heat_by;
    double heat_scale; /* 0 for the usual */
    bool shows_one_tier;
    int tier;
    bool shows_octree;
    int octree_tier;
    bool has_node; /* it is highlighted */
    int node_tier;
    double node_at[3];
    bool shows_only_node;
    uint64_t only_model; /* of the node's own, from 1; or 0 */
    bool shows_flaws;
};

/* Never HEAT_BY_AUTO. The model may be NULL. */
enum heat_by inspection_heat_by(const struct inspection *inspection, const struct part *model);

bool inspection_is_on(const struct inspection *inspection);

struct subject_model {
    const struct synthesis *synthesis;
    const struct part *model; /* the synthesis's or some part of it; may be NULL */
    double time;
    uint64_t serial; /* the same only for the very same model; or 0 */
};

/* Keeps the blocks and its working memory from one picture to the next. */
struct scenery {
    struct selection selection;
    struct refiner refiner;
    struct inspection inspection;
    struct heat_map heat_map;
    struct audit audit;      /* for heat by procedure or row; whoever chooses gives it its root */
    uint64_t root_serial;    /* of the synthesis that the next is of */
    struct tally root_tally; /* once heat has asked, as if nothing had been reused */
    uint64_t models_in_node;
    struct flaws flaws;
    struct subject_model flawed; /* that they are of, without its synthesis */
    uint64_t flawed_serial;      /* of that; 0 if they have to be found again */
    struct geometry flaw_geometry;
    struct arena flaw_scratch;
    struct geometry marks;
    struct image scratch;
};

/* The options have the renderer's pool. */
struct scenery *scenery_new(const struct synth_options *options);
void scenery_free(struct scenery *scenery);

/* Gives the shot its model, which lasts until the next call. For the deadline, see refine. False if
 * it was stopped. */
bool scenery_choose(struct scenery *scenery, struct renderer *renderer,
                    const struct subject_model *subject, struct shot *shot, const int size[2],
                    double deadline);

/* Draws a shot that has been chosen for, with the marks and legend of the inspection. False if it
 * was stopped. */
bool scenery_draw(struct scenery *scenery, struct renderer *renderer, const struct shot *shot,
                  struct image *image);

/* Whether no detail is waiting for more time. */
bool scenery_is_complete(const struct scenery *scenery);

struct octant scenery_node(const struct scenery *scenery);

#endif
