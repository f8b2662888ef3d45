/* Tracing one sheet: cutting the solids around it with its plane, and sweeping that. */
#ifndef CORBEL_SOLID_TRACE_H
#define CORBEL_SOLID_TRACE_H

#include "src/solid/sheets.h"

/* The flats are given by their numbers. The sheet's lists are in the worker's arena. */
void trace_sheet(const struct surface *surface, struct worker *worker, const uint32_t *flats,
                 uint32_t count, double step, struct sheet *sheet);

/* For a triangle that touches nothing. */
bool triangle_stays(const struct surface *surface, struct worker *worker, uint32_t triangle);

#endif
