#include "src/io/read.h"

#include "src/io/image_file.h"
#include "src/mesh/loft.h"
#include "src/os/file.h"

#include <assert.h>

void reading_warn(struct mesh_reading *reading, const struct scanner *place, const char *format,
                  ...)
{
    struct arena *arena = reading->mesh.arena;
    for (size_t i = 0; i < reading->warned_of.count; i++)
        if (reading->warned_of.items[i] == format)
            return;
    ARRAY_PUSH(arena, &reading->warned_of, format);
    va_list arguments;
    va_start(arguments, format);
    const char *warning = place ? scanner_message(place, format, arguments)
                                : arena_format(arena, "%s: %s", reading->scanner.path,
                                               arena_vformat(arena, format, arguments));
    va_end(arguments);
    ARRAY_PUSH(arena, &reading->warnings, warning);
}

bool reading_fail(struct mesh_reading *reading, const char *format, ...)
{
    struct scanner *scanner = &reading->scanner;
    if (scanner->error)
        return false;
    va_list arguments;
    va_start(arguments, format);
    scanner->error = arena_format(scanner->arena, "%s: %s", scanner->path,
                                  arena_vformat(scanner->arena, format, arguments));
    va_end(arguments);
    return false;
}

bool reading_fail_to_read(struct mesh_reading *reading, int error)
{
    struct scanner *scanner = &reading->scanner;
    scanner->error =
        arena_format(scanner->arena, "cannot read '%s': %s", scanner->path, file_error(error));
    return false;
}

bool reading_load_all(struct mesh_reading *reading)
{
    struct scanner *scanner = &reading->scanner;
    const char *bytes;
    const int error = input_file_read_all(reading->file, reading->crew, reading->content, &bytes);
    if (error)
        return reading_fail_to_read(reading, error);
    *scanner = scanner_start(scanner->arena, scanner->path, bytes, reading->file->length);
    return true;
}

bool reading_load_head(struct mesh_reading *reading, size_t most)
{
    struct scanner *scanner = &reading->scanner;
    const size_t length = MIN(reading->file->length, most);
    char *head = arena_zeroed(scanner->arena, length + 1, 1);
    const int error = input_file_read(reading->file, 0, length, head);
    if (error)
        return reading_fail_to_read(reading, error);
    *scanner = scanner_start(scanner->arena, scanner->path, head, length);
    return true;
}

void reading_warn_of_point(struct mesh_reading *reading, const struct scanner *place)
{
    reading_warn(reading, place,
                 "a point is not finite, or over %g from the origin; such points are left out, "
                 "with any faces that use them",
                 GEOMETRY_MAX_REACH);
}

void reading_add_point(struct mesh_reading *reading, struct vec3 point)
{
    if (!is_within_reach(point)) {
        reading_warn_of_point(reading, reading->has_no_places ? NULL : &reading->scanner);
        reading->has_unusable_points = true;
        point = vec3(NAN, NAN, NAN);
    }
    mesh_add_point(&reading->mesh, point);
}

static bool are_corners_usable(struct mesh_reading *reading, size_t least)
{
    if (reading->corners.count < least) {
        reading_warn(reading, &reading->scanner,
                     "a %s has only %zu corner%s; it and any like it are left out",
                     least == 3 ? "face" : "line", reading->corners.count,
                     plural(reading->corners.count));
        return false;
    }
    for (size_t i = 0; reading->has_unusable_points && i < reading->corners.count; i++)
        if (isnan(reading->mesh.points.items[reading->corners.items[i]].x))
            return false;
    return true;
}

void reading_add_face(struct mesh_reading *reading, uint32_t colour_number)
{
    struct mesh *mesh = &reading->mesh;
    const size_t first = mesh->triangles.count;
    if (are_corners_usable(reading, 3))
        mesh_add_face(mesh, reading->corners.items, reading->corners.count, reading->crew.stop);
    for (size_t i = first; i < mesh->triangles.count; i++)
        mesh->triangles.items[i].rgba = colour_number;
    reading->corners.count = 0;
}

