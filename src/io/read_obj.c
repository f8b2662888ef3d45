/* Reading Wavefront OBJ. */
#include "src/base/hash_map.h"
#include "src/io/plain_lines.h"
#include "src/io/read_colours.h"
#include "src/io/read_mtl.h"
#include "src/io/sketch.h"

#include <stdlib.h>
#include <string.h>

/* OBJ gives normals, and places in an image, by corner. They are numbered from 1, and 0 is none. */
struct corner_vectors {
    ARRAY(struct vec3) given;
    ARRAY(uint32_t) by_point;  /* in the face that is being read */
    ARRAY(uint32_t) by_corner; /* of the triangles; for normals, while each has had one */
};

struct obj {
    struct mesh_reading *reading;
    struct materials materials;
    uint32_t material;
    given_colours point_colours;
    struct corner_vectors normals;
    struct corner_vectors places;
};

/* A file can be drawn without them, so a damaged one is only unusable. */
static void read_normal(const struct mesh_reading *reading, struct corner_vectors *normals)
{
    struct scanner line = reading->scanner;
    line.is_binary = true; /* so that an error does not count the lines */
    struct vec3 normal;
    if (!scan_vector(&line, &normal))
        normal = vec3(0, 0, 0);
    ARRAY_PUSH(reading->mesh.arena, &normals->given, normal);
}

static void read_place(const struct mesh_reading *reading, struct corner_vectors *places)
{
    struct scanner line = reading->scanner;
    line.is_binary = true;
    struct vec3 place = vec3(0, 0, 0);
    for (int i = 0; i < 2; i++) {
        const struct word word = scan_word(&line);
        if (word.length > 0)
            word_any_number(&line, word, &place.at[i]);
    }
    ARRAY_PUSH(reading->mesh.arena, &places->given, place);
}

/* The number in the v/vt/vn of a corner that follows so many slashes, or 0. */
static long long number_after(struct word word, int slashes)
{
    const char *end = word.text + word.length;
    const char *at = word.text;
    for (int i = 0; i < slashes; i++) {
        at = memchr(at, '/', (size_t)(end - at));
        if (!at || ++at == end)
            return 0;
    }
    return strtoll(at, NULL, 10);
}

static void note_vector(struct arena *arena, struct corner_vectors *vectors, uint32_t point,
                        long long number)
{
    const long long count = (long long)vectors->given.count;
    if (count == 0)
        return;
    number += number < 0 ? count + 1 : 0;
    while (vectors->by_point.count <= point)
        ARRAY_PUSH(arena, &vectors->by_point, 0);
    vectors->by_point.items[point] = number > 0 && number <= count ? (uint32_t)number : 0;
}

static bool is_vertex_number(const struct mesh_reading *reading, long long number)
{
    const long long count = (long long)reading->mesh.points.count;
    return number != 0 && number <= count && number >= -count;
}

static void add_corner(struct obj *obj, long long vertex, long long place, long long normal)
{
    struct mesh_reading *reading = obj->reading;
    const long long count = (long long)reading->mesh.points.count;
    const uint32_t point = (uint32_t)(vertex < 0 ? count + vertex : vertex - 1);
    ARRAY_PUSH(reading->mesh.arena, &reading->corners, point);
    note_vector(reading->mesh.arena, &obj->normals, point, normal);
    note_vector(reading->mesh.arena, &obj->places, point, place);
}

static void add_face(struct mesh_reading *reading, struct corner_vectors *normals,
                     struct corner_vectors *places, uint32_t material)
{
    const struct mesh *mesh = &reading->mesh;
    const size_t first = 3 * mesh->triangles.count;
    reading_add_face(reading, material);
    for (size_t i = first; i == normals->by_corner.count && i < 3 * mesh->triangles.count; i++) {
        const uint32_t point = mesh->triangles.items[i / 3].corners[i % 3];
        if (point < normals->by_point.count && normals->by_point.items[point])
            ARRAY_PUSH(mesh->arena, &normals->by_corner, normals->by_point.items[point]);
    }
    for (size_t i = places->by_corner.count;
         places->given.count > 0 && i < 3 * mesh->triangles.count; i++) {
        const uint32_t point = mesh->triangles.items[i / 3].corners[i % 3];
        ARRAY_PUSH(mesh->arena, &places->by_corner, i < first ? 0 : places->by_point.items[point]);
    }
}

