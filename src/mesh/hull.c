#include "src/mesh/hull.h"

#include "src/base/memory.h"

#include <assert.h>

#define NONE UINT32_MAX

/* Steps across the points' box. The cross product of two distances fits an int64_t. */
#define GRID_STEPS 0x1p30

/* In steps: a few roundings of a float. */
#define FLUSH (GRID_STEPS * 4e-7)

struct hull_point {
    struct vec3 at; /* whole steps */
    uint32_t source;
    uint32_t next;    /* among those outside the same face */
    uint32_t number;  /* for whoever is at work: of a new face, or of a point of the mesh */
    bool is_doubtful; /* it may lie on an edge or a face, so it waits for the others */
    bool is_corner;
    struct vec3 outward;
};

struct hull_face {
    uint32_t corners[3];
    uint32_t across[3]; /* the face beyond the edge that starts at each corner */
    int64_t normal[3];
    struct vec3 unit;
    uint32_t outside; /* the first of the points that are */
    uint32_t best;    /* the one of them to take next */
    double merit;
    bool is_gone;
};

/* How good a next corner a point is that stands out so far; 0 if it is none. */
static double merit_of(const struct hull_point *point, double height)
{
    if (height <= FLUSH)
        return 0;
    return point->is_doubtful ? height : height + 4 * GRID_STEPS;
}

static struct vec3 offset_from(const struct hull *hull, const struct hull_face *face,
                               uint32_t point)
{
    return vec3_subtract(hull->points.items[point].at, hull->points.items[face->corners[0]].at);
}

static bool is_seen_from(const struct hull *hull, const struct hull_face *face, uint32_t point)
{
    const struct vec3 offset = offset_from(hull, face, point);
    double rough = 0;
    uint64_t low_bits = 0;
    for (int i = 0; i < 3; i++) {
        rough += (double)face->normal[i] * offset.at[i];
        low_bits += (uint64_t)face->normal[i] * (uint64_t)(int64_t)offset.at[i];
    }
    /* The rough sum is off by less than 2^42, so where it is small the low bits are all there is.
     */
    return fabs(rough) > 0x1p60 ? rough > 0 : (int64_t)low_bits > 0;
}

static uint32_t add_face(struct hull *hull, uint32_t a, uint32_t b, uint32_t c)
{
    struct hull_face face = {{a, b, c}, .outside = NONE, .best = NONE};
    const struct vec3 first = offset_from(hull, &face, b);
    const struct vec3 second = offset_from(hull, &face, c);
    for (int i = 0; i < 3; i++) {
        face.normal[i] = (int64_t)first.at[(i + 1) % 3] * (int64_t)second.at[(i + 2) % 3] -
                         (int64_t)first.at[(i + 2) % 3] * (int64_t)second.at[(i + 1) % 3];
        face.unit.at[i] = (double)face.normal[i];
    }
    face.unit = vec3_unit(face.unit);
    if (hull->faces.count >= NONE)
        memory_fail();
    ARRAY_PUSH(hull->arena, &hull->faces, face);
    return (uint32_t)hull->faces.count - 1;
}

/* Gives a point to one of the faces from a number on that it is outside, if there is any. */
static void assign(struct hull *hull, uint32_t number, size_t first_face)
{
    struct hull_point *point = &hull->points.items[number];
    for (size_t i = first_face; i < hull->faces.count; i++) {
        struct hull_face *face = &hull->faces.items[i];
        const double merit = merit_of(point, vec3_dot(face->unit, offset_from(hull, face, number)));
        if (merit == 0)
            continue;
        point->next = face->outside;
        face->outside = number;
        if (merit > face->merit) {
            face->merit = merit;
            face->best = number;
        }
        return;
    }
}

/* The point farthest from a place, not counting any distance along some unit axes; or NONE. */
static uint32_t farthest_from(const struct hull *hull, struct vec3 from, struct vec3 *axes,
                              int axis_count)
{
    uint32_t best = NONE;
    double most = 0;
    for (uint32_t i = 0; i < hull->points.count; i++) {
        struct vec3 offset = vec3_subtract(hull->points.items[i].at, from);
        for (int axis = 0; axis < axis_count; axis++)
            offset = vec3_step(offset, axes[axis], -vec3_dot(offset, axes[axis]));
        const double merit = merit_of(&hull->points.items[i], vec3_length(offset));
        if (merit > most) {
            most = merit;
            best = i;
            axes[axis_count] = vec3_unit(offset);
        }
    }
    return best;
}

