#include "src/solid/point.h"

#include "src/solid/exact.h"
#include "src/solid/fine.h"

#include <assert.h>

/* What working out a plane's height adds to its error, and a point's coordinate to its own. */
#define HEIGHT_ROUNDING 0x1p-49
#define COORDINATE_ROUNDING 0x1p-50

enum { ALL_AXES = 7, MEMO_PLACES = 1024, MEMO_PLANES = 256 };

struct memo_entry {
    struct point point;
    bool has_fine;
    struct fine fine[3];
    struct exact_row row;
};

struct memo_plane {
    uint32_t number;
    struct exact_row row;
};

struct point_memo {
    struct arena *arena;
    struct memo_entry *entries[MEMO_PLACES];
    struct memo_plane *planes[MEMO_PLANES];
};

struct point_memo *point_memo_new(struct arena *arena)
{
    struct point_memo *memo = ARENA_NEW(arena, struct point_memo);
    memo->arena = arena;
    return memo;
}

static double largest_part(struct vec3 a)
{
    const struct vec3 size = vec3_abs(a);
    return MAX(size.x, MAX(size.y, size.z));
}

/* Recipes, worked out exactly. A point's divisor is positive. */

static void set_row(struct exact_row *row, struct vec3 first, double last)
{
    for (int i = 0; i < 3; i++)
        exact_set(&row->at[i], first.at[i]);
    exact_set(&row->at[3], last);
}

static void copy_row(struct exact_row *to, const struct exact_row *from)
{
    for (int i = 0; i < 4; i++)
        exact_copy(&to->at[i], &from->at[i]);
}

static struct vec3 unit_along(int axis)
{
    return vec3(axis == 0, axis == 1, axis == 2);
}

static void exact_point(const struct space *space, const struct point *point,
                        struct exact_row *row);

static void exact_vertex(const struct space *space, uint32_t vertex, struct exact_row *row)
{
    const struct point point = vertex_point(space, vertex);
    exact_point(space, &point, row);
}

static void exact_plane(const struct space *space, uint32_t number, struct exact_row *row)
{
    if (number < space->plane_count) {
        set_row(row, space->planes[number].normal, space->planes[number].offset);
        return;
    }
    struct memo_plane **kept = space->memo ? &space->memo->planes[number % MEMO_PLANES] : NULL;
    if (kept && *kept && (*kept)->number == number) {
        copy_row(row, &(*kept)->row);
        return;
    }
    struct exact_row corners[3];
    for (int i = 0; i < 3; i++)
        exact_vertex(space, space->triangles[number - space->plane_count].corners[i], &corners[i]);
    exact_meet(row, corners);
    if (!kept)
        return;
    if (!*kept)
        *kept = LIST_ROOM(space->memo->arena, struct memo_plane, 1);
    (*kept)->number = number;
    copy_row(&(*kept)->row, row);
}

static void exact_on_planes(const struct space *space, const struct point *point,
                            struct exact_row *row)
{
    struct exact_row planes[3];
    int count = 0;
    for (; count < 3 && point->planes[count] != NONE; count++)
        exact_plane(space, point->planes[count], &planes[count]);
    for (int axis = 0; axis < 3 && count < 3; axis++)
        if (point->held >> axis & 1)
            set_row(&planes[count++], unit_along(axis), -point->at.at[axis]);
    assert(count == 3);
    exact_meet(row, planes);
}

static void exact_on_edge(const struct space *space, const struct point *point,
                          struct exact_row *row)
{
    struct exact_row plane;
    struct exact_row ends[3];
    if (point->kind == POINT_ON_EDGE) {
        exact_plane(space, point->planes[0], &plane);
    } else {
        exact_vertex(space, point->ends[2], &ends[0]);
        exact_vertex(space, point->ends[3], &ends[1]);
        set_row(&ends[2], unit_along(point->held / 2), 0);
        exact_meet(&plane, ends);
    }
    struct exact heights[2];
    for (int i = 0; i < 2; i++) {
        exact_vertex(space, point->ends[i], &ends[i]);
        exact_dot(&heights[i], &ends[i], &plane);
    }
    for (int i = 0; i < 4; i++)
        exact_products(&row->at[i], &heights[0], &ends[1].at[i], -1, &heights[1], &ends[0].at[i]);
}

