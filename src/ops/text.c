/* Strings. Positions and lengths count characters. */
#include "src/ops/text.h"
#include "src/ops/characters.h"
#include "src/ops/convert.h"
#include "src/ops/print.h"
#include "src/ops/table.h"

#include <inttypes.h>
#include <stdlib.h>

enum { MOST_TEXT_BYTES = 64 << 20, MOST_DECIMALS = 20 };

static bool check_text(struct op_call *call)
{
    return call->text.length <= MOST_TEXT_BYTES ||
           op_fail(call, "the text would be over 64 MiB long");
}

bool add_value_start(struct op_call *call, struct type type, const void *value, size_t limit)
{
    const size_t before = call->text.length;
    value = value_unboxed(&type, value);
    if (type_is(type, TYPE_STRING)) {
        const struct block *string = value_block(value);
        text_append(&call->text, string->items, MIN(string->count, limit + 1));
        return op_may_continue(call);
    }
    const bool is_done =
        value_print_until(&call->text, type, value, PRINT_PLAIN, limit, call->stop);
    call->fuel -= 4 * (int64_t)(call->text.length - before);
    return is_done || op_poll(call);
}

static bool add_value_text(struct op_call *call, struct type type, const void *value)
{
    return add_value_start(call, type, value, MOST_TEXT_BYTES) && check_text(call);
}

static bool give_text(struct op_call *call)
{
    give_string(call, text_string(&call->text), call->text.length);
    text_set_length(&call->text, 0);
    return true;
}

static size_t characters_in(struct op_call *call, const struct block *string)
{
    call->fuel -= 16;
    return characters_before(string, string->count);
}

/* Where the character starts that the Int on a pin stands for. */
static size_t offset_of(struct op_call *call, const struct block *string, uint32_t index)
{
    return character_offset(string, slice_index(pin_int(call, index), characters_in(call, string)));
}

/* The string's length if the part is not there. */
static size_t search(struct op_call *call, const struct block *string, size_t from,
                     const struct block *part, bool *found)
{
    const char *at = memmem(string->items + from, string->count - from, part->items, part->count);
    const size_t offset = at ? (size_t)(at - string->items) : string->count;
    *found = at;
    call->fuel -= (int64_t)(offset - from + part->count) / 16;
    return offset;
}

static bool text(struct op_call *call)
{
    return add_value_text(call, call->use->input, pin(call, 0)) && give_text(call);
}

/* `field` is what stands between the braces. */
static bool add_field(struct op_call *call, const char *field, size_t length, uint32_t index)
{
    if (index >= call->use->operand_count)
        return op_fail(call, "the template has more fields than there are values");
    struct type type = type_of(TYPE_ANY);
    const void *value = value_unboxed(&type, pin(call, index));
    if (length == 0)
        return add_value_text(call, type, value);
    char *end = (char *)field; /* strtol stops at the brace */
    const long digits = *field == '0' ? strtol(field, &end, 10) : 0;
    const bool has_decimals = *end == '.' && end + 1 < field + length;
    const long decimals = has_decimals ? strtol(end + 1, &end, 10) : 0;
    if (end != field + length || decimals < 0 || decimals > MOST_DECIMALS ||
        digits > MOST_DECIMALS || (*field == '0' && digits == 0))
        return op_fail(
            call, "a field is {}, decimals such as {.2} or leading zeros such as {03}, not {%.*s}",
            (int)MIN(length, 20), field);
    if (type_is(type, TYPE_INT) && !has_decimals) {
        const int64_t whole = *(const int64_t *)value;
        text_format(&call->text, "%0*" PRId64, (int)digits + (whole < 0), whole);
        return check_text(call);
    }
    double number;
    if (!value_convert(call, type_of(TYPE_ANY), pin(call, index), type_of(TYPE_FLOAT), &number))
        return false;
    const long width = digits + (number < 0) + (decimals > 0 ? decimals + 1 : 0);
    text_format(&call->text, "%0*.*f", (int)width, (int)decimals, number + 0.0);
    return check_text(call);
}

