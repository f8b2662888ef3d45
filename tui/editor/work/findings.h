/* What a picture's blocks came to, in a form that outlasts them. */
#ifndef CORBEL_TUI_EDITOR_WORK_FINDINGS_H
#define CORBEL_TUI_EDITOR_WORK_FINDINGS_H

#include "src/api/viewer.h"

struct findings {
    uint64_t triangles;
    uint64_t lines;
    size_t models;
    int deepest_tier;
    bool is_incomplete;
    size_t failures;
    struct text failure; /* the first one's cause */
    struct verdicts verdicts;
    struct text node; /* the census of the highlighted one */
    uint64_t models_in_node;
    struct heat_map heat_map;
    struct text hottest; /* procedures or rows, if the heat is by those */

    /* Of the model at the crosshair, or in the middle. */
    bool has_spot;
    struct vec3 spot_point;
    struct inspection spot_node; /* highlights the one that it belongs to */
    double spot_heats[HEAT_COUNT];
    struct text spot_name;    /* of its procedure */
    struct text spot_account; /* its heat, procedure and row, if the heat is by those */
};

/* For a viewer that has chosen. `spot` is in fractions of the picture. */
void findings_take(struct findings *findings, const struct viewer *viewer, const double spot[2]);
void findings_free(struct findings *findings);

#endif
