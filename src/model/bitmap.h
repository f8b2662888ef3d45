/* Bitmaps: what an Image is, with its mipmaps. One never changes once it is finished. */
#ifndef CORBEL_MODEL_BITMAP_H
#define CORBEL_MODEL_BITMAP_H

#include "src/base/arena.h"
#include "src/base/hash.h"
#include "src/model/rgba.h"

enum {
    BITMAP_MOST_LEVELS = 15,
    BITMAP_MOST_SIDE = 1 << (BITMAP_MOST_LEVELS - 1),
    BITMAP_LEAST_SOLID = 128, /* a texel of less opacity is a hole */
};

struct bitmap_level {
    uint32_t width;
    uint32_t height;
    uint32_t *texels; /* by rows, from the top */
};

struct bitmap {
    struct hash key; /* of all that it holds */
    bool has_holes;
    int level_count;
    struct bitmap_level levels[BITMAP_MOST_LEVELS]; /* each half the one before, down to a texel */
    const uint16_t *greys; /* by texel, if its file has 16 bits to a channel; else NULL */
    const char *file;      /* the PNG or JPEG that it came from, or NULL */
    size_t file_length;
};

/* The caller fills in the first level, and then finishes it. */
struct bitmap *bitmap_new(struct arena *arena, uint32_t width, uint32_t height);
void bitmap_finish(struct arena *arena, struct bitmap *bitmap);

/* Either may be NULL. */
static inline bool bitmaps_are_same(const struct bitmap *a, const struct bitmap *b)
{
    return a == b || (a && b && hash_equal(a->key, b->key));
}

/* Opaque. */
static inline uint32_t bitmap_mean(const struct bitmap *bitmap)
{
    return bitmap->levels[bitmap->level_count - 1].texels[0] | rgba_pack(0, 0, 0, RGBA_OPAQUE);
}

/* The mean of a texel's red, green and blue as they are stored, in 0..1. */
double bitmap_grey(const struct bitmap *bitmap, size_t texel);

#endif
