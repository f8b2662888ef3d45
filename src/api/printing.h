/* A root's outputs as text. */
#ifndef CORBEL_API_PRINTING_H
#define CORBEL_API_PRINTING_H

#include "src/api/film.h"
#include "src/ops/print.h"

/* Appends one output of a film that has arrived. A scene is its objects' matrices at the film's
 * frame. False after an error. */
bool film_print_output(const struct film *film, size_t output, enum print_style style,
                       struct text *out, struct diagnostics *list);

#endif
