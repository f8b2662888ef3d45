#include "src/maths/noise.h"

/* The slope at a lattice point has three parts in -1..1, cut from one hash. */
static double slope_towards(uint64_t hash, struct vec3 step)
{
    double sum = 0;
    UNROLLED_FOR (int i = 0; i < 3; i++)
        sum += ((double)(int32_t)(hash >> (20 * i) & 0xfffff) * 0x1p-19 - 1) * step.at[i];
    return sum;
}

static double gradient_noise(uint64_t seed, struct vec3 point)
{
    uint64_t hashes[8] = {seed};
    double weights[8] = {1};
    struct vec3 within;
    UNROLLED_FOR (int i = 0; i < 3; i++) {
        const double bounded = point.at[i] < 0x1p60 ? MAX(point.at[i], -0x1p60) : 0x1p60;
        const int64_t cell = (int64_t)bounded - ((double)(int64_t)bounded > bounded);
        const double t = bounded - (double)cell;
        const double eased = t * t * t * (t * (t * 6 - 15) + 10);
        within.at[i] = t;
        /* Each axis doubles the corners. */
        UNROLLED_FOR (int near = 0; near < 1 << i; near++) {
            hashes[near + (1 << i)] = random_mix(hashes[near] + (uint64_t)cell + 1);
            hashes[near] = random_mix(hashes[near] + (uint64_t)cell);
            weights[near + (1 << i)] = weights[near] * eased;
            weights[near] *= 1 - eased;
        }
    }
    double sum = 0;
    UNROLLED_FOR (int corner = 0; corner < 8; corner++)
        sum += weights[corner] *
               slope_towards(hashes[corner],
                             vec3_subtract(within, vec3(corner & 1, corner >> 1 & 1, corner >> 2)));
    return sum;
}

double noise_at(const struct noise *noise, struct vec3 point)
{
    /* The noise is 0 on its lattice, which this keeps away from round numbers. */
    const struct vec3 shift = vec3(0.3183, 0.5772, 0.7071);
    double sum = 0;
    double heights = 0;
    double height = 1;
    for (int octave = 0; octave < noise->octaves; octave++) {
        point = vec3_add(point, shift);
        sum += height * gradient_noise(random_branch(noise->seed, (uint64_t)octave), point);
        heights += height;
        height *= noise->roughness;
        point = vec3_scale(point, noise->lacunarity);
    }
    return fmax(fmin(1.5 * sum / heights, 1), -1);
}
