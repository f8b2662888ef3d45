#include "src/import/openscad/placing.h"

#include "src/maths/maths.h"

#include <math.h>

/* The tree has six significant digits. */
#define ROUNDING 1.1e-6
enum { MOST_DECIMALS = 5 };

struct shape *shape_moved(struct shapes *shapes, struct shape *shape, struct vec3 by)
{
    if (!shape || vec3_equal(by, vec3(0, 0, 0)))
        return shape;
    struct shape moved = {shape->placed, shape->stem, shape->is_flat,
                          .argument = vector_text(shapes->arena, by), .argument_name = "at"};
    if (shape->placed)
        return shape_of(shapes, moved);
    moved.pattern =
        shape->is_flat ? "scad.shift(" PART ", " VARYING ")" : "translate(" PART ", " VARYING ")";
    return shape_around(shapes, moved, shape);
}

/* About X, then Y, then Z, as OpenSCAD's rotate() turns. */
static struct vec3 turned(struct vec3 point, struct vec3 degrees)
{
    for (int axis = 0; axis < 3; axis++) {
        const struct sine_cosine angle = maths_sine_cosine(degrees.at[axis]);
        const double first = point.at[(axis + 1) % 3];
        const double second = point.at[(axis + 2) % 3];
        point.at[(axis + 1) % 3] = angle.cosine * first - angle.sine * second;
        point.at[(axis + 2) % 3] = angle.sine * first + angle.cosine * second;
    }
    return point;
}

static bool is_turn_by(const struct vec3 columns[3], struct vec3 degrees)
{
    for (int i = 0; i < 3; i++) {
        const struct vec3 column = turned(vec3(i == 0, i == 1, i == 2), degrees);
        for (int k = 0; k < 3; k++)
            if (fabs(column.at[k] - columns[i].at[k]) > ROUNDING)
                return false;
    }
    return true;
}

/* The roundest angles that give the matrix, which rids it of the skew that its few digits left. */
static bool find_turn(const struct vec3 columns[3], struct vec3 *degrees)
{
    const struct vec3 x = columns[0];
    const double level = sqrt(x.x * x.x + x.y * x.y);
    struct vec3 found = vec3(maths_atan2(columns[1].z, columns[2].z), maths_atan2(-x.z, level),
                             maths_atan2(x.y, x.x));
    if (columns[1].y == 1)
        found = vec3(0, maths_atan2(-x.z, x.x), 0);
    else if (level == 0)
        found = vec3(0, found.y, maths_atan2(-columns[1].x, columns[1].y));
    double scale = 1;
    for (int decimals = 0; decimals <= MOST_DECIMALS; decimals++) {
        for (int i = 0; i < 3; i++)
            degrees->at[i] = round(found.at[i] * scale) / scale;
        if (is_turn_by(columns, *degrees))
            return true;
        scale *= 10;
    }
    return false;
}

static struct shape *turned_shape(struct shapes *shapes, struct shape *shape, struct vec3 degrees)
{
    for (int axis = 0; axis < 3; axis++) {
        const char *pattern =
            shape->is_flat
                ? "scad.spin(" PART ", " VARYING ")"
                : arena_format(shapes->arena, "rotate(" PART ", %c, " VARYING ")", "XYZ"[axis]);
        if (degrees.at[axis] != 0)
            shape = shape_around(
                shapes,
                (struct shape){pattern, .is_flat = shape->is_flat,
                               .argument = number_text(shapes->arena, degrees.at[axis]),
                               .argument_name = "degrees"},
                shape);
    }
    return shape;
}

static const char *stretch_pattern(struct arena *arena, const struct vec3 columns[3], bool is_flat)
{
    const struct vec3 diagonal = vec3(columns[0].x, columns[1].y, columns[2].z);
    const bool is_diagonal = columns[0].y == 0 && columns[0].z == 0 && columns[1].x == 0 &&
                             columns[1].z == 0 && columns[2].x == 0 && columns[2].y == 0;
    if (is_diagonal && !is_flat && diagonal.x > 0 && diagonal.y > 0 && diagonal.z > 0)
        return arena_format(arena, "scale(" PART ", %s)", vector_text(arena, diagonal));
    const char *matrix =
        is_diagonal ? arena_format(arena, "scaling(%s)", vector_text(arena, diagonal))
                    : arena_format(arena, "matrix(%s, %s, %s)", vector_text(arena, columns[0]),
                                   vector_text(arena, columns[1]), vector_text(arena, columns[2]));
    return arena_format(arena, "%s(" PART ", %s)", is_flat ? "scad.distort" : "transform", matrix);
}

struct shape *shape_transformed(struct shapes *shapes, struct shape *shape,
                                const struct affine *map)
{
    if (!shape)
        return NULL;
    struct vec3 columns[3] = {map->linear.columns[0], map->linear.columns[1],
                              map->linear.columns[2]};
    struct vec3 by = map->move;
    if (shape->is_flat) {
        columns[0].z = 0;
        columns[1].z = 0;
        columns[2] = vec3(0, 0, 1);
        by.z = 0;
    }
    if (vec3_dot(vec3_cross(columns[0], columns[1]), columns[2]) == 0)
        return NULL;
    struct vec3 degrees;
    if (find_turn(columns, &degrees))
        shape = turned_shape(shapes, shape, degrees);
    else
        shape = shape_around(shapes,
                             (struct shape){stretch_pattern(shapes->arena, columns, shape->is_flat),
                                            .is_flat = shape->is_flat},
                             shape);
    return shape_moved(shapes, shape, by);
}
