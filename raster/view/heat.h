/* Colouring each model, procedure or row by what it cost. */
#ifndef CORBEL_RASTER_VIEW_HEAT_H
#define CORBEL_RASTER_VIEW_HEAT_H

#include "raster/image/image.h"
#include "src/detail/census.h"
#include "src/detail/ledger.h"

enum heat {
    HEAT_NONE,
    HEAT_TRIANGLES,
    HEAT_COST,
    HEAT_TIME,
    HEAT_STACK,
    HEAT_DEPTH,
    HEAT_MEMORY,
    HEAT_TIER,
    HEAT_STATE,
    HEAT_COUNT
};

/* What has one colour. Left to itself, that is a row unless the model has details. */
enum heat_by { HEAT_BY_AUTO, HEAT_BY_MODEL, HEAT_BY_PROCEDURE, HEAT_BY_ROW, HEAT_BY_COUNT };

/* NULL ends each. */
extern const char *const heat_names[];
extern const char *const heat_by_names[];

/* What a picture's heat has turned out to be. */
struct heat_map {
    enum heat_by by;
    double scale;
};

static inline bool heat_is_by_account(enum heat_by by)
{
    return by == HEAT_BY_PROCEDURE || by == HEAT_BY_ROW;
}

static inline enum account_kind heat_account_kind(enum heat_by by)
{
    return by == HEAT_BY_ROW ? ACCOUNT_OF_ROW : ACCOUNT_OF_PROCEDURE;
}

/* Whether procedures and rows have this heat. The next two are only for those that they have. */
bool heat_adds_up(enum heat heat);
enum measure heat_measure(enum heat heat);
double heat_of_account(enum heat heat, const struct account *account);

/* The heat of the hottest account that makes geometry, rounded down to two digits. */
double heat_scale_for(enum heat heat, const struct ledger *ledger, enum account_kind kind);

/* Such as "ms". */
const char *heat_unit(enum heat heat);
double heat_usual_scale(enum heat heat);

double heat_of(enum heat heat, const struct selection *selection, const struct sighting *sighting);

/* Black, blue, cyan and white as the share of the scale goes from 0 to 1, and red from there. */
uint32_t heat_rgba(double share);

/* Lays a bar of those colours, with the scale, in a corner of the picture. */
void heat_draw_legend(struct image *image, double scale);

#endif