static void add_textures(struct materials *materials, const struct corner_vectors *places)
{
    struct mesh_reading *reading = materials->reading;
    for (size_t i = 0; i < places->by_corner.count / 3; i++) {
        const uint32_t *numbers = &places->by_corner.items[3 * i];
        if (!numbers[0] || !numbers[1] || !numbers[2])
            continue;
        const struct affine *map;
        const struct bitmap *bitmap =
            materials_image(materials, reading->mesh.triangles.items[i].rgba, &map);
        struct decal *decal = bitmap ? reading_add_decal(reading, i, bitmap) : NULL;
        for (int k = 0; decal && k < 3; k++) {
            const struct vec3 at = affine_apply(map, places->given.items[numbers[k] - 1]);
            decal_set_coordinates(decal, k, at.x, 1 - at.y);
        }
    }
}

static uint32_t copy_point(struct mesh_reading *reading, uint32_t point, struct vec3 normal)
{
    struct mesh *mesh = &reading->mesh;
    packed_colours *colours = &reading->point_colours;
    while (colours->count > 0 && colours->count < mesh->points.count)
        ARRAY_PUSH(mesh->arena, colours, 0);
    if (colours->count > 0) {
        const uint32_t rgba = colours->items[point];
        ARRAY_PUSH(mesh->arena, colours, rgba);
    }
    ARRAY_PUSH(mesh->arena, &mesh->normals, normal);
    return mesh_add_point(mesh, mesh->points.items[point]);
}

/* A point keeps the first normal that it is met with, and is copied for each other. */
static void give_points_normals(struct mesh_reading *reading, const struct corner_vectors *normals)
{
    struct mesh *mesh = &reading->mesh;
    if (normals->by_corner.count == 0 || normals->by_corner.count < 3 * mesh->triangles.count)
        return;
    uint32_t *first = ARENA_ARRAY(mesh->arena, uint32_t, mesh->points.count);
    struct hash_map copies = {0};
    while (mesh->normals.count < mesh->points.count)
        ARRAY_PUSH(mesh->arena, &mesh->normals, vec3(0, 0, 0));
    for (size_t i = 0; i < normals->by_corner.count; i++) {
        uint32_t *corner = &mesh->triangles.items[i / 3].corners[i % 3];
        const uint32_t number = normals->by_corner.items[i];
        const struct vec3 normal = normals->given.items[number - 1];
        if (!first[*corner] || first[*corner] == number) {
            first[*corner] = number;
            mesh->normals.items[*corner] = normal;
            continue;
        }
        const struct hash key = number_key((uint64_t)*corner << 32 | number);
        const uint32_t *copy = hash_map_get(&copies, key);
        *corner = copy ? *copy : copy_point(reading, *corner, normal);
        if (!copy)
            hash_map_put(mesh->arena, &copies, key, corner);
    }
}

static void add_dots(struct mesh_reading *reading, uint32_t material)
{
    for (size_t i = 0; i < reading->corners.count; i++)
        reading_add_dot(reading, reading->corners.items[i], material);
    reading->corners.count = 0;
}

/* Three more numbers are a colour, but one alone is a weight. */
static void add_point(struct obj *obj, const double *numbers, size_t count)
{
    struct mesh_reading *reading = obj->reading;
    given_colours *colours = &obj->point_colours;
    if (count >= 6) {
        while (colours->count < reading->mesh.points.count)
            ARRAY_PUSH(reading->mesh.arena, colours, (struct given_colour){0});
        ARRAY_PUSH(reading->mesh.arena, colours,
                   (struct given_colour){true, {numbers[3], numbers[4], numbers[5]}});
    }
    reading_add_point(reading, vec3(numbers[0], numbers[1], numbers[2]));
}

static void read_point(struct obj *obj)
{
    struct scanner *scanner = &obj->reading->scanner;
    double numbers[6];
    size_t count = 0;
    for (struct word word; count < 6 && ((word = scan_word(scanner)).length || count < 3);)
        if (!word_any_number(scanner, word, &numbers[count++]))
            return;
    add_point(obj, numbers, count);
}

