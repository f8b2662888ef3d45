#include "src/ops/convert.h"

#include <stdio.h>

/* The recursion in this file follows the nesting of lists, which TYPE_MAX_DEPTH bounds. */

const void *value_unboxed(struct type *type, const void *value)
{
    if (!type_is(*type, TYPE_ANY))
        return value;
    const struct any *any = value;
    *type = any->type;
    return any->boxed->items;
}

static uint32_t nesting_of(struct type type, const void *value)
{
    if (type.base != TYPE_ANY)
        return type.depth;
    if (type.depth == 0)
        return ((const struct any *)value)->nesting;
    const struct block *list = value_block(value);
    const struct type item = type_item(type);
    uint32_t deepest = 0;
    for (size_t i = 0; i < list->count; i++) {
        const uint32_t nesting = nesting_of(item, list->items + i * type_bytes(item));
        deepest = MAX(deepest, nesting);
    }
    return deepest + 1;
}

static bool box(struct op_call *call, struct type type, const void *value, struct any *any)
{
    const uint32_t nesting = nesting_of(type, value);
    if (nesting >= TYPE_MAX_DEPTH)
        return op_fail(call, "lists are nested more than %d deep", TYPE_MAX_DEPTH);
    struct block *boxed = block_new(&call->heap, op_scope(call), 1, type_bytes(type));
    value_copy(boxed->items, value, type_bytes(type));
    *any = (struct any){boxed, type, (uint16_t)nesting};
    return true;
}

static bool combine_items(struct op_call *call, struct type from, const struct block *list,
                          struct model *model)
{
    const struct type item = type_item(from);
    const uint32_t item_bytes = type_bytes(item);
    struct model_joiner joiner;
    model_joiner_start(&joiner, call->geometry);
    for (size_t i = 0; i < list->count; i++) {
        const void *value = list->items + i * item_bytes;
        union value converted;
        if (!type_is(item, TYPE_MODEL)) {
            if (!value_convert(call, item, value, type_of(TYPE_MODEL), &converted))
                return false;
            value = &converted;
        }
        if (!op_may_continue(call))
            return false;
        model_joiner_add(&joiner, value);
    }
    *model = model_joiner_finish(&joiner);
    return true;
}

static bool convert_items(struct op_call *call, struct type from, const struct block *list,
                          struct type to, const struct block **result)
{
    const uint32_t from_bytes = type_bytes(type_item(from));
    const uint32_t to_bytes = type_bytes(type_item(to));
    struct block *converted = block_new(&call->heap, op_scope(call), list->count, to_bytes);
    *result = converted;
    for (size_t i = 0; i < list->count; i++)
        if (!op_may_continue(call) ||
            !value_convert(call, type_item(from), list->items + i * from_bytes, type_item(to),
                           converted->items + i * to_bytes))
            return false;
    return true;
}

static double number_in(struct type type, const void *value)
{
    return type_is(type, TYPE_INT) ? (double)*(const int64_t *)value : *(const double *)value;
}

bool value_convert(struct op_call *call, struct type from, const void *value, struct type to,
                   void *result)
{
    if (type_is(from, TYPE_ANY) && !type_is(to, TYPE_ANY)) {
        value = value_unboxed(&from, value);
        if (!type_fits(from, to))
            return op_fail(call, "this item is %s, but %s is needed here", type_phrase(from).text,
                           type_phrase(to).text);
    }
    if (type_same(from, to))
        value_copy(result, value, type_bytes(to));
    else if (type_is(to, TYPE_ANY))
        return box(call, from, value, result);
    else if (type_is(to, TYPE_MODEL))
        return combine_items(call, from, value_block(value), result);
    else if (to.depth > 0)
        return convert_items(call, from, value_block(value), to, result);
    else if (type_is(to, TYPE_ROTATION))
        *(struct rotation *)result = rotation_of_angles(*(const struct vec3 *)value, EULER_XYZ);
    else if (type_is(to, TYPE_FLOAT))
        *(double *)result = number_in(from, value);
    else
        *(struct length *)result = (struct length){.metres = number_in(from, value)};
    return true;
}

static bool convert_any_way(struct op_call *call)
{
    return value_convert(call, call->use->input, pin(call, 0), call->use->output, op_result(call));
}

static bool int_to_float(struct op_call *call)
{
    *(double *)op_result(call) = (double)pin_int(call, 0);
    return true;
}

