#include "src/model/names.h"

bool next_name_or_nameless(placed_parts *pending, size_t floor, struct placed_part *piece)
{
    while (pending->count > floor) {
        *piece = ARRAY_POP(pending);
        const struct part *part = piece->part;
        if (part->primitives == 0)
            continue;
        if (part->kind == PART_NAME || !(part->flags & PART_HAS_NAMES))
            return true;
        if (!placed_unwrap_one(piece)) {
            struct placed_part second = *piece;
            second.part = part->second;
            second.first += part->child->primitives;
            ARRAY_PUSH(NULL, pending, second);
            piece->part = part->child;
        }
        ARRAY_PUSH(NULL, pending, *piece);
    }
    return false;
}

struct model model_of_placed(struct geometry *geometry, const struct placed_part *placed)
{
    struct model model = model_of_part((struct part *)placed->part);
    const enum coat coat = look_coat(placed->look);
    if (coat != COAT_NONE)
        model_paint(geometry, &model, placed->look.rgba, coat == COAT_REPAINT, false);
    if (look_finish(placed->look) != FINISH_MATT)
        model_finish(geometry, &model, look_finish(placed->look), false);
    if (placed->is_turned)
        model_transform(geometry, &model, (struct transform){placed->map, placed->maker}, false);
    else if (!vec3_equal(placed->map.move, vec3(0, 0, 0)))
        model_move(geometry, &model, placed->map.move, false);
    return model;
}