/* False if the points lie in a plane. */
static bool start_tetrahedron(struct hull *hull)
{
    struct vec3 axes[3];
    uint32_t c[4] = {farthest_from(hull, hull->points.items[0].at, axes, 0)};
    for (int i = 1; i < 4; i++)
        c[i] =
            c[i - 1] == NONE ? NONE : farthest_from(hull, hull->points.items[c[0]].at, axes, i - 1);
    if (c[3] == NONE)
        return false;
    if (vec3_dot(vec3_cross(axes[0], axes[1]), axes[2]) > 0) {
        const uint32_t second = c[1];
        c[1] = c[2];
        c[2] = second;
    }
    static const uint32_t corners[4][3] = {{0, 1, 2}, {1, 0, 3}, {2, 1, 3}, {0, 2, 3}};
    static const uint32_t across[4][3] = {{1, 2, 3}, {0, 3, 2}, {0, 1, 3}, {0, 2, 1}};
    for (int i = 0; i < 4; i++) {
        add_face(hull, c[corners[i][0]], c[corners[i][1]], c[corners[i][2]]);
        memcpy(hull->faces.items[i].across, across[i], sizeof across[i]);
    }
    for (uint32_t i = 0; i < hull->points.count; i++)
        assign(hull, i, 0);
    return true;
}

/* Joins a corner to the edge at which its view ends, which is one of a face that is gone. */
static void bridge(struct hull *hull, uint32_t gone, int edge, uint32_t corner)
{
    const struct hull_face old = hull->faces.items[gone];
    const uint32_t added = add_face(hull, old.corners[edge], old.corners[(edge + 1) % 3], corner);
    struct hull_face *beyond = &hull->faces.items[old.across[edge]];
    hull->faces.items[added].across[0] = old.across[edge];
    hull->points.items[old.corners[edge]].number = added;
    for (int i = 0; i < 3; i++)
        if (beyond->corners[i] == old.corners[(edge + 1) % 3])
            beyond->across[i] = added;
}

static void add_corner(struct hull *hull, uint32_t from_face)
{
    const uint32_t corner = hull->faces.items[from_face].best;
    const size_t first_new = hull->faces.count;
    assert(is_seen_from(hull, &hull->faces.items[from_face], corner));
    hull->seen.count = 0;
    hull->faces.items[from_face].is_gone = true;
    ARRAY_PUSH(hull->arena, &hull->seen, from_face);
    for (size_t i = 0; i < 3 * hull->seen.count; i++) {
        const uint32_t next = hull->faces.items[hull->seen.items[i / 3]].across[i % 3];
        struct hull_face *face = &hull->faces.items[next];
        if (face->is_gone)
            continue;
        face->is_gone = is_seen_from(hull, face, corner);
        if (face->is_gone)
            ARRAY_PUSH(hull->arena, &hull->seen, next);
        else
            bridge(hull, hull->seen.items[i / 3], (int)(i % 3), corner);
    }
    for (size_t i = first_new; i < hull->faces.count; i++) {
        struct hull_face *face = &hull->faces.items[i];
        face->across[1] = hull->points.items[face->corners[1]].number;
        hull->faces.items[face->across[1]].across[2] = (uint32_t)i;
    }
    for (size_t i = 0; i < hull->seen.count; i++) {
        for (uint32_t point = hull->faces.items[hull->seen.items[i]].outside, next; point != NONE;
             point = next) {
            next = hull->points.items[point].next;
            assign(hull, point, first_new);
        }
    }
}

