/* A finished model as one solid: its union, and the measures of that. The work runs on the film's
 * pool, within a budget of its own. */
#ifndef CORBEL_API_UNITING_H
#define CORBEL_API_UNITING_H

#include "src/api/film.h"
#include "src/solid/boolean.h"

/* Zero it before use. It must stay where it is, and the model that it was made of must outlast it.
 */
struct united_model {
    const struct part *part; /* NULL if it is empty */
    struct budget budget;
    struct geometry *geometries;
    int geometry_count;
};

/* False after an error. Free the result either way. */
bool unite_model(const struct film *film, const struct part *model, struct stop *stop,
                 struct united_model *united, struct diagnostics *list);

void united_model_free(struct united_model *united);

enum measuring { MEASURED, MEASURING_OPEN, MEASURING_STOPPED, MEASURING_TOO_LARGE };

/* Of the film's model, whose details are all built. If it is open, says where in `opening`. */
enum measuring measure_model(const struct film *film, struct stop *stop,
                             struct solid_measures *measures, struct text *opening);

#endif
