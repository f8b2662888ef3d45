#include "src/import/literal.h"

#include "src/base/utf8.h"
#include "src/check/query.h"
#include "src/maths/vec3.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { COMMENT_WIDTH = 90 };

enum kind {
    KIND_INT,
    KIND_FLOAT,
    KIND_BOOL,
    KIND_STRING,
    KIND_VECTOR,
    KIND_COLOUR,
    KIND_FRAME,
    KIND_LIST,
    KIND_MODEL,
    KIND_UNKNOWN
};

static const struct {
    const char *theirs;
    const char *ours;
    const char *stem;
    const char *zero;
} kinds[] = {
    {"Integer", "Int", "number", "0"},
    {"Float", "Float", "value", "0.0"},
    {"Bool", "Bool", "flag", "false"},
    {"String", "String", "text", "\"\""},
    {"Vector3", "Vector", "vector", "(0, 0, 0)"},
    {"FColour", "Colour", "colour", "#000000"},
    {"Frame", "Frame", "frame", "frame(anchor: (0, 0, 0))"},
    {"List", "[Any]", "list", "[]"},
    {"ModelSegment", "Model", "model", "empty()"},
    {"", "Any", "value", "?"},
};

static enum kind kind_of(const char *type)
{
    enum kind kind = 0;
    while (kind < KIND_UNKNOWN && strcmp(kinds[kind].theirs, type) != 0)
        kind++;
    return kind;
}

const char *import_type(const char *type)
{
    return kinds[kind_of(type)].ours;
}

const char *import_type_stem(const char *type)
{
    return kinds[kind_of(type)].stem;
}

static bool read_numbers(const char *text, double *numbers, size_t count)
{
    static const char between[] = "[], \t\r\n";
    for (size_t i = 0; i < count; i++) {
        char *end;
        text += strspn(text, between);
        numbers[i] = strtod(text, &end) + 0.0;
        if (end == text || !isfinite(numbers[i]))
            return false;
        text = end;
    }
    return text[strspn(text, between)] == '\0';
}

static const char *spell_vector(struct arena *arena, const double *at)
{
    return arena_format(arena, "(%.9g, %.9g, %.9g)", at[0], at[1], at[2]);
}

/* Their editor saves frames whose axes are not square to each other, and not even lengths. */
static const char *spell_frame(struct arena *arena, const double n[15])
{
    const struct vec3 x = vec3(n[3], n[4], n[5]);
    const struct vec3 y = vec3(n[6], n[7], n[8]);
    const char *size = spell_vector(arena, vec3_abs(vec3(n[12], n[13], n[14])).at);
    const bool is_square = fabs(vec3_dot(vec3_cross(x, y), vec3(n[9], n[10], n[11])) - 1) < 0.01;
    if (is_square && (x.x != 1 || y.y != 1))
        return arena_format(arena, "oriented(%s, %s, %s, %s)", spell_vector(arena, n),
                            spell_vector(arena, n + 3), spell_vector(arena, n + 6), size);
    if (n[0] == 0 && n[1] == 0 && n[2] == 0)
        return arena_format(arena, "frame(%s, anchor: (0, 0, 0))", size);
    return arena_format(arena, "frame(%s, %s, (0, 0, 0))", size, spell_vector(arena, n));
}

static const char *spell_string(struct arena *arena, const char *text, bool has_codes)
{
    struct text plain = {0};
    struct text quoted = {0};
    for (; *text; text++) {
        char bytes[UTF8_MAX_BYTES];
        if (has_codes && *text == '$' && strspn(text + 1, "0123456789abcdefABCDEF") >= 2) {
            text_append(
                &plain, bytes,
                utf8_write((uint32_t)strtoul((char[]){text[1], text[2], 0}, NULL, 16), bytes));
            text += 2;
        } else {
            text_append(&plain, text, 1);
        }
    }
    text_add_quoted(&quoted, text_string(&plain), plain.length);
    const char *spelt = arena_string(arena, quoted.bytes, quoted.length);
    text_free(&plain);
    text_free(&quoted);
    return spelt;
}

const char *import_value(struct arena *arena, const char *type, const char *text, bool has_codes)
{
    const enum kind kind = kind_of(type);
    double n[15];
    if (kind == KIND_STRING)
        return spell_string(arena, text, has_codes);
    if (kind >= KIND_LIST || read_numbers(text, n, 0))
        return kinds[kind].zero;
    if (kind == KIND_BOOL)
        return strcasecmp(text, "true") == 0    ? "true"
               : strcasecmp(text, "false") == 0 ? "false"
                                                : NULL;
    if (kind == KIND_INT && read_numbers(text, n, 1) && fabs(n[0]) <= UINT32_MAX &&
        n[0] == floor(n[0]))
        return arena_format(arena, "%.0f", n[0]);
    if (kind == KIND_FLOAT && read_numbers(text, n, 1))
        return arena_format(arena, n[0] == floor(n[0]) && fabs(n[0]) < 1e9 ? "%.1f" : "%.9g", n[0]);
    if (kind == KIND_VECTOR && read_numbers(text, n, 3))
        return spell_vector(arena, n);
    if (kind == KIND_COLOUR && read_numbers(text, n, 4))
        return arena_format(arena,
                            n[3] == 1 ? "rgb(%.4g, %.4g, %.4g)" : "rgb(%.4g, %.4g, %.4g, %.4g)",
                            n[0], n[1], n[2], n[3]);
    return kind == KIND_FRAME && read_numbers(text, n, 15) ? spell_frame(arena, n) : NULL;
}

const char *import_name(struct arena *arena, struct map *taken, const char *name,
                        const char *otherwise)
{
    char *stem = arena_zeroed(arena, strlen(name) + 1, 1);
    size_t length = 0;
    for (bool is_apart = false; *name; name++) {
        const char lower = (char)(*name >= 'A' && *name <= 'Z' ? *name - 'A' + 'a' : *name);
        const bool is_kept = (lower >= 'a' && lower <= 'z') || (lower >= '0' && lower <= '9');
        if (is_kept && is_apart && length > 0)
            stem[length++] = '_';
        if (is_kept)
            stem[length++] = lower;
        is_apart = !is_kept;
    }
    const char *base = length == 0 ? otherwise : stem;
    if (!query_is_name(base))
        base = arena_format(arena, *base <= '9' ? "_%s" : "%s_", base);
    size_t *uses = map_get(taken, base);
    const char *unique = base;
    while (map_get(taken, unique))
        unique = arena_format(arena, "%s_%zu", base, ++*uses);
    map_put(arena, taken, unique, arena_copy(arena, &(size_t){1}, sizeof(size_t)));
    return unique;
}

/* Up to the last space that fits, if the line is too long and has one. */
static size_t comment_line_length(const char *text)
{
    const size_t length = strcspn(text, "\r\n");
    for (size_t at = COMMENT_WIDTH; length > COMMENT_WIDTH && at-- > 0;)
        if (text[at] == ' ')
            return at;
    return length;
}

void import_comment(struct text *out, const char *indent, const char *text)
{
    while (*(text += strspn(text, " \t\r\n"))) {
        const size_t length = comment_line_length(text);
        text_format(out, "%s// ", indent);
        text_add_printable(out, text, length);
        text_add(out, "\n");
        text += length;
    }
}
