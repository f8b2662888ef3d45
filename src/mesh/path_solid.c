#include "src/mesh/path_solid.h"

#include "src/maths/maths.h"
#include "src/mesh/loft.h"

#include <assert.h>

/* The inside of a sharp corner is mitred if that takes at most this share of each leg. Otherwise
 * both legs end square, and overlap. */
#define MITRE_ROOM 0.25

/* A roll that changes the volume by less than this share is not worth twice the triangles. */
#define SLIGHT_WARP 1e-3

/* At a sharp corner, points of the two legs' ends that are this share of the figure apart are one.
 */
#define SAME_POINT 1e-6

/* How a leg is cut off at one end. A point of the section lies further along the leg by the slope
 * times its offset from the path, but no further than the limits. */
struct leg_end {
    struct vec3 slope;
    double least;
    double most;
};

struct sweeping {
    const struct path_solid *solid;
    struct mesh *mesh;
    double warp;        /* the share of the volume that splitting quads in two adds, for a degree */
    ARRAY(bool) twists; /* by ring */
};

static double share_at(const struct path *path, size_t corner)
{
    return corner < path->count ? path->legs[corner].distance / path->length : 1;
}

/* A closed path ends at the size that it began with. */
static double size_at(const struct path_solid *solid, size_t corner)
{
    if (solid->path->closed && corner == solid->path->count)
        return 1;
    return maths_between(1, solid->scale, share_at(solid->path, corner));
}

static struct linear turned_and_scaled(double degrees, double size)
{
    const struct linear turn = linear_rotation(vec3(0, 0, 1), degrees);
    return linear_scaled(&turn, vec3(size, size, 1));
}

/* The degrees that the section turns along a leg. */
static double turn_along(const struct path_solid *solid, size_t leg)
{
    return (solid->twist + solid->path->roll) * solid->path->legs[leg].length / solid->path->length;
}

static size_t steps_along(const struct path_solid *solid, size_t leg)
{
    return (size_t)fmax(ceil(fabs(turn_along(solid, leg)) / TWIST_STEP - 1e-9), 1);
}

static bool is_warped(const struct sweeping *sweeping, size_t leg)
{
    const struct path_solid *solid = sweeping->solid;
    return solid->twist != 0 || fabs(turn_along(solid, leg)) * sweeping->warp > SLIGHT_WARP;
}

/* Takes the figure to its offsets from the path, at a share of a leg. */
static struct linear section_at(const struct path_solid *solid, size_t leg, double share)
{
    const struct linear change = turned_and_scaled(
        solid->twist * share_at(solid->path, leg) + share * turn_along(solid, leg),
        maths_between(size_at(solid, leg), size_at(solid, leg + 1), share));
    return linear_multiply(&solid->path->legs[leg].axes, &change);
}

static struct leg_end end_of(const struct path_solid *solid, size_t leg, bool is_far)
{
    const struct path *path = solid->path;
    const size_t corner = leg + is_far;
    const struct leg_end square = {vec3(0, 0, 0), 0, 0};
    if (!path->closed && (corner == 0 || corner == path->count))
        return square;
    const struct path_leg *own = &path->legs[leg];
    const struct path_leg *other =
        &path->legs[(is_far ? corner : corner + path->count - 1) % path->count];
    const struct vec3 heading = own->axes.columns[2];
    const struct vec3 mitre = vec3_add(other->axes.columns[2], heading);
    const double along = vec3_dot(mitre, heading);
    if (along < 1e-12)
        return square;
    struct leg_end end = {vec3_divide(vec3_step(mitre, heading, -along), -along), -INFINITY,
                          INFINITY};
    if (!path_is_sharp(path, corner))
        return end;
    const struct linear section = section_at(solid, leg, is_far);
    double reach = 0;
    for (size_t i = 0; i < solid->figure->corners.count; i++) {
        const struct vec3 offset = linear_apply(&section, solid->figure->corners.items[i].point);
        reach = fmax(reach, fabs(vec3_dot(end.slope, offset)));
    }
    if (reach > MITRE_ROOM * fmin(own->length, other->length))
        return square;
    const double limit = reach / vec3_length(end.slope) * STEEPEST_MITRE;
    if (is_far)
        end.most = limit;
    else
        end.least = -limit;
    return end;
}

