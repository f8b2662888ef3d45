/* Random numbers as hashes of a seed. Users' models depend on these exact values. */
#ifndef CORBEL_BASE_RANDOM_H
#define CORBEL_BASE_RANDOM_H

#include <stdint.h>

/* One step of SplitMix64 (Steele, Lea and Flood): a bijection that mixes every bit. */
static inline uint64_t random_mix(uint64_t bits)
{
    bits += 0x9e3779b97f4a7c15;
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
    return bits ^ bits >> 31;
}

/* Uniform in [0, 1). */
static inline double random_unit(uint64_t seed)
{
    return (double)(int64_t)(random_mix(seed) >> 11) * 0x1p-53;
}

/* A seed unrelated to `seed`, to its own random number and to those of other branches. */
static inline uint64_t random_branch(uint64_t seed, uint64_t branch)
{
    return random_mix(random_mix(~seed) + branch);
}

#endif
