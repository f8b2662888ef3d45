#include "src/edit/nudge.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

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

const char *nudge_text(struct arena *arena, const struct nudge *nudge, const struct expr *expr,
                       double steps)
{
    static const char *const axes[] = {"X", "Y", "Z", "-X", "-Y", "-Z"};
    double from;
    if (expr->kind == EXPR_BOOL)
        return expr->integer ? "false" : "true";
    if (!literal_number(expr, &from))
        return axes[(axis_of(expr) + (steps > 0 ? 1 : 5)) % 6];
    if (nudge->whole && expr->kind == EXPR_INT)
        return nudge_whole(arena, nudge, expr->integer, steps * nudge->step);

    /* Fourteen digits drop the dust that adding decimals leaves, but for what is left near zero. */
    double to = limited(nudge, from, from + steps * nudge->step);
    to = !isfinite(to) ? from : fabs(to) < nudge->step * 1e-9 ? 0 : to;
    const char *digits = arena_format(arena, "%.14g", to);
    const char *ending = expr->kind == EXPR_PERCENT ? "%" : expr->kind == EXPR_SHARES ? "fr" : "";
    if (expr->kind == EXPR_FLOAT && !strpbrk(digits, ".e"))
        ending = ".0";
    return arena_format(arena, "%s%s", digits, ending);
}
