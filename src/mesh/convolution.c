#include "src/mesh/convolution.h"

#include "src/base/memory.h"
#include "src/mesh/welder.h"

#include <stdlib.h>

/* A prism that leans so far has no volume. */
#define LEAST_SINE 1e-9

enum { FEW_WALLS = 1 << 15 };

/* Side 3 t + i of a mesh runs from corner i of triangle t to the next. */
struct side {
    uint32_t low; /* points */
    uint32_t high;
    uint32_t number;
};

struct operand {
    const struct mesh *mesh;
    struct vec3 up;
    struct vec3 *normals; /* by triangle */
    struct side *sides;   /* sorted, so that those of an edge are together */
    uint32_t *edge_of;    /* by side's number: the first of the sorted ones along its edge */
};

enum wall_kind { FACE_OF_FIRST, FACE_OF_SECOND, TWO_EDGES };

/* The sum of a triangle and a point, or of two edges. */
struct wall {
    uint32_t parts[2]; /* by operand */
    enum wall_kind kind;
    int times; /* negative if it is turned over */
};

struct convolution {
    struct arena *arena;
    struct stop *stop;
    struct operand operands[2];
    ARRAY(struct wall) walls;
    size_t left; /* walls, when they last cancelled */
};

static uint32_t side_point(const struct mesh *mesh, uint32_t side, uint32_t end)
{
    return mesh->triangles.items[side / 3].corners[(side + end) % 3];
}

static bool side_rises(const struct mesh *mesh, uint32_t side)
{
    return side_point(mesh, side, 0) < side_point(mesh, side, 1);
}

static int order_of(uint32_t a, uint32_t b)
{
    return (a > b) - (a < b);
}

static int compare_sides(const void *first, const void *second)
{
    const struct side *a = first;
    const struct side *b = second;
    return 4 * order_of(a->low, b->low) + 2 * order_of(a->high, b->high) +
           order_of(a->number, b->number);
}

static int compare_walls(const void *first, const void *second)
{
    const struct wall *a = first;
    const struct wall *b = second;
    return 4 * order_of(a->kind, b->kind) + 2 * order_of(a->parts[0], b->parts[0]) +
           order_of(a->parts[1], b->parts[1]);
}

static struct operand operand_of(struct arena *arena, const struct mesh *mesh, struct vec3 up)
{
    if (mesh->triangles.count > UINT32_MAX / 3)
        memory_fail();
    const uint32_t count = 3 * (uint32_t)mesh->triangles.count;
    struct operand operand = {mesh, up, ARENA_ARRAY(arena, struct vec3, count / 3),
                              ARENA_ARRAY(arena, struct side, count),
                              ARENA_ARRAY(arena, uint32_t, count)};
    for (uint32_t i = 0; i < count / 3; i++)
        operand.normals[i] = vec3_unit(mesh_face_normal(mesh, &mesh->triangles.items[i]));
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t from = side_point(mesh, i, 0);
        const uint32_t to = side_point(mesh, i, 1);
        operand.sides[i] = (struct side){MIN(from, to), MAX(from, to), i};
    }
    qsort(operand.sides, count, sizeof *operand.sides, compare_sides);
    for (uint32_t i = 0, first = 0; i < count; i++) {
        const struct side *side = &operand.sides[i];
        if (side->low != operand.sides[first].low || side->high != operand.sides[first].high)
            first = i;
        operand.edge_of[side->number] = first;
    }
    return operand;
}

/* `own` is the operand that `part` belongs to. */
static void add_wall(struct convolution *work, enum wall_kind kind, int own, uint32_t part,
                     uint32_t other_part, int sign)
{
    struct wall wall = {.kind = kind, .times = sign};
    wall.parts[own] = part;
    wall.parts[!own] = other_part;
    ARRAY_PUSH(work->arena, &work->walls, wall);
}

static void cancel_walls(struct convolution *work)
{
    struct wall *walls = work->walls.items;
    if (!walls)
        return;
    qsort(walls, work->walls.count, sizeof *walls, compare_walls);
    work->left = 0;
    for (size_t i = 0; i < work->walls.count;) {
        struct wall wall = walls[i++];
        while (i < work->walls.count && compare_walls(&wall, &walls[i]) == 0)
            wall.times += walls[i++].times;
        if (wall.times != 0)
            walls[work->left++] = wall;
    }
    work->walls.count = work->left;
}

static void add_face(struct convolution *work, int own, uint32_t point, uint32_t triangle, int sign)
{
    add_wall(work, own ? FACE_OF_FIRST : FACE_OF_SECOND, own, point, triangle, sign);
}

static bool add_copies_at_peaks(struct convolution *work, int own)
{
    const struct operand *operand = &work->operands[own];
    const struct mesh *mesh = operand->mesh;
    bool *is_peak = ARENA_ARRAY(work->arena, bool, mesh->points.count);
    for (uint32_t i = 0; i < 3 * mesh->triangles.count; i++)
        is_peak[side_point(mesh, i, 0)] = true;
    for (uint32_t i = 0; i < 3 * mesh->triangles.count; i++) {
        const uint32_t from = side_point(mesh, i, 0);
        if (vec3_dot(operand->up, mesh->points.items[side_point(mesh, i, 1)]) >
            vec3_dot(operand->up, mesh->points.items[from]))
            is_peak[from] = false;
    }
    for (uint32_t point = 0; point < mesh->points.count; point++) {
        for (uint32_t i = 0; is_peak[point] && i < work->operands[!own].mesh->triangles.count; i++)
            add_face(work, own, point, i, 1);
        if (is_peak[point] && stop_requested(work->stop))
            return false;
    }
    return true;
}

