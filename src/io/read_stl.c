/* Reading STL, text or binary. */
#include "src/io/plain_lines.h"
#include "src/io/read.h"
#include "src/io/sketch.h"
#include "src/io/stl.h"
#include "src/io/stl_records.h"

#include <ctype.h>
#include <inttypes.h>
#include <string.h>
#include <strings.h>

enum {
    BLANK_COUNT = 0x20202020, /* the title's padding ran over it */
    LINE_END_BYTES = 2,       /* which some programs add to any file */
    JUDGED_BYTES = 1024,
};

/* 0 is the normal, and 1 to 3 are the corners. */
static struct vec3 vector_in(const char *record, size_t index)
{
    const char *at = record + 12 * index;
    return vec3(float_at(at, 4, false), float_at(at + 4, 4, false), float_at(at + 8, 4, false));
}

/* Whether bytes past the counted triangles are another one, and not padding or a note. */
static bool is_triangle(const char *record, bool fills_file)
{
    bool is_text = true;
    for (size_t i = 0; i < STL_RECORD_BYTES; i++)
        is_text =
            is_text && (isspace((unsigned char)record[i]) || isprint((unsigned char)record[i]));
    const bool is_padding = memcmp(record, record + 1, STL_RECORD_BYTES - 1) == 0;
    const double normal = vec3_length(vector_in(record, 0));
    return !is_text && !is_padding && (fills_file || normal == 0 || fabs(normal - 1) < 0.01);
}

/* How many triangles a binary file has, whatever it says. False after an error. */
static bool judge_count(struct mesh_reading *reading, uint64_t stated, uint64_t *count)
{
    struct scanner *scanner = &reading->scanner;
    const uint64_t bytes = reading->file->length - STL_HEADER_BYTES;
    const uint64_t room = bytes / STL_RECORD_BYTES;
    const bool fills_file = bytes % STL_RECORD_BYTES <= LINE_END_BYTES;
    /* Writers that stream leave the count at 0. */
    const bool is_unset = stated == 0 || (stated == BLANK_COUNT && stated > room);
    if (!is_unset && stated > room)
        return scanner_fail(
            scanner, "the file is cut short: it has %" PRIu64 " of its %" PRIu64 " triangles", room,
            stated);
    char next[STL_RECORD_BYTES];
    const int error = stated < room
                          ? input_file_read(reading->file, STL_HEADER_BYTES + stated * sizeof next,
                                            sizeof next, next)
                          : 0;
    if (error)
        return reading_fail_to_read(reading, error);
    if (is_unset || (stated < room && is_triangle(next, fills_file))) {
        if (!fills_file)
            return scanner_fail(scanner, "the file is cut short inside triangle %" PRIu64,
                                room + 1);
        if (room > 0)
            reading_warn(reading, NULL,
                         "its count of triangles is %s, so all %" PRIu64 " that it holds are read",
                         is_unset ? "not set" : "too small", room);
        *count = room;
        return true;
    }
    const uint64_t rest = bytes - stated * STL_RECORD_BYTES;
    if (rest >= STL_RECORD_BYTES)
        reading_warn(reading, NULL, "the %" PRIu64 " bytes after its last triangle are left out",
                     rest);
    *count = stated;
    return true;
}

static void add_corner(struct mesh_reading *reading, struct vec3 point)
{
    ARRAY_PUSH(reading->mesh.arena, &reading->corners, (uint32_t)reading->mesh.points.count);
    reading_add_point(reading, point);
}

static bool read_binary(struct mesh_reading *reading, uint64_t stated)
{
    struct scanner *scanner = &reading->scanner;
    scanner->is_binary = true;
    scanner->at = scanner->begin;
    scanner->offset = reading->file->length;
    if (reading->file->length < STL_HEADER_BYTES)
        return scanner_fail(scanner, "the file is cut short inside its header");
    uint64_t count = 0;
    return judge_count(reading, stated, &count) && read_stl_records(reading, (size_t)count);
}

/* Programs leave zero bytes after a name, between lines and at the end. */
static void blank_zero_bytes(struct mesh_reading *reading)
{
    struct scanner *scanner = &reading->scanner;
    const size_t length = (size_t)(scanner->end - scanner->begin);
    if (!memchr(scanner->begin, 0, length))
        return;
    char *copy = arena_string(scanner->arena, scanner->begin, length);
    for (size_t i = 0; i < length; i++)
        if (copy[i] == '\0')
            copy[i] = ' ';
    *scanner = scanner_start(scanner->arena, scanner->path, copy, length);
    reading_warn(reading, NULL, "its zero bytes are taken for spaces");
}

struct text_stl {
    struct mesh_reading *reading;
    bool in_facet;
    bool in_normal;
    bool is_open; /* there has been a facet since the last 'endsolid' */
};

