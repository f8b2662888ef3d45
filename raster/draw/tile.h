/* A tile: one thread's square of samples, and the surfaces that they show. */
#ifndef CORBEL_RASTER_DRAW_TILE_H
#define CORBEL_RASTER_DRAW_TILE_H

#include "raster/camera/style.h"
#include "raster/draw/grouping.h"
#include "raster/draw/kernels.h"
#include "raster/draw/section.h"

enum {
    /* More than one primitive's surfaces. */
    TILE_SURFACE_RESERVE = 512,
    TILE_MAX_SURFACES = TILE_SAMPLES + 16 * TILE_SURFACE_RESERVE,
    /* As a face: the surface is curved. */
    FACE_ROUND = 3,
};

/* What a pass wants to know of its surfaces. */
enum surface_need { NEED_DEPTH_ONLY, NEED_FLAT_COLOURS, NEED_NORMALS };

/* Draft lighting: a brightness that is linear in the normal, plus one for facing the sun. */
struct flat_light {
    struct vec3f sun;
    struct vec3f fill;
};

#define FLAT_AMBIENT 0.56F

/* By a factor up to 256. It works on the sRGB values, two channels at a time. */
static inline uint32_t dimmed(uint32_t rgba, uint32_t factor)
{
    return ((rgba & 0xff00ff) * factor >> 8 & 0xff00ff) | ((rgba & 0xff00) * factor >> 8 & 0xff00) |
           (rgba & 0xff000000);
}

/* One drawing of a model from one view. */
struct pass {
    const struct kernels *kernels;
    const struct part *model; /* has primitives, or is NULL */
    struct stop *stop;
    struct view view;
    enum surface_need need;
    enum drawing drawing;
    bool rotated_grid;    /* each 2 by 2 samples are turned, which smooths level edges better */
    bool without_culling; /* for testing that culling changes nothing */
    double line_width;    /* in samples; 0 leaves lines out */
    double least_depth;   /* what lies wholly nearer may be left out; local */
    uint32_t line_rgba;   /* for those never painted */
    struct flat_light light;
    const struct grouping *grouping; /* of the model, or NULL to cull by its own parts */
    struct cutaway cutaway;          /* in metres */
    const struct section *section;   /* to be capped, or NULL */
};

/* One appearance of a primitive. */
struct instance {
    const struct primitive *primitive;
    struct vec3 origin; /* from the eye, in metres */
    uint64_t order;
    struct look look;            /* resolved */
    const struct linear *linear; /* of a patch's points; NULL if they are only moved */
};

struct layer {
    struct placed_primitive placed;
    uint64_t order;
    double depth;
};

/* Four words, for the kernels to fetch at once. A round surface uses all its faces: its normal at
 * local p is the matrix of the first three, by rows, times p, plus the last. */
struct face {
    struct vec3f normal;
    uint32_t rgba;
};

/* What one translucent primitive shows at one sample. */
struct fragment {
    size_t face; /* like a sample's id, but among the kept surfaces */
    float nearness;
};

struct fragment_span {
    size_t first;
    uint32_t count;
};

/* One surface's entries in a tile's tables. */
struct kept_surface {
    union {
        struct face faces[SURFACE_FACES];
        uint32_t colours[SURFACE_FACES];
    };
    int32_t finish;
};

/* For finding and mending the pixels whose translucent layers were blended in the wrong order. */
struct layering {
    uint32_t backdrop[TILE_SIDE][TILE_SIDE];        /* the pixels before any layer */
    float front[TILE_SAMPLES];                      /* the greatest nearness of a layer so far */
    uint32_t counts[TILE_SAMPLES];                  /* of fragments */
    uint16_t misordered[TILE_BLOCKS * TILE_BLOCKS]; /* a bit for each sample */
    struct fragment_span spans[TILE_SAMPLES];
    struct fragment *fragments;
    size_t fragment_capacity;
    ARRAY(struct kept_surface) surfaces;
};

/* How far what is drawn may reach past its bounds. */
struct margins {
    float across; /* in samples */
    float depth;  /* a factor of the nearness */
};

/* The samples that some bounds may cover, across and down. See sight.h. */
struct sight {
    int32_t first[2];
    int32_t end[2];
    float nearest;
};

struct sighted_part {
    struct placed_part placed;
    struct sight sight;
};

struct tile {
    struct samples samples;
    struct batch batch;
    struct instance instances[BATCH];
    struct placed_primitive turned[BATCH]; /* for the instances that are */
    struct fill fill;
    struct small_boxes small_boxes;

    const struct pass *pass;
    int x; /* in the pass's samples */
    int y;
    int width;
    int height;
    struct view view; /* from the tile's corner */
    struct lens lens;
    struct clip_point cut;     /* see cutaway_in_view; zero if there is none */
    struct margins margins[2]; /* of solids and of lines, while it is traversed */
    bool cleared;              /* false while nothing has come near it */

