/* Between sRGB bytes and linear light. */
#ifndef CORBEL_RASTER_IMAGE_SRGB_H
#define CORBEL_RASTER_IMAGE_SRGB_H

#include "src/maths/vec3f.h"
#include "src/model/rgba.h"

enum { SRGB_STEPS = 8192 };

struct srgb_tables {
    float to_linear[256];
    uint8_t from_linear[SRGB_STEPS + 1];
};

const struct srgb_tables *srgb_tables(void);

/* Linear light that is already multiplied by its coverage. */
struct paint {
    struct vec3f light;
    float alpha;
};

static inline struct vec3f srgb_decode(const struct srgb_tables *tables, uint32_t rgba)
{
    return vec3f(tables->to_linear[rgba_channel(rgba, 0)], tables->to_linear[rgba_channel(rgba, 1)],
                 tables->to_linear[rgba_channel(rgba, 2)]);
}

static inline struct paint paint_of(struct vec3f light, uint32_t rgba)
{
    const float alpha = (float)rgba_channel(rgba, RGBA_ALPHA) * (1.0F / RGBA_OPAQUE);
    return (struct paint){vec3f_scale(light, alpha), alpha};
}

static inline struct paint paint_decode(const struct srgb_tables *tables, uint32_t rgba)
{
    return paint_of(srgb_decode(tables, rgba), rgba);
}

/* a + b * share */
static inline struct paint paint_add(struct paint a, struct paint b, float share)
{
    return (struct paint){vec3f_step(a.light, b.light, share), a.alpha + b.alpha * share};
}

static inline struct paint paint_over(struct paint top, struct paint under)
{
    return paint_add(top, under, 1 - top.alpha);
}

static inline uint32_t srgb_encode_channel(const struct srgb_tables *tables, float linear)
{
    return tables->from_linear[(int)(saturate(linear) * SRGB_STEPS + 0.5F)];
}

static inline uint32_t paint_encode(const struct srgb_tables *tables, struct paint paint)
{
    const uint32_t alpha = (uint32_t)(int)(saturate(paint.alpha) * RGBA_OPAQUE + 0.5F);
    if (alpha == 0)
        return 0;
    const struct vec3f light =
        alpha == RGBA_OPAQUE ? paint.light : vec3f_scale(paint.light, 1 / paint.alpha);
    return rgba_pack(srgb_encode_channel(tables, light.x), srgb_encode_channel(tables, light.y),
                     srgb_encode_channel(tables, light.z), alpha);
}

#endif