static double shift_at(const struct leg_end *end, struct vec3 offset)
{
    return fmin(fmax(vec3_dot(end->slope, offset), end->least), end->most);
}

/* A ring at a share of a leg, which leans from the one end's cut to the other's. */
static void add_ring(struct sweeping *sweeping, size_t leg, const struct leg_end ends[2],
                     double share)
{
    const struct figure *figure = sweeping->solid->figure;
    const struct path_leg *own = &sweeping->solid->path->legs[leg];
    const struct linear section = section_at(sweeping->solid, leg, share);
    for (size_t i = 0; i < figure->corners.count; i++) {
        const struct vec3 offset = linear_apply(&section, figure->corners.items[i].point);
        const double along = maths_between(shift_at(&ends[0], offset),
                                           own->length + shift_at(&ends[1], offset), share);
        mesh_add_point(sweeping->mesh,
                       vec3_add(own->start, vec3_step(offset, own->axes.columns[2], along)));
    }
}

/* The one ring of a corner that is not sharp, or of an open path's end. */
static void add_mitred_ring(struct sweeping *sweeping, size_t corner)
{
    const struct path_solid *solid = sweeping->solid;
    const struct affine change = {
        .linear = turned_and_scaled(solid->twist * share_at(solid->path, corner),
                                    size_at(solid, corner))};
    const struct affine section = path_section(solid->path, corner);
    const struct affine ring = affine_multiply(&section, &change);
    for (size_t i = 0; i < solid->figure->corners.count; i++)
        mesh_add_point(sweeping->mesh, affine_apply(&ring, solid->figure->corners.items[i].point));
}

/* Where the rings on the two sides of a sharp corner meet, gives them the very same points. */
static void close_mitre(const struct sweeping *sweeping, size_t before, size_t after,
                        const uint32_t *joins)
{
    const struct figure *figure = sweeping->solid->figure;
    const size_t count = figure->corners.count;
    const double tolerance = SAME_POINT * figure->grid.step * FIGURE_GRID_STEPS;
    struct vec3 *points = sweeping->mesh->points.items;
    for (size_t i = 0; i < count; i++) {
        struct vec3 *point = &points[before * count + i];
        const struct vec3 other = points[after * count + (joins ? joins[i] : i)];
        if (vec3_length(vec3_subtract(*point, other)) < tolerance)
            *point = other;
    }
}

/* Adds its rings, but leaves the last to the next leg if they share it. False if it was stopped. */
static bool add_leg(struct sweeping *sweeping, size_t leg, bool loops)
{
    const struct path_solid *solid = sweeping->solid;
    const struct path *path = solid->path;
    struct arena *arena = sweeping->mesh->arena;
    const struct leg_end ends[2] = {end_of(solid, leg, false), end_of(solid, leg, true)};
    const size_t first = sweeping->twists.count;
    const size_t steps = steps_along(solid, leg);
    const size_t between_polls = 1 + 4096 / (1 + solid->figure->corners.count);
    for (size_t step = 0; step < steps; step++) {
        if (step == 0 && !path_is_sharp(path, leg))
            add_mitred_ring(sweeping, leg);
        else
            add_ring(sweeping, leg, ends, (double)step / (double)steps);
        ARRAY_PUSH(arena, &sweeping->twists, is_warped(sweeping, leg));
        if (sweeping->twists.count % between_polls == 0 && stop_requested(solid->figure->stop))
            return false;
    }
    if (leg > 0 && path_is_sharp(path, leg))
        close_mitre(sweeping, first - 1, first, NULL);
    const bool is_last = leg + 1 == path->count;
    if (is_last && !path->closed)
        add_mitred_ring(sweeping, path->count);
    else if (path_is_sharp(path, leg + 1) || (is_last && !loops))
        add_ring(sweeping, leg, ends, 1);
    else
        return true;
    ARRAY_PUSH(arena, &sweeping->twists, false);
    return true;
}