static bool read_corners(struct obj *obj, size_t least)
{
    struct mesh_reading *reading = obj->reading;
    struct scanner *scanner = &reading->scanner;
    for (struct word word; (word = scan_word(scanner)).length;) {
        char *end;
        const long long number = strtoll(word.text, &end, 10);
        if (end == word.text || (end != word.text + word.length && *end != '/'))
            return scanner_expected(scanner, "the number of a vertex", word);
        if (!is_vertex_number(reading, number))
            return scanner_fail(scanner,
                                "there is no vertex %lld; there are %zu so far, counted from 1",
                                number, reading->mesh.points.count);
        add_corner(obj, number, number_after(word, 1), number_after(word, 2));
    }
    if (reading->corners.count < least && scanner->at == scanner->end)
        return scanner_fail(scanner, "the file is cut short: this needs at least %zu vertices",
                            least);
    return true;
}

static void read_statement(void *context)
{
    struct obj *obj = context;
    struct mesh_reading *reading = obj->reading;
    struct scanner *scanner = &reading->scanner;
    const struct word word = scan_any_word(scanner);
    if (word_is(word, "v"))
        read_point(obj);
    else if (word_is(word, "vn"))
        read_normal(reading, &obj->normals);
    else if (word_is(word, "vt"))
        read_place(reading, &obj->places);
    else if (word_is(word, "f") && read_corners(obj, 3))
        add_face(reading, &obj->normals, &obj->places, obj->material);
    else if (word_is(word, "p") && read_corners(obj, 1))
        add_dots(reading, obj->material);
    else if (word_is(word, "l") && read_corners(obj, 2))
        reading_add_line(reading, obj->material);
    else if (word_is(word, "usemtl"))
        obj->material = materials_use(&obj->materials, scan_rest(scanner));
    else if (word_is(word, "mtllib"))
        materials_read_libraries(&obj->materials);
    else if (word_is(word, "surf") || word_is(word, "curv"))
        reading_warn(reading, scanner, "free-form curves and surfaces are left out");
    else if (memchr(word.text, 0, word.length))
        scanner_fail(scanner, "this is not text, so not a Wavefront OBJ file");
    scan_line(scanner);
}

static bool take_face(struct obj *obj, const struct plain_line *line)
{
    const double *numbers = line->numbers;
    const size_t stride = line->are_triples ? 3 : 1;
    if (!line->are_whole || line->count < 3 * stride)
        return false;
    for (size_t i = 0; i < line->count; i += stride)
        if (!is_vertex_number(obj->reading, (long long)numbers[i]))
            return false;
    for (size_t i = 0; i < line->count; i += stride)
        add_corner(obj, (long long)numbers[i], line->are_triples ? (long long)numbers[i + 1] : 0,
                   line->are_triples ? (long long)numbers[i + 2] : 0);
    add_face(obj->reading, &obj->normals, &obj->places, obj->material);
    return true;
}

static bool take_line(void *context, const struct plain_line *line)
{
    struct obj *obj = context;
    struct arena *arena = obj->reading->mesh.arena;
    const double *numbers = line->numbers;
    if (line_has_label(line, "f"))
        return take_face(obj, line);
    if (line->are_triples)
        return false;
    if (line_has_label(line, "v") && line->count >= 3)
        add_point(obj, numbers, line->count);
    else if (line_has_label(line, "vn") && line->count >= 3)
        ARRAY_PUSH(arena, &obj->normals.given, vec3(numbers[0], numbers[1], numbers[2]));
    else if (line_has_label(line, "vt") && line->count >= 2)
        ARRAY_PUSH(arena, &obj->places.given, vec3(numbers[0], numbers[1], 0));
    else
        return false;
    return true;
}

bool read_obj(struct mesh_reading *reading)
{
    struct obj obj = {reading, .materials.reading = reading};
    if (!scanner_check_encoding(&reading->scanner))
        return false;
    mesh_reserve(&reading->mesh, estimate_lines(&reading->scanner, "v"),
                 estimate_lines(&reading->scanner, "f"));
    if (!read_lines(&reading->scanner, reading->crew, reading->passing,
                    &(struct line_reader){take_line, read_statement, .context = &obj}))
        return false;
    reading->prefers_point_colours = true;
    pack_colours(reading, obj.point_colours, 1, 1, &reading->point_colours);
    materials_find_missing(&obj.materials);
    add_textures(&obj.materials, &obj.places);
    materials_finish(&obj.materials);
    give_points_normals(reading, &obj.normals);
    if (reading_make_cloud(reading))
        reading_warn(reading, NULL,
                     "it has no faces or lines, so its vertices are shown as points");
    return true;
}

bool locate_obj_points(struct mesh_reading *reading, struct point_layout *layout)
{
    (void)reading;
    *layout = (struct point_layout){.places = {0, 1, 2}, .label = "v"};
    return true;
}