static bool have_one_recipe(const struct point *a, const struct point *b)
{
    return a->vertex == b->vertex && a->kind == b->kind && a->held == b->held &&
           memcmp(a->planes, b->planes, sizeof a->planes) == 0 &&
           memcmp(a->ends, b->ends, sizeof a->ends) == 0;
}

static struct memo_entry **place_in_memo(struct point_memo *memo, const struct point *point)
{
    uint64_t hash = point->vertex + ((uint64_t)point->ends[0] << 32);
    for (int i = 0; i < 3; i++)
        hash = hash * 0x9e3779b97f4a7c15 + point->planes[i];
    return &memo->entries[random_mix(hash) % MEMO_PLACES];
}

static void exact_point(const struct space *space, const struct point *point, struct exact_row *row)
{
    if (point->exact == ALL_AXES) {
        set_row(row, point->at, 1);
        return;
    }
    struct memo_entry **entry = space->memo ? place_in_memo(space->memo, point) : NULL;
    if (entry && *entry && have_one_recipe(&(*entry)->point, point)) {
        copy_row(row, &(*entry)->row);
        return;
    }
    if (point->kind == POINT_ON_PLANES)
        exact_on_planes(space, point, row);
    else
        exact_on_edge(space, point, row);
    const int sign = row->at[3].sign;
    assert(sign != 0);
    for (int i = 0; i < 4; i++)
        row->at[i].sign *= sign;
    if (!entry)
        return;
    if (!*entry)
        *entry = LIST_ROOM(space->memo->arena, struct memo_entry, 1);
    (*entry)->point = *point;
    (*entry)->has_fine = false;
    copy_row(&(*entry)->row, row);
}

static struct fine fine_ratio(const struct exact *a, const struct exact *b)
{
    const double high = exact_ratio(a, b);
    struct exact one;
    struct exact rough;
    struct exact rest;
    exact_set(&one, 1);
    exact_set(&rough, high);
    exact_products(&rest, a, &one, -1, b, &rough);
    return (struct fine){high, exact_ratio(&rest, b)};
}

/* The space has a memo. */
static void fine_point(const struct space *space, const struct point *point, struct fine fine[3])
{
    if (point->exact == ALL_AXES) {
        for (int axis = 0; axis < 3; axis++)
            fine[axis] = (struct fine){point->at.at[axis], 0};
        return;
    }
    struct memo_entry *const *place = place_in_memo(space->memo, point);
    if (!*place || !have_one_recipe(&(*place)->point, point)) {
        struct exact_row row;
        exact_point(space, point, &row);
    }
    struct memo_entry *entry = *place;
    for (int axis = 0; !entry->has_fine && axis < 3; axis++)
        entry->fine[axis] = fine_ratio(&entry->row.at[axis], &entry->row.at[3]);
    entry->has_fine = true;
    memcpy(fine, entry->fine, sizeof entry->fine);
}

/* Planes. */

struct plane plane_given(struct vec3 normal, struct vec3 through, uint32_t number)
{
    struct plane plane = {on_space_grid(normal), 0, HEIGHT_ROUNDING, number, -1};
    plane.offset = rounded_to_step(-vec3_dot(plane.normal, through), SPACE_STEP);
    for (int axis = 0; axis < 3; axis++)
        if (vec3_equal(plane.normal, unit_along(axis)))
            plane.axis = axis;
    return plane;
}