/* `firsts` has, by corner, the first edge whose low corner is not before it. */
static bool has_edge(const struct figure *figure, const uint32_t *firsts, uint32_t start,
                     uint32_t end)
{
    const uint32_t low = MIN(start, end);
    for (uint32_t i = firsts[low]; i < firsts[low + 1]; i++)
        if (figure_edge_start(&figure->edges.items[i]) == start &&
            figure_edge_end(&figure->edges.items[i]) == end)
            return true;
    return false;
}

/* By corner, the one that a turn takes it to. NULL unless the figure then looks the same. */
static const uint32_t *corners_after_turn(const struct figure *figure, double degrees)
{
    const struct linear turn = turned_and_scaled(degrees, 1);
    uint32_t *turned = ARENA_ARRAY(figure->arena, uint32_t, figure->corners.count);
    uint32_t *firsts = ARENA_ARRAY(figure->arena, uint32_t, figure->corners.count + 1);
    for (uint32_t i = 0, edge = 0; i < figure->corners.count; i++) {
        struct figure_corner corner = {.point =
                                           linear_apply(&turn, figure->corners.items[i].point)};
        figure_snap(figure, &corner);
        turned[i] = figure_corner_near(figure, 0, corner.x, corner.y);
        while (edge < figure->edges.count && figure->edges.items[edge].low == i)
            edge++;
        firsts[i + 1] = edge;
    }
    for (size_t i = 0; i < figure->edges.count; i++) {
        const uint32_t start = turned[figure_edge_start(&figure->edges.items[i])];
        const uint32_t end = turned[figure_edge_end(&figure->edges.items[i])];
        if (start == FIGURE_NONE || end == FIGURE_NONE || !has_edge(figure, firsts, start, end))
            return NULL;
    }
    for (uint32_t i = 0; i < figure->corners.count; i++)
        if (turned[i] == FIGURE_NONE)
            turned[i] = i; /* it is on no edge */
    return turned;
}

/* A fold adds a tetrahedron to each quad, whose volume goes with the square of its edge. */
static double warp_of(const struct figure *figure)
{
    double squares = 0;
    double twice_area = 0;
    for (size_t i = 0; i < figure->edges.count; i++) {
        const struct figure_edge *edge = &figure->edges.items[i];
        squares += (double)edge->run * edge->run + (double)edge->rise * edge->rise;
        twice_area +=
            (double)figure_turn(figure, 0, figure_edge_start(edge), figure_edge_end(edge));
    }
    return twice_area > 0 ? squares / (6 * twice_area) * MATHS_PI / 180 : 0;
}

static void reserve(const struct sweeping *sweeping)
{
    const struct path_solid *solid = sweeping->solid;
    double rings = 1;
    double warped = 0;
    for (size_t leg = 0; leg < solid->path->count; leg++) {
        const double steps = (double)steps_along(solid, leg);
        rings += steps + path_is_sharp(solid->path, leg);
        warped += is_warped(sweeping, leg) ? steps : 0;
    }
    const double edges = (double)solid->figure->edges.count;
    mesh_reserve(sweeping->mesh, rings * (double)solid->figure->corners.count + warped * edges,
                 2 * (rings + warped + 1) * edges);
}

bool mesh_path_solid(struct mesh *mesh, const struct path_solid *solid)
{
    const struct path *path = solid->path;
    assert(path->count > 0);
    struct loft loft = {solid->figure, .loops = path->closed, .has_walls = true, .has_start = true,
                        .has_end = true};
    if (path->closed && fmod(solid->twist, 360) != 0) {
        loft.joins = corners_after_turn(solid->figure, solid->twist);
        loft.loops = loft.joins != NULL;
    }
    struct sweeping sweeping = {solid, mesh, .warp = warp_of(solid->figure)};
    reserve(&sweeping);
    for (size_t leg = 0; leg < path->count; leg++)
        if (!add_leg(&sweeping, leg, loft.loops))
            return false;
    loft.ring_count = sweeping.twists.count;
    loft.twists = sweeping.twists.items;
    if (loft.loops && path_is_sharp(path, 0))
        close_mitre(&sweeping, loft.ring_count - 1, 0, loft.joins);
    return mesh_join_rings(mesh, &loft);
}
