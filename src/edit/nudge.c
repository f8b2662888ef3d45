#include "src/edit/nudge.h"

#include <assert.h>
#include <float.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#define DIGITS "0123456789"

enum { MOST_PLACES = 400 };

#if LDBL_DIG < 18
enum { SURE_DIGITS = LDBL_DIG };
#else
enum { SURE_DIGITS = 18 };
#endif

bool literal_number(const struct expr *expr, double *number)
{
    if (!expr || expr->kind > EXPR_SHARES)
        return false;
    *number = expr->kind == EXPR_INT ? (double)expr->integer : expr->number;
    return true;
}

/* 0 to 2 for X to Z, 3 to 5 for their negatives, or -1. */
static int axis_of(const struct expr *expr)
{
    const bool negated = expr->kind == EXPR_OPERATOR && strcmp(expr->name.text, "unary -") == 0;
    const struct expr *axis = negated ? expr->operands.items[0].value : expr;
    return axis->kind == EXPR_AXIS ? (int)axis->integer + (negated ? 3 : 0) : -1;
}

bool nudge_applies(const struct expr *expr)
{
    return expr && (expr->kind <= EXPR_BOOL || axis_of(expr) >= 0);
}

double nudge_usual_step(const struct nudge *nudge, const struct expr *expr)
{
    double number = 0;
    literal_number(expr, &number);
    const double size = fabs(number);
    double step = size > 0 ? pow(10, floor(log10(size / (size < 3 ? 3 : 30)))) : 0.1;
    step = size >= 3 || expr->kind == EXPR_PERCENT ? fmax(step, 1) : step;
    if (nudge->has_range && nudge->high > nudge->low)
        step = pow(10, round(log10(nudge->high / 20 - nudge->low / 20)));
    return nudge->whole ? fmax(step, 1) : step;
}

static double limited(const struct nudge *nudge, double from, double to)
{
    const bool inside = nudge->has_range && from >= nudge->low && from <= nudge->high;
    return inside ? CLAMP(to, nudge->low, nudge->high) : to;
}

static const char *nudge_whole(struct arena *arena, const struct nudge *nudge, int64_t from,
                               double by)
{
    by = copysign(fmax(round(fabs(by)), 1), by);
    const double aimed = (double)from + by;
    if (limited(nudge, (double)from, aimed) != aimed)
        by = trunc(limited(nudge, (double)from, aimed) - (double)from);
    int64_t to;
    if (fabs(by) > 0x1p62 || __builtin_add_overflow(from, (int64_t)by, &to))
        to = from;
    return arena_format(arena, "%" PRId64, to);
}

/* To how many places after the point a number without a sign is written. */
static int places_of(const char *number)
{
    number += strspn(number, DIGITS);
    const size_t written = *number == '.' ? strspn(++number, DIGITS) : 0;
    const char *after = number + written;
    const double exponent = *after == 'e' || *after == 'E' ? strtod(after + 1, NULL) : 0;
    return (int)CLAMP((double)written - exponent, 0, MOST_PLACES);
}

/* The sum as it would be done on paper. A long double holds more digits than any double needs, and
 * rounding to the places of the two terms drops the dust that binary fractions leave. */
static const char *decimal_sum(struct arena *arena, const struct expr *literal, double from,
                               double by)
{
    const char *written = arena_string(arena, span_text(literal->at), span_length(literal->at));
    token_list tokens = {0};
    tokenise(arena, &(struct source){"", written, span_length(literal->at)}, &tokens,
             &(token_list){0});
    const char *first = written + tokens.items[tokens.items[0].kind == TOKEN_MINUS].begin;
    const char *second = arena_format(arena, "%.12g", fabs(by));
    const long double sum =
        copysignl(strtold(first, NULL), from) + copysignl(strtold(second, NULL), by);
    const char *rounded =
        arena_format(arena, "%.*Lf", MAX(places_of(first), places_of(second)), sum);
    return arena_format(arena, "%.*Lg", SURE_DIGITS, strtold(rounded, NULL) + 0.0L); /* not -0 */
}

static const char *with_ending(struct arena *arena, const struct expr *expr, const char *digits)
{
    const char *ending = expr->kind == EXPR_PERCENT ? "%" : expr->kind == EXPR_SHARES ? "fr" : "";
    if (expr->kind == EXPR_FLOAT && !strpbrk(digits, ".e"))
        ending = ".0";
    return arena_format(arena, "%s%s", digits, ending);
}

const char *nudge_text_for(struct arena *arena, const struct expr *expr, double number)
{
    return with_ending(arena, expr, arena_format(arena, "%.*g", DBL_DIG, number + 0.0));
}

const char *nudge_text(struct arena *arena, const struct nudge *nudge, const struct expr *expr,
                       double steps)
{
    static const char *const axes[] = {"X", "Y", "Z", "-X", "-Y", "-Z"};
    assert(nudge_applies(expr));
    double from;
    if (expr->kind == EXPR_BOOL)
        return expr->integer ? "false" : "true";
    if (!literal_number(expr, &from))
        return axes[(axis_of(expr) + (steps > 0 ? 1 : 5)) % 6];
    const double by = steps * nudge->step;
    if (nudge->whole && expr->kind == EXPR_INT)
        return nudge_whole(arena, nudge, expr->integer, by);
    if (limited(nudge, from, from + by) != from + by)
        return nudge_text_for(arena, expr, limited(nudge, from, from + by));
    return with_ending(arena, expr, decimal_sum(arena, expr, from, isfinite(from + by) ? by : 0));
}
