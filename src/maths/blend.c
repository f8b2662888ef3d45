#include "src/maths/blend.h"

#include "src/maths/quaternion.h"

enum { MOST_POLAR_STEPS = 100 };

static struct linear mix(const struct linear *a, const struct linear *b, double share)
{
    struct linear mixed;
    for (int i = 0; i < 3; i++)
        mixed.columns[i] = vec3_step(vec3_scale(a->columns[i], 1 - share), b->columns[i], share);
    return mixed;
}

/* The polar decomposition: a rotation after a symmetric stretch, which holds any mirroring. */
static struct quaternion take_apart(const struct linear *map, struct linear *stretch)
{
    const double sign = linear_determinant(map) < 0 ? -1 : 1;
    struct linear rotation = linear_scaled(map, vec3(sign, sign, sign));
    for (int i = 0; i < MOST_POLAR_STEPS; i++) {
        const struct linear inverse = linear_inverse(&rotation);
        const struct linear mirror = linear_transposed(&inverse);
        double change = 0;
        for (int column = 0; column < 3; column++)
            change += vec3_length(vec3_subtract(mirror.columns[column], rotation.columns[column]));
        rotation = mix(&rotation, &mirror, 0.5);
        if (change < 1e-8)
            break;
    }
    const struct linear back = linear_transposed(&rotation);
    *stretch = linear_multiply(&back, map);
    return quaternion_of(&rotation);
}

struct affine affine_between(const struct affine *from, const struct affine *to, double share)
{
    const struct vec3 place = vec3_step(vec3_scale(from->move, 1 - share), to->move, share);
    /* What is flat has no rotation of its own. */
    if (linear_determinant(&from->linear) == 0 || linear_determinant(&to->linear) == 0)
        return (struct affine){mix(&from->linear, &to->linear, share), place};
    struct linear stretches[2];
    const struct quaternion first = take_apart(&from->linear, &stretches[0]);
    const struct quaternion second = take_apart(&to->linear, &stretches[1]);
    const struct linear rotation = quaternion_rotation(quaternion_between(first, second, share));
    const struct linear stretch = mix(&stretches[0], &stretches[1], share);
    return (struct affine){linear_multiply(&rotation, &stretch), place};
}