static bool format(struct op_call *call)
{
    const struct block *template = pin_list(call, 0);
    const char *end = template->items + template->count;
    const char *last_close = end; /* no field starts after it */
    while (last_close > template->items && *--last_close != '}')
        continue;
    uint32_t next = 1;
    for (const char *at = template->items; at < end; at++) {
        const bool is_doubled = (*at == '{' || *at == '}') && at + 1 < end && at[1] == *at;
        const char *close = *at == '{' && !is_doubled && at < last_close
                                ? memchr(at, '}', (size_t)(end - at))
                                : NULL;
        if (!close)
            text_append(&call->text, at, 1);
        else if (!add_field(call, at + 1, (size_t)(close - at - 1), next++))
            return false;
        at = close ? close : at + is_doubled;
    }
    return next == call->use->operand_count
               ? give_text(call)
               : op_fail(call, "there are more values than the template has fields");
}

static bool parse(struct op_call *call)
{
    text_append(&call->text, pin_list(call, 0)->items, pin_list(call, 0)->count);
    const char *digits = text_string(&call->text);
    char *end;
    const double number = strtod(digits, &end);
    const bool is_number = end != digits &&
                           end + strspn(end, " \t\r\n") == digits + call->text.length &&
                           isfinite(number) && !strpbrk(digits, "xX");
    call->fuel -= (int64_t)call->text.length;
    text_set_length(&call->text, 0);
    ((int64_t *)op_result(call))[1] = is_number;
    return give_float(call, is_number ? number : 0);
}

static bool join(struct op_call *call)
{
    const struct block *parts = pin_list(call, 0);
    for (size_t i = 0; i < parts->count; i++) {
        text_append(&call->text, pin_list(call, 1)->items, i ? pin_list(call, 1)->count : 0);
        if (!add_value_text(call, type_of(TYPE_STRING), parts->items + i * WORD))
            return false;
    }
    return give_text(call);
}

static bool check_not_empty(struct op_call *call, const struct block *part)
{
    return part->count > 0 || op_fail(call, "the text to look for is empty");
}

static bool split_text(struct op_call *call)
{
    const struct block *string = pin_list(call, 0);
    const struct block *separator = pin_list(call, 1);
    if (!check_not_empty(call, separator))
        return false;
    size_t count = 0;
    bool found = true;
    for (size_t at = 0; found; count++) {
        at = search(call, string, at, separator, &found) + separator->count;
        if (!op_may_continue(call))
            return false;
    }
    struct block **parts = give_list(call, count);
    for (size_t i = 0, at = 0; i < count; at += parts[i++]->count + separator->count) {
        const size_t end = search(call, string, at, separator, &found);
        parts[i] = block_new_string(&call->heap, op_scope(call), end - at);
        memcpy(parts[i]->items, string->items + at, parts[i]->count);
        if (!op_may_continue(call))
            return false;
    }
    return true;
}

static bool text_length(struct op_call *call)
{
    return give_int(call, (int64_t)characters_in(call, pin_list(call, 0)));
}

static bool substring(struct op_call *call)
{
    const struct block *string = pin_list(call, 0);
    const size_t from = offset_of(call, string, 1);
    const size_t to = offset_of(call, string, 2);
    return give_string(call, string->items + from, MAX(to, from) - from);
}

static bool find(struct op_call *call)
{
    const struct block *string = pin_list(call, 0);
    bool found;
    const size_t at = search(call, string, offset_of(call, string, 2), pin_list(call, 1), &found);
    return give_int(call, found ? (int64_t)characters_before(string, at) : -1);
}

