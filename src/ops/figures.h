/* What the operators on outlines share. All of it works in the call's scratch memory. */
#ifndef CORBEL_OPS_FIGURES_H
#define CORBEL_OPS_FIGURES_H

#include "src/mesh/figure_make.h"
#include "src/ops/modelling.h"

/* Pin 0 or 1, which is one outline or a list of them. */
bool pin_outlines(struct op_call *call, uint32_t index, outline_loops *loops);

/* An empty one. */
static inline struct figure new_figure(struct op_call *call, struct vec3 normal)
{
    return (struct figure){&call->scratch, call->stop, .normal = normal};
}

/* After figure_make or figure_wind has failed. Returns false. */
bool fail_for_figure(struct op_call *call);

bool make_figure(struct op_call *call, struct figure *figure, const outline_loops *first,
                 const outline_loops *second, enum figure_rule rule);

/* What pin 0 encloses, in its own plane. */
bool pin_figure(struct op_call *call, struct figure *figure);

/* The same of pins 0 and 1 together. */
bool pins_figure(struct op_call *call, enum figure_rule rule, struct figure *figure);

/* These free the scratch memory. */
bool give_outlines(struct op_call *call, const outline_loops *loops);

/* The outlines of what some edges wind round: see figure_wind. */
bool give_wound(struct op_call *call, struct figure *figure, strand_list *strands);

#endif
