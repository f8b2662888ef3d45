/* Vectors of three floats, for shading: directions, positions near the eye, and linear colours. */
#ifndef CORBEL_MATHS_VEC3F_H
#define CORBEL_MATHS_VEC3F_H

#include "src/maths/vec3.h"

struct vec3f {
    float x;
    float y;
    float z;
};

static inline struct vec3f vec3f(float x, float y, float z)
{
    return (struct vec3f){x, y, z};
}

static inline struct vec3f vec3f_of(struct vec3 a)
{
    return vec3f((float)a.x, (float)a.y, (float)a.z);
}

static inline struct vec3f vec3f_add(struct vec3f a, struct vec3f b)
{
    return vec3f(a.x + b.x, a.y + b.y, a.z + b.z);
}

static inline struct vec3f vec3f_scale(struct vec3f a, float factor)
{
    return vec3f(a.x * factor, a.y * factor, a.z * factor);
}

static inline struct vec3f vec3f_step(struct vec3f from, struct vec3f direction, float distance)
{
    return vec3f_add(from, vec3f_scale(direction, distance));
}

static inline float vec3f_dot(struct vec3f a, struct vec3f b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

/* The zero vector stays zero. */
static inline struct vec3f vec3f_unit(struct vec3f a)
{
    return vec3f_scale(a, 1 / sqrtf(vec3f_dot(a, a) + 1e-37F));
}

/* NaN gives 0. */
static inline float saturate(float x)
{
    const float positive = x > 0 ? x : 0;
    return positive < 1 ? positive : 1;
}

#endif
