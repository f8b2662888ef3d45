#include "src/import/openscad/operations.h"

#include "src/import/openscad/placing.h"

#include <math.h>

struct shape *operation_union(const struct visit *visit)
{
    return shape_union(visit->shapes, visit->children.items, visit->children.count);
}

static struct shape *pair(const struct visit *visit, const char *operator, const char * stem,
                          struct shape *a, struct shape *b)
{
    return shape_of(visit->shapes,
                    (struct shape){arena_format(visit->arena, "%s(" PART ", " PART ")", operator),
                                   stem, a->is_flat, .parts = {(struct shape *[]){a, b}, 2, 2},
                                   .may_vanish = true});
}

struct shape *operation_difference(const struct visit *visit)
{
    const shape_list *children = &visit->children;
    if (children->count == 0 || !children->items[0])
        return NULL;
    struct shape *cutters = shape_union(visit->shapes, children->items + 1, children->count - 1);
    return cutters ? pair(visit, "difference", "cut", children->items[0], cutters)
                   : children->items[0];
}

struct shape *operation_intersection(const struct visit *visit)
{
    struct shape *common = NULL;
    for (size_t i = 0; i < visit->children.count; i++) {
        struct shape *child = visit->children.items[i];
        if (!child)
            return NULL;
        common = common ? pair(visit, "intersection", "overlap", common, child) : child;
    }
    return common;
}

struct shape *operation_minkowski(const struct visit *visit)
{
    struct shape *sum = NULL;
    for (size_t i = 0; i < visit->children.count; i++) {
        struct shape *child = visit->children.items[i];
        if (!sum || !child) {
            sum = sum ? sum : child;
            continue;
        }
        const bool needs_care = !sum->is_flat && (sum->may_vanish || child->may_vanish);
        sum = pair(visit, needs_care ? "scad.swell" : "minkowski", "swollen", sum, child);
    }
    return sum;
}

/* Of the children's union, for which the pattern has a place. */
static struct shape *around(const struct visit *visit, const char *pattern, const char *stem,
                            bool is_flat)
{
    return shape_around(visit->shapes, (struct shape){pattern, stem, .is_flat = is_flat},
                        operation_union(visit));
}

struct shape *operation_hull(const struct visit *visit)
{
    const struct shape *all = operation_union(visit);
    return all ? around(visit, all->is_flat ? "scad.wrap(" PART ")" : "hull(" PART ")", "hull",
                        all->is_flat)
               : NULL;
}

static unsigned channel_of(double share)
{
    return (unsigned)lround(255 * fmin(fmax(share, 0), 1));
}

/* The outermost colour wins. */
struct shape *operation_color(const struct visit *visit)
{
    struct shape *all = operation_union(visit);
    const struct csg_value *value = visit_value(visit, "c");
    const struct vec3 rgb = value_vector(value, -1);
    if (!all || all->is_flat || value->kind != CSG_LIST || rgb.x < 0 || rgb.y < 0 || rgb.z < 0)
        return all;
    const double alpha = value->items.count > 3 ? value->items.items[3].number : 1;
    const char *pattern = arena_format(
        visit->arena, "%s(" PART ", #%02x%02x%02x%s)", all->has_paint ? "repaint" : "paint",
        channel_of(rgb.x), channel_of(rgb.y), channel_of(rgb.z),
        alpha < 0 || alpha >= 1 ? "" : arena_format(visit->arena, "%02x", channel_of(alpha)));
    return shape_around(visit->shapes, (struct shape){pattern, .has_paint = true}, all);
}

static double matrix_entry(const struct csg_value *rows, size_t row, size_t column)
{
    if (row >= rows->items.count || column >= rows->items.items[row].items.count)
        return row == column;
    return rows->items.items[row].items.items[column].number;
}

struct shape *operation_multmatrix(const struct visit *visit)
{
    const struct csg_value *rows = visit_value(visit, "m");
    struct vec3 columns[4];
    for (size_t column = 0; column < 4; column++) {
        for (size_t row = 0; row < 3; row++)
            columns[column].at[row] = matrix_entry(rows, row, column) / matrix_entry(rows, 3, 3);
        if (!vec3_is_finite(columns[column])) {
            visit_warn(visit, "is not finite, so it makes nothing");
            return NULL;
        }
    }
    return shape_transformed(visit->shapes, operation_union(visit),
                             &(struct affine){{{columns[0], columns[1], columns[2]}}, columns[3]});
}

