/* What a number in a file means. */
#ifndef CORBEL_IO_UNIT_H
#define CORBEL_IO_UNIT_H

#include "src/base/common.h"

enum unit { UNIT_METRE, UNIT_CENTIMETRE, UNIT_MILLIMETRE, UNIT_INCH, UNIT_COUNT };

/* Such as "mm". NULL ends them. */
extern const char *const unit_symbols[];

/* Such as "millimetres". */
const char *unit_plural(enum unit unit);

double unit_in_metres(enum unit unit);

#endif
