/* Random numbers, choices and noise. */
#include "src/ops/chance.h"
#include "src/maths/noise.h"
#include "src/ops/table.h"

#include <inttypes.h>

static bool random_between(struct op_call *call)
{
    const double low = pin_float(call, 1);
    const double high = pin_float(call, 2);
    const double drawn = low + (high - low) * random_unit((uint64_t)pin_int(call, 0));
    if (UNLIKELY(drawn == high)) /* rounding can reach it */
        return give_float(call, low);
    return give_float(call, drawn);
}

static bool reseed(struct op_call *call)
{
    uint64_t seed = (uint64_t)pin_int(call, 0);
    if (call->use->operand_count == 1)
        return give_int(call, (int64_t)random_mix(~seed));
    seed = random_branch(seed, (uint64_t)pin_int(call, 1));
    for (uint32_t i = 2; UNLIKELY(i < call->use->operand_count); i++)
        seed = random_branch(seed, (uint64_t)pin_int(call, i));
    return give_int(call, (int64_t)seed);
}

static bool random_int(struct op_call *call)
{
    const int64_t low = pin_int(call, 1);
    const int64_t high = pin_int(call, 2);
    if (low > high)
        return op_fail(call, "there is no whole number from %" PRId64 " up to %" PRId64, low, high);
    const uint64_t count = (uint64_t)high - (uint64_t)low + 1;
    const uint64_t bits = random_mix((uint64_t)pin_int(call, 0));
    return give_int(call, (int64_t)((uint64_t)low + (count ? bits % count : bits)));
}

static bool chance(struct op_call *call)
{
    return give_int(call, random_unit((uint64_t)pin_int(call, 0)) < pin_float(call, 1));
}

static bool pick_by_weight(struct op_call *call, const struct block *list, size_t *index)
{
    const double *weights = (const double *)list->items;
    double total = 0;
    for (size_t i = 0; i < list->count; i++) {
        if (weights[i] < 0)
            return op_fail(call, "a weight cannot be negative, but one is %g", weights[i]);
        total += weights[i];
    }
    if (total == 0 || !isfinite(total))
        return op_fail(call, "the weights add up to %g", total);
    double left = total * random_unit((uint64_t)pin_int(call, 0));
    for (size_t i = 0; i < list->count && left >= 0; i++) {
        *index = weights[i] > 0 ? i : *index;
        left -= weights[i];
    }
    call->fuel -= (int64_t)list->count;
    return true;
}

static bool pick(struct op_call *call)
{
    const struct block *list = pin_list(call, 1);
    const struct block *weights = pin_list(call, 2);
    if (list->count == 0)
        return op_fail(call, "there is nothing to pick from an empty list");
    if (weights->count > 0 && weights->count != list->count)
        return op_fail(call, "the list has %zu item%s, but there are %zu weights", list->count,
                       plural(list->count), weights->count);
    size_t index = random_mix((uint64_t)pin_int(call, 0)) % list->count;
    if (weights->count > 0 && !pick_by_weight(call, weights, &index))
        return false;
    const uint32_t bytes = type_bytes(call->use->output);
    value_copy(op_result(call), list->items + index * bytes, bytes);
    return true;
}

static bool shuffle(struct op_call *call)
{
    const struct block *list = pin_list(call, 1);
    const uint32_t bytes = type_bytes(type_item(call->use->output));
    char *items = give_list(call, list->count);
    for (size_t i = 0; i < list->count; i++) {
        if (!op_may_continue(call))
            return false;
        const size_t place = random_branch((uint64_t)pin_int(call, 0), i) % (i + 1);
        if (place != i)
            value_copy(items + i * bytes, items + place * bytes, bytes);
        value_copy(items + place * bytes, list->items + i * bytes, bytes);
    }
    return true;
}

bool pins_noise(struct op_call *call, uint32_t first, struct noise *noise)
{
    uint32_t octaves;
    if (!pin_count(call, first + 1, "the number of octaves", 1, NOISE_MAX_OCTAVES, &octaves))
        return false;
    *noise = (struct noise){(uint64_t)pin_int(call, first), (int)octaves,
                            CLAMP(pin_float(call, first + 2), 0, 100), pin_float(call, first + 3)};
    return true;
}

static bool noise(struct op_call *call)
{
    struct noise noise;
    return pins_noise(call, 1, &noise) && give_float(call, noise_at(&noise, pin_vector(call, 0)));
}

static const struct op ops[] = {
    {"random", "(seed: Int, low: Float = 0, high: Float = 1) -> (result: Float)", random_between,
     .help = "A uniform random number from low up to, but not including, high. The same seed "
             "always gives the same number.",
     .example = "random(7, 2, 5)"},
    {"reseed", "(seed: Int, n: Int...) -> (seed: Int)", reseed,
     .help = "An unrelated seed for each run of n. Give each part of a model its own.",
     .example = "reseed(7, 1, 2)"},
    {"random_int", "(seed: Int, low: Int, high: Int) -> (result: Int)", random_int,
     .help = "A random whole number from low to high, both included.",
     .example = "random_int(7, 1, 6)"},
    {"chance", "(seed: Int, probability: Float = 0.5) -> (result: Bool)", chance,
     .help = "True for this share of all seeds.", .example = "chance(7, 0.9)"},
    {"pick", "(seed: Int, list: [T], weights: [Float] = []) -> (item: T)", pick,
     .help = "A random item. With weights, each is as likely as its weight.",
     .example = "pick(7, [\"oak\", \"ash\", \"elm\"], [5, 1, 1])"},
    {"shuffle", "(seed: Int, list: [T]) -> (list: [T])", shuffle,
     .help = "The items in a random order.", .example = "shuffle(7, range(5))"},
    {"noise",
     "(at: Vector, seed: Int = 0, octaves: Int = 1, roughness: Float = 0.5, "
     "lacunarity: Float = 2) -> (result: Float)",
     noise,
     .help = "Smooth random hills and hollows within -1..1, about 1 apart. Each further "
             "octave adds features that are lacunarity times as close and roughness times as"
             " high.",
     .example = "noise((0.5, 2, 0), octaves: 3)"},
};

const struct op_family chance_ops = {"Chance", ops, COUNT_OF(ops)};
