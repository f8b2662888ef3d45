/* Vectors of three doubles. */
#ifndef CORBEL_MATHS_VEC3_H
#define CORBEL_MATHS_VEC3_H

#include "src/base/common.h"
#include "src/base/random.h"

#include <math.h>

struct vec3 {
    union {
        struct {
            double x;
            double y;
            double z;
        };
        double at[3];
    };
};

static inline struct vec3 vec3(double x, double y, double z)
{
    return (struct vec3){.x = x, .y = y, .z = z};
}

static inline struct vec3 vec3_add(struct vec3 a, struct vec3 b)
{
    return vec3(a.x + b.x, a.y + b.y, a.z + b.z);
}

static inline struct vec3 vec3_subtract(struct vec3 a, struct vec3 b)
{
    return vec3(a.x - b.x, a.y - b.y, a.z - b.z);
}

static inline struct vec3 vec3_multiply(struct vec3 a, struct vec3 b)
{
    return vec3(a.x * b.x, a.y * b.y, a.z * b.z);
}

static inline struct vec3 vec3_scale(struct vec3 a, double factor)
{
    return vec3(a.x * factor, a.y * factor, a.z * factor);
}

static inline struct vec3 vec3_divide(struct vec3 a, double divisor)
{
    return vec3(a.x / divisor, a.y / divisor, a.z / divisor);
}

/* from + direction * distance */
static inline struct vec3 vec3_step(struct vec3 from, struct vec3 direction, double distance)
{
    return vec3_add(from, vec3_scale(direction, distance));
}

static inline struct vec3 vec3_min(struct vec3 a, struct vec3 b)
{
    return vec3(MIN(a.x, b.x), MIN(a.y, b.y), MIN(a.z, b.z));
}

static inline struct vec3 vec3_max(struct vec3 a, struct vec3 b)
{
    return vec3(MAX(a.x, b.x), MAX(a.y, b.y), MAX(a.z, b.z));
}

static inline struct vec3 vec3_abs(struct vec3 a)
{
    return vec3(fabs(a.x), fabs(a.y), fabs(a.z));
}

static inline double vec3_dot(struct vec3 a, struct vec3 b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline struct vec3 vec3_cross(struct vec3 a, struct vec3 b)
{
    return vec3(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}

static inline double vec3_length(struct vec3 a)
{
    return sqrt(vec3_dot(a, a));
}

/* The zero vector stays zero. */
static inline struct vec3 vec3_unit(struct vec3 a)
{
    const double length = vec3_length(a);
    return length > 0 ? vec3_divide(a, length) : a;
}

static inline bool vec3_equal(struct vec3 a, struct vec3 b)
{
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

/* The same for vectors that are equal. */
static inline uint64_t vec3_hash(struct vec3 a)
{
    uint64_t hash = 0;
    for (int i = 0; i < 3; i++) {
        const union {
            double number;
            uint64_t bits;
        } part = {a.at[i] + 0.0};
        hash = random_mix(hash ^ part.bits);
    }
    return hash;
}

/* Zero times anything finite is zero; times the rest it is NaN. */
static inline bool vec3_is_finite(struct vec3 a)
{
    return a.x * 0 + a.y * 0 + a.z * 0 == 0;
}

#endif
