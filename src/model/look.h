/* Looks: all that decides how a surface appears, and the one rule by which they combine. */
#ifndef CORBEL_MODEL_LOOK_H
#define CORBEL_MODEL_LOOK_H

#include "src/model/rgba.h"

/* The colour of what was never painted. */
#define UNPAINTED_RGBA 0xffbec3c6U

enum finish {
    FINISH_MATT,
    FINISH_GLOSS,
    FINISH_GLOW,
    FINISH_DULLED, /* matt, and it covers every finish inside it; only pictures have it */
    FINISH_GRADED, /* the first of those that finish_graded gives */
    FINISH_LAST = 63,
};

enum { ROUGHNESS_STEPS = 10, METALNESS_STEPS = 4 };

/* The nearest to two numbers in 0..1. */
static inline enum finish finish_graded(double roughness, double metalness)
{
    return (enum finish)(FINISH_GRADED + (int)(roughness * ROUGHNESS_STEPS + 0.5) +
                         (ROUGHNESS_STEPS + 1) * (int)(metalness * METALNESS_STEPS + 0.5));
}

static inline double finish_roughness(enum finish finish)
{
    if (finish < FINISH_GRADED)
        return finish == FINISH_GLOSS ? 0.15 : 0.8;
    return (double)((finish - FINISH_GRADED) % (ROUGHNESS_STEPS + 1)) / ROUGHNESS_STEPS;
}

static inline double finish_metalness(enum finish finish)
{
    const unsigned steps =
        finish < FINISH_GRADED ? 0 : (finish - FINISH_GRADED) / (ROUGHNESS_STEPS + 1);
    return (double)steps / METALNESS_STEPS;
}

/* Where a look's colour comes from. */
enum coat {
    COAT_NONE,      /* it is left to the looks around it */
    COAT_PAINT,     /* its rgba, which shows on whatever inside it has no colour */
    COAT_TRIANGLES, /* each triangle of the patch has its own, which is opaque */
    COAT_REPAINT,   /* its rgba, which covers every colour inside it */
};

enum { LOOK_COAT_BITS = 0x3, LOOK_FINISH_BITS = 0xfc, LOOK_FINISH_SHIFT = 2 };

/* A zeroed one leaves everything to the looks around it. It is packed because every primitive holds
 * one. Bit fields would be plainer than `traits`, but compilers move them about in memory. */
struct __attribute__((packed)) look {
    uint32_t rgba;
    uint8_t traits; /* its coat and its finish */
};

static inline struct look look_of(uint32_t rgba, enum coat coat, enum finish finish)
{
    return (struct look){rgba, (uint8_t)(coat | finish << LOOK_FINISH_SHIFT)};
}

static inline enum coat look_coat(struct look look)
{
    return look.traits & LOOK_COAT_BITS;
}

/* Matt leaves it to the looks around. */
static inline enum finish look_finish(struct look look)
{
    return (look.traits & LOOK_FINISH_BITS) >> LOOK_FINISH_SHIFT;
}

/* What lies around a whole model. */
static inline struct look look_unpainted(void)
{
    return look_of(UNPAINTED_RGBA, COAT_NONE, FINISH_MATT);
}

static inline struct look look_painted(uint32_t rgba)
{
    return look_of(rgba, COAT_PAINT, FINISH_MATT);
}

static inline struct look look_repainted(uint32_t rgba)
{
    return look_of(rgba, COAT_REPAINT, FINISH_MATT);
}

static inline struct look look_finished(enum finish finish)
{
    return look_of(0, COAT_NONE, finish);
}

/* The same look, for a patch whose triangles have colours. */
static inline struct look look_by_triangle(struct look look)
{
    return look_of(UNPAINTED_RGBA, COAT_TRIANGLES, look_finish(look));
}

/* The same look in one colour, such as that of one of its triangles. */
static inline struct look look_in_colour(struct look look, uint32_t rgba)
{
    return look_of(rgba, COAT_PAINT, look_finish(look));
}

/* How something appears inside something else: the inner colour and finish win, but for a repaint.
 * It is associative, so looks may be combined from the root down or from a primitive up. */
ALWAYS_INLINE struct look look_within(struct look inner, struct look outer)
{
    const bool has_no_colour = look_coat(inner) == COAT_NONE;
    if (outer.traits == 0) /* the usual case, in the loop that draws */
        return (struct look){has_no_colour ? outer.rgba : inner.rgba, inner.traits};
    const struct look coloured = has_no_colour || look_coat(outer) == COAT_REPAINT ? outer : inner;
    const struct look finished =
        look_finish(inner) == FINISH_MATT || look_finish(outer) == FINISH_DULLED ? outer : inner;
    return look_of(coloured.rgba, look_coat(coloured), look_finish(finished));
}

static inline bool look_is_opaque(struct look look)
{
    return rgba_is_opaque(look.rgba);
}

/* Equal for resolved looks that appear the same, however they came by their colour. */
static inline uint64_t look_key(struct look look)
{
    return (uint64_t)(look_coat(look) == COAT_TRIANGLES) << 38 | (uint64_t)look_finish(look) << 32 |
           look.rgba;
}

static inline const char *finish_name(enum finish finish)
{
    if (finish >= FINISH_GRADED)
        return finish_metalness(finish) > 0 ? "metal" : "satin";
    return finish == FINISH_MATT ? "matt" : finish == FINISH_GLOSS ? "gloss" : "glow";
}

#endif
