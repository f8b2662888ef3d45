/* Reading STL, text or binary. */
#include "src/io/read.h"
#include "src/io/stl.h"

#include <inttypes.h>
#include <string.h>

static bool read_binary(struct mesh_reading *reading, uint64_t count)
{
    struct scanner *scanner = &reading->scanner;
    const uint64_t room =
        (uint64_t)(scanner->end - scanner->begin - STL_HEADER_BYTES) / STL_RECORD_BYTES;
    scanner->is_binary = true;
    /* Writers that stream leave the count at 0. */
    count = count ? count : room;
    scanner->at = scanner->end;
    if (count > room)
        return scanner_fail(
            scanner, "the file is cut short: it has %" PRIu64 " of its %" PRIu64 " triangles", room,
            count);
    mesh_reserve(&reading->mesh, 3.0 * (double)count, (double)count);
    for (uint32_t i = 0; i < count; i++) {
        for (size_t corner = 1; corner <= 3; corner++) {
            const char *at =
                scanner->begin + STL_HEADER_BYTES + (size_t)i * STL_RECORD_BYTES + 12 * corner;
            scanner->at = at;
            if (!reading_add_point(reading,
                                   vec3(float_at(at, 4, false), float_at(at + 4, 4, false),
                                        float_at(at + 8, 4, false)),
                                   0))
                return false;
        }
        mesh_add_triangle(&reading->mesh, 3 * i, 3 * i + 1, 3 * i + 2);
    }
    return true;
}

static bool end_facet(struct mesh_reading *reading)
{
    if (reading->corners.count < 3)
        return scanner_fail(&reading->scanner, "this facet has %zu corner%s",
                            reading->corners.count, plural(reading->corners.count));
    reading_add_face(reading, 0);
    return true;
}

/* Normals are passed over unread: they are often missing, or not numbers. */
static bool read_text(struct mesh_reading *reading)
{
    struct scanner *scanner = &reading->scanner;
    bool in_facet = false;
    bool in_normal = false;
    for (struct word word; !scanner->error && (word = scan_any_word(scanner)).length;) {
        struct vec3 point;
        if (word_is(word, "vertex")) {
            ARRAY_PUSH(reading->mesh.arena, &reading->corners,
                       (uint32_t)reading->mesh.points.count);
            in_normal = false;
            if (scan_vector(scanner, &point))
                reading_add_point(reading, point, 0);
        } else if (word_is(word, "endfacet")) {
            in_facet = !end_facet(reading);
        } else if (word_is(word, "facet") && !in_facet) {
            in_facet = true;
            in_normal = true;
        } else if (!in_facet && (word_is(word, "solid") || word_is(word, "endsolid") ||
                                 word_is(word, "end") || word_is(word, "color"))) {
            scan_rest(scanner);
        } else if (!in_normal && !word_is(word, "endloop")) {
            scanner_expected(scanner, in_facet ? "'vertex' or 'endfacet'" : "'facet'", word);
        }
    }
    return !scanner->error && (!in_facet || scanner_fail(scanner, "the file ends inside a facet"));
}

/* A binary file may begin with "solid" too, so its length and its zero bytes decide. */
bool read_stl(struct mesh_reading *reading)
{
    struct scanner *scanner = &reading->scanner;
    const size_t length = (size_t)(scanner->end - scanner->begin);
    const uint64_t count =
        length >= STL_HEADER_BYTES ? bits_at(scanner->begin + STL_TITLE_BYTES, 4, false) : 0;
    if (length == STL_HEADER_BYTES + count * STL_RECORD_BYTES)
        return read_binary(reading, count);
    if (!scanner_check_encoding(scanner))
        return false;
    if (!memchr(scanner->begin, 0, MIN(length, 1024)))
        return read_text(reading);
    scanner->is_binary = true;
    scanner->at = scanner->end;
    return length >= STL_HEADER_BYTES
               ? read_binary(reading, count)
               : scanner_fail(scanner, "the file is cut short inside its header");
}