COLD static struct plane plane_worked_out(const struct space *space, uint32_t number)
{
    struct plane plane = {.error = 4 * HEIGHT_ROUNDING, .number = number, .axis = -1};
    struct exact_row row;
    exact_plane(space, number, &row);
    const struct exact *largest = &row.at[0];
    for (int i = 1; i < 3; i++)
        if (exact_is_larger(&row.at[i], largest))
            largest = &row.at[i];
    if (!largest->sign)
        return plane;
    for (int i = 0; i < 3; i++)
        plane.normal.at[i] = exact_ratio(&row.at[i], largest);
    const double scale = largest->sign / vec3_length(plane.normal);
    plane.normal = vec3_scale(plane.normal, scale);
    plane.offset = exact_ratio(&row.at[3], largest) * scale;
    return plane;
}

static double vertex_error(const struct space *space, uint32_t vertex)
{
    return space->moved[vertex] ? space->moved[vertex]->error : 0;
}

struct plane plane_numbered(const struct space *space, uint32_t number)
{
    if (number < space->plane_count)
        return space->planes[number];
    const uint32_t *corners = space->triangles[number - space->plane_count].corners;
    const struct vec3 first = vertex_at(space, corners[0]);
    const struct vec3 a = vec3_subtract(vertex_at(space, corners[1]), first);
    const struct vec3 b = vec3_subtract(vertex_at(space, corners[2]), first);
    const struct vec3 cross = vec3_cross(a, b);
    const double length = vec3_length(cross);
    const double shift = vertex_error(space, corners[0]) + vertex_error(space, corners[1]) +
                         vertex_error(space, corners[2]);
    const double cross_error = 0x1p-49 * largest_part(a) * largest_part(b) +
                               2 * shift * (largest_part(a) + largest_part(b) + shift);
    /* An error in the normal counts along three axes, over at most twice the cube's half width. */
    const double error = 6 * cross_error / length + 2 * shift + 2 * HEIGHT_ROUNDING;
    if (!(error < POINT_MOST_ERROR))
        return plane_worked_out(space, number);
    const struct vec3 normal = vec3_scale(cross, 1 / length);
    return (struct plane){normal, -vec3_dot(normal, first), error, number, -1};
}

static bool is_corner_of(const struct space *space, uint32_t vertex, uint32_t plane)
{
    if (plane < space->plane_count)
        return false;
    const uint32_t *corners = space->triangles[plane - space->plane_count].corners;
    for (int i = 0; i < 3; i++)
        if (vertex == corners[i] ||
            (!space->moved[vertex] && !space->moved[corners[i]] &&
             vec3_equal(space->vertices[vertex], space->vertices[corners[i]])))
            return true;
    return false;
}

int vertex_side_exactly(const struct space *space, uint32_t vertex, const struct plane *plane)
{
    const struct point *moved = space->moved[vertex];
    if ((moved && point_names_plane(moved, plane->number)) ||
        is_corner_of(space, vertex, plane->number))
        return 0;
    const double height = plane_height(plane, vertex_at(space, vertex));
    if ((plane->axis >= 0 && (!moved || moved->exact >> plane->axis & 1)) ||
        fabs(height) > plane->error + 2 * vertex_error(space, vertex))
        return (height > 0) - (height < 0);
    struct exact_row rows[2];
    struct exact product;
    exact_vertex(space, vertex, &rows[0]);
    exact_plane(space, plane->number, &rows[1]);
    exact_dot(&product, &rows[0], &rows[1]);
    return product.sign;
}

/* Making points. */

static void set_exactly(struct point *point, int axis, double coordinate)
{
    point->at.at[axis] = coordinate;
    point->exact |= (uint8_t)(1 << axis);
}

static void follow_plane(struct point *point, const struct plane *plane)
{
    if (plane->axis >= 0)
        set_exactly(point, plane->axis, 0 - plane->offset);
}

