/* The live picture: its camera, and when to draw what. Drafts while things change, then a good one.
 */
#ifndef CORBEL_TUI_EDITOR_PREVIEW_H
#define CORBEL_TUI_EDITOR_PREVIEW_H

#include "tui/editor/work/build_queue.h"
#include "tui/editor/work/drawing.h"
#include "tui/term/painter.h"

struct preview {
    const struct editor_settings *settings;
    struct build_queue *build_queue;
    struct subject subject;
    struct camera camera;
    bool follows; /* the camera keeps the model framed until the user zooms or pans */
    bool framed;

    struct camera scene_camera; /* as it was last looked through, if `fov` is not 0 */
    bool flies;                 /* the keys move the eye, and do not circle the target */
    struct style style;
    bool holds_ground;
    struct bounds ground_bounds;
    struct inspection inspection;
    double heat_scales[HEAT_COUNT]; /* as they were left; 0 for the usual */
    bool shows_diagnostics;
    struct findings findings; /* of the newest picture */
    bool has_crosshair;
    double crosshair[2];
    bool has_mark;
    struct vec3 mark; /* that distances are measured from */

    struct picture_form form; /* with no columns while it is hidden */
    int shown_size[2];        /* in pixels, when it was last shown */
    size_t budget;            /* of the link, for one flight */
    size_t good_cost;
    int thrift;

    /* What the newest picture lacks. */
    bool scene_changed;
    bool overlay_changed;
    bool unpolished;
    double changed_at;
    double seconds_for_details; /* in the next draft */

    struct runner runner;
    struct drawing_task drawing;
    bool drawing_polishes;
    bool has_scene; /* the task holds the scene of its last picture */
    enum drawing_purpose wanted_file;
    const char *wanted_path; /* NULL if none is */
    struct painter painter;
};

void preview_open(struct preview *preview, const struct editor_settings *settings,
                  struct build_queue *build_queue, int wake);
void preview_close(struct preview *preview);

void preview_show(struct preview *preview, struct subject subject);
void preview_set_form(struct preview *preview, struct picture_form form);

/* The heat map that is asked for, with the newest picture's scale if that is left to it. */
struct heat_map preview_heat_map(const struct preview *preview);

/* After a change to the camera or the style. */
void preview_changed(struct preview *preview);

/* While it is held, the ground stays under the model as that was when the hold began. */
void preview_hold_ground(struct preview *preview, bool holds);
/* Frames the model, and keeps doing so. */
void preview_fit(struct preview *preview, struct bearing bearing);

/* Looks through the scene's camera until the view is moved. False if there is none. */
bool preview_look_through(struct preview *preview);

/* Whether it still does. */
bool preview_is_through_camera(const struct preview *preview);

/* That shot as it is shown; without a size until there has been one. */
struct viewpoint preview_viewpoint(const struct preview *preview);

/* In pixels, for a saved picture. It has the preview's shape. */
void preview_png_size(const struct preview *preview, int size[2]);

/* Collects what is done. Returns the task if it wrote a file or could not draw, else NULL. */
const struct drawing_task *preview_collect(struct preview *preview);

/* Starts or cancels drawing. Returns when to call again. */
double preview_advance(struct preview *preview, double now);

/* Whether the painter's picture is for the present form. */
bool preview_can_paint(const struct preview *preview);

#endif
