/* From a still to a picture: the one way in which details are chosen and models are drawn. One
 * thread uses a viewer at a time. Its errors go to a list of the caller's. */
#ifndef CORBEL_API_VIEWER_H
#define CORBEL_API_VIEWER_H

#include "raster/view/framing.h"
#include "raster/view/scenery.h"
#include "src/api/figure.h"
#include "src/api/still.h"

/* What details are chosen for. */
struct viewpoint {
    struct shot shot; /* its model is a still's, or some part of that */
    struct inspection inspection;
    int size[2];
    struct figure_request figure;
};

/* Gives the shot the still's model, and the camera and sun that the framing and the style leave to
 * it. False after an error. */
bool viewpoint_aim(struct viewpoint *viewpoint, const struct framing *framing,
                   const struct still *still, struct diagnostics *errors);

/* The same for a later still, of which it follows only a scene's camera and sun. The style is to
 * say whether it has a sun of its own. */
bool viewpoint_follow(struct viewpoint *viewpoint, const struct framing *framing,
                      const struct still *still, struct diagnostics *errors);

/* False after an error, if it has more primitives than can be drawn. The model may be NULL. */
bool model_is_drawable(const struct part *model, struct diagnostics *errors);

/* Keeps built details and working memory from one picture to the next. */
struct viewer {
    struct renderer *renderer;
    struct scenery *scenery;
    uint64_t audited_serial; /* of the synthesis whose costs the scenery has, at this time */
    double audited_time;
    struct arena annotations;
    int corner[2];           /* of the last picture within the one that it was cropped from */
    struct viewpoint chosen; /* its model lasts until the next choice, and while the still does */
};

/* Readies a zeroed viewer, or one that has forgotten. The options have a pool, always the same.
 * With a host, details are built in that, so that a probe counts their calls. */
void viewer_open(struct viewer *viewer, const struct synth_options *options,
                 struct synthesis *host);

/* Drops its details, and keeps its working memory. */
void viewer_forget(struct viewer *viewer);
void viewer_free(struct viewer *viewer);

/* After the deadline, on clock_seconds(), details that are not built yet stay coarse. The still is
 * NULL only if there is no model. False after an error; a block that fails is none. */
bool viewer_choose(struct viewer *viewer, const struct still *still,
                   const struct viewpoint *viewpoint, double deadline, struct diagnostics *errors);

/* These two choose for a mesh, so a block that fails is an error. The first is as fine as the view
 * asks, also where it does not look. The second goes by the world's size of detail. */
bool viewer_choose_all_round(struct viewer *viewer, const struct still *still,
                             const struct viewpoint *viewpoint, struct diagnostics *errors);
bool viewer_choose_region(struct viewer *viewer, const struct still *still,
                          const struct synth_options *options, const struct bounds *region,
                          struct diagnostics *errors);

/* Draws what was chosen. The image gets its size, unless it is cropped. False after an error. */
bool viewer_draw(struct viewer *viewer, struct image *image, struct diagnostics *errors);

/* False after adding the errors of the last choice's blocks, if any failed. */
bool viewer_check_blocks(const struct viewer *viewer, struct diagnostics *errors);

#endif
