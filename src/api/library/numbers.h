/* Values as plain runs of numbers, which is how a host gives and takes them. */
#ifndef CORBEL_API_LIBRARY_NUMBERS_H
#define CORBEL_API_LIBRARY_NUMBERS_H

#include "src/base/array.h"
#include "src/base/text.h"
#include "src/ops/value.h"

typedef ARRAY(double) number_list;

/* How many numbers one value has; 0 if it is not made of numbers. */
size_t numbers_in(enum type_base base);

/* Appends an expression for one such value. NULL, or else what is wrong with the numbers. */
const char *numbers_spell(struct text *out, enum type_base base, const double *numbers);

/* Appends those of a value, through any lists, to a list on the heap. False if it holds anything
 * that is not made of numbers, or there would be more than `most`. */
bool numbers_gather(number_list *list, struct type type, const void *value, size_t most);

#endif
