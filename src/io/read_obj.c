/* Reading Wavefront OBJ. */
#include "src/io/read_colours.h"
#include "src/io/read_mtl.h"

#include <stdlib.h>
#include <string.h>

/* Three more numbers are a colour, but one alone is a weight. */
static void read_point(struct mesh_reading *reading, given_colours *colours)
{
    struct scanner *scanner = &reading->scanner;
    struct vec3 point;
    struct given_colour colour = {.is_given = true};
    int count = 0;
    if (!scan_vector(scanner, &point))
        return;
    for (struct word word; count < 3 && (word = scan_word(scanner)).length;)
        word_any_number(scanner, word, &colour.channels[count++]);
    if (count == 3) {
        while (colours->count < reading->mesh.points.count)
            ARRAY_PUSH(reading->mesh.arena, colours, (struct given_colour){0});
        ARRAY_PUSH(reading->mesh.arena, colours, colour);
    }
    reading_add_point(reading, point);
}

static bool read_corners(struct mesh_reading *reading, size_t least)
{
    struct scanner *scanner = &reading->scanner;
    const long long count = (long long)reading->mesh.points.count;
    for (struct word word; (word = scan_word(scanner)).length;) {
        char *end;
        const long long number = strtoll(word.text, &end, 10);
        if (end == word.text || (end != word.text + word.length && *end != '/'))
            return scanner_expected(scanner, "the number of a vertex", word);
        if (number == 0 || number > count || number < -count)
            return scanner_fail(scanner,
                                "there is no vertex %lld; there are %lld so far, counted from 1",
                                number, count);
        ARRAY_PUSH(reading->mesh.arena, &reading->corners,
                   (uint32_t)(number < 0 ? count + number : number - 1));
    }
    if (reading->corners.count < least && scanner->at == scanner->end)
        return scanner_fail(scanner, "the file is cut short: this needs at least %zu vertices",
                            least);
    return true;
}

bool read_obj(struct mesh_reading *reading)
{
    struct scanner *scanner = &reading->scanner;
    struct materials materials = {.reading = reading};
    given_colours point_colours = {0};
    uint32_t material = 0;
    scanner_check_encoding(scanner);
    for (struct word word; !scanner->error && (word = scan_any_word(scanner)).length;
         scan_line(scanner)) {
        if (word_is(word, "v"))
            read_point(reading, &point_colours);
        else if (word_is(word, "f") && read_corners(reading, 3))
            reading_add_face(reading, material);
        else if (word_is(word, "l") && read_corners(reading, 2))
            reading_add_line(reading, material);
        else if (word_is(word, "usemtl"))
            material = materials_use(&materials, scan_rest(scanner));
        else if (word_is(word, "mtllib"))
            materials_read_libraries(&materials);
        else if (word_is(word, "surf") || word_is(word, "curv"))
            reading_warn(reading, scanner, "free-form curves and surfaces are left out");
        else if (memchr(word.text, 0, word.length))
            scanner_fail(scanner, "this is not text, so not a Wavefront OBJ file");
    }
    if (scanner->error)
        return false;
    reading->prefers_point_colours = true;
    pack_colours(reading, point_colours, 1, 1, &reading->point_colours);
    materials_finish(&materials);
    return true;
}
