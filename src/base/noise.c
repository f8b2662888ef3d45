#include "src/base/noise.h"

/* The slope at a lattice point has three parts in -1..1, cut from one hash. */
static double slope_towards(uint64_t hash, struct vec3 step)
{
    double sum = 0;
    for (int i = 0; i < 3; i++)
        sum += ((double)(int32_t)(hash >> (20 * i) & 0xfffff) * 0x1p-19 - 1) * step.at[i];
    return sum;
}

static double gradient_noise(uint64_t seed, struct vec3 point)
{
    uint64_t cell[3];
    struct vec3 within;
    struct vec3 eased;
    for (int i = 0; i < 3; i++) {
        const double bounded = fmax(fmin(point.at[i], 0x1p60), -0x1p60);
        const double t = bounded - floor(bounded);
        cell[i] = (uint64_t)(int64_t)floor(bounded);
        within.at[i] = t;
        eased.at[i] = t * t * t * (t * (t * 6 - 15) + 10);
    }
    double sum = 0;
    for (unsigned corner = 0; corner < 8; corner++) {
        uint64_t hash = seed;
        double weight = 1;
        struct vec3 step;
        for (unsigned i = 0; i < 3; i++) {
            const unsigned far = corner >> i & 1;
            hash = random_mix(hash + cell[i] + far);
            weight *= far ? eased.at[i] : 1 - eased.at[i];
            step.at[i] = within.at[i] - far;
        }
        sum += weight * slope_towards(hash, step);
    }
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
