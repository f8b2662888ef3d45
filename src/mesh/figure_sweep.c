#include "src/mesh/figure_sweep.h"

#include <assert.h>

struct figure_sweep figure_sweep_start(const struct figure *figure)
{
    return (struct figure_sweep){figure,
                                 .crossing = edge_order_new(figure->arena, figure->edges.count)};
}

static bool passes_under(const void *context, uint32_t number)
{
    const struct figure_sweep *sweep = context;
    const struct figure_edge *edge = &sweep->figure->edges.items[number];
    return figure_turn(sweep->figure, edge->low, edge->high, sweep->corner) > 0;
}

void figure_sweep_arrive(struct figure_sweep *sweep, uint32_t corner)
{
    const struct figure *figure = sweep->figure;
    const struct figure_edge *edges = figure->edges.items;
    assert(sweep->end == figure->edges.count || edges[sweep->end].low >= corner);
    sweep->corner = corner;
    sweep->below = edge_order_find(&sweep->crossing, passes_under, sweep);
    sweep->ending = 0;
    for (uint32_t edge = edge_order_above(&sweep->crossing, sweep->below);
         edge != FIGURE_NONE && edges[edge].high == corner;
         edge = edge_order_above(&sweep->crossing, edge))
        sweep->ending++;
    sweep->first = sweep->end;
    while (sweep->end < figure->edges.count && edges[sweep->end].low == corner)
        sweep->end++;
}

void figure_sweep_leave(struct figure_sweep *sweep)
{
    for (size_t i = 0; i < sweep->ending; i++)
        edge_order_remove(&sweep->crossing, edge_order_above(&sweep->crossing, sweep->below));
    for (uint32_t edge = sweep->first; edge < sweep->end; edge++)
        edge_order_insert(&sweep->crossing, edge, edge == sweep->first ? sweep->below : edge - 1);
}