/* Brings the doubles as close as they have to be. */
static void sharpen(const struct space *space, struct point *point)
{
    if (point->exact == ALL_AXES)
        point->error = 0;
    if (point->error < POINT_MOST_ERROR)
        return;
    struct exact_row row;
    exact_point(space, point, &row);
    for (int axis = 0; axis < 3; axis++)
        if (!(point->exact >> axis & 1))
            point->at.at[axis] = exact_ratio(&row.at[axis], &row.at[3]);
    point->error = COORDINATE_ROUNDING;
}

/* Sets the doubles and their error. False if the planes are too near parallel for that. */
static bool solve(struct point *point, const struct plane *const planes[3])
{
    struct vec3 lines[3];
    for (int i = 0; i < 3; i++)
        lines[i] = vec3_cross(planes[(i + 1) % 3]->normal, planes[(i + 2) % 3]->normal);
    const double determinant = vec3_dot(planes[0]->normal, lines[0]);
    const bool is_clear = fabs(determinant) > 0x1p-24;
    point->error = 1;
    if (is_clear) {
        const double inverse = 1 / determinant;
        struct vec3 at = vec3(0, 0, 0);
        for (int i = 0; i < 3; i++)
            at = vec3_step(at, lines[i], -planes[i]->offset * inverse);
        double error = 0;
        for (int i = 0; i < 3; i++)
            error += (fabs(plane_height(planes[i], at)) + planes[i]->error + HEIGHT_ROUNDING) *
                     (largest_part(lines[i]) + 0x1p-50);
        point->at = at;
        point->error = 1.01 * error * fabs(inverse);
    }
    for (int i = 0; i < 3; i++)
        follow_plane(point, planes[i]);
    return is_clear;
}

static bool settle(const struct space *space, struct point *point, double limit)
{
    const struct vec3 start = point->at;
    const struct plane *planes[3];
    struct plane held[2];
    int count = 0;
    for (; count < 3 && point->planes[count] != NONE; count++)
        planes[count] = &space->planes[point->planes[count]];
    assert(count > 0);
    point->kind = POINT_ON_PLANES;
    point->exact = 0;
    point->held = 0;
    if (count == 1)
        point->held = (uint8_t)(ALL_AXES ^ 1 << dominant_axis(planes[0]->normal));
    if (count == 2)
        point->held =
            (uint8_t)(1 << dominant_axis(vec3_cross(planes[0]->normal, planes[1]->normal)));
    for (int axis = 0; axis < 3 && count < 3; axis++) {
        if (!(point->held >> axis & 1))
            continue;
        held[count - 1] = (struct plane){unit_along(axis), -start.at[axis], 0, NONE, axis};
        planes[count] = &held[count - 1];
        count++;
    }
    assert(count == 3);
    if (!solve(point, planes) || largest_part(vec3_subtract(point->at, start)) > limit)
        return false;
    sharpen(space, point);
    return true;
}

bool vertex_onto_plane(const struct space *space, uint32_t vertex, uint32_t plane, double limit,
                       struct point *point)
{
    *point = vertex_point(space, vertex);
    if (point_names_plane(point, plane))
        return true;
    if (point->planes[2] != NONE)
        return false;
    point->planes[(point->planes[0] != NONE) + (point->planes[1] != NONE)] = plane;
    point->at = space->vertices[vertex];
    return settle(space, point, limit);
}

struct point point_on_planes(const struct space *space, const struct plane *a,
                             const struct plane *b, const struct plane *c)
{
    struct point point = {
        .planes = {a->number, b->number, c->number}, .vertex = NONE, .kind = POINT_ON_PLANES};
    solve(&point, (const struct plane *const[]){a, b, c});
    sharpen(space, &point);
    return point;
}

static unsigned vertex_exact_axes(const struct space *space, uint32_t vertex)
{
    return space->moved[vertex] ? space->moved[vertex]->exact : ALL_AXES;
}

