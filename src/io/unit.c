#include "src/io/unit.h"

const char *const unit_symbols[] = {"m", "cm", "mm", "in", NULL};

const char *unit_plural(enum unit unit)
{
    static const char *const names[UNIT_COUNT] = {"metres", "centimetres", "millimetres", "inches"};
    return names[unit];
}

double unit_in_metres(enum unit unit)
{
    static const double metres[UNIT_COUNT] = {1, 0.01, 0.001, 0.0254};
    return metres[unit];
}