static bool replace(struct op_call *call)
{
    const struct block *string = pin_list(call, 0);
    const struct block *old = pin_list(call, 1);
    if (!check_not_empty(call, old))
        return false;
    bool found = true;
    for (size_t at = 0; found;) {
        const size_t next = search(call, string, at, old, &found);
        text_append(&call->text, string->items + at, next - at);
        if (found && !add_value_text(call, type_of(TYPE_STRING), pin(call, 2)))
            return false;
        at = next + old->count;
    }
    return give_text(call);
}

/* Other letters' cases depend on the version of Unicode, and values must never change. */
static bool give_recased(struct op_call *call, char first, char last)
{
    give_string(call, pin_list(call, 0)->items, pin_list(call, 0)->count);
    struct block *string = *(struct block **)op_result(call);
    for (char *at = string->items; at < string->items + string->count; at++)
        if (*at >= first && *at <= last)
            *at = (char)(*at ^ ('a' - 'A'));
    return true;
}

static bool upper(struct op_call *call)
{
    return give_recased(call, 'a', 'z');
}

static bool lower(struct op_call *call)
{
    return give_recased(call, 'A', 'Z');
}

static bool is_blank(char byte)
{
    return byte == ' ' || byte == '\t' || byte == '\r' || byte == '\n';
}

static bool trim(struct op_call *call)
{
    const char *start = pin_list(call, 0)->items;
    const char *end = start + pin_list(call, 0)->count;
    while (start < end && is_blank(*start))
        start++;
    while (start < end && is_blank(end[-1]))
        end--;
    call->fuel -= (int64_t)pin_list(call, 0)->count / 4;
    return give_string(call, start, (size_t)(end - start));
}

static const struct op ops[] = {
    {"text", "(value: T) -> (text: String)", text,
     .help = "Any value as text. Strings are joined with +.",
     .example = "\"size \" + text((1, 2, 3))"},
    {"format", "(template: String, values: Any...) -> (text: String)", format,
     .help = "The template with each {} replaced by the next value. {.2} gives a number two "
             "decimals, {03} at least three digits before the point, and {{ is a brace.",
     .example = "format(\"{} is {.2} m\", \"height\", 1.5)"},
    {"parse", "(text: String) -> (number: Float, is_number: Bool)", parse,
     .help = "The number that a text spells, or 0 and false.", .example = "parse(\"2.5e1\")"},
    {"join", "(parts: [String], separator: String = \"\") -> (text: String)", join,
     .help = "The parts in a row, with the separator between each two.",
     .example = "join([\"a\", \"b\", \"c\"], \", \")"},
    {"split_text", "(text: String, separator: String) -> (parts: [String])", split_text,
     .help = "The parts between the separators.", .example = "split_text(\"a,b,,c\", \",\")"},
    {"text_length", "(text: String) -> (length: Int)", text_length,
     .help = "The number of characters.", .example = "text_length(\"façade\")"},
    {"substring", "(text: String, from: Int, to: Int = text_length(text)) -> (text: String)",
     substring,
     .help = "The characters from one index up to, but not including, another. A negative "
             "index counts from the end.",
     .example = "substring(\"façade\", 2, -1)"},
    {"find", "(text: String, part: String, from: Int = 0) -> (index: Int)", find,
     .help = "Where the part first occurs, from an index on; -1 if it does not.",
     .example = "find(\"banana\", \"an\", 2)"},
    {"replace", "(text: String, old: String, new: String) -> (text: String)", replace,
     .help = "The text with every old replaced by new.",
     .example = "replace(\"banana\", \"an\", \"o\")"},
    {"upper", "(text: String) -> (text: String)", upper,
     .help = "The text with a to z in capitals.", .example = "upper(\"Oak\")"},
    {"lower", "(text: String) -> (text: String)", lower,
     .help = "The text with A to Z in small letters.", .example = "lower(\"Oak\")"},
    {"trim", "(text: String) -> (text: String)", trim,
     .help = "The text without the spaces, tabs and line ends around it.",
     .example = "trim(\"  oak \")"},
};

const struct op_family text_ops = {"Text", ops, COUNT_OF(ops)};
