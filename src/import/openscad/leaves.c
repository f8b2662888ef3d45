#include "src/import/openscad/leaves.h"

#include "src/io/format.h"
#include "src/os/file.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* A longer path is not searched for crossings. */
enum { MOST_POINTS_SEARCHED = 3000 };

static bool is_size(double size)
{
    return size > 0 && isfinite(size);
}

static bool is_centred(const struct visit *visit)
{
    return visit_number(visit, "center", 0) != 0;
}

/* An operator that fills a frame. `anchor` is NULL for the usual one. */
static struct shape *framed(const struct visit *visit, const char *stem, const char *operator,
                            struct vec3 size, const char *anchor, const char *rest)
{
    struct arena *arena = visit->arena;
    const char *head = arena_format(arena, "%s(frame(%s", operator, vector_text(arena, size));
    const char *tail = anchor ? arena_format(arena, ", anchor: %s)%s)", anchor, rest)
                              : arena_format(arena, ")%s)", rest);
    return shape_of(visit->shapes,
                    (struct shape){arena_format(arena, "%s%s", head, tail), stem,
                                   .placed = arena_format(arena, "%s, " VARYING "%s", head, tail)});
}

/* A procedure of compat/openscad.corbel, without its closing bracket, that has an input `at`. */
static struct shape *called(const struct visit *visit, const char *stem, bool is_flat,
                            const char *head)
{
    return shape_of(
        visit->shapes,
        (struct shape){arena_format(visit->arena, "%s)", head), stem, is_flat,
                       .placed = arena_format(visit->arena, "%s, at: " VARYING ")", head)});
}

struct shape *leaf_cube(const struct visit *visit)
{
    const struct vec3 size = value_vector(visit_value(visit, "size"), 1);
    if (!is_size(size.x) || !is_size(size.y) || !is_size(size.z))
        return NULL;
    return framed(visit, "box", "cube", size, is_centred(visit) ? "centre" : "corner", "");
}

struct shape *leaf_cylinder(const struct visit *visit)
{
    struct arena *arena = visit->arena;
    const double height = visit_number(visit, "h", 1);
    const double bottom = visit_number(visit, "r1", visit_number(visit, "r", 1));
    const double top = visit_number(visit, "r2", visit_number(visit, "r", 1));
    if (!is_size(height) || !is_size(bottom + top) || bottom < 0 || top < 0)
        return NULL;
    const int sides = visit_sides(visit, fmax(bottom, top));
    if (top == bottom)
        return framed(visit, "rod", "cylinder", vec3(2 * top, 2 * top, height),
                      is_centred(visit) ? "centre" : NULL, arena_format(arena, ", %d", sides));
    return called(visit, "cone", false,
                  arena_format(arena, "scad.cone(%s, %s, %s, %d%s", number_text(arena, height),
                               number_text(arena, bottom), number_text(arena, top), sides,
                               is_centred(visit) ? ", centred: true" : ""));
}

static struct shape *round_leaf(const struct visit *visit, const char *stem, bool is_flat)
{
    const double radius = visit_number(visit, "r", 1);
    if (!is_size(radius))
        return NULL;
    return called(visit, stem, is_flat,
                  arena_format(visit->arena, "scad.%s(%s, %d", visit->node->name,
                               number_text(visit->arena, radius), visit_sides(visit, radius)));
}

struct shape *leaf_sphere(const struct visit *visit)
{
    return round_leaf(visit, "ball", false);
}

struct shape *leaf_circle(const struct visit *visit)
{
    return round_leaf(visit, "disc", true);
}

struct shape *leaf_square(const struct visit *visit)
{
    const struct vec3 size = value_vector(visit_value(visit, "size"), 1);
    if (!is_size(size.x) || !is_size(size.y))
        return NULL;
    return called(visit, "square", true,
                  arena_format(visit->arena, "scad.square(%s, %s%s",
                               number_text(visit->arena, size.x), number_text(visit->arena, size.y),
                               is_centred(visit) ? ", centred: true" : ""));
}

static struct vec3 point_of(const struct csg_value *points, size_t index, bool is_flat)
{
    const struct csg_value *value = &points->items.items[index];
    struct vec3 point = value_vector(value, NAN);
    if (is_flat || value->items.count == 2)
        point.z = 0;
    return point;
}