    int surface_count;
    uint64_t orders[TILE_MAX_SURFACES];
    uint32_t colours[TILE_MAX_SURFACES * SURFACE_FACES]; /* by id, for NEED_FLAT_COLOURS */
    /* For NEED_NORMALS. */
    alignas(CACHE_LINE) struct face faces[TILE_MAX_SURFACES * SURFACE_FACES]; /* by id */
    int32_t finishes[TILE_MAX_SURFACES + 3];                                  /* a line glows */
    bool has_finishes; /* otherwise all are matt */
    alignas(CACHE_LINE) uint32_t pixels[TILE_PIXELS * TILE_PIXELS];

    ARRAY(struct sighted_part) ahead; /* of the traversal; the nearest is last */
    placed_parts pending;             /* while a cluster is gathered */
    ARRAY(struct layer) translucent;
    struct samples opaque; /* while translucent things are drawn */
    struct layering layering;

    int decal_count; /* surfaces from this one on have none */
    bool has_decals[TILE_MAX_SURFACES];
    struct shown_decal *decals; /* by id; NULL until there is one */
};

/* a x + b y + c >= 0, in a tile's samples. */
struct half_plane {
    double a;
    double b;
    double c;
};

enum { TILE_MAX_HALF_PLANES = 21 };

struct tile *tile_new(void);
void tile_free(struct tile *tile);

size_t pass_tile_count(const struct pass *pass);

/* Makes the tile one of a pass's. Its samples are stale until tile_clear. */
void tile_begin(struct tile *tile, const struct pass *pass, size_t index);
void tile_clear(struct tile *tile);

static inline int tile_index(int x, int y)
{
    return ((y >> 2) * TILE_BLOCKS + (x >> 2)) * BLOCK_SAMPLES + (y & 3) * BLOCK_SIDE + (x & 3);
}

ALWAYS_INLINE void prefetch_bytes(const void *first, size_t count)
{
    for (size_t at = 0; at < count; at += CACHE_LINE)
        __builtin_prefetch((const char *)first + at);
}

/* For one who copies a tile out. Its rows of words lie too far apart in a whole picture for the
 * processor to see them coming. */
static inline void prefetch_row_ahead(const void *row, size_t stride, int width, int rows_left)
{
    enum { ROWS_AHEAD = 6, WORDS_IN_LINE = CACHE_LINE / sizeof(uint32_t) };
    for (int x = 0; rows_left > ROWS_AHEAD && x < width; x += WORDS_IN_LINE)
        __builtin_prefetch((const uint32_t *)row + ROWS_AHEAD * stride + x, 1);
}

/* Drops the surfaces that no longer show, if another primitive's might not fit. */
void tile_make_room(struct tile *tile);

/* Readies the next surface for fills, as `fill.id`. It counts only once tile_keep_surface is
 * called. */
static inline void tile_try_surface(struct tile *tile, const struct instance *instance)
{
    tile->orders[tile->surface_count] = instance->order;
    tile->fill.id = tile->surface_count * SURFACE_FACES;
}

/* `normals` are those of its first faces; with none it is unlit. */
void tile_keep_surface(struct tile *tile, const struct instance *instance,
                       const struct vec3f *normals, int face_count);

/* So many are worth a little thought about how to fill them. */
enum { MANY_BLOCKS = 64 };

/* Whether narrowing a rectangle to a shape's outline is worth its cost. */
static inline bool rect_is_large(struct block_rect rect)
{
    return (rect.right - rect.left) * (rect.bottom - rect.top) > MANY_BLOCKS;
}

/* Sets the fill's blocks: those of the rectangle that may touch all the half planes and where
 * something of this nearness could show. False if there are none. */
bool tile_choose_blocks(struct tile *tile, struct block_rect rect, float nearest,
                        const struct half_plane *planes, int plane_count);

/* The same without half planes, for the many small shapes. */
static inline bool tile_choose_all_blocks(struct tile *tile, struct block_rect rect, float nearest)
{
    struct fill *fill = &tile->fill;
    nearest = tile->pass->without_culling ? INFINITY : nearest;
    if (rect.right - rect.left > 2 || rect.bottom - rect.top > 2) {
        tile->pass->kernels->choose_open_blocks(fill, rect, nearest, NULL);
        return fill->block_count > 0;
    }
    int count = 0;
    UNROLLED_FOR (int i = 0; i < 4; i++) {
        const int x = rect.left + i % 2;
        const int y = rect.top + i / 2;
        const int block = (y * TILE_BLOCKS + x) % (TILE_BLOCKS * TILE_BLOCKS);
        fill->blocks[count] = (uint16_t)block;
        count += (x < rect.right) & (y < rect.bottom) & (tile->samples.farthest[block] < nearest);
    }
    fill->block_count = count;
    return count > 0;
}

#endif
