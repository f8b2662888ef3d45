#include "src/mesh/halving.h"

#include "src/base/random.h"

enum { LEAST_SHARED_TRIANGLES = 16384, BLOCK = 16 };

/* Makes the first of a partition's swaps, a block at a time, without a branch for each comparison.
 */
static void swap_blocks(struct centre *centres, ptrdiff_t *left, ptrdiff_t *right, float pivot,
                        int axis)
{
    ptrdiff_t low = *left;
    ptrdiff_t high = *right;
    unsigned too_high = 0; /* a bit for each of the block from `low` up */
    unsigned too_low = 0;  /* and from `high` down */
    while (high - low >= 2 * BLOCK) {
        if (!too_high)
            UNROLLED_FOR (int i = 0; i < BLOCK; i++)
                too_high |= (unsigned)(centres[low + i].at[axis] >= pivot) << i;
        if (!too_low)
            UNROLLED_FOR (int i = 0; i < BLOCK; i++)
                too_low |= (unsigned)(centres[high - i].at[axis] <= pivot) << i;
        for (; too_high && too_low; too_high &= too_high - 1, too_low &= too_low - 1) {
            struct centre *first = &centres[low + __builtin_ctz(too_high)];
            struct centre *second = &centres[high - __builtin_ctz(too_low)];
            const struct centre swapped = *first;
            *first = *second;
            *second = swapped;
        }
        low += too_high ? 0 : BLOCK;
        high -= too_low ? 0 : BLOCK;
    }
    *left = low + (too_high ? __builtin_ctz(too_high) : 0);
    *right = high - (too_low ? __builtin_ctz(too_low) : 0);
}

/* Puts the `wanted` lowest along an axis first. */
static void select_lowest(struct centre *centres, ptrdiff_t count, ptrdiff_t wanted, int axis)
{
    uint64_t turn = 0;
    for (ptrdiff_t low = 0, high = count - 1; low < high;) {
        const float pivot =
            centres[low + (ptrdiff_t)(random_mix(turn++) % (uint64_t)(high - low + 1))].at[axis];
        ptrdiff_t left = low;
        ptrdiff_t right = high;
        swap_blocks(centres, &left, &right, pivot, axis);
        while (left <= right) {
            while (centres[left].at[axis] < pivot)
                left++;
            while (centres[right].at[axis] > pivot)
                right--;
            if (left > right)
                break;
            const struct centre swapped = centres[left];
            centres[left++] = centres[right];
            centres[right--] = swapped;
        }
        low = wanted > right ? left : low;
        high = wanted < left ? right : high;
    }
}

/* Judged from a sample of them. */
static int longest_axis(const struct centre *centres, size_t count)
{
    struct bounds bounds = bounds_empty();
    for (size_t i = 0; i < count; i += count / 256 | 1)
        bounds_include(&bounds, vec3(centres[i].at[0], centres[i].at[1], centres[i].at[2]));
    const struct vec3 size = bounds_size(&bounds);
    return size.x >= size.y && size.x >= size.z ? 0 : size.y >= size.z ? 1 : 2;
}

int centres_halve(struct centre *centres, size_t count, size_t wanted)
{
    const int axis = longest_axis(centres, count);
    select_lowest(centres, (ptrdiff_t)count, (ptrdiff_t)wanted, axis);
    return axis;
}

struct halves {
    struct pool *pool;
    struct centre *centres[2];
    size_t counts[2];
};

static void arrange_half(void *context, size_t index, int thread)
{
    (void)thread;
    const struct halves *halves = context;
    centres_arrange(halves->pool, halves->centres[index], halves->counts[index]);
}

/* The first half is a power of two of patches, which is
 * how the joiner will pair them up. */
void centres_arrange(struct pool *pool, struct centre *centres, size_t count)
{
    if (count <= PATCH_MAX_TRIANGLES)
        return;
    size_t half = PATCH_MAX_TRIANGLES;
    while (2 * half < count)
        half *= 2;
    centres_halve(centres, count, half);
    struct halves halves = {pool, {centres, centres + half}, {half, count - half}};
    pool_for(count > LEAST_SHARED_TRIANGLES ? pool : NULL, 2, arrange_half, &halves);
}
