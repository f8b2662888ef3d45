#include "src/api/library/numbers.h"

#include "src/ops/convert.h"

#include <inttypes.h>

size_t numbers_in(enum type_base base)
{
    switch (base) {
    case TYPE_INT:
    case TYPE_FLOAT:
    case TYPE_BOOL:
        return 1;
    case TYPE_VECTOR:
        return 3;
    case TYPE_COLOUR:
        return 4;
    case TYPE_MATRIX:
        return 16;
    default:
        return 0;
    }
}

/* With a point or an exponent, so that it is a Float of any size and keeps the sign of a zero. */
static void spell_float(struct text *out, double number)
{
    const size_t start = out->length;
    text_add(out, signbit(number) ? "-" : "");
    text_add_float(out, fabs(number));
    if (!strpbrk(out->bytes + start, ".e"))
        text_add(out, ".0");
}

static void spell_tuple(struct text *out, const double *numbers, size_t count, size_t stride)
{
    for (size_t i = 0; i < count; i++) {
        text_add(out, i ? ", " : "(");
        spell_float(out, numbers[i * stride]);
    }
    text_add(out, ")");
}

static const char *spell_matrix(struct text *out, const double *rows)
{
    if (rows[12] != 0 || rows[13] != 0 || rows[14] != 0 || rows[15] != 1)
        return "the last row of a Matrix is 0, 0, 0, 1";
    for (size_t column = 0; column < 4; column++) {
        text_add(out, column ? ", " : "matrix(");
        spell_tuple(out, rows + column, 3, 4);
    }
    text_add(out, ")");
    return NULL;
}

const char *numbers_spell(struct text *out, enum type_base base, const double *numbers)
{
    for (size_t i = 0; i < numbers_in(base); i++)
        if (!isfinite(numbers[i]))
            return "a number is infinite or NaN";
    switch (base) {
    case TYPE_INT:
        if (*numbers != floor(*numbers) || fabs(*numbers) >= 0x1p63)
            return "an Int is a whole number of up to 63 bits";
        text_format(out, "%" PRId64, (int64_t)*numbers);
        return NULL;
    case TYPE_BOOL:
        text_add(out, *numbers != 0 ? "true" : "false");
        return NULL;
    case TYPE_FLOAT:
        spell_float(out, *numbers);
        return NULL;
    case TYPE_MATRIX:
        return spell_matrix(out, numbers);
    default:
        text_add(out, base == TYPE_COLOUR ? "rgb" : "");
        spell_tuple(out, numbers, numbers_in(base), 1);
        return NULL;
    }
}

bool numbers_gather(number_list *list, struct type type, const void *value, size_t most)
{
    value = value_unboxed(&type, value);
    if (type.depth > 0) {
        const struct block *block = value_block(value);
        const size_t bytes = type_bytes(type_item(type));
        for (size_t i = 0; i < block->count; i++)
            if (!numbers_gather(list, type_item(type), block->items + i * bytes, most))
                return false;
        return true;
    }
    const size_t count = numbers_in(type.base);
    if (count == 0 || list->count + count > most)
        return false;
    const bool is_whole = type.base == TYPE_INT || type.base == TYPE_BOOL;
    for (size_t i = 0; i < count; i++)
        ARRAY_PUSH(NULL, list,
                   is_whole ? (double)*(const int64_t *)value : ((const double *)value)[i]);
    return true;
}