/* Leaves no faces if the points lie in a plane. False if it was stopped. */
static bool wrap(struct hull *hull)
{
    hull->faces.count = 0;
    if (!start_tetrahedron(hull))
        return true;
    for (int takes_doubtful = 0; takes_doubtful < 2; takes_doubtful++) {
        for (uint32_t i = 0; i < hull->faces.count; i++) {
            const struct hull_face *face = &hull->faces.items[i];
            /* The first faces have many points each to hand on. */
            const bool polls = i % 256 == 255 || (i < 256 && hull->points.count > 10000);
            if (polls && stop_requested(hull->stop))
                return false;
            if (!face->is_gone && face->best != NONE &&
                (takes_doubtful || !hull->points.items[face->best].is_doubtful))
                add_corner(hull, i);
        }
    }
    return true;
}

/* Marks the corners, and doubts those that hardly stand out from a neighbour: they were taken
 * before the true ends of their edge. Returns whether there are any. */
static bool judge_corners(struct hull *hull)
{
    struct hull_point *points = hull->points.items;
    const struct hull_face *end = hull->faces.items + hull->faces.count;
    for (const struct hull_face *face = hull->faces.items; face < end; face++) {
        for (int i = 0; i < 3 && !face->is_gone; i++) {
            struct hull_point *point = &points[face->corners[i]];
            point->is_corner = true;
            point->outward = vec3_add(point->outward, face->unit);
        }
    }
    bool has_doubts = false;
    for (const struct hull_face *face = hull->faces.items; face < end; face++) {
        for (int i = 0; i < 3 && !face->is_gone; i++) {
            struct hull_point *point = &points[face->corners[i]];
            const struct vec3 lead =
                vec3_subtract(point->at, points[face->corners[(i + 1) % 3]].at);
            point->is_doubtful |=
                vec3_dot(lead, point->outward) <= FLUSH * vec3_length(point->outward);
            has_doubts |= point->is_doubtful;
        }
    }
    return has_doubts;
}

static void keep_corners(struct hull *hull)
{
    size_t kept = 0;
    for (size_t i = 0; i < hull->points.count; i++)
        if (hull->points.items[i].is_corner)
            hull->points.items[kept++] = hull->points.items[i];
    hull->points.count = kept;
}

static void lay_on_grid(struct hull *hull, const struct vec3 *points, size_t count)
{
    struct bounds bounds = bounds_empty();
    for (size_t i = 0; i < count; i++)
        bounds_include(&bounds, points[i]);
    const struct vec3 size = bounds_size(&bounds);
    const double step = fmax(fmax(size.x, fmax(size.y, size.z)) / GRID_STEPS, 1e-300);
    if (count >= NONE)
        memory_fail();
    hull->points.count = 0;
    for (uint32_t i = 0; i < count; i++) {
        const struct vec3 at = vec3_divide(vec3_subtract(points[i], bounds.low), step);
        ARRAY_PUSH(hull->arena, &hull->points,
                   (struct hull_point){vec3(round(at.x), round(at.y), round(at.z)), .source = i});
    }
}

static void add_to_mesh(const struct hull *hull, const struct vec3 *sources, struct mesh *mesh)
{
    for (size_t i = 0; i < hull->points.count; i++)
        hull->points.items[i].number = NONE;
    for (size_t i = 0; i < hull->faces.count; i++) {
        const struct hull_face *face = &hull->faces.items[i];
        if (face->is_gone)
            continue;
        uint32_t numbers[3];
        for (int corner = 0; corner < 3; corner++) {
            struct hull_point *point = &hull->points.items[face->corners[corner]];
            if (point->number == NONE)
                point->number = mesh_add_point(mesh, sources[point->source]);
            numbers[corner] = point->number;
        }
        mesh_add_triangle(mesh, numbers[0], numbers[1], numbers[2]);
    }
}

bool hull_make(struct hull *hull, const struct vec3 *points, size_t count, struct mesh *mesh)
{
    mesh->points.count = 0;
    mesh->normals.count = 0;
    mesh->triangles.count = 0;
    if (count < 4)
        return true;
    lay_on_grid(hull, points, count);
    if (!wrap(hull))
        return false;
    if (hull->faces.count > 0 && judge_corners(hull)) {
        keep_corners(hull);
        if (!wrap(hull))
            return false;
    }
    add_to_mesh(hull, points, mesh);
    return true;
}
