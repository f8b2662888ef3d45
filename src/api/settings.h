/* What a user can choose about a run, a picture and a mesh file. setting_table.h has their names.
 */
#ifndef CORBEL_API_SETTINGS_H
#define CORBEL_API_SETTINGS_H

#include "raster/camera/style.h"
#include "raster/draw/kernels.h"
#include "raster/view/framing.h"
#include "raster/view/scenery.h"
#include "src/api/film.h"
#include "src/api/viewer.h"
#include "src/io/format.h"

/* Each setting belongs to one. */
enum setting_group {
    SETTINGS_SYNTHESIS = 1,
    SETTINGS_PICTURE = 2,
    SETTINGS_SIZE = 4,
    SETTINGS_MESH = 8,
    SETTINGS_FRAMES = 16,
    SETTINGS_RATE = 32,
    SETTINGS_SOLID = 64,
    SETTINGS_FIGURE = 128,
    SETTINGS_END = 256,
};

enum detail_mode { DETAIL_UNSAID, DETAIL_BY_SIZE, DETAIL_AUTO };

enum { USUAL_WIDTH = 1280, USUAL_HEIGHT = 800 };

struct settings {
    size_t memory; /* 0 for the default, as with the other numbers */
    size_t reuse;
    bool reuses_nothing;
    double timeout;
    uint64_t max_depth;
    struct world world;
    enum detail_mode detail;

    struct framing framing;
    struct style style;
    struct inspection inspection;
    struct figure_request figure;
    bool has_background;
    bool has_ground;
    const struct kernels *kernels;
    int size[2];

    struct axis up; /* of the mesh file that is shown, or else of the one that is written */
    bool has_unit;
    enum unit unit; /* of both, unless their formats have their own */
    bool has_region;
    struct bounds region;
    bool centres;
    bool uses_instancing;
    bool unites;

    bool has_frames;
    struct frame_range frames;
    double frames_per_second;
};

struct settings settings_default(void);

/* Call it once all are set. False after appending to `error` which of them disagree. */
bool settings_settle(struct settings *settings, struct text *error);

/* Without a pool, files, a store or a stop. */
struct synth_options settings_synth_options(const struct settings *settings);

/* Still to be aimed. */
struct viewpoint settings_viewpoint(const struct settings *settings, struct stop *stop);

/* What a mesh is written with, when the root only shows a mesh file: the up axis is then that of
 * the one that is read. */
struct settings settings_for_converting(const struct settings *settings);

#endif