struct point point_on_edge(const struct space *space, uint32_t from, uint32_t to,
                           const struct plane *plane, uint32_t second, uint32_t third)
{
    struct point point = {.error = 1,
                          .planes = {plane->number, second, third},
                          .ends = {MIN(from, to), MAX(from, to), NONE, NONE},
                          .vertex = NONE,
                          .kind = POINT_ON_EDGE};
    const struct vec3 start = vertex_at(space, point.ends[0]);
    const struct vec3 run = vec3_subtract(vertex_at(space, point.ends[1]), start);
    const double shift = MAX(vertex_error(space, from), vertex_error(space, to));
    const double doubt = plane->error + 2 * shift + HEIGHT_ROUNDING;
    const double height = plane_height(plane, start);
    const double fall = height - plane_height(plane, vertex_at(space, point.ends[1]));
    if (fabs(fall) > 4 * doubt) {
        point.at = vec3_step(start, run, CLAMP(height / fall, 0, 1));
        point.error =
            largest_part(run) * doubt / (fabs(fall) - 2 * doubt) + 2 * shift + COORDINATE_ROUNDING;
    }
    const unsigned exact = vertex_exact_axes(space, from) & vertex_exact_axes(space, to);
    for (int axis = 0; axis < 3; axis++)
        if (exact >> axis & 1 && run.at[axis] == 0)
            set_exactly(&point, axis, start.at[axis]);
    follow_plane(&point, plane);
    sharpen(space, &point);
    return point;
}

struct point point_crossing(const struct space *space, const uint32_t ends[4], int axis)
{
    struct point point = {.error = 1,
                          .planes = {NONE, NONE, NONE},
                          .ends = {MIN(ends[0], ends[1]), MAX(ends[0], ends[1]),
                                   MIN(ends[2], ends[3]), MAX(ends[2], ends[3])},
                          .vertex = NONE,
                          .kind = POINT_CROSSING,
                          .held = (uint8_t)(1 << axis)};
    sharpen(space, &point);
    return point;
}

/* Questions about points. */

/* Halves go up. */
COLD static double rounded_exactly(const struct exact_row *row, int axis, double step)
{
    double steps = floor(exact_ratio(&row->at[axis], &row->at[3]) / step);
    struct exact one;
    struct exact half;
    struct exact beyond;
    exact_set(&one, 1);
    exact_set(&half, (steps + 0.5) * step);
    exact_products(&beyond, &row->at[axis], &one, -1, &row->at[3], &half);
    steps += beyond.sign >= 0;
    return steps * step;
}

struct vec3 point_rounded(const struct space *space, const struct point *point, double step)
{
    struct vec3 rounded;
    struct exact_row row;
    bool has_row = false;
    for (int axis = 0; axis < 3; axis++) {
        rounded.at[axis] = rounded_to_step(point->at.at[axis], step);
        const double excess = point->at.at[axis] - rounded.at[axis];
        if (point->exact >> axis & 1) {
            rounded.at[axis] += excess == step / 2 ? step : 0;
        } else if (fabs(excess) + point->error >= step / 2) {
            if (!has_row)
                exact_point(space, point, &row);
            has_row = true;
            rounded.at[axis] = rounded_exactly(&row, axis, step);
        }
    }
    return rounded;
}

/* Whether their recipes show them to be one point. */
static bool are_plainly_one(const struct space *space, const struct point *a, const struct point *b)
{
    if (a->vertex != NONE && a->vertex == b->vertex)
        return true;
    if (a->kind == b->kind && a->kind >= POINT_ON_EDGE && a->planes[0] == b->planes[0] &&
        memcmp(a->ends, b->ends, sizeof a->ends) == 0)
        return true;
    struct vec3 normals[3];
    for (int i = 0; i < 3; i++)
        if (!point_names_plane(b, a->planes[i]))
            return false;
    if (a->kind == POINT_ON_PLANES)
        return true;
    for (int i = 0; i < 3; i++)
        normals[i] = plane_numbered(space, a->planes[i]).normal;
    return fabs(vec3_dot(normals[0], vec3_cross(normals[1], normals[2]))) > 64 * POINT_MOST_ERROR;
}

