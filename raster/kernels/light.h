/* The lighting of a good picture. See lanes.h for how it is included. */
#ifndef CORBEL_RASTER_KERNELS_LIGHT_H
#define CORBEL_RASTER_KERNELS_LIGHT_H

#include "raster/kernels/colour.h"
#include "raster/kernels/openness.h"
#include "raster/kernels/sunshine.h"
#include "raster/light/shade.h"

/* Together these show a sunlit, level surface in about its own colour. */
static const struct vec3f sunlight = {0.78F, 0.71F, 0.60F};
static const struct vec3f skylight = {0.40F, 0.45F, 0.54F};
static const struct vec3f bounced_light = {0.27F, 0.24F, 0.21F};
static const struct vec3f side_light = {0.09F, 0.10F, 0.12F};

/* What glossy things mirror. */
static const struct vec3f horizon_light = {0.80F, 0.86F, 0.94F};
static const struct vec3f zenith_light = {0.36F, 0.54F, 0.86F};

/* Eases what is brighter than white into range, and leaves the rest as it is. */
ALWAYS_INLINE floats shoulder(floats light)
{
    const float knee = 0.75F;
    const floats over = lanes_max(light - knee, every(0));
    return lanes_min(light, every(knee)) + (1 - knee) * 1.12F * over / (over + (1 - knee) * 0.8F);
}

/* Squares a cosine so many times. One below `least` gives 0, not a denormal, which is slow. */
ALWAYS_INLINE floats sharpen(floats cosine, float least, int times)
{
    floats power = choose(lanes_less(every(least), cosine), lanes_saturate(cosine), every(0));
    UNROLLED_FOR (int i = 0; i < times; i++)
        power *= power;
    return power;
}

ALWAYS_INLINE struct vectors light_matt(const struct shading *shading, struct vectors albedo,
                                        struct vectors normal, floats sun, floats openness)
{
    struct vectors ambient =
        mixed(every_vector(bounced_light), every_vector(skylight), 0.5F + 0.5F * normal.z);
    ambient = stepped(ambient, every_vector(side_light), along(normal, shading->side));
    const floats direct = sun * lanes_saturate(along(normal, shading->sun));
    const struct vectors light = stepped(scaled(ambient, 0.14F + 0.86F * openness),
                                         every_vector(sunlight), direct * (0.7F + 0.3F * openness));
    const floats highlight = sharpen(along(normal, shading->half_way), 0.5F, 5);
    const struct vectors lit =
        stepped((struct vectors){albedo.x * light.x, albedo.y * light.y, albedo.z * light.z},
                every_vector(sunlight), 0.07F * highlight * direct);
    return (struct vectors){shoulder(lit.x), shoulder(lit.y), shoulder(lit.z)};
}

/* Mirrors the sky and the sun, the more so at a glancing angle. */
ALWAYS_INLINE struct vectors add_gloss(const struct shading *shading, struct vectors light,
                                       const struct spots *spots, floats sun, floats openness)
{
    const struct vectors sight =
        shading->rays.orthographic ? every_vector(shading->rays.forward) : unit(spots->position);
    const floats facing = lanes_saturate(-dot(spots->normal, sight));
    const struct vectors mirrored = stepped(sight, spots->normal, 2 * facing);
    const floats glancing = (1 - facing) * (1 - facing);
    const struct vectors sky = mixed(every_vector(horizon_light), every_vector(zenith_light),
                                     lanes_saturate(mirrored.z * 1.6F));
    const struct vectors world = mixed(every_vector(vec3f_scale(bounced_light, 0.6F)), sky,
                                       lanes_saturate(0.75F + mirrored.z * 2));
    const floats glint = sharpen(along(mirrored, shading->sun), 0.7F, 6);
    const floats share = (0.12F + 0.6F * glancing * glancing) * (0.3F + 0.7F * openness);
    return stepped(mixed(light, world, share), every_vector(sunlight), 1.3F * glint * sun);
}

/* Far things fade into the horizon. */
ALWAYS_INLINE struct vectors add_haze(const struct shading *shading, struct vectors light,
                                      floats distance)
{
    const floats depth = lanes_min(distance * shading->haze, every(1e6F));
    return mixed(every_vector(srgb_decode(shading->tables, shading->style->floor_rgba)), light,
                 1 / (1 + depth * (0.3F + 0.7F * depth)));
}

/* The samples at `x` and `y` in the tile. The ground is black paint, as thick as its shade. */
ALWAYS_INLINE struct paints light_samples(const struct shading *shading, const struct tile *tile,
                                          const struct ground *ground, floats x, floats y, ints ids,
                                          floats nearness)
{
    const struct spots spots = find_spots(tile, ground, x, y, ids, nearness);
    const mask shows = spots.on_surface | spots.on_ground;
    if (!mask_bits(shows))
        return (struct paints){every_vector(vec3f(0, 0, 0)), every(0)};
    const floats sun =
        sunshine_at(shading->shadows, &spots,
                    spots.on_ground | (spots.on_surface &
                                       lanes_less(every(0), along(spots.normal, shading->sun))));
    floats openness =
        openness_at(shading->occlusion, (x + (float)tile->x) / 2, (y + (float)tile->y) / 2, &spots);
    const floats shade =
        choose(spots.on_ground, 0.52F * (1 - sun) + 0.48F * (1 - openness), every(0));
    if (!mask_bits(spots.on_surface))
        return (struct paints){every_vector(vec3f(0, 0, 0)), shade};

    const floats alpha = opacities(spots.rgba);
    const struct vectors albedo = decode_colours(spots.rgba);
    openness = choose(lanes_less(alpha, every(1)), every(1), openness);
    struct vectors light = light_matt(shading, albedo, spots.normal, sun, openness);
    if (tile->has_finishes) {
        floats finishes[4];
        gather_quads(tile->finishes, ids / SURFACE_FACES, finishes);
        const mask is_glossy = lanes_equal(bits_of(finishes[0]), every_int(FINISH_GLOSS));
        if (mask_bits(is_glossy))
            light =
                choose_vectors(is_glossy, add_gloss(shading, light, &spots, sun, openness), light);
        light = choose_vectors(lanes_equal(bits_of(finishes[0]), every_int(FINISH_GLOW)), albedo,
                               light);
    }
    if (shading->haze > 0)
        light = add_haze(shading, light, spots.distance);
    return (struct paints){
        choose_vectors(spots.on_surface, scaled(light, alpha), every_vector(vec3f(0, 0, 0))),
        choose(spots.on_surface, alpha, shade)};
}

#endif