static bool float_to_length(struct op_call *call)
{
    *(struct length *)op_result(call) = (struct length){.metres = pin_float(call, 0)};
    return true;
}

static bool angles_to_rotation(struct op_call *call)
{
    *(struct rotation *)op_result(call) = rotation_of_angles(pin_vector(call, 0), EULER_XYZ);
    return true;
}

const struct op *conversion_op(struct type from, struct type to)
{
    static const struct op turn = {"convert", .function = angles_to_rotation, .flags = OP_INLINE};
    if (type_is(from, TYPE_VECTOR) && type_is(to, TYPE_ROTATION))
        return &turn;
    static const struct op general = {"convert", .function = convert_any_way,
                                      .flags = OP_INLINE | OP_KEEPS_UNSHARED};
    static const struct op widen = {"convert", .function = int_to_float, .flags = OP_INLINE};
    static const struct op measure = {"convert", .function = float_to_length, .flags = OP_INLINE};
    if (type_is(from, TYPE_INT) && type_is(to, TYPE_FLOAT))
        return &widen;
    return type_is(from, TYPE_FLOAT) && type_is(to, TYPE_LENGTH) ? &measure : &general;
}

void value_keep(struct type type, const void *value)
{
    if (type_is_plain(type))
        return;
    struct block *block = *(struct block *const *)value;
    if (atomic_exchange_explicit(&block->kept, true, memory_order_relaxed) ||
        type_is_one_block(type))
        return;
    const struct type item = type.depth ? type_item(type) : ((const struct any *)value)->type;
    for (size_t i = 0; i < block->count; i++)
        value_keep(item, block->items + i * type_bytes(item));
}

/* As type_fits, but by what each Any inside really holds. */
static bool value_fits(struct type type, const void *value, struct type to)
{
    value = value_unboxed(&type, value);
    if (type.base != TYPE_ANY || to.depth == 0)
        return type_fits(type, to);
    const struct block *list = value_block(value);
    for (size_t i = 0; i < list->count; i++)
        if (!value_fits(type_item(type), list->items + i * type_bytes(type_item(type)),
                        type_item(to)))
            return false;
    return true;
}

static bool choice_fits(const struct op_call *call, const struct op_choice *choice)
{
    for (uint32_t i = 0; i < call->use->operand_count; i++)
        if (!value_fits(type_of(TYPE_ANY), pin(call, i), choice->pins[i]))
            return false;
    return true;
}

static bool run_choice(struct op_call *call, const struct op_choice *choice)
{
    struct {
        union value pins[CHOICE_MAX_PINS];
        union value output;
        struct scope scope;
    } frame = {0};
    const struct op_use *outer = call->use;
    struct pin_place operands[CHOICE_MAX_PINS];
    for (uint32_t i = 0; i < outer->operand_count; i++) {
        operands[i] = pin_place_of(i * (uint32_t)sizeof(union value));
        if (!value_convert(call, outer->input, pin(call, i), choice->pins[i], &frame.pins[i]))
            return false;
    }
    const struct op_use use = {.operands = operands,
                               .operand_count = outer->operand_count,
                               .result = sizeof frame.pins,
                               .scope = sizeof frame.pins + sizeof frame.output,
                               .maker = outer->maker,
                               .input = choice->pins[0],
                               .second = choice->pins[1],
                               .output = choice->output};
    char *outer_frame = call->bases[0];
    call->bases[0] = (char *)&frame;
    call->use = &use;
    const bool succeeded = choice->op->function(call);
    call->bases[0] = outer_frame;
    call->use = outer;
    scope_merge(op_scope(call), &frame.scope);
    return succeeded && box(call, choice->output, &frame.output, op_result(call));
}

static bool choose_overload(struct op_call *call)
{
    const struct op_choice *choices = call->use->extra;
    for (const struct op_choice *choice = choices; choice->op; choice++)
        if (choice_fits(call, choice))
            return run_choice(call, choice);
    const struct any *first = pin(call, 0);
    const struct any *last = pin(call, call->use->operand_count - 1);
    const bool several = call->use->operand_count > 1;
    return op_fail(call, "'%s' cannot take %s%s%s", choices->op->name,
                   type_phrase(first->type).text, several ? " and " : "",
                   several ? type_phrase(last->type).text : "");
}

const struct op choosing_op = {"choose", .function = choose_overload, .flags = OP_INLINE};
