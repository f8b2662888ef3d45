#include "raster/view/heat.h"

#include "raster/image/lettering.h"
#include "src/model/rgba.h"

#include <assert.h>
#include <stdio.h>

const char *const heat_names[] = {"none",  "triangles", "cost", "time",  "stack",
                                  "depth", "memory",    "tier", "state", NULL};

const char *const heat_by_names[] = {"auto", "model", "procedure", "row", NULL};

bool heat_adds_up(enum heat heat)
{
    return heat == HEAT_TRIANGLES || heat == HEAT_COST || heat == HEAT_TIME || heat == HEAT_MEMORY;
}

enum measure heat_measure(enum heat heat)
{
    static const enum measure measures[HEAT_COUNT] = {[HEAT_TRIANGLES] = MEASURE_TRIANGLES,
                                                      [HEAT_COST] = MEASURE_OPERATORS,
                                                      [HEAT_TIME] = MEASURE_MILLISECONDS,
                                                      [HEAT_MEMORY] = MEASURE_BYTES};
    assert(heat_adds_up(heat));
    return measures[heat];
}

double heat_of_account(enum heat heat, const struct account *account)
{
    return cost_measured(&account->cost, heat_measure(heat));
}

double heat_scale_for(enum heat heat, const struct ledger *ledger, enum account_kind kind)
{
    double most = 0;
    for (size_t i = 0; i < ledger->accounts[kind].count; i++)
        if (ledger->accounts[kind].items[i]->cost.triangles > 0)
            most = fmax(most, heat_of_account(heat, ledger->accounts[kind].items[i]));
    if (most == 0)
        return heat_usual_scale(heat);
    const double unit = pow(10, floor(log10(most)) - 1);
    return fmin(most, floor(most / unit) * unit);
}

const char *heat_unit(enum heat heat)
{
    static const char *const units[HEAT_COUNT] = {
        "",      "triangles", "operators",
        "ms",    "bytes",     "calls",
        "bytes", "tiers",     "(0 fine, 1 coarse, 2 unseen, 3 waiting, 4 failed)"};
    return units[heat];
}

double heat_usual_scale(enum heat heat)
{
    static const double scales[HEAT_COUNT] = {1,     5000, 2000,           0.5, 100000, 100,
                                              50000, 16,   SIGHTING_FAILED};
    return scales[heat];
}

double heat_of(enum heat heat, const struct selection *selection, const struct sighting *sighting)
{
    const struct tally tally = sighting_tally(sighting);
    const uint64_t triangles = sighting->failure ? tally.triangles : sighting_triangles(sighting);
    const double values[HEAT_COUNT] = {0,
                                       (double)triangles,
                                       (double)tally.operators,
                                       1000 * tally.seconds,
                                       (double)tally.stack_bytes,
                                       (double)tally.depth,
                                       (double)tally.bytes,
                                       selection_top_level(selection) -
                                           sighting_octant(sighting).level,
                                       sighting->state};
    return values[heat];
}

uint32_t heat_rgba(double share)
{
    if (share >= 1)
        return rgba_pack(255, 0, 0, RGBA_OPAQUE);
    return rgba_pack(rgba_byte(3 * share - 2), rgba_byte(3 * share - 1), rgba_byte(3 * share),
                     RGBA_OPAQUE);
}

void heat_draw_legend(struct image *image, double scale)
{
    enum { BAR = 60, RED = 6 };
    const int dot = MAX(image->height / 300, 1);
    const int top = image->height - 11 * dot;
    char digits[32];
    const int length = snprintf(digits, sizeof digits, "%g", scale);
    draw_rectangle(image, 2 * dot, top, (BAR + RED + 11 + 4 * length) * dot, 9 * dot, LABEL_PAPER);
    draw_letters(image, 4 * dot, top + 2 * dot, dot, "0");
    for (int i = 0; i < BAR + RED; i++)
        draw_rectangle(image, (9 + i) * dot, top + 2 * dot, dot, 5 * dot,
                       heat_rgba((double)i / BAR));
    draw_letters(image, (BAR + RED + 11) * dot, top + 2 * dot, dot, digits);
}