void reading_add_line(struct mesh_reading *reading, uint32_t colour_number)
{
    const size_t count = are_corners_usable(reading, 2) ? reading->corners.count : 0;
    for (size_t i = 1; i < count; i++) {
        const uint32_t *ends = &reading->corners.items[i - 1];
        ARRAY_PUSH(reading->mesh.arena, &reading->segments,
                   (struct segment){{ends[0], ends[1]}, colour_number});
    }
    reading->corners.count = 0;
}

void reading_add_dot(struct mesh_reading *reading, uint32_t point, uint32_t colour_number)
{
    if (!isnan(reading->mesh.points.items[point].x))
        ARRAY_PUSH(reading->mesh.arena, &reading->segments,
                   (struct segment){{point, point}, colour_number});
}

bool reading_make_cloud(struct mesh_reading *reading)
{
    if (reading->mesh.triangles.count + reading->segments.count > 0)
        return false;
    for (uint32_t i = 0; i < reading->mesh.points.count; i++)
        reading_add_dot(reading, i, 0);
    return reading->segments.count > 0;
}

uint32_t reading_colour_number(struct mesh_reading *reading, uint32_t rgba)
{
    packed_colours *colours = &reading->face_colours;
    if (colours->count == 0 || ARRAY_LAST(colours) != rgba)
        ARRAY_PUSH(reading->mesh.arena, colours, rgba);
    return (uint32_t)colours->count;
}

static void warn_of_image(struct mesh_reading *reading, const char *name, const char *cause)
{
    reading_warn(reading, NULL, "a texture is left out: cannot read '%.200s': %s", name, cause);
}

const struct bitmap *reading_decode_image(struct mesh_reading *reading, const char *name,
                                          const char *bytes, size_t length, bool heeds_alpha)
{
    const char *cause;
    const struct bitmap *bitmap =
        image_file_read(&reading->geometry->parts, bytes, length, heeds_alpha, &cause);
    if (!bitmap)
        warn_of_image(reading, name, cause);
    return bitmap;
}

const struct bitmap *reading_load_image(struct mesh_reading *reading, const char *path,
                                        bool heeds_alpha)
{
    struct arena *arena = reading->mesh.arena;
    ARRAY_PUSH(arena, &reading->companions, path);
    text_set_length(reading->buffer, 0);
    const int error = file_read_within(path, true, arena->budget->limit, reading->buffer);
    if (error) {
        warn_of_image(reading, path, file_error(error));
        return NULL;
    }
    return reading_decode_image(reading, path, text_string(reading->buffer),
                                reading->buffer->length, heeds_alpha);
}

struct decal *reading_add_decal(struct mesh_reading *reading, size_t triangle,
                                const struct bitmap *bitmap)
{
    while (reading->decals.count <= triangle)
        ARRAY_PUSH(reading->mesh.arena, &reading->decals, decal_plain(0));
    reading->decals.items[triangle].bitmap = bitmap;
    return &reading->decals.items[triangle];
}

uint32_t mean_of_colours(const uint32_t *colours, uint32_t count)
{
    uint32_t sums[4] = {0};
    for (uint32_t i = 0; i < count; i++) {
        if (!colours[i])
            return 0;
        for (int channel = 0; channel < 4; channel++)
            sums[channel] += rgba_channel(colours[i], channel);
    }
    return rgba_pack(sums[0] / count, sums[1] / count, sums[2] / count, sums[3] / count);
}

static uint32_t mean_colour(const struct mesh_reading *reading, const uint32_t *points,
                            uint32_t count)
{
    uint32_t colours[3] = {0};
    for (uint32_t i = 0; i < count; i++)
        if (points[i] < reading->point_colours.count)
            colours[i] = reading->point_colours.items[points[i]];
    return mean_of_colours(colours, count);
}

