#include "src/maths/curve.h"

#include <math.h>
#include <string.h>

/* A handle reaches this share of the way to the next key. */
#define HANDLE_SHARE (1 / 2.5614)

enum { MOST_STEPS = 60 };

const char *const interpolation_names[] = {"bezier", "linear", "constant", NULL};

struct handles {
    const double *before; /* the neighbouring keys; NULL at an end */
    const double *key;
    const double *after;
    double left; /* their reach, in frames */
    double right;
};

static struct handles handles_of(const double *keys, size_t count, size_t stride, size_t index)
{
    const double *key = keys + index * stride;
    const double *before = index > 0 ? key - stride : NULL;
    const double *after = index + 1 < count ? key + stride : NULL;
    const double a = fabs((before ? before : key + stride)[KEY_FRAME] - key[KEY_FRAME]);
    const double b = after ? after[KEY_FRAME] - key[KEY_FRAME] : a;
    return (struct handles){before, key, after, MIN(a, 5 * b) * HANDLE_SHARE,
                            MIN(b, 5 * a) * HANDLE_SHARE};
}

/* Level at the ends and where the curve turns, and never so steep that it overshoots. */
static double slope_of(const struct handles *handles, size_t value)
{
    if (!handles->before || !handles->after)
        return 0;
    const double p = handles->key[value] - handles->before[value];
    const double q = handles->after[value] - handles->key[value];
    if (p * q <= 0)
        return 0;
    const double a = handles->key[KEY_FRAME] - handles->before[KEY_FRAME];
    const double b = handles->after[KEY_FRAME] - handles->key[KEY_FRAME];
    const double steepest = MIN(fabs(p) / handles->left, fabs(q) / handles->right);
    return copysign(MIN(fabs(p / a + q / b) / 2, steepest), p);
}

/* Where the rising cubic with the control values 0, first, second and 1 reaches `goal`. */
static double solve(double first, double second, double goal)
{
    const double c1 = 3 * first;
    const double c2 = 3 * second - 2 * c1;
    const double c3 = 1 - c1 - c2;
    double low = 0;
    double high = 1;
    double t = goal;
    for (int i = 0; i < MOST_STEPS; i++) {
        const double miss = ((c3 * t + c2) * t + c1) * t - goal;
        const double next = t - miss / ((3 * c3 * t + 2 * c2) * t + c1);
        if (fabs(next - t) < 1e-7)
            return next;
        low = miss < 0 ? t : low;
        high = miss < 0 ? high : t;
        t = next > low && next < high ? next : (low + high) / 2;
    }
    return t;
}

void curve_at(const double *keys, size_t count, size_t width, double frame, double *values)
{
    const size_t stride = KEY_VALUES + width;
    size_t index = 0;
    while (index + 1 < count && keys[(index + 1) * stride + KEY_FRAME] <= frame)
        index++;
    const double *from = keys + index * stride;
    if (index + 1 == count || frame <= from[KEY_FRAME] ||
        from[KEY_INTERPOLATION] == INTERPOLATE_CONSTANT) {
        memcpy(values, from + KEY_VALUES, width * sizeof *values);
        return;
    }
    const double *to = from + stride;
    const double span = to[KEY_FRAME] - from[KEY_FRAME];
    const double share = (frame - from[KEY_FRAME]) / span;
    if (from[KEY_INTERPOLATION] == INTERPOLATE_LINEAR) {
        for (size_t i = KEY_VALUES; i < stride; i++)
            values[i - KEY_VALUES] = from[i] + (to[i] - from[i]) * share;
        return;
    }
    const struct handles first = handles_of(keys, count, stride, index);
    const struct handles second = handles_of(keys, count, stride, index + 1);
    const double t = solve(first.right / span, 1 - second.left / span, share);
    for (size_t i = KEY_VALUES; i < stride; i++) {
        const double rise = to[i] - from[i];
        const double leaving = slope_of(&first, i) * first.right;
        const double arriving = rise - slope_of(&second, i) * second.left;
        values[i - KEY_VALUES] =
            from[i] + t * (3 * (1 - t) * ((1 - t) * leaving + t * arriving) + t * t * rise);
    }
}
