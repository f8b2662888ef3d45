/* Stepping a literal up and down. */
#ifndef CORBEL_EDIT_NUDGE_H
#define CORBEL_EDIT_NUDGE_H

#include "src/syntax/document.h"

struct nudge {
    double step;
    bool whole; /* it has to stay an Int */
    bool has_range;
    double low; /* a number inside the range stays inside */
    double high;
};

/* False unless it is a number as written, with or without a unit. */
bool literal_number(const struct expr *expr, double *number);

/* Whether it is a number, a Bool or an axis, as written. */
bool nudge_applies(const struct expr *expr);

/* A power of ten that suits the literal's size and the nudge's range. */
double nudge_usual_step(const struct nudge *nudge, const struct expr *expr);

/* The text of a number in the unit of a literal. */
const char *nudge_text_for(struct arena *arena, const struct expr *expr, double number);

/* The literal's text after so many steps. A number keeps its digits, up to 18; a Bool flips, and an
 * axis goes round. */
const char *nudge_text(struct arena *arena, const struct nudge *nudge, const struct expr *expr,
                       double steps);

#endif