/* `sign` is 1 if the triangle faces the way that the edge runs from its low point. */
static void add_prism(struct convolution *work, int own, uint32_t edge, uint32_t triangle, int sign)
{
    const struct side *ends = &work->operands[own].sides[edge];
    const struct operand *other = &work->operands[!own];
    add_face(work, own, ends->high, triangle, sign);
    add_face(work, own, ends->low, triangle, -sign);
    for (uint32_t side = 3 * triangle; side < 3 * triangle + 3; side++)
        add_wall(work, TWO_EDGES, own, edge, other->edge_of[side],
                 side_rises(other->mesh, side) == (own == 0) ? sign : -sign);
}

/* The first of the normals is to the left of the edge. Where it crosses a face is a top if "up"
 * lies between those two and the face's normal turned round. */
static void add_prisms_along(struct convolution *work, int own, uint32_t edge,
                             const struct vec3 normals[2])
{
    const struct operand *operand = &work->operands[own];
    const struct operand *other = &work->operands[!own];
    const struct vec3 *points = operand->mesh->points.items;
    const struct side *ends = &operand->sides[edge];
    const struct vec3 along = vec3_unit(vec3_subtract(points[ends->high], points[ends->low]));
    const bool is_hollow = vec3_dot(vec3_cross(normals[0], normals[1]), along) < -LEAST_SINE;
    if (is_hollow)
        return;
    const int sign = vec3_dot(operand->up, along) > 0 ? -1 : 1;
    const struct vec3 limits[3] = {vec3_scale(vec3_cross(normals[0], operand->up), sign),
                                   vec3_scale(vec3_cross(operand->up, normals[1]), sign),
                                   vec3_scale(along, sign)};
    for (uint32_t i = 0; i < other->mesh->triangles.count; i++) {
        const struct vec3 normal = other->normals[i];
        if ((vec3_dot(limits[0], normal) >= 0) & (vec3_dot(limits[1], normal) >= 0) &&
            vec3_dot(limits[2], normal) > LEAST_SINE)
            add_prism(work, own, edge, i, sign);
    }
}

/* Where more than two faces share an edge, any two may bound the solid. */
static bool add_prisms(struct convolution *work, int own)
{
    const struct operand *operand = &work->operands[own];
    const struct mesh *mesh = operand->mesh;
    for (uint32_t i = 0; i < 3 * mesh->triangles.count; i++) {
        const uint32_t left = operand->sides[i].number;
        if (!side_rises(mesh, left))
            continue;
        const uint32_t edge = operand->edge_of[left];
        for (uint32_t k = edge; k < 3 * mesh->triangles.count; k++) {
            const uint32_t right = operand->sides[k].number;
            if (operand->edge_of[right] != edge)
                break;
            if (!side_rises(mesh, right))
                add_prisms_along(
                    work, own, edge,
                    (struct vec3[]){operand->normals[left / 3], operand->normals[right / 3]});
        }
        if (work->walls.count > 3 * work->left + FEW_WALLS)
            cancel_walls(work);
        if (stop_requested(work->stop))
            return false;
    }
    return true;
}

static uint32_t add_sum_of(const struct convolution *work, uint32_t first, uint32_t second,
                           struct mesh *sum)
{
    return mesh_add_point(sum, vec3_add(work->operands[0].mesh->points.items[first],
                                        work->operands[1].mesh->points.items[second]));
}

static void build_wall(const struct convolution *work, const struct wall *wall, struct mesh *sum)
{
    const bool is_turned = wall->times < 0;
    uint32_t at[4];
    if (wall->kind == TWO_EDGES) {
        const struct side *first = &work->operands[0].sides[wall->parts[0]];
        const struct side *second = &work->operands[1].sides[wall->parts[1]];
        for (int i = 0; i < 4; i++)
            at[i] = add_sum_of(work, i < 2 ? first->low : first->high,
                               i == 1 || i == 2 ? second->high : second->low, sum);
        mesh_add_quad(sum, at[0], at[is_turned ? 3 : 1], at[2], at[is_turned ? 1 : 3]);
        return;
    }
    const int own = wall->kind == FACE_OF_SECOND;
    for (int i = 0; i < 3; i++) {
        uint32_t points[2] = {wall->parts[0], wall->parts[1]};
        points[own] = work->operands[own].mesh->triangles.items[wall->parts[own]].corners[i];
        at[i] = add_sum_of(work, points[0], points[1], sum);
    }
    mesh_add_triangle(sum, at[0], at[1 + is_turned], at[2 - is_turned]);
}

bool mesh_convolve(const struct mesh *a, const struct mesh *b, struct stop *stop, struct mesh *sum)
{
    /* Any direction will do along which no edge is level. The second solid is upside down. */
    const struct vec3 up = vec3(0.2718281828, 0.4142135624, 0.8686413574);
    struct arena *arena = sum->arena;
    struct convolution work = {
        arena, stop,
        .operands = {operand_of(arena, a, up), operand_of(arena, b, vec3_scale(up, -1))}};
    for (int own = 0; own < 2; own++)
        if (!add_copies_at_peaks(&work, own) || !add_prisms(&work, own))
            return false;
    cancel_walls(&work);
    for (size_t i = 0; i < work.walls.count; i++)
        for (int k = 0; k < abs(work.walls.items[i].times); k++)
            build_wall(&work, &work.walls.items[i], sum);
    mesh_weld(sum);
    return true;
}