/* NULL unless all are points. */
static const char *points_text(const struct visit *visit, const struct csg_value *points,
                               bool is_flat)
{
    struct text *text = &visit->shapes->scratch;
    text_set_length(text, 0);
    for (size_t i = 0; i < points->items.count; i++) {
        if (points->items.items[i].kind != CSG_LIST ||
            !vec3_is_finite(point_of(points, i, is_flat)))
            return NULL;
        text_format(text, "%s%s", i ? ", " : "",
                    vector_text(visit->arena, point_of(points, i, is_flat)));
    }
    return arena_format(visit->arena, "[%s]", text_string(text));
}

/* The lists of three or more indices. NULL if one is out of range. */
static const char *loops_text(const struct visit *visit, const struct csg_value *loops,
                              size_t points, bool reversed)
{
    struct text *text = &visit->shapes->scratch;
    text_set_length(text, 0);
    for (size_t i = 0; i < loops->items.count; i++) {
        const struct csg_value *loop = &loops->items.items[i];
        const size_t count = loop->items.count < 3 ? 0 : loop->items.count;
        for (size_t k = 0; k < count; k++) {
            const struct csg_value *index = &loop->items.items[reversed ? count - 1 - k : k];
            if (index->kind != CSG_NUMBER ||
                !(index->number >= 0 && index->number < (double)points))
                return NULL;
            text_format(text, "%s%zu%s",
                        k > 0              ? ", "
                        : text->length > 0 ? ", ["
                                           : "[",
                        (size_t)index->number, k == count - 1 ? "]" : "");
        }
    }
    return arena_format(visit->arena, "[%s]", text_string(text));
}

static struct shape *refuse_points(const struct visit *visit, bool is_flat, bool has_points)
{
    return visit_refuse(visit, is_flat,
                        has_points ? "an index is not that of a point"
                                   : "a point is not a list of finite numbers");
}

struct shape *leaf_polyhedron(const struct visit *visit)
{
    const struct csg_value *points = visit_value(visit, "points");
    const struct csg_value *faces = visit_value(visit, "faces");
    if (faces->kind != CSG_LIST)
        faces = visit_value(visit, "triangles");
    if (points->items.count == 0 || faces->items.count == 0)
        return NULL;
    const char *corners = points_text(visit, points, false);
    const char *loops = loops_text(visit, faces, points->items.count, true);
    if (!corners || !loops)
        return refuse_points(visit, false, corners);
    return shape_of(visit->shapes,
                    (struct shape){arena_format(visit->arena, "mesh(%s, %s)", corners, loops),
                                   .stem = "solid"});
}

static bool are_on_both_sides(const struct vec3 *edge, const struct vec3 *ends)
{
    const struct vec3 along = vec3_subtract(edge[1], edge[0]);
    return vec3_cross(along, vec3_subtract(ends[0], edge[0])).z *
               vec3_cross(along, vec3_subtract(ends[1], edge[0])).z <
           0;
}

/* `path` is NULL for all the points in order. */
static bool crosses_itself(struct arena *arena, const struct csg_value *points,
                           const struct csg_value *path)
{
    const size_t count = (path ? path : points)->items.count;
    if (count < 4 || count > MOST_POINTS_SEARCHED)
        return false;
    struct vec3 *ring = ARENA_ARRAY(arena, struct vec3, count + 1);
    for (size_t i = 0; i <= count; i++)
        ring[i] =
            point_of(points, path ? (size_t)path->items.items[i % count].number : i % count, true);
    for (size_t i = 0; i < count; i++)
        for (size_t k = i + 2; k < count; k++)
            if (are_on_both_sides(&ring[i], &ring[k]) && are_on_both_sides(&ring[k], &ring[i]))
                return true;
    return false;
}

