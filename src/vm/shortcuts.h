/* The functions of compile/shortcut.h. Each is false if the operator has to do it after all. */
#ifndef CORBEL_VM_SHORTCUTS_H
#define CORBEL_VM_SHORTCUTS_H

#include "src/base/random.h"
#include "src/ops/value.h"

ALWAYS_INLINE bool put_float(void *result, double number)
{
    *(double *)result = number;
    return isfinite(number);
}

ALWAYS_INLINE bool shortcut_add_ints(void *result, const void *a, const void *b)
{
    return !__builtin_add_overflow(*(const int64_t *)a, *(const int64_t *)b, (int64_t *)result);
}

ALWAYS_INLINE bool shortcut_subtract_ints(void *result, const void *a, const void *b)
{
    return !__builtin_sub_overflow(*(const int64_t *)a, *(const int64_t *)b, (int64_t *)result);
}

ALWAYS_INLINE bool shortcut_multiply_ints(void *result, const void *a, const void *b)
{
    return !__builtin_mul_overflow(*(const int64_t *)a, *(const int64_t *)b, (int64_t *)result);
}

ALWAYS_INLINE bool shortcut_add(void *result, const void *a, const void *b)
{
    return put_float(result, *(const double *)a + *(const double *)b);
}

ALWAYS_INLINE bool shortcut_subtract(void *result, const void *a, const void *b)
{
    return put_float(result, *(const double *)a - *(const double *)b);
}

ALWAYS_INLINE bool shortcut_multiply(void *result, const void *a, const void *b)
{
    return put_float(result, *(const double *)a * *(const double *)b);
}

ALWAYS_INLINE bool shortcut_divide(void *result, const void *a, const void *b)
{
    return put_float(result, *(const double *)a / *(const double *)b);
}

ALWAYS_INLINE bool shortcut_less(void *result, const void *a, const void *b)
{
    *(int64_t *)result = *(const double *)a < *(const double *)b;
    return true;
}

ALWAYS_INLINE bool shortcut_greater(void *result, const void *a, const void *b)
{
    *(int64_t *)result = *(const double *)a > *(const double *)b;
    return true;
}

ALWAYS_INLINE bool shortcut_scale(void *result, const void *a, const void *b)
{
    const struct vec3 scaled = vec3_scale(*(const struct vec3 *)b, *(const double *)a);
    *(struct vec3 *)result = scaled;
    return isfinite(scaled.x + scaled.y + scaled.z);
}

ALWAYS_INLINE bool shortcut_widen(void *result, const void *a, const void *same)
{
    (void)same;
    *(double *)result = (double)*(const int64_t *)a;
    return true;
}

ALWAYS_INLINE bool shortcut_measure(void *result, const void *a, const void *same)
{
    (void)same;
    *(struct length *)result = (struct length){.metres = *(const double *)a};
    return true;
}

ALWAYS_INLINE bool shortcut_reseed(void *result, const void *seed, const void *branch)
{
    *(uint64_t *)result = random_branch(*(const uint64_t *)seed, *(const uint64_t *)branch);
    return true;
}

ALWAYS_INLINE bool shortcut_random(void *result, const void *seed, const void *ends)
{
    const double low = ((const double *)ends)[0];
    const double high = ((const double *)ends)[1];
    const double drawn = low + (high - low) * random_unit(*(const uint64_t *)seed);
    *(double *)result = drawn;
    return low <= drawn && drawn < high;
}

#endif
