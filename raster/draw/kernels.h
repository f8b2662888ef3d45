/* The rasteriser's inner loops, as a table. raster/kernels compiles them from one source for each
 * instruction set, and all sets give the same bits as the plain one. */
#ifndef CORBEL_RASTER_DRAW_KERNELS_H
#define CORBEL_RASTER_DRAW_KERNELS_H

#include "raster/camera/view.h"

#include <stdalign.h>

/* A tile is square, and stored as blocks of 4 by 4 samples, row by row. */
enum {
    BLOCK_SIDE = 4,
    BLOCK_SAMPLES = BLOCK_SIDE * BLOCK_SIDE,
    TILE_BLOCKS = 32,
    TILE_SIDE = TILE_BLOCKS * BLOCK_SIDE,
    TILE_SAMPLES = TILE_SIDE * TILE_SIDE,
    TILE_PIXELS = TILE_SIDE / 2, /* along its side, in a good picture */
    BATCH = MODEL_CLUSTER,
    /* A sample's id is its surface's number times this, plus the face. Surface 0 is nothing. */
    SURFACE_FACES = 4,
    /* The most blocks of a small box's rectangle. */
    SMALL_BOX_COLUMNS = 4,
    SMALL_BOX_ROWS = 16,
};

/* Nearnesses within this fraction of each other are equal, and the later primitive wins. */
#define DEPTH_TIE 4e-6F

/* Where the samples of a block lie, in quarters of the distance between samples. */
struct sample_pattern {
    alignas(CACHE_LINE) int32_t x[BLOCK_SAMPLES];
    int32_t y[BLOCK_SAMPLES];
};

/* The same in samples, for each column and for each row of blocks. */
struct sample_places {
    alignas(CACHE_LINE) float x[TILE_BLOCKS][BLOCK_SAMPLES];
    float y[TILE_BLOCKS][BLOCK_SAMPLES];
};

/* The visibility buffer of one tile. */
struct samples {
    alignas(CACHE_LINE) float nearness[TILE_SAMPLES];
    int32_t ids[TILE_SAMPLES];
    /* The least nearness in each block. Lanes read past the last row. A block is
     * closed to drawing while this is infinite. */
    float farthest[TILE_BLOCKS * (TILE_BLOCKS + SMALL_BOX_ROWS)];
};

/* In blocks; the high ends are exclusive. */
struct block_rect {
    int32_t left;
    int32_t top;
    int32_t right;
    int32_t bottom;
};

/* What a fill draws into, and as what. */
struct fill {
    struct sample_places places;
    struct samples *samples;
    const struct sample_pattern *pattern;
    const uint64_t *orders; /* of each surface: its primitive's place in the model */
    int32_t id;
    int block_count;
    uint16_t blocks[TILE_BLOCKS * TILE_BLOCKS + 1];
};

/* A tile's view in floats. */
struct lens {
    struct rays rays;
    struct vec3f to_x; /* the camera's axes times the focal length */
    struct vec3f to_y;
    float centre_x;
    float centre_y;
    float scale;
    float width; /* of the part of the tile that is in the picture */
    float height;
    float margin;       /* by which a primitive may reach past its box, in samples */
    float depth_margin; /* the same for its nearness, as a factor */
};

/* A box is three pairs of planes. On the ray of sample (x, y), one of a pair has nearness
 * p = a x + b y + c, and the other p * ratio + shift. The first faces the eye unless `between`
 * is 1: then the eye is between them, and both face away. */
enum slab_field { SLAB_A, SLAB_B, SLAB_C, SLAB_RATIO, SLAB_SHIFT, SLAB_BETWEEN, SLAB_FIELDS };

/* Around a primitive, in metres. */
struct lane_frame {
    float edges[3][3];
    float corner[3]; /* from the eye */
};

/* Some primitives, a lane each. */
struct batch {
    alignas(CACHE_LINE) struct lane_frame frames[BATCH];
    int32_t is_box[BATCH];

    /* From `project`. The rectangle is empty if it holds no sample. */
    int32_t rect[4][BATCH];
    float nearest[BATCH]; /* no sample of it is nearer, or ties with anything nearer */

    /* From `set_up_boxes`, in the order in which that was given the lanes. */
    float slabs[3][SLAB_FIELDS][BATCH];
    float normals[3][3][BATCH];   /* of the faces towards the eye */
    int32_t brightness[3][BATCH]; /* of those in a draft, up to 256 */
    uint32_t unusual; /* a bit for each whose rays are parallel, or start between a pair */

    uint32_t small; /* from `project`: a bit for each small box that is wholly ahead */
};

/* Those of a batch that may show. */
struct small_boxes {
    int32_t lanes[BATCH];
    int32_t first_blocks[BATCH];
    uint64_t open[BATCH]; /* a bit for each block to be filled, in rows of SMALL_BOX_COLUMNS */
    int count;
};

enum { POLYGON_EDGES = 4 };

/* A convex polygon. With x and y in quarters, a sample is inside if no a x + b y + c is negative.
 */