struct shape *leaf_polygon(const struct visit *visit)
{
    struct arena *arena = visit->arena;
    const struct csg_value *points = visit_value(visit, "points");
    const struct csg_value *paths = visit_value(visit, "paths");
    if (points->items.count < 3)
        return NULL;
    const char *corners = points_text(visit, points, true);
    const char *loops = loops_text(visit, paths, points->items.count, false);
    if (!corners || !loops)
        return refuse_points(visit, true, corners);
    const bool has_paths = paths->items.count > 0;
    if (has_paths && strcmp(loops, "[]") == 0)
        return NULL;
    bool crosses = !has_paths && crosses_itself(arena, points, NULL);
    for (size_t i = 0; i < paths->items.count; i++)
        crosses = crosses || crosses_itself(arena, points, &paths->items.items[i]);
    return shape_of(
        visit->shapes,
        (struct shape){arena_format(arena, "scad.polygon(%s%s%s%s)", corners, has_paths ? ", " : "",
                                    has_paths ? loops : "", crosses ? ", crossing: true" : ""),
                       "polygon", .is_flat = true});
}

static const char *path_from(const struct visit *visit, const char *folder, size_t folder_length)
{
    const char *file = visit_string(visit, "file");
    return arena_format(visit->arena, "%.*s%s", *file == '/' ? 0 : (int)folder_length, folder,
                        file);
}

struct shape *leaf_import(const struct visit *visit)
{
    const char *way_back = visit->translation->way_back;
    const char *path = path_from(visit, way_back, strlen(way_back));
    if (mesh_format_of(path) == MESH_UNKNOWN || path_has_ending(path, ".dxf") ||
        path_has_ending(path, ".svg"))
        return visit_refuse(visit, path_has_ending(path, ".dxf") || path_has_ending(path, ".svg"),
                            arena_format(visit->arena, "Corbel does not read files like %s",
                                         quoted_text(visit, visit_string(visit, "file"))));
    if (is_centred(visit))
        return visit_refuse(visit, false,
                            "versions of OpenSCAD differ on what 'center' does to a mesh");
    return shape_of(visit->shapes,
                    (struct shape){arena_format(visit->arena, "scale(load(%s, unit: \"mm\"), 1000)",
                                                quoted_text(visit, path)),
                                   .stem = "file"});
}

/* The rows of a table of heights. NULL unless all are numbers. */
static const char *heights_text(const struct visit *visit, const char *at)
{
    struct text *text = &visit->shapes->scratch;
    text_set_length(text, 0);
    for (at += strspn(at, " \t\r\n"); *at; at += strspn(at, " \t\r\n")) {
        if (*at == '#') {
            at += strcspn(at, "\r\n");
            continue;
        }
        text_add(text, text->length > 0 ? ", [" : "[");
        for (const char *comma = ""; *at && !strchr("\r\n", *at); comma = ", ") {
            char *end;
            const double height = strtod(at, &end);
            if (end == at || !isfinite(height))
                return NULL;
            text_format(text, "%s%s", comma, number_text(visit->arena, height));
            at = end + strspn(end, " \t");
        }
        text_add(text, "]");
    }
    return text->length > 0 ? arena_format(visit->arena, "[%s]", text->bytes) : NULL;
}

static struct shape *picture_surface(const struct visit *visit)
{
    const char *way_back = visit->translation->way_back;
    const char *path = quoted_text(visit, path_from(visit, way_back, strlen(way_back)));
    return shape_of(
        visit->shapes,
        (struct shape){arena_format(visit->arena, "scad.surface(scad.relief(load_image(%s)%s)%s)",
                                    path,
                                    visit_number(visit, "invert", 0) != 0 ? ", inverted: true" : "",
                                    is_centred(visit) ? ", centred: true" : ""),
                       .stem = "terrain"});
}

struct shape *leaf_surface(const struct visit *visit)
{
    const char *tree = visit->node->at.source->path;
    const char *path = path_from(visit, tree, path_folder_length(tree));
    struct text *content = &visit->translation->content;
    text_set_length(content, 0);
    const int error = file_read(path, true, content);
    if (!error && content->length > 3 && memcmp(content->bytes, "\x89PNG", 4) == 0)
        return picture_surface(visit);
    const char *heights = error ? NULL : heights_text(visit, text_string(content));
    if (!heights)
        return visit_refuse(
            visit, false,
            arena_format(visit->arena, "%s: %s", quoted_text(visit, path),
                         error ? file_error(error) : "it is neither a PNG nor a table of numbers"));
    return shape_of(visit->shapes,
                    (struct shape){arena_format(visit->arena, "scad.surface(%s%s)", heights,
                                                is_centred(visit) ? ", centred: true" : ""),
                                   .stem = "terrain"});
}
