#include "src/edit/edit_keys.h"

#include <string.h>

#include "src/edit/edit_rows.h"
#include "src/edit/nudge.h"

/* An argument of a call of the named operator; NULL if it is no such call, or gives none. */
static const struct expr *argument_of(const struct expr *expr, const char *name, size_t input)
{
    if (!expr || !expr->call || expr->call->proc || strcmp(expr->name.text, name) != 0)
        return NULL;
    const size_t operand = edit_argument_of(expr, input);
    return operand < expr->operands.count ? expr->operands.items[operand].value : NULL;
}

const struct expr *keys_of(const struct expr *expr)
{
    const struct expr *rounded = argument_of(expr, "round", 0);
    const struct expr *keys = argument_of(rounded ? rounded : expr, "curve", 0);
    return keys && keys->kind == EXPR_OPERATOR && edit_is_list(keys) ? keys : NULL;
}

bool key_frame(const struct expr *item, double *frame)
{
    return literal_number(argument_of(item, "key", 0), frame);
}

/* The index of the first key at or after a frame, or their number. */
static size_t first_key_from(const struct expr *keys, double frame)
{
    size_t index = 0;
    double own;
    while (index < keys->operands.count &&
           !(key_frame(keys->operands.items[index].value, &own) && own >= frame))
        index++;
    return index;
}

const struct expr *key_value_at(const struct expr *keys, double frame)
{
    const size_t index = first_key_from(keys, frame);
    const struct expr *item =
        index < keys->operands.count ? keys->operands.items[index].value : NULL;
    double own;
    return key_frame(item, &own) && own == frame ? argument_of(item, "key", 1) : NULL;
}

static const char *key_text(struct edit *edit, double frame, const char *value)
{
    return arena_format(&edit->arena, "key(%.12g, %s)", frame, value);
}

const char *edit_new_curve(struct edit *edit, struct type type, double frame, const char *value)
{
    return arena_format(&edit->arena,
                        type_is(type, TYPE_INT) ? "round(curve([%s]))" : "curve([%s])",
                        key_text(edit, frame, value));
}

void edit_set_key(struct edit *edit, const struct expr *keys, double frame, const char *value)
{
    const struct expr *old = key_value_at(keys, frame);
    const struct item_list list = edit_operand_list(edit, keys);
    if (old)
        edit_replace(edit, old->at, value);
    else
        edit_insert_item(edit, &list, first_key_from(keys, frame), key_text(edit, frame, value));
}

void edit_remove_key(struct edit *edit, const struct expr *keys, double frame)
{
    const struct item_list list = edit_operand_list(edit, keys);
    edit->deletes = true;
    edit_remove_item(edit, &list, first_key_from(keys, frame));
}
