/* Reading Stanford PLY, as text or in either byte order. */
#include "src/io/plain_lines.h"
#include "src/io/read_colours.h"
#include "src/io/sketch.h"

#include <inttypes.h>
#include <string.h>

enum { MOST_LISTED_BYTES = 120, SKETCHED_HEADER_BYTES = 16384 };

/* Fewer are not worth parsing ahead, or looking for a stop between. */
enum { MANY_ITEMS = 4096 };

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

enum role {
    ROLE_X,
    ROLE_NORMAL = ROLE_X + 3,
    ROLE_RED = ROLE_NORMAL + 3,
    ROLE_ALPHA = ROLE_RED + 3,
    ROLE_CORNER,
    ROLE_OTHER
};

static const char *const role_names[ROLE_OTHER][4] = {
    {"x"},
    {"y"},
    {"z"},
    {"nx"},
    {"ny"},
    {"nz"},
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
    struct word name;
    bool gives_colour; /* by the reading's colouring */
};

enum element_kind { ELEMENT_VERTEX, ELEMENT_FACE, ELEMENT_STRIPS, ELEMENT_EDGE, ELEMENT_OTHER };

static const char *const element_names[ELEMENT_OTHER] = {"vertex", "face", "tristrips", "edge"};

/* How a text file's items lie on its lines, as judged by the number of lines. */
enum layout {
    LAYOUT_FLOWING, /* there are fewer lines than items, so line ends mean nothing */
    LAYOUT_ROWS,    /* an item to a line */
    LAYOUT_WRAPPED, /* there are more: each item starts a line, and may run on */
};

struct element {
    enum element_kind kind;
    uint64_t count;
    uint32_t roles; /* a bit for each that it has */
    ARRAY(struct property) properties;
};

typedef ARRAY(double) measures;

struct ply {
    struct mesh_reading *reading;
    struct scanner *scanner;
    bool is_binary;
    bool big_endian;
    enum layout layout;
    ARRAY(struct element) elements;
    const struct element *coloured; /* that has the colouring's property, or NULL */
    measures *measured;             /* its values */
    const double *parsed;           /* the rest of a row that was parsed ahead; or NULL */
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
    property.name = scan_word(scanner);
    property.role = role_named(property.name);
    struct element *element = &ARRAY_LAST(&ply->elements);
    element->roles |= 1U << property.role;
    ARRAY_PUSH(scanner->arena, &element->properties, property);
}