static uint32_t final_colour(const struct mesh_reading *reading, uint32_t number,
                             const uint32_t *points, uint32_t count)
{
    assert(number <= reading->face_colours.count);
    const uint32_t own = number ? reading->face_colours.items[number - 1] : 0;
    if (own && !reading->prefers_point_colours)
        return own;
    const uint32_t mean = mean_colour(reading, points, count);
    return mean ? mean : own;
}

/* They become copies of a good one, so that they change no bounds and are welded away. */
static void replace_unusable_points(struct mesh *mesh)
{
    struct vec3 good = vec3(0, 0, 0);
    for (size_t i = 0; i < mesh->points.count; i++)
        if (!isnan(mesh->points.items[i].x))
            good = mesh->points.items[i];
    for (size_t i = 0; i < mesh->points.count; i++)
        if (isnan(mesh->points.items[i].x))
            mesh->points.items[i] = good;
}

/* Whether its corners' colours show, and differ. Its rgba is still a number. */
static bool is_blended(const struct mesh_reading *reading, const struct triangle *triangle)
{
    const packed_colours *colours = &reading->point_colours;
    const uint32_t *c = triangle->corners;
    if (MAX(c[0], MAX(c[1], c[2])) >= colours->count ||
        (!reading->prefers_point_colours && triangle->rgba &&
         reading->face_colours.items[triangle->rgba - 1]))
        return false;
    const uint32_t own[3] = {colours->items[c[0]], colours->items[c[1]], colours->items[c[2]]};
    return rgba_is_opaque(own[0] & own[1] & own[2]) && (own[0] != own[1] || own[0] != own[2]);
}

static bool needs_decals(const struct mesh_reading *reading)
{
    for (size_t i = 0; reading->point_colours.count > 0 && i < reading->mesh.triangles.count; i++)
        if (is_blended(reading, &reading->mesh.triangles.items[i]))
            return true;
    return reading->decals.count > 0;
}

/* A triangle with an image is opaque, and its colours tint that. */
static struct decal decal_of(const struct mesh_reading *reading, size_t number, uint32_t rgba)
{
    const struct triangle *triangle = &reading->mesh.triangles.items[number];
    struct decal decal =
        number < reading->decals.count ? reading->decals.items[number] : decal_plain(0);
    if (decal.bitmap)
        rgba = rgba ? rgba | rgba_pack(0, 0, 0, RGBA_OPAQUE) : WHITE_RGBA;
    const bool blends = is_blended(reading, triangle);
    for (int k = 0; k < 3; k++)
        decal.colours[k] = blends ? reading->point_colours.items[triangle->corners[k]] : rgba;
    decal.rgba = decal.bitmap ? rgba_tinted(bitmap_mean(decal.bitmap), rgba) : rgba;
    return decal;
}

void reading_finish(struct mesh_reading *reading)
{
    struct mesh *mesh = &reading->mesh;
    if (needs_decals(reading))
        mesh->decals = ARENA_ARRAY(mesh->arena, struct decal, mesh->triangles.count);
    const bool is_plain =
        !mesh->decals && reading->face_colours.count + reading->point_colours.count == 0;
    for (uint32_t i = 0; !is_plain && i < mesh->triangles.count; i++) {
        struct triangle *triangle = &mesh->triangles.items[i];
        const uint32_t rgba = final_colour(reading, triangle->rgba, triangle->corners, 3);
        if (mesh->decals)
            mesh->decals[i] = decal_of(reading, i, rgba);
        triangle->rgba = mesh->decals ? i : rgba;
    }
    for (size_t i = 0; i < reading->segments.count; i++) {
        struct segment *segment = &reading->segments.items[i];
        segment->rgba = final_colour(reading, segment->rgba, segment->ends, 2);
    }
    if (reading->has_unusable_points)
        replace_unusable_points(&reading->mesh);
}

bool scan_vector(struct scanner *scanner, struct vec3 *vector)
{
    for (int i = 0; i < 3; i++)
        if (!word_any_number(scanner, scan_word(scanner), &vector->at[i]))
            return false;
    return true;
}
