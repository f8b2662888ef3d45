/* The lighting of a good picture. See lanes.h for how it is included. */
#ifndef CORBEL_RASTER_KERNELS_LIGHT_H
#define CORBEL_RASTER_KERNELS_LIGHT_H

#include "raster/draw/decals.h"
#include "raster/kernels/colour.h"
#include "raster/kernels/openness.h"
#include "raster/kernels/sunshine.h"
#include "raster/light/shade.h"

/* With the usual sun and sky, these show a sunlit, level surface in about its own colour. */
static const struct vec3f bounced_light = {0.27F, 0.24F, 0.21F};
static const struct vec3f side_light = {0.09F, 0.10F, 0.12F};

/* What glossy things mirror. */
static const struct vec3f horizon_light = {0.80F, 0.86F, 0.94F};
static const struct vec3f zenith_light = {0.36F, 0.54F, 0.86F};

ALWAYS_INLINE struct vectors product(struct vectors a, struct vectors b)
{
    return (struct vectors){a.x * b.x, a.y * b.y, a.z * b.z};
}

ALWAYS_INLINE struct vectors sunlight_of(const struct shading *shading)
{
    return every_vector(shading->sunlight);
}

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
        mixed(every_vector(bounced_light), every_vector(shading->skylight), 0.5F + 0.5F * normal.z);
    ambient = stepped(ambient, every_vector(side_light), along(normal, shading->side));
    const floats direct = sun * lanes_saturate(along(normal, shading->sun));
    const struct vectors light = stepped(scaled(ambient, 0.14F + 0.86F * openness),
                                         sunlight_of(shading), direct * (0.7F + 0.3F * openness));
    const floats highlight = sharpen(along(normal, shading->half_way), 0.5F, 5);
    const struct vectors lit =
        stepped((struct vectors){albedo.x * light.x, albedo.y * light.y, albedo.z * light.z},
                sunlight_of(shading), 0.07F * highlight * direct);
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
    return stepped(mixed(light, world, share), sunlight_of(shading), 1.3F * glint * sun);
}

/* As gloss, for the finishes that have a roughness and a metalness. */
static __attribute__((noinline)) struct vectors
add_graded(const struct shading *shading, struct vectors light, struct vectors albedo,
           const struct spots *spots, floats sun, floats openness, ints finishes)
{
    const ints grades = finishes - FINISH_GRADED;
    const ints metal_steps = grades / (ROUGHNESS_STEPS + 1);
    const floats metalness = CONVERT_LANES(metal_steps, floats) / (float)METALNESS_STEPS;
    const floats roughness =
        lanes_saturate(CONVERT_LANES(grades - metal_steps * (ROUGHNESS_STEPS + 1), floats) /
                       (float)ROUGHNESS_STEPS);
    const floats polish = 1 - roughness;
    const struct vectors sight =
        shading->rays.orthographic ? every_vector(shading->rays.forward) : unit(spots->position);
    const floats facing = lanes_saturate(-dot(spots->normal, sight));
    const struct vectors mirrored = stepped(sight, spots->normal, 2 * facing);
    const floats glancing = (1 - facing) * (1 - facing);
    const struct vectors sky = mixed(every_vector(horizon_light), every_vector(zenith_light),
                                     lanes_saturate(mirrored.z * 1.6F * polish + 0.3F * roughness));
    const struct vectors world =
        mixed(every_vector(vec3f_scale(bounced_light, 0.6F)),
              product(sky, every_vector(shading->sky_tint)),
              lanes_saturate(0.6F + mirrored.z * (0.4F + 6 * polish * polish * polish)));
    const floats spread = 0.002F + 0.8F * roughness * roughness * roughness;
    const floats lobe = spread / (spread + 1 - lanes_saturate(along(mirrored, shading->sun)));
    const floats glint = lobe * lobe * (1.5F * polish * polish + 0.5F * metalness);
    const floats sheen = (0.12F + 0.6F * glancing * glancing) * polish;
    const floats share = sheen + (0.85F - sheen) * metalness;
    const struct vectors tint = mixed(every_vector(vec3f(1, 1, 1)), albedo, metalness);
    return stepped(mixed(light, scaled(product(world, tint), 0.3F + 0.7F * openness), share),
                   product(sunlight_of(shading), tint), glint * sun);
}

static __attribute__((noinline)) ints decal_colours(const struct tile *tile, floats x, floats y,
                                                    ints ids, ints rgba)
{
    float places[2][LANES];
    int32_t numbers[LANES];
    int32_t colours[LANES];
    store(places[0], x);
    store(places[1], y);
    store_ints(numbers, ids);
    store_ints(colours, rgba);
    filter_decals(tile, numbers, places[0], places[1], colours, LANES);
    return load_ints(colours);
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
                                          floats nearness, enum sun_cover cover)
{
    const struct spots spots = find_spots(tile, ground, x, y, ids, nearness);
    const mask shows = spots.on_surface | spots.on_ground;
    if (!mask_bits(shows))
        return (struct paints){every_vector(vec3f(0, 0, 0)), every(0)};
    const floats sun =
        sunshine_at(shading->shadows, &spots,
                    spots.on_ground | (spots.on_surface &
                                       lanes_less(every(0), along(spots.normal, shading->sun))),
                    cover);
    floats openness =
        openness_at(shading->occlusion, (x + (float)tile->x) / 2, (y + (float)tile->y) / 2, &spots);
    const floats shade =
        choose(spots.on_ground, 0.52F * (1 - sun) + 0.48F * (1 - openness), every(0));
    if (!mask_bits(spots.on_surface))
        return (struct paints){every_vector(vec3f(0, 0, 0)), shade};

    const floats alpha = opacities(spots.rgba);
    struct vectors albedo = decode_colours(
        tile->decal_count > 0 ? decal_colours(tile, x, y, ids, spots.rgba) : spots.rgba);
    if (shading->exposure != 1)
        albedo = scaled(albedo, every(shading->exposure));
    openness = choose(lanes_less(alpha, every(1)), every(1), openness);
    struct vectors light = light_matt(shading, albedo, spots.normal, sun, openness);
    if (tile->has_finishes) {
        floats finishes[4];
        gather_quads(tile->finishes, ids / SURFACE_FACES, finishes);
        const mask is_glossy = lanes_equal(bits_of(finishes[0]), every_int(FINISH_GLOSS));
        if (mask_bits(is_glossy))
            light =
                choose_vectors(is_glossy, add_gloss(shading, light, &spots, sun, openness), light);
        const mask is_graded = lanes_negative(FINISH_GRADED - 1 - bits_of(finishes[0]));
        if (mask_bits(is_graded)) {
            const struct spots copy = spots; /* so that the usual case keeps them in registers */
            light = choose_vectors(
                is_graded,
                add_graded(shading, light, albedo, &copy, sun, openness, bits_of(finishes[0])),
                light);
        }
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
