/* Smooth random hills and hollows. Users' models depend on these exact values. */
#ifndef CORBEL_MATHS_NOISE_H
#define CORBEL_MATHS_NOISE_H

#include "src/maths/vec3.h"

enum { NOISE_MAX_OCTAVES = 16 };

struct noise {
    uint64_t seed;
    int octaves;
    double roughness;  /* each octave's height over that of the one before */
    double lacunarity; /* the same for its frequency */
};

/* Within -1..1. The largest features are about 1 apart. */
double noise_at(const struct noise *noise, struct vec3 point);

#endif