struct polygon {
    int32_t a[POLYGON_EDGES];
    int32_t b[POLYGON_EDGES];
    int32_t c[POLYGON_EDGES];
    float plane[3]; /* its nearness, for x and y in samples */
    float farthest;
    float nearest;
};

/* In a draft, a rod's wall has a face for each of so many bands along it. */
enum { ROD_BANDS = 2 * SURFACE_FACES - 1 };

/* A cylinder as a curved solid, which takes two surfaces. Each function is a x + b y + c, with
 * samples counted from its own `x` and `y`. */
struct rod {
    int32_t x;
    int32_t y;
    float heading[2][3]; /* of a sample's ray, across the axis */
    float aside[3];      /* how far from the axis it passes, in radii, times the heading's length */
    float middle[3];     /* the nearness half way between where it meets the wall */
    float chord_scale;
    float near_end[3]; /* nearnesses again */
    float far_ends[2][3];
    float nearest;
    int32_t end_face;
    bool has_bands; /* otherwise its wall is round */
};

/* In a tile's samples. */
struct placed_point {
    float x;
    float y;
    float nearness;
    float slack; /* the rest is of no use unless this is positive: see guard_slack */
};

struct shown_triangle {
    uint8_t number;
    bool is_turned; /* it shows its back */
};

/* A patch while it is drawn. Each triangle that changes a sample takes the next id. */
struct patch_drawing {
    const struct patch *patch;
    uint64_t order;
    struct look look;
    bool is_mirrored;
    struct clip_point origin; /* of its points */
    struct clip_point steps[3];
    struct vec3f local_origin;
    struct vec3f to_local[3];
    struct vec3f to_normal[3]; /* if it is shaded as round */
    int32_t id_step;

    int shown_count;
    struct shown_triangle shown[PATCH_MAX_TRIANGLES + 1];
    uint64_t left_over; /* a bit for each triangle that the lanes cannot draw */

    int32_t corners[3][PATCH_MAX_TRIANGLES];
    struct placed_point points[PATCH_MAX_POINTS];
};

struct ground;
struct occlusion;
struct shading;
struct survey;
struct tile;

struct kernels {
    const char *name;
    /* Returns a bit for each lane whose rectangle is not empty. */
    uint32_t (*project)(const struct lens *lens, struct batch *batch, int count);
    /* Those of the batch in some lanes, or with NULL in its first. */
    void (*set_up_boxes)(struct tile *tile, const int32_t *lanes, int count);
    /* Whether some sample in the rectangle is farther than `nearness`. */
    bool (*is_open)(const struct samples *samples, struct block_rect rect, float nearness);
    /* Sets the fill's blocks to those with such a sample. Bit x of `rows[y]`, unless that is NULL,
     * allows a block. */
    void (*choose_open_blocks)(struct fill *fill, struct block_rect rect, float nearness,
                               const uint32_t *rows);
    /* The same, of the blocks that the polygon may touch. */
    void (*choose_polygon_blocks)(struct fill *fill, struct block_rect rect, float nearness,
                                  const struct polygon *polygon);
    /* These return whether they changed a sample. */
    bool (*fill_box)(const struct fill *fill, const struct batch *batch, int lane);
    /* For blocks that lie wholly inside one of its faces. */
    bool (*fill_face)(const struct fill *fill, const struct batch *batch, int lane, int face);
    void (*choose_small_boxes)(struct tile *tile);
    /* They take ids from the fill's on. Returns a bit for each of them that changed a sample. */
    uint32_t (*fill_small_boxes)(struct fill *fill, const struct batch *batch,
                                 const struct small_boxes *boxes);
    /* These too return whether they changed a sample. */
    bool (*fill_polygon)(const struct fill *fill, const struct polygon *polygon);
    bool (*fill_rod)(const struct fill *fill, const struct rod *rod);
    /* Draws with ids from the fill's on, and adds to what is shown and what is left over. */
    void (*fill_patch)(struct tile *tile, struct patch_drawing *drawing);
    /* Gives the triangles that are shown the tile's next surfaces. */
    void (*keep_patch)(struct tile *tile, const struct patch_drawing *drawing);

    /* In a draft: paints them over the tile's pixels, whose rows are `stride` apart. */
    void (*paint_decals)(const struct tile *tile, uint32_t *pixels, size_t stride);

    /* Records one of the tile's rows. */
    void (*survey_row)(const struct survey *survey, const struct ground *ground,
                       const struct tile *tile, int y);
    /* Every row is measured before any is finished. */
    void (*measure_openness)(const struct occlusion *occlusion, int y);
    void (*finish_openness)(const struct occlusion *occlusion, int y);
    /* Lays the surfaces from `least_id` up over the tile's pixels; from 0, the ground's shade too.
     * It may do so beside the rectangle as well. */
    void (*light_pixels)(const struct shading *shading, struct tile *tile, struct block_rect rect,
                         int32_t least_id);
};

#endif