static void declare_element(struct ply *ply)
{
    struct scanner *scanner = ply->scanner;
    const struct word name = scan_word(scanner);
    enum element_kind kind = ELEMENT_VERTEX;
    while (kind < ELEMENT_OTHER && !word_is(name, element_names[kind]))
        kind++;
    const struct word digits = scan_word(scanner);
    double count;
    if (word_number(scanner, digits, &count) &&
        (count < 0 || count > 0x1p53 || count != floor(count)))
        scanner_expected(scanner, "a count", digits);
    ARRAY_PUSH(scanner->arena, &ply->elements,
               (struct element){kind, .count = scanner->error ? 0 : (uint64_t)count});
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

static enum layout judge_layout(const struct ply *ply)
{
    double items = 0;
    for (size_t i = 0; i < ply->elements.count; i++)
        if (ply->elements.items[i].properties.count > 0)
            items += (double)ply->elements.items[i].count;
    const double lines = (double)count_lines(ply->scanner, ply->reading->crew);
    if (lines < items)
        return LAYOUT_FLOWING;
    return lines == items ? LAYOUT_ROWS : LAYOUT_WRAPPED;
}

static bool read_word(const struct ply *ply, bool is_used, double *number)
{
    struct scanner *scanner = ply->scanner;
    const struct word word =
        ply->layout == LAYOUT_ROWS ? scan_word(scanner) : scan_any_word(scanner);
    if (word.length == 0 && scanner->at == scanner->end)
        return scanner_fail(scanner, "the file is cut short");
    return (word.length > 0 && !is_used) || word_any_number(scanner, word, number);
}

ALWAYS_INLINE double binary_number(const char *at, const struct number_type *type, bool big_endian)
{
    if (type->bytes == 8)
        return float_at(at, 8, big_endian);
    const uint64_t bits = type->bytes == 4   ? bits_at(at, 4, big_endian)
                          : type->bytes == 2 ? bits_at(at, 2, big_endian)
                                             : bits_at(at, 1, big_endian);
    if (type->kind == NUMBER_FLOAT)
        return float_of_bits(bits);
    const int64_t sign = type->kind == NUMBER_SIGNED ? (int64_t)1 << (8 * type->bytes - 1) : 0;
    return (double)(((int64_t)bits ^ sign) - sign);
}

ALWAYS_INLINE bool read_number(struct ply *ply, const struct number_type *type, bool is_used,
                               double *number)
{
    struct scanner *scanner = ply->scanner;
    if (ply->parsed) {
        *number = *ply->parsed++;
        return true;
    }
    *number = 0;
    if (!ply->is_binary)
        return read_word(ply, is_used, number);
    if ((size_t)(scanner->end - scanner->at) < type->bytes)
        return scanner_fail(scanner, "the file is cut short");
    *number = binary_number(scanner->at, type, ply->big_endian);
    scanner->at += type->bytes;
    return true;
}

static bool is_whole_below(double number, double limit)
{
    return number >= 0 && number < limit && number == (double)(int64_t)number;
}

/* In a strip, -1 starts the next one. */
static bool add_corner(const struct ply *ply, const struct element *element, double number)
{
    struct mesh_reading *reading = ply->reading;
    const bool is_break = element->kind == ELEMENT_STRIPS && (number == -1 || number == UINT32_MAX);
    if (!is_break && !is_whole_below(number, (double)reading->mesh.points.count))
        return scanner_fail(ply->scanner, "there is no vertex %.15g; there are %zu, counted from 0",
                            number, reading->mesh.points.count);
    ARRAY_PUSH(reading->mesh.arena, &reading->corners, is_break ? UINT32_MAX : (uint32_t)number);
    return true;
}

/* Not at the end of the file, which may have been cut there. */
static bool has_row_ended(const struct ply *ply)
{
    if (ply->is_binary || ply->parsed || ply->layout != LAYOUT_ROWS)
        return false;
    struct scanner rest = *ply->scanner;
    return scan_word(&rest).length == 0 && rest.at < rest.end;
}

static bool read_property(struct ply *ply, const struct element *element,
                          const struct property *property, double values[ROLE_OTHER + 1])
{
    const bool is_used = element->kind != ELEMENT_OTHER && property->role != ROLE_OTHER &&
                         (element->kind != ELEMENT_VERTEX || property->role != ROLE_CORNER);
    if (property->gives_colour) {
        double *value = &values[property->role];
        const bool is_read = read_number(ply, property->type, true, value);
        ARRAY_PUSH(ply->reading->mesh.arena, ply->measured, *value);
        return is_read;
    }
    const bool is_normal = property->role >= ROLE_NORMAL && property->role < ROLE_RED;
    if ((!is_used || is_normal) && has_row_ended(ply)) {
        reading_warn(ply->reading, ply->scanner,
                     "this row lacks values that the header declares; they are not needed");
        return true;
    }
    double count = 1;
    if (property->count_type && !read_number(ply, property->count_type, true, &count))
        return false;
    if (!is_whole_below(count, 0x1p32))
        return scanner_fail(ply->scanner, "a list cannot have %g items", count);
    for (uint32_t i = 0; i < (uint32_t)count; i++) {
        double *value = &values[property->role];
        if (!read_number(ply, property->type, is_used, value))
            return false;
        const bool is_channel = property->role >= ROLE_RED && property->role <= ROLE_ALPHA;
        if (is_channel && property->type->bytes == 1 && *value < 0)
            *value += 256; /* a `char` that was meant as a byte */
        if (is_used && property->role == ROLE_CORNER && !add_corner(ply, element, *value))
            return false;
    }
    return true;
}

/* Every other triangle of a strip runs the other way. */
static void add_strips(struct mesh_reading *reading, uint32_t colour_number)
{
    const size_t count = reading->corners.count;
    if (count == 0)
        return;
    const uint32_t *strips =
        arena_copy(reading->mesh.arena, reading->corners.items, count * sizeof *strips);
    reading->corners.count = 0;
    size_t length = 0;
    for (size_t i = 0; i < count; i++) {
        length = strips[i] == UINT32_MAX ? 0 : length + 1;
        if (length < 3)
            continue;
        const size_t is_turned = length % 2 == 0;
        ARRAY_PUSH(reading->mesh.arena, &reading->corners, strips[i - 2 + is_turned]);
        ARRAY_PUSH(reading->mesh.arena, &reading->corners, strips[i - 1 - is_turned]);
        ARRAY_PUSH(reading->mesh.arena, &reading->corners, strips[i]);
        reading_add_face(reading, colour_number);
    }
}

static bool read_values(struct ply *ply, const struct element *element,
                        double values[ROLE_OTHER + 1])
{
    struct scanner *scanner = ply->scanner;
    const bool is_row = !ply->is_binary && !ply->parsed && ply->layout != LAYOUT_FLOWING;
    if (is_row)
        scanner->at = scan_any_word(scanner).text;
    for (size_t i = 0; i < element->properties.count; i++)
        if (!read_property(ply, element, &element->properties.items[i], values))
            return false;
    if (is_row && scan_word(scanner).length) {
        reading_warn(ply->reading, scanner,
                     "this row has more values than the header declares; the rest of it, and of "
                     "any like it, is left out");
        scan_rest(scanner);
    }
    return true;
}

static bool read_item(struct ply *ply, const struct element *element, given_colours *colours)
{
    struct mesh_reading *reading = ply->reading;
    double values[ROLE_OTHER + 1] = {0};
    if (!read_values(ply, element, values))
        return false;
    uint32_t colour_number = 0;
    if (element == ply->coloured) {
        colour_number = (uint32_t)(reading->face_colours.count + ply->measured->count);
    } else if (!ply->coloured && element->kind != ELEMENT_OTHER && element->roles >> ROLE_RED & 1) {
        struct given_colour colour = {.is_given = true};
        memcpy(colour.channels, &values[ROLE_RED], sizeof colour.channels);
        ARRAY_PUSH(reading->mesh.arena, colours, colour);
        colour_number = (uint32_t)(reading->face_colours.count + colours->count);
    }
    if (element->kind == ELEMENT_VERTEX && element->roles >> ROLE_NORMAL & 1) {
        const double *normal = &values[ROLE_NORMAL];
        ARRAY_PUSH(reading->mesh.arena, &reading->mesh.normals,
                   vec3(normal[0], normal[1], normal[2]));
    }
    if (element->kind == ELEMENT_VERTEX)
        reading_add_point(reading, vec3(values[0], values[1], values[2]));
    else if (element->kind == ELEMENT_FACE)
        reading_add_face(reading, colour_number);
    else if (element->kind == ELEMENT_STRIPS)
        add_strips(reading, colour_number);
    else if (element->kind == ELEMENT_EDGE)
        reading_add_line(reading, colour_number);
    reading->corners.count = 0;
    return true;
}

static double declared_white(const struct element *element, enum role role)
{
    for (size_t i = 0; i < element->properties.count; i++)
        if (element->properties.items[i].role == role)
            return element->properties.items[i].type->white;
    return 1;
}

static void colour_by_measures(const struct ply *ply, packed_colours *packed)
{
    struct mesh_reading *reading = ply->reading;
    const struct colouring *colouring = reading->colouring;
    const measures *all = ply->measured;
    double found[2] = {INFINITY, -INFINITY};
    for (size_t i = 0; i < all->count; i++) {
        if (!isfinite(all->items[i]))
            continue;
        found[0] = fmin(found[0], all->items[i]);
        found[1] = fmax(found[1], all->items[i]);
    }
    if (colouring->has_range || found[0] <= found[1])
        memcpy(reading->range, colouring->has_range ? colouring->range : found, sizeof found);
    for (size_t i = 0; i < all->count; i++)
        ARRAY_PUSH(reading->mesh.arena, packed,
                   colouring_colour(colouring, reading->range, all->items[i]));
}

/* Among the numbers of the vertices and the faces. */
static bool find_coloured_property(struct ply *ply)
{
    const char *wanted = ply->reading->colouring->property;
    const char *known = "";
    for (size_t e = 0; e < ply->elements.count; e++) {
        const struct element *element = &ply->elements.items[e];
        for (size_t i = 0; i < element->properties.count && element->kind <= ELEMENT_FACE; i++) {
            struct property *property = &element->properties.items[i];
            if (property->count_type || property->role == ROLE_CORNER)
                continue;
            if (word_is(property->name, wanted)) {
                property->gives_colour = true;
                ply->coloured = element;
                return true;
            }
            if (strlen(known) < MOST_LISTED_BYTES)
                known = arena_format(ply->scanner->arena, "%s%s%.*s", known, *known ? ", " : "",
                                     (int)MIN(property->name.length, 40), property->name.text);
        }
    }
    return reading_fail(ply->reading, "there is no property '%.40s' (it has %s)", wanted, known);
}

/* The items of an element that are still to be read. */
struct items {
    struct ply *ply;
    const struct element *element;
    uint64_t left;
    bool is_done;
    given_colours colours;
};

static void read_next_item(void *context)
{
    struct items *items = context;
    read_item(items->ply, items->element, &items->colours);
    items->is_done = --items->left == 0;
}

/* Whether a line has just the numbers of one item. */
static bool is_row_of(const struct element *element, const struct plain_line *line)
{
    size_t count = 0;
    for (size_t i = 0; i < element->properties.count; i++, count++) {
        if (!element->properties.items[i].count_type)
            continue;
        if (count >= line->count || !is_whole_below(line->numbers[count], line->count))
            return false;
        count += (size_t)line->numbers[count];
    }
    return count == line->count && line->label_length == 0 && !line->are_triples;
}

static bool take_row(void *context, const struct plain_line *line)
{
    struct items *items = context;
    if (!is_row_of(items->element, line))
        return false;
    items->ply->parsed = line->numbers;
    read_next_item(items);
    items->ply->parsed = NULL;
    return true;
}

static bool read_items(struct items *items)
{
    struct mesh_reading *reading = items->ply->reading;
    if (items->element->properties.count == 0)
        return true;
    if (!items->ply->is_binary && items->left >= MANY_ITEMS) {
        read_lines(&reading->scanner, reading->crew, reading->passing,
                   &(struct line_reader){take_row, read_next_item, items, &items->is_done});
        arena_free(reading->passing);
    }
    while (items->left > 0 && !reading->scanner.error) {
        if (items->left % MANY_ITEMS == 0 && stop_requested(reading->crew.stop))
            return false;
        read_next_item(items);
    }
    return !reading->scanner.error;
}

/* A count that the file is too short for is not believed. */
static void reserve_items(const struct ply *ply, const struct element *element)
{
    const double count = (double)element->count;
    if (count * (double)MAX(element->properties.count, 4) >
        (double)(ply->scanner->end - ply->scanner->at))
        return;
    mesh_reserve(&ply->reading->mesh, element->kind == ELEMENT_VERTEX ? count : 0,
                 element->kind == ELEMENT_FACE ? count : 0);
}

static bool read_element(struct ply *ply, const struct element *element)
{
    struct mesh_reading *reading = ply->reading;
    const bool is_vertex = element->kind == ELEMENT_VERTEX;
    if (is_vertex && (element->roles & 3) != 3)
        return scanner_fail(ply->scanner, "the header gives the vertices no x and y");
    while (is_vertex && reading->point_colours.count < reading->mesh.points.count)
        ARRAY_PUSH(reading->mesh.arena, &reading->point_colours, 0);
    if (element->kind == ELEMENT_OTHER && element->roles >> ROLE_CORNER & 1 && element->count > 0)
        reading_warn(reading, NULL,
                     "an element that joins vertices is left out, since it is not called 'face', "
                     "'tristrips' or 'edge'");
    reserve_items(ply, element);
    struct items items = {ply, element, .left = element->count};
    if (!read_items(&items))
        return false;
    if (element == ply->coloured)
        colour_by_measures(ply, is_vertex ? &reading->point_colours : &reading->face_colours);
    pack_colours(reading, items.colours, declared_white(element, ROLE_RED),
                 declared_white(element, ROLE_ALPHA),
                 is_vertex ? &reading->point_colours : &reading->face_colours);
    return true;
}

static bool check_rest(const struct ply *ply)
{
    struct scanner *scanner = ply->scanner;
    struct scanner rest = *scanner;
    if (scan_any_word(&rest).length == 0)
        return true;
    /* Then rows with extra values have stood in for those that are missing. */
    if (!ply->is_binary && ply->layout == LAYOUT_FLOWING)
        return scanner_fail(scanner,
                            "the file is cut short: it has fewer rows than its header declares");
    reading_warn(ply->reading, ply->is_binary ? scanner : &rest,
                 "the file goes on past what its header declares; the rest is left out");
    return true;
}

bool read_ply(struct mesh_reading *reading)
{
    struct ply ply = {reading, .scanner = &reading->scanner, .measured = &(measures){0}};
    if (!scanner_check_encoding(ply.scanner) || !read_header(&ply))
        return false;
    if (reading->colouring && !find_coloured_property(&ply))
        return false;
    if (!ply.is_binary)
        ply.layout = judge_layout(&ply);
    for (size_t i = 0; i < ply.elements.count; i++)
        if (!read_element(&ply, &ply.elements.items[i]))
            return false;
    reading_make_cloud(reading);
    return check_rest(&ply);
}

/* The vertices have to come first, and hold no lists. */
bool locate_ply_points(struct mesh_reading *reading, struct point_layout *layout)
{
    struct ply ply = {reading, .scanner = &reading->scanner};
    if (!reading_load_head(reading, SKETCHED_HEADER_BYTES) || !read_header(&ply))
        return false;
    const struct element *element = ply.elements.items;
    if (ply.elements.count == 0 || element->kind != ELEMENT_VERTEX || (element->roles & 7) != 7)
        return false;
    *layout = (struct point_layout){(size_t)(ply.scanner->at - ply.scanner->begin),
                                    (size_t)MIN(element->count, reading->file->length),
                                    .big_endian = ply.big_endian, .label = "",
                                    .numbers = element->properties.count};
    for (size_t i = 0; i < element->properties.count; i++) {
        const struct property *property = &element->properties.items[i];
        const bool is_coordinate = property->role < ROLE_NORMAL;
        if (property->count_type ||
            (ply.is_binary && is_coordinate && property->type->kind != NUMBER_FLOAT))
            return false;
        if (is_coordinate) {
            layout->places[property->role] = ply.is_binary ? layout->stride : i;
            layout->bytes[property->role] = property->type->bytes;
        }
        layout->stride += ply.is_binary ? property->type->bytes : 0;
    }
    return true;
}