static void begin_facet(struct text_stl *stl)
{
    stl->in_facet = true;
    stl->in_normal = true;
    stl->is_open = true;
}

static void end_facet(struct text_stl *stl)
{
    reading_add_face(stl->reading, 0);
    stl->in_facet = false;
}

/* Normals are passed over unread: they are often missing, or not numbers. */
static void read_word(void *context)
{
    struct text_stl *stl = context;
    struct scanner *scanner = &stl->reading->scanner;
    const struct word word = scan_any_word(scanner);
    const bool is_end = word_is(word, "endsolid") || word_is(word, "end");
    struct vec3 point;
    if (word_is(word, "vertex")) {
        stl->in_normal = false;
        if (scan_vector(scanner, &point))
            add_corner(stl->reading, point);
    } else if (word_is(word, "endfacet")) {
        end_facet(stl);
    } else if (word_is(word, "facet") && !stl->in_facet) {
        begin_facet(stl);
    } else if (!stl->in_facet && (is_end || word_is(word, "solid") || word_is(word, "color"))) {
        stl->is_open = stl->is_open && !is_end;
        scan_rest(scanner);
    } else if (word.length > 0 && !stl->in_normal && !word_is(word, "endloop")) {
        scanner_expected(scanner, stl->in_facet ? "'vertex' or 'endfacet'" : "'facet'", word);
    }
}

static bool take_line(void *context, const struct plain_line *line)
{
    struct text_stl *stl = context;
    if (line_has_label(line, "vertex") && line->count == 3 && !line->are_triples) {
        stl->in_normal = false;
        add_corner(stl->reading, vec3(line->numbers[0], line->numbers[1], line->numbers[2]));
    } else if (line_has_label(line, "facet normal") && !stl->in_facet) {
        begin_facet(stl);
    } else if (line_has_label(line, "endfacet") && line->count == 0) {
        end_facet(stl);
    } else {
        return line->count == 0 && (line_has_label(line, "endloop") ||
                                    (line_has_label(line, "outer loop") && stl->in_normal));
    }
    return true;
}

static bool read_text(struct mesh_reading *reading)
{
    struct text_stl stl = {.reading = reading};
    blank_zero_bytes(reading);
    const double corners = estimate_lines(&reading->scanner, "vertex");
    mesh_reserve(&reading->mesh, corners, floor(corners / 3));
    if (!read_lines(&reading->scanner, reading->crew, reading->passing,
                    &(struct line_reader){take_line, read_word, .context = &stl}))
        return false;
    if (stl.in_facet)
        return scanner_fail(&reading->scanner, "the file ends inside a facet");
    if (stl.is_open)
        reading_warn(reading, NULL, "it has no 'endsolid', so it may be cut short");
    return true;
}

/* A binary file may begin with "solid" too, and a text one may have zero bytes. */
static bool starts_as_text(const struct scanner *scanner)
{
    const size_t length = MIN((size_t)(scanner->end - scanner->begin), JUDGED_BYTES);
    bool has_controls = false;
    for (size_t i = 0; i < length; i++) {
        if (strncasecmp(scanner->begin + i, "endfacet", strlen("endfacet")) == 0)
            return true;
        has_controls = has_controls || (unsigned char)scanner->begin[i] < '\t';
    }
    return !has_controls;
}

/* Whether a file is text, and else how many triangles it says that it has. False after an error. */
static bool judge_head(struct mesh_reading *reading, bool *is_text, uint64_t *stated)
{
    struct scanner *scanner = &reading->scanner;
    const size_t length = reading->file->length;
    if (!reading_load_head(reading, JUDGED_BYTES + strlen("endfacet")))
        return false;
    *stated = length >= STL_HEADER_BYTES ? bits_at(scanner->begin + STL_TITLE_BYTES, 4, false) : 0;
    const bool fits_count = length == STL_HEADER_BYTES + *stated * STL_RECORD_BYTES;
    *is_text = !fits_count && starts_as_text(scanner);
    return fits_count || scanner_check_encoding(scanner);
}

bool read_stl(struct mesh_reading *reading)
{
    bool is_text;
    uint64_t stated;
    if (!judge_head(reading, &is_text, &stated))
        return false;
    return is_text ? reading_load_all(reading) && read_text(reading) : read_binary(reading, stated);
}

bool locate_stl_points(struct mesh_reading *reading, struct point_layout *layout)
{
    bool is_text;
    uint64_t stated;
    if (!judge_head(reading, &is_text, &stated))
        return false;
    if (is_text)
        *layout = (struct point_layout){.places = {0, 1, 2}, .label = "vertex"};
    else
        *layout = (struct point_layout){
            STL_HEADER_BYTES, (reading->file->length - STL_HEADER_BYTES) / STL_RECORD_BYTES,
            STL_RECORD_BYTES, .places = {12, 16, 20}, .bytes = {4, 4, 4}};
    return true;
}
