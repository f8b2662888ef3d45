/* Reading Wavefront OBJ, with the colours of its MTL files. */
#include "src/base/map.h"
#include "src/base/memory.h"
#include "src/io/read.h"
#include "src/os/file.h"

#include <stdlib.h>
#include <string.h>

struct obj {
    struct mesh_reading *reading;
    struct map materials; /* of their colours */
    const uint32_t *material;
};

/* One that is used before it is defined, or never is, has no colour until then. */
static uint32_t *material_named(struct obj *obj, struct word name)
{
    struct arena *arena = obj->reading->mesh.arena;
    const char *key = arena_string(arena, name.text, name.length);
    if (!map_get(&obj->materials, key))
        map_put(arena, &obj->materials, key, ARENA_NEW(arena, uint32_t));
    return map_get(&obj->materials, key);
}

static void read_diffuse(struct scanner *scanner, uint32_t *rgba)
{
    double light = 0;
    *rgba = *rgba ? *rgba & 0xff000000 : 0xff000000;
    for (int channel = 0; channel < 3; channel++) {
        const struct word word = scan_word(scanner);
        if (word.length || channel == 0) /* one number is a grey */
            word_number(scanner, word, &light);
        *rgba |= rgba_byte(srgb_from_linear(light)) << (8 * channel);
    }
}

static void read_materials(struct obj *obj, struct scanner *scanner)
{
    uint32_t *rgba = NULL;
    scanner_check_encoding(scanner);
    for (struct word word; !scanner->error && (word = scan_any_word(scanner)).length;
         scan_line(scanner)) {
        double opacity;
        if (word_is(word, "newmtl"))
            rgba = material_named(obj, scan_rest(scanner));
        else if (rgba && word_is(word, "Kd"))
            read_diffuse(scanner, rgba);
        else if (rgba && word_is(word, "d") && word_number(scanner, scan_word(scanner), &opacity) &&
                 opacity < 1)
            *rgba = ((*rgba ? *rgba : UNPAINTED_RGBA) & 0xffffff) | MAX(rgba_byte(opacity), 1)
                                                                        << 24;
    }
}

/* `bare` leaves out any folder in front of the name, which is often one on another machine. */
static int try_library(struct obj *obj, struct word name, bool bare)
{
    struct mesh_reading *reading = obj->reading;
    struct arena *arena = reading->mesh.arena;
    char *relative = arena_string(arena, name.text, name.length);
    for (char *slash; (slash = strchr(relative, '\\'));)
        *slash = '/';
    const char *own = reading->scanner.path;
    const char *path = arena_format(arena, "%.*s%s", (int)path_folder_length(own), own,
                                    relative + (bare ? path_folder_length(relative) : 0));
    struct text content = {0};
    const int error = file_read(path, true, &content);
    struct scanner scanner = scanner_start(
        arena, path, arena_string(arena, text_string(&content), content.length), content.length);
    text_free(&content);
    if (error)
        return error;
    ARRAY_PUSH(arena, &reading->companions, path);
    read_materials(obj, &scanner);
    if (scanner.error)
        ARRAY_PUSH(arena, &reading->warnings, scanner.error);
    return 0;
}

/* The line is one name with spaces in it, or else several. */
static void read_libraries(struct obj *obj)
{
    struct mesh_reading *reading = obj->reading;
    struct scanner words = reading->scanner;
    const struct word whole = scan_rest(&reading->scanner);
    int error = try_library(obj, whole, false) ? try_library(obj, whole, true) : 0;
    const bool is_one = !error;
    for (struct word name; !is_one && (name = scan_word(&words)).length;)
        error = try_library(obj, name, true) ? error : 0;
    if (error)
        ARRAY_PUSH(reading->mesh.arena, &reading->warnings,
                   arena_format(reading->mesh.arena, "%s has no colours: cannot read '%.*s': %s",
                                words.path, (int)MIN(whole.length, 200), whole.text,
                                file_error(error)));
}

/* Three more numbers are a colour, but one alone is a weight. */
static void read_point(struct mesh_reading *reading)
{
    struct scanner *scanner = &reading->scanner;
    struct vec3 point;
    double more[3];
    int count = 0;
    if (!scan_vector(scanner, &point))
        return;
    for (struct word word; count < 3 && (word = scan_word(scanner)).length;)
        word_number(scanner, word, &more[count++]);
    uint32_t rgba = 0;
    if (count == 3) {
        const double white = fmax(more[0], fmax(more[1], more[2])) > 1.01 ? 255 : 1;
        rgba = rgba_pack(rgba_byte(more[0] / white), rgba_byte(more[1] / white),
                         rgba_byte(more[2] / white), RGBA_OPAQUE);
    }
    reading_add_point(reading, point, rgba);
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
    return reading->corners.count >= least ||
           scanner_fail(scanner, "this needs at least %zu vertices", least);
}

bool read_obj(struct mesh_reading *reading)
{
    struct scanner *scanner = &reading->scanner;
    struct obj obj = {reading, .material = &(uint32_t){0}};
    scanner_check_encoding(scanner);
    for (struct word word; !scanner->error && (word = scan_any_word(scanner)).length;
         scan_line(scanner)) {
        const uint32_t rgba = reading->point_colours.count ? 0 : *obj.material;
        if (word_is(word, "v"))
            read_point(reading);
        else if (word_is(word, "f") && read_corners(reading, 3))
            reading_add_face(reading, rgba);
        else if (word_is(word, "l") && read_corners(reading, 2))
            reading_add_line(reading, rgba);
        else if (word_is(word, "usemtl"))
            obj.material = material_named(&obj, scan_rest(scanner));
        else if (word_is(word, "mtllib"))
            read_libraries(&obj);
        else if (memchr(word.text, 0, word.length))
            scanner_fail(scanner, "this is not text, so not a Wavefront OBJ file");
    }
    return !scanner->error;
}
