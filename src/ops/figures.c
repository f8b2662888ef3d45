#include "src/ops/figures.h"

#include "src/mesh/outline.h"

bool pin_outlines(struct op_call *call, uint32_t index, outline_loops *loops)
{
    const bool is_one = (index ? call->use->second : call->use->input).depth == 1;
    const struct block *list = pin_list(call, index);
    *loops = (outline_loops){0};
    for (size_t i = 0; i < (is_one ? 1 : list->count); i++) {
        const struct block *points = is_one ? list : value_block(list->items + i * WORD);
        ARRAY_PUSH(&call->scratch, loops,
                   (struct outline_loop){(const struct vec3 *)points->items, points->count});
        for (size_t k = 0; k < points->count; k++)
            if (!is_within_reach(ARRAY_LAST(loops).points[k]))
                return fail_for_reach(call);
        call->fuel -= 64 * (int64_t)points->count;
    }
    return true;
}

bool fail_for_figure(struct op_call *call)
{
    return op_poll(call) && op_fail(call, "these outlines cross too closely to be told apart");
}

bool make_figure(struct op_call *call, struct figure *figure, const outline_loops *first,
                 const outline_loops *second, enum figure_rule rule)
{
    return figure_make(figure, first, second, rule) || fail_for_figure(call);
}

bool pin_figure(struct op_call *call, struct figure *figure)
{
    outline_loops loops;
    if (!pin_outlines(call, 0, &loops))
        return false;
    *figure = new_figure(call, outlines_normal(&loops));
    return make_figure(call, figure, &loops, &(outline_loops){0}, FIGURE_UNION);
}

bool pins_figure(struct op_call *call, enum figure_rule rule, struct figure *figure)
{
    outline_loops first;
    outline_loops second;
    if (!pin_outlines(call, 0, &first) || !pin_outlines(call, 1, &second))
        return false;
    const bool has_first = first.count > 0 && first.items[0].count > 0;
    *figure = new_figure(call, outlines_normal(has_first ? &first : &second));
    return make_figure(call, figure, &first, &second, rule);
}

bool give_outlines(struct op_call *call, const outline_loops *loops)
{
    struct block **lists = give_list(call, loops->count);
    for (size_t i = 0; i < loops->count; i++) {
        const struct outline_loop *loop = &loops->items[i];
        lists[i] = block_new(&call->heap, op_scope(call), loop->count, sizeof(struct vec3));
        memcpy(lists[i]->items, loop->points, loop->count * sizeof(struct vec3));
        call->fuel -= 64 * (int64_t)loop->count;
    }
    arena_free(&call->scratch);
    return true;
}

bool give_wound(struct op_call *call, struct figure *figure, strand_list *strands)
{
    call->fuel -= 64 * (int64_t)strands->count;
    for (size_t i = 0; i < figure->corners.count; i++)
        if (!is_within_reach(figure->corners.items[i].point))
            return fail_for_reach(call);
    const enum winding_outcome outcome = figure_wind(figure, strands);
    if (outcome == WINDING_OPEN)
        return op_fail(call, "the model is open in this plane, so it encloses nothing there");
    if (outcome == WINDING_FAILED)
        return fail_for_figure(call);
    const outline_loops loops = figure_plain_outlines(figure);
    return give_outlines(call, &loops);
}