static bool are_level(const struct point *a, const struct point *b, int axis)
{
    return (a->exact & b->exact) >> axis & 1 && a->at.at[axis] == b->at.at[axis];
}

/* 0 if it cannot tell. */
static int order_finely(const struct space *space, struct view view, const struct point *a,
                        const struct point *b)
{
    struct fine at[2][3];
    fine_point(space, a, at[0]);
    fine_point(space, b, at[1]);
    const struct fine lead = fine_subtract(at[0][view.across], at[1][view.across]);
    const struct fine drop = fine_subtract(at[1][view.up], at[0][view.up]);
    const double sum = fine_subtract(lead, fine_multiply(drop, (struct fine){VIEW_SLANT, 0})).high;
    return (sum > FINE_ERROR) - (sum < -FINE_ERROR);
}

/* 0 if it cannot tell. */
static int turn_finely(const struct space *space, struct view view,
                       const struct point *const points[3])
{
    struct fine at[3][3];
    for (int i = 0; i < 3; i++)
        fine_point(space, points[i], at[i]);
    struct fine runs[2];
    struct fine rises[2];
    double lengths = FINE_ERROR;
    for (int i = 0; i < 2; i++) {
        runs[i] = fine_subtract(at[i + 1][view.across], at[0][view.across]);
        rises[i] = fine_subtract(at[i + 1][view.up], at[0][view.up]);
        lengths += fabs(runs[i].high) + fabs(rises[i].high);
    }
    const double area =
        fine_subtract(fine_multiply(runs[0], rises[1]), fine_multiply(rises[0], runs[1])).high;
    return (area > FINE_ERROR * lengths) - (area < -FINE_ERROR * lengths);
}

int points_order_exactly(const struct space *space, struct view view, const struct point *a,
                         const struct point *b)
{
    if ((are_level(a, b, view.across) && are_level(a, b, view.up)) || are_plainly_one(space, a, b))
        return 0;
    const int fine = space->memo ? order_finely(space, view, a, b) : 0;
    if (fine)
        return fine;
    struct exact_row rows[2];
    exact_point(space, a, &rows[0]);
    exact_point(space, b, &rows[1]);
    struct exact leads[2];
    for (int i = 0; i < 2; i++) {
        const int axis = i ? view.up : view.across;
        exact_products(&leads[i], &rows[0].at[axis], &rows[1].at[3], -1, &rows[1].at[axis],
                       &rows[0].at[3]);
    }
    struct exact one;
    struct exact slant;
    struct exact sum;
    exact_set(&one, 1);
    exact_set(&slant, VIEW_SLANT);
    exact_products(&sum, &leads[0], &one, 1, &leads[1], &slant);
    return sum.sign ? sum.sign : leads[1].sign;
}

int points_turn(const struct space *space, struct view view, const struct point *a,
                const struct point *b, const struct point *c)
{
    const int rough = points_turn_roughly(view, a, b, c);
    if (rough || (are_level(a, b, view.across) && are_level(a, c, view.across)) ||
        (are_level(a, b, view.up) && are_level(a, c, view.up)))
        return rough;
    const int fine =
        space->memo ? turn_finely(space, view, (const struct point *const[]){a, b, c}) : 0;
    if (fine)
        return fine;
    struct exact_row rows[3];
    exact_point(space, a, &rows[0]);
    exact_point(space, b, &rows[1]);
    exact_point(space, c, &rows[2]);
    const int columns[5] = {view.across, view.up, 3, view.across, view.up};
    struct exact_row line;
    exact_set(&line.at[3 - view.across - view.up], 0);
    for (int i = 0; i < 3; i++)
        exact_products(&line.at[columns[i]], &rows[0].at[columns[i + 1]],
                       &rows[1].at[columns[i + 2]], -1, &rows[0].at[columns[i + 2]],
                       &rows[1].at[columns[i + 1]]);
    struct exact area;
    exact_dot(&area, &line, &rows[2]);
    return area.sign;
}