struct shape *operation_resize(const struct visit *visit)
{
    struct arena *arena = visit->arena;
    const struct shape *all = operation_union(visit);
    if (!all)
        return NULL;
    const struct vec3 follows = value_vector(visit_value(visit, "auto"), 0);
    return around(
        visit,
        arena_format(arena, "scad.%s(" PART ", %s%s)", all->is_flat ? "stretch_flat" : "stretch",
                     vector_text(arena, value_vector(visit_value(visit, "newsize"), 0)),
                     vec3_equal(follows, vec3(0, 0, 0))
                         ? ""
                         : arena_format(arena, ", auto: %s", vector_text(arena, follows))),
        NULL, all->is_flat);
}

struct shape *operation_projection(const struct visit *visit)
{
    const bool cuts = visit_number(visit, "cut", 0) != 0;
    return around(visit, cuts ? "section(" PART ")" : "silhouette(" PART ")",
                  cuts ? "slice" : "shadow", true);
}

struct shape *operation_offset(const struct visit *visit)
{
    const bool is_round = visit_value(visit, "r")->kind == CSG_NUMBER ||
                          visit_value(visit, "delta")->kind != CSG_NUMBER;
    const double by = visit_number(visit, is_round ? "r" : "delta", 1);
    if (by == 0)
        return operation_union(visit);
    const char *corners =
        is_round ? arena_format(visit->arena, "\"stepped\", %d", visit_sides(visit, fabs(by)))
        : visit_number(visit, "chamfer", 0) != 0 ? "\"cut\""
                                                 : "\"mitre\"";
    return around(visit,
                  arena_format(visit->arena, "grow(" PART ", %s, %s)",
                               number_text(visit->arena, by), corners),
                  by > 0 ? "grown" : "shrunk", true);
}

struct shape *operation_fill(const struct visit *visit)
{
    return around(visit, "scad.fill(" PART ")", "filled", true);
}

static struct shape *refuse_file(const struct visit *visit)
{
    return visit_refuse(visit, false,
                        arena_format(visit->arena, "Corbel does not read files like %s",
                                     quoted_text(visit, visit_string(visit, "file"))));
}

static const char *extrusion_pattern(const struct visit *visit, double height)
{
    struct arena *arena = visit->arena;
    const double twist = visit_number(visit, "twist", 0);
    const struct vec3 scale = value_vector(visit_value(visit, "scale"), 1);
    const double slices = visit_number(visit, "slices", 0);
    const char *options =
        twist == 0 ? "" : arena_format(arena, ", twist: %s", number_text(arena, -twist));
    if (scale.x != 1 || scale.y != 1)
        options =
            arena_format(arena, "%s, scale: %s", options, number_text(arena, fmax(scale.x, 0)));
    if (scale.y != scale.x)
        options =
            arena_format(arena, "%s, scale_y: %s", options, number_text(arena, fmax(scale.y, 0)));
    const bool has_curved_walls = twist != 0 || scale.x != scale.y;
    if (has_curved_walls)
        return arena_format(
            arena, "scad.twisted(" PART ", %s%s%s)", number_text(arena, height), options,
            slices >= 1 ? arena_format(arena, ", slices: %d", (int)fmin(slices, 1e9))
                        : visit_fineness(visit));
    return arena_format(arena, "extrude(" PART ", by: %s%s)",
                        vector_text(arena, vec3(0, 0, height)), options);
}

struct shape *operation_linear_extrude(const struct visit *visit)
{
    if (*visit_string(visit, "file"))
        return refuse_file(visit);
    const double height = visit_number(visit, "height", 100);
    if (!(height > 0) || !isfinite(height))
        return NULL;
    struct shape *solid = around(visit, extrusion_pattern(visit, height), "extrusion", false);
    return shape_moved(visit->shapes, solid,
                       vec3(0, 0, visit_number(visit, "center", 0) != 0 ? -height / 2 : 0));
}

struct shape *operation_rotate_extrude(const struct visit *visit)
{
    if (*visit_string(visit, "file"))
        return refuse_file(visit);
    const double angle = visit_number(visit, "angle", 360);
    const bool is_whole = !(fabs(angle) < 360);
    if (angle == 0)
        return NULL;
    const char *options =
        is_whole ? "" : arena_format(visit->arena, ", %s", number_text(visit->arena, angle));
    if (visit_value(visit, "start")->kind == CSG_NUMBER)
        options = arena_format(visit->arena, "%s, start: %s", options,
                               number_text(visit->arena, visit_number(visit, "start", 0)));
    return around(
        visit,
        arena_format(visit->arena, "scad.lathe(" PART "%s%s)", options, visit_fineness(visit)),
        "turning", false);
}
