/* Reading Stanford PLY, as text or in either byte order. */
#include "src/io/read.h"

#include <inttypes.h>
#include <string.h>

enum number_kind { NUMBER_SIGNED, NUMBER_UNSIGNED, NUMBER_FLOAT };

struct number_type {
    const char *names[2];
    size_t bytes;
    enum number_kind kind;
    double white; /* as a colour's channel */
};

static const struct number_type number_types[] = {
    {{"char", "int8"}, 1, NUMBER_SIGNED, 127},   {{"uchar", "uint8"}, 1, NUMBER_UNSIGNED, 255},
    {{"short", "int16"}, 2, NUMBER_SIGNED, 255}, {{"ushort", "uint16"}, 2, NUMBER_UNSIGNED, 65535},
    {{"int", "int32"}, 4, NUMBER_SIGNED, 255},   {{"uint", "uint32"}, 4, NUMBER_UNSIGNED, 255},
    {{"float", "float32"}, 4, NUMBER_FLOAT, 1},  {{"double", "float64"}, 8, NUMBER_FLOAT, 1},
};

enum role { ROLE_X, ROLE_RED = ROLE_X + 3, ROLE_ALPHA = ROLE_RED + 3, ROLE_CORNER, ROLE_OTHER };

static const char *const role_names[ROLE_OTHER][4] = {
    {"x"},
    {"y"},
    {"z"},
    {"red", "diffuse_red", "r"},
    {"green", "diffuse_green", "g"},
    {"blue", "diffuse_blue", "b"},
    {"alpha", "a"},
    {"vertex_indices", "vertex_index", "vertex1", "vertex2"},
};

struct property {
    enum role role;
    const struct number_type *type;
    const struct number_type *count_type; /* of a list; else NULL */
};

struct element {
    struct word name;
    uint64_t count;
    uint32_t roles; /* a bit for each that it has */
    ARRAY(struct property) properties;
};

struct ply {
    struct mesh_reading *reading;
    struct scanner *scanner;
    bool is_binary;
    bool big_endian;
    ARRAY(struct element) elements;
};

static const struct number_type *type_named(struct scanner *scanner, struct word word)
{
    for (const struct number_type *type = number_types;
         type < number_types + COUNT_OF(number_types); type++)
        if (word_is(word, type->names[0]) || word_is(word, type->names[1]))
            return type;
    scanner_expected(scanner, "a type such as 'float'", word);
    return NULL;
}

static enum role role_named(struct word word)
{
    for (enum role role = 0; role < ROLE_OTHER; role++)
        for (size_t i = 0; i < COUNT_OF(role_names[0]) && role_names[role][i]; i++)
            if (word_is(word, role_names[role][i]))
                return role;
    return ROLE_OTHER;
}

static void declare_property(struct ply *ply)
{
    struct scanner *scanner = ply->scanner;
    struct property property = {0};
    struct word word = scan_word(scanner);
    if (word_is(word, "list")) {
        property.count_type = type_named(scanner, scan_word(scanner));
        word = scan_word(scanner);
    }
    property.type = type_named(scanner, word);
    property.role = role_named(scan_word(scanner));
    struct element *element = &ARRAY_LAST(&ply->elements);
    element->roles |= 1U << property.role;
    ARRAY_PUSH(scanner->arena, &element->properties, property);
}

static void declare_element(struct ply *ply)
{
    struct scanner *scanner = ply->scanner;
    const struct word name = scan_word(scanner);
    const struct word digits = scan_word(scanner);
    double count;
    if (word_number(scanner, digits, &count) &&
        (count < 0 || count > 0x1p53 || count != floor(count)))
        scanner_expected(scanner, "a count", digits);
    ARRAY_PUSH(scanner->arena, &ply->elements,
               (struct element){name, .count = scanner->error ? 0 : (uint64_t)count});
}

static bool read_header(struct ply *ply)
{
    struct scanner *scanner = ply->scanner;
    struct word word = scan_any_word(scanner);
    if (!word_is(word, "ply"))
        return scanner_expected(scanner, "'ply'", word);
    const bool has_pairs = strncmp(scanner->at, "\r\n", 2) == 0;
    while (!scanner->error && !word_is(word = scan_any_word(scanner), "end_header")) {
        if (word_is(word, "format")) {
            word = scan_word(scanner);
            ply->big_endian = word_is(word, "binary_big_endian");
            ply->is_binary = ply->big_endian || word_is(word, "binary_little_endian");
            if (!ply->is_binary && !word_is(word, "ascii"))
                scanner_expected(scanner, "'ascii', 'binary_little_endian' or 'binary_big_endian'",
                                 word);
        } else if (word_is(word, "element")) {
            declare_element(ply);
        } else if (word_is(word, "property") && ply->elements.count > 0) {
            declare_property(ply);
        } else if (word.length == 0 || word_is(word, "property") ||
                   strchr("-0123456789", word.text[0])) {
            scanner_expected(scanner, "'element' or 'end_header'", word);
        }
        scan_rest(scanner);
    }
    /* The first byte of the data may look like the rest of a line end. */
    scan_rest(scanner);
    scanner->at = MIN(scanner->at + (has_pairs && *scanner->at == '\r' ? 2 : 1), scanner->end);
    scanner->is_binary = ply->is_binary;
    return !scanner->error;
}

static bool read_number(const struct ply *ply, const struct number_type *type, bool is_used,
                        double *number)
{
    struct scanner *scanner = ply->scanner;
    *number = 0;
    if (!ply->is_binary) {
        const struct word word = scan_any_word(scanner);
        return (word.length > 0 && !is_used) || word_number(scanner, word, number);
    }
    if ((size_t)(scanner->end - scanner->at) < type->bytes)
        return scanner_fail(scanner, "the file is cut short");
    const uint64_t bits = bits_at(scanner->at, type->bytes, ply->big_endian);
    const uint64_t sign = type->kind == NUMBER_SIGNED ? (uint64_t)1 << (8 * type->bytes - 1) : 0;
    *number = type->kind == NUMBER_FLOAT ? float_at(scanner->at, type->bytes, ply->big_endian)
                                         : (double)(bits ^ sign) - (double)sign;
    scanner->at += type->bytes;
    return true;
}

static bool read_property(const struct ply *ply, const struct property *property,
                          double values[ROLE_OTHER + 1])
{
    struct mesh_reading *reading = ply->reading;
    double count = 1;
    if (property->count_type && !read_number(ply, property->count_type, true, &count))
        return false;
    if (!(count >= 0 && count <= UINT32_MAX))
        return scanner_fail(ply->scanner, "a list cannot have %g items", count);
    for (uint32_t i = 0; i < (uint32_t)count; i++) {
        double *value = &values[property->role];
        if (!read_number(ply, property->type, property->role != ROLE_OTHER, value))
            return false;
        if (property->role >= ROLE_RED && property->role <= ROLE_ALPHA)
            *value /= property->type->white;
        if (property->role != ROLE_CORNER)
            continue;
        if (!(*value >= 0 && *value < (double)reading->mesh.points.count))
            return scanner_fail(ply->scanner,
                                "there is no vertex %.15g; there are %zu, counted from 0", *value,
                                reading->mesh.points.count);
        ARRAY_PUSH(reading->mesh.arena, &reading->corners, (uint32_t)*value);
    }
    return true;
}

static bool read_item(const struct ply *ply, const struct element *element)
{
    double values[ROLE_OTHER + 1] = {[ROLE_ALPHA] = 1};
    for (size_t i = 0; i < element->properties.count; i++)
        if (!read_property(ply, &element->properties.items[i], values))
            return false;
    /* Scanners write an opacity of 0 for none. */
    const uint32_t alpha =
        rgba_byte(values[ROLE_ALPHA]) ? rgba_byte(values[ROLE_ALPHA]) : RGBA_OPAQUE;
    const uint32_t rgba =
        element->roles >> ROLE_RED & 1
            ? rgba_pack(rgba_byte(values[ROLE_RED]), rgba_byte(values[ROLE_RED + 1]),
                        rgba_byte(values[ROLE_RED + 2]), alpha)
            : 0;
    if (word_is(element->name, "face"))
        reading_add_face(ply->reading, rgba);
    else if (word_is(element->name, "edge"))
        reading_add_line(ply->reading, rgba);
    ply->reading->corners.count = 0;
    return !word_is(element->name, "vertex") ||
           reading_add_point(ply->reading, vec3(values[0], values[1], values[2]), rgba);
}

bool read_ply(struct mesh_reading *reading)
{
    struct ply ply = {reading, .scanner = &reading->scanner};
    if (!scanner_check_encoding(ply.scanner) || !read_header(&ply))
        return false;
    for (size_t e = 0; e < ply.elements.count; e++) {
        const struct element *element = &ply.elements.items[e];
        if (word_is(element->name, "vertex") && (element->roles & 3) != 3)
            return scanner_fail(ply.scanner, "the header gives the vertices no x and y");
        for (uint64_t i = 0; i < element->count && element->properties.count > 0; i++)
            if (!read_item(&ply, element))
                return false;
    }
    return true;
}
