#include "src/solid/trace.h"

#include "src/solid/plot.h"

enum { REMEMBERED_VERTICES = 64, REMEMBERED_EDGES = 16, FEW_TRIANGLES = 16 };

struct known_vertex {
    uint32_t vertex;
    int32_t side;   /* 1 in front of the faces */
    uint32_t point; /* in the sweep, or NONE */
};

struct known_edge {
    uint32_t edge; /* the lower of two twins */
    uint32_t point;
};

struct tracer {
    const struct surface *surface;
    struct space space; /* the surface's, with a memo */
    struct sweep sweep;

    /* What is being traced. */
    uint32_t sheet;    /* or NONE for a triangle in none */
    uint32_t triangle; /* if it has its own plane; else NONE */
    int facing;        /* 1 if it faces as the plane does, and -1 if not */
    int handedness;    /* 1 if the view is from its front, and -1 if not */
    struct bounds bounds;
    const struct member *only_member; /* if all of it is of one, which is simple */
    double strip[2];                  /* how far it reaches across the view */

    uint32_t *met_in; /* by member: the last tracing that it was near, counted from 1 */
    uint32_t tracings;
    number_list near; /* members */
    bool cuts_whole;  /* the member in hand is too small for the strip to be worth testing */
    struct known_vertex known[REMEMBERED_VERTICES];
    struct known_edge known_edges[REMEMBERED_EDGES];

    number_list corner_of; /* by point */
    ARRAY(struct rim_corner) corners;
    number_list edges;
};

static struct tracer *tracer_of(const struct surface *surface, struct worker *worker)
{
    if (!worker->tracer) {
        worker->tracer = ARENA_NEW(&worker->tools, struct tracer);
        worker->tracer->surface = surface;
        worker->tracer->space = surface->space;
        worker->tracer->space.memo = point_memo_new(&worker->tools);
        worker->tracer->sweep = (struct sweep){&worker->tools, &worker->tracer->space,
                                               surface->stop, .rule = surface->rule};
        worker->tracer->met_in = ARENA_ARRAY(&worker->tools, uint32_t, surface->member_count);
    }
    return worker->tracer;
}

ALWAYS_INLINE struct known_vertex *know(struct tracer *tracer, uint32_t vertex)
{
    struct known_vertex *known = &tracer->known[vertex % REMEMBERED_VERTICES];
    if (known->vertex != vertex)
        *known = (struct known_vertex){
            vertex, tracer->facing * vertex_side(tracer->sweep.space, vertex, &tracer->sweep.plane),
            NONE};
    return known;
}

static uint32_t add_point(struct tracer *tracer, struct point point)
{
    LIST_PUSH(tracer->sweep.arena, &tracer->sweep.points, point);
    return (uint32_t)tracer->sweep.points.count - 1;
}

static uint32_t point_at_vertex(struct tracer *tracer, uint32_t vertex)
{
    struct known_vertex *known = know(tracer, vertex);
    if (known->point == NONE)
        known->point = add_point(tracer, vertex_point(tracer->sweep.space, vertex));
    return known->point;
}

static uint32_t plane_of(const struct surface *surface, uint32_t triangle)
{
    const struct flat *flat = surface->facets[triangle].flat;
    return flat && flat->plane != NONE ? flat->plane : surface->space.plane_count + triangle;
}

/* From the faces' front, what it winds round is on its left. `windings` has a bit for each. */
static void add_segment(struct tracer *tracer, uint32_t from, uint32_t to, uint32_t plane,
                        unsigned windings)
{
    struct segment segment = {{from, to}, .plane = plane};
    for (int i = 0; i < WINDING_COUNT; i++)
        segment.step.of[i] = windings >> i & 1 ? tracer->handedness : 0;
    LIST_PUSH(tracer->sweep.arena, &tracer->sweep.segments, segment);
}

/* An edge that lies in the plane. */
static void add_edge(struct tracer *tracer, uint32_t edge, unsigned windings)
{
    const struct surface *surface = tracer->surface;
    const uint32_t twin = *edge_twin(surface, edge);
    const bool leaves_plane = know(tracer, edge_end(surface, edge_after(twin)))->side != 0;
    const uint32_t from = point_at_vertex(tracer, edge_start(surface, edge));
    const uint32_t to = point_at_vertex(tracer, edge_end(surface, edge));
    add_segment(tracer, from, to, leaves_plane ? plane_of(surface, twin / 3) : NONE, windings);
}

static bool is_in_strip(const struct tracer *tracer, uint32_t triangle)
{
    const struct space *space = tracer->sweep.space;
    if (tracer->cuts_whole)
        return true;
    bool reaches_start = false;
    bool reaches_end = false;
    for (int i = 0; i < 3; i++) {
        const struct vec3 at = vertex_at(space, space->triangles[triangle].corners[i]);
        const double reach = view_reach(tracer->sweep.view, &at);
        reaches_start |= reach >= tracer->strip[0];
        reaches_end |= reach <= tracer->strip[1];
    }
    return reaches_start && reaches_end;
}

/* Cutting solids. The cut is just in front of the plane or just behind it, so a vertex counts as
 * above it if its side is more than a level of 0 or of -1. */

/* The edge of a triangle that goes from above the cut to below it, or the other way; or NONE. */
static uint32_t edge_through(const int sides[3], int level, bool rising, uint32_t triangle)
{
    for (uint32_t i = 0; i < 3; i++)
        if ((sides[i] > level) != rising && (sides[(i + 1) % 3] > level) == rising)
            return 3 * triangle + i;
    return NONE;
}

/* Returns whether any corner is on the plane. */
ALWAYS_INLINE bool find_sides(struct tracer *tracer, uint32_t triangle, int sides[3])
{
    UNROLLED_FOR (int i = 0; i < 3; i++)
        sides[i] = know(tracer, tracer->sweep.space->triangles[triangle].corners[i])->side;
    return sides[0] * sides[1] * sides[2] == 0;
}

static uint32_t vertex_on_plane(struct tracer *tracer, uint32_t edge)
{
    const uint32_t ends[2] = {edge_start(tracer->surface, edge), edge_end(tracer->surface, edge)};
    for (int i = 0; i < 2; i++)
        if (know(tracer, ends[i])->side == 0)
            return ends[i];
    return NONE;
}

static uint32_t point_in_cut(struct tracer *tracer, uint32_t edge, uint32_t vertex)
{
    const struct surface *surface = tracer->surface;
    if (vertex != NONE)
        return point_at_vertex(tracer, vertex);
    const uint32_t twin = *edge_twin(surface, edge);
    struct known_edge *known = &tracer->known_edges[MIN(edge, twin) % REMEMBERED_EDGES];
    if (known->edge != MIN(edge, twin))
        *known = (struct known_edge){
            MIN(edge, twin),
            add_point(tracer,
                      point_on_edge(&tracer->space, edge_start(surface, edge),
                                    edge_end(surface, edge), &tracer->sweep.plane,
                                    plane_of(surface, edge / 3), plane_of(surface, twin / 3)))};
    return known->point;
}

/* Whether the cut goes straight on across an edge. */
static bool cut_goes_on(const struct tracer *tracer, uint32_t edge)
{
    const struct surface *surface = tracer->surface;
    const uint32_t beyond = *edge_twin(surface, edge) / 3;
    return plane_of(surface, beyond) == plane_of(surface, edge / 3) && is_in_strip(tracer, beyond);
}

/* Adds the straight cut that begins in a triangle, if one does. Returns whether it serves for both
 * levels, which it does if it passes no vertex on the plane. */
static bool add_cut(struct tracer *tracer, int operand, uint32_t triangle, int level)
{
    int sides[3];
    bool is_level_specific = find_sides(tracer, triangle, sides);
    const uint32_t entry = edge_through(sides, level, false, triangle);
    if (entry == NONE || cut_goes_on(tracer, entry))
        return !is_level_specific;
    uint32_t way_out = edge_through(sides, level, true, triangle);
    while (cut_goes_on(tracer, way_out)) {
        const uint32_t next = *edge_twin(tracer->surface, way_out) / 3;
        is_level_specific |= find_sides(tracer, next, sides);
        way_out = edge_through(sides, level, true, next);
    }
    const uint32_t start = is_level_specific ? vertex_on_plane(tracer, entry) : NONE;
    const uint32_t end = is_level_specific ? vertex_on_plane(tracer, way_out) : NONE;
    if (start != NONE && start == end)
        return false;
    const unsigned front = 1U << (WINDING_FRONT + operand);
    const unsigned back = 1U << (WINDING_BACK + operand);
    const unsigned at_level = level == 0 ? front : back;
    const uint32_t from = point_in_cut(tracer, entry, start);
    const uint32_t to = point_in_cut(tracer, way_out, end);
    add_segment(tracer, from, to, plane_of(tracer->surface, triangle),
                is_level_specific ? at_level : front | back);
    return !is_level_specific;
}

/* For a triangle of the same operand that lies in the plane. Its flat may not, if it has no area.
 */
static bool is_rival(const struct tracer *tracer, uint32_t triangle)
{
    const struct flat *flat = tracer->surface->facets[triangle].flat;
    if (!flat || flat->sheet < tracer->sheet ||
        (flat->sheet == tracer->sheet && triangle <= tracer->triangle))
        return false;
    const struct vec3 normal =
        flat->plane == tracer->sweep.plane.number
            ? flat->span.normal
            : plane_numbered(&tracer->space, tracer->space.plane_count + triangle).normal;
    return tracer->facing * vec3_dot(normal, tracer->sweep.plane.normal) > 0;
}

static void add_rival(struct tracer *tracer, uint32_t triangle)
{
    const struct surface *surface = tracer->surface;
    const struct flat *flat = surface->facets[triangle].flat;
    for (uint32_t edge = 3 * triangle; edge < 3 * triangle + 3; edge++)
        if (flat->plane != tracer->sweep.plane.number ||
            surface->facets[*edge_twin(surface, edge) / 3].flat != flat ||
            !cut_goes_on(tracer, edge))
            add_edge(tracer, edge, 1U << WINDING_RIVALS);
}

/* A quick test, which most triangles fail. */
static bool is_near_plane(const struct tracer *tracer, uint32_t triangle)
{
    const double margin = 2 * tracer->surface->slack;
    const uint32_t *corners = tracer->space.triangles[triangle].corners;
    double heights[3];
    UNROLLED_FOR (int i = 0; i < 3; i++)
        heights[i] = plane_height(&tracer->sweep.plane, tracer->space.vertices[corners[i]]);
    return (MIN(heights[0], MIN(heights[1], heights[2])) <= margin) &
           (MAX(heights[0], MAX(heights[1], heights[2])) >= -margin);
}

static void cut_leaf(struct tracer *tracer, int operand, const struct leaf *leaf)
{
    for (uint32_t triangle = leaf->first; triangle < leaf->first + leaf->count; triangle++) {
        if (!is_near_plane(tracer, triangle) || !is_in_strip(tracer, triangle))
            continue;
        int sides[3];
        find_sides(tracer, triangle, sides);
        const bool is_level = sides[0] == sides[1] && sides[1] == sides[2];
        if (is_level) {
            if (sides[0] == 0 && operand == tracer->sweep.operand && is_rival(tracer, triangle))
                add_rival(tracer, triangle);
        } else if (!add_cut(tracer, operand, triangle, 0)) {
            add_cut(tracer, operand, triangle, -1);
        }
    }
}

static bool may_be_cut(const struct bounds *box, const void *context)
{
    const struct tracer *tracer = context;
    const struct plane *plane = &tracer->sweep.plane;
    const double slack = 2 * tracer->surface->slack;
    return (view_reach(tracer->sweep.view, &box->high) + slack >= tracer->strip[0]) &
           (view_reach(tracer->sweep.view, &box->low) - slack <= tracer->strip[1]) &
           (fabs(plane_height(plane, bounds_centre(box))) <=
            vec3_dot(vec3_abs(plane->normal), bounds_size(box)) / 2 + slack);
}

static void cut_member(struct tracer *tracer, const struct member *member)
{
    tracer->cuts_whole = member->leaves.count == 1 && member->triangle_count <= FEW_TRIANGLES;
    struct box_search search = {.tree = &member->tree};
    for (uint32_t i; box_search_where(&search, may_be_cut, tracer, &i);)
        if (may_be_cut(&member->leaves.items[i].bounds, tracer))
            cut_leaf(tracer, member->operand, &member->leaves.items[i]);
}

/* Tracing. */

static void begin(struct tracer *tracer, const struct member *member, uint32_t plane)
{
    tracer->sweep.plane = plane_numbered(tracer->sweep.space, plane);
    tracer->sweep.operand = member->operand;
    tracer->sweep.points.count = 0;
    tracer->sweep.segments.count = 0;
    tracer->sweep.rims.count = 0;
    tracer->facing = 1;
    tracer->bounds = bounds_empty();
    tracer->only_member = member->is_simple ? member : NULL;
    tracer->tracings++;
    tracer->near.count = 0;
    tracer->sweep.base = (struct windings){0};
    memset(tracer->known, 0xff, sizeof tracer->known);
    memset(tracer->known_edges, 0xff, sizeof tracer->known_edges);
}

/* A solid whose box meets none of the faces' cannot enclose any of them. */
static void find_near(struct tracer *tracer, const struct bounds *box)
{
    const struct surface *surface = tracer->surface;
    const struct bounds wide = box_widened(box, 2 * surface->slack);
    tracer->bounds = bounds_union(&tracer->bounds, &wide);
    struct box_search search = {.tree = &surface->tree};
    for (uint32_t i; box_search_next(&search, &wide, &i);) {
        if (tracer->met_in[i] == tracer->tracings ||
            !boxes_meet(&surface->members[i].bounds, &wide))
            continue;
        tracer->met_in[i] = tracer->tracings;
        if (&surface->members[i] != tracer->only_member)
            LIST_PUSH(tracer->sweep.arena, &tracer->near, i);
    }
}

/* The solids are cut along a strip that runs up the view without end, so it should run where there
 * is least of them. Other things being equal, a sweep is quickest along the faces' length. */
static void choose_view(struct tracer *tracer)
{
    struct bounds around = tracer->bounds;
    for (size_t i = 0; i < tracer->near.count; i++)
        around = bounds_union(&around, &tracer->surface->members[tracer->near.items[i]].bounds);
    const int depth = dominant_axis(tracer->sweep.plane.normal);
    const int first = (depth + 1) % 3;
    const int second = (depth + 2) % 3;
    const struct vec3 own = bounds_size(&tracer->bounds);
    const struct vec3 all = bounds_size(&around);
    const double preference = own.at[first] >= own.at[second] ? 2 : 0.5;
    const bool keeps_order =
        own.at[first] * all.at[second] < preference * own.at[second] * all.at[first];
    tracer->sweep.view = keeps_order ? (struct view){first, second} : (struct view){second, first};
    const bool looks_along = tracer->facing * tracer->sweep.plane.normal.at[depth] > 0;
    tracer->handedness = keeps_order == looks_along ? 1 : -1;
    tracer->strip[0] = view_reach(tracer->sweep.view, &tracer->bounds.low);
    tracer->strip[1] = view_reach(tracer->sweep.view, &tracer->bounds.high);
}

/* A simple solid need not be cut by its own face: it is behind all of it, and in front of none. */
static unsigned own_windings(const struct tracer *tracer)
{
    const unsigned behind = 1U << (WINDING_BACK + tracer->sweep.operand);
    return 1U << WINDING_OWN | (tracer->only_member ? behind : 0);
}

/* Cuts that stay clear of the faces add the same to the windings all over them, and need no sweep.
 */
static void cut_and_sweep(struct tracer *tracer)
{
    struct sweep *sweep = &tracer->sweep;
    const struct plot plot = plot_around(sweep, &tracer->bounds);
    for (size_t i = 0; i < tracer->near.count; i++) {
        const struct member *member = &tracer->surface->members[tracer->near.items[i]];
        const size_t first = sweep->segments.count;
        cut_member(tracer, member);
        plot_trim(&plot, sweep, first);
        if (tracer->surface->are_all_positive && sweep_is_hidden(sweep))
            return;
    }
    sweep_run(sweep);
}

static void trace_triangle(struct tracer *tracer, uint32_t triangle, uint32_t sheet)
{
    const struct surface *surface = tracer->surface;
    begin(tracer, member_of(surface, triangle), surface->space.plane_count + triangle);
    if (vec3_equal(tracer->sweep.plane.normal, vec3(0, 0, 0)))
        return;
    tracer->sheet = sheet;
    tracer->triangle = triangle;
    struct vec3 points[3];
    triangle_points(surface, triangle, points);
    const struct bounds box = box_of_triangle(points);
    find_near(tracer, &box);
    choose_view(tracer);
    for (uint32_t i = 0; i < 3; i++)
        add_edge(tracer, 3 * triangle + i, own_windings(tracer));
    cut_and_sweep(tracer);
}

static void add_rim_of(struct tracer *tracer, const struct flat *flat)
{
    const struct surface *surface = tracer->surface;
    for (uint32_t i = 0; i < 3 * flat->triangles.count; i++) {
        const uint32_t edge = 3 * flat->triangles.items[i / 3] + i % 3;
        const struct flat *beyond = surface->facets[*edge_twin(surface, edge) / 3].flat;
        if (!beyond || beyond->sheet != flat->sheet)
            add_edge(tracer, edge, own_windings(tracer));
    }
}

static void trace_flats(struct tracer *tracer, const uint32_t *numbers, uint32_t count)
{
    const struct surface *surface = tracer->surface;
    struct flat *const *flats = surface->flats.items;
    const struct flat *first = flats[numbers[0]];
    begin(tracer, &surface->members[first->member], first->plane);
    tracer->sheet = first->sheet;
    tracer->triangle = NONE;
    tracer->facing = vec3_dot(first->span.normal, tracer->sweep.plane.normal) < 0 ? -1 : 1;
    if (flats[numbers[count - 1]]->member != first->member)
        tracer->only_member = NULL;
    for (uint32_t i = 0; i < count; i++)
        find_near(tracer, &flats[numbers[i]]->bounds);
    choose_view(tracer);
    for (uint32_t i = 0; i < count; i++)
        add_rim_of(tracer, flats[numbers[i]]);
    cut_and_sweep(tracer);
}

static void keep_rims(struct tracer *tracer, bool is_cutter, double step)
{
    const struct sweep *sweep = &tracer->sweep;
    if (sweep->rims.count == 0)
        return;
    LIST_RESET(sweep->arena, &tracer->corner_of, sweep->points.count);
    memset(tracer->corner_of.items, 0xff, sweep->points.count * sizeof(uint32_t));
    const size_t reverses = is_cutter != (tracer->handedness < 0);
    for (size_t i = 0; i < sweep->rims.count; i++) {
        const uint32_t number = sweep->rims.items[i ^ reverses];
        const struct point *point = &sweep->points.items[number];
        uint32_t *corner = &tracer->corner_of.items[number];
        if (*corner == NONE) {
            *corner = (uint32_t)tracer->corners.count;
            LIST_PUSH(sweep->arena, &tracer->corners,
                      (struct rim_corner){point_rounded(sweep->space, point, step), point->vertex});
        }
        LIST_PUSH(sweep->arena, &tracer->edges, *corner);
    }
}

void trace_sheet(const struct surface *surface, struct worker *worker, const uint32_t *flats,
                 uint32_t count, double step, struct sheet *sheet)
{
    struct tracer *tracer = tracer_of(surface, worker);
    const struct flat *first = surface->flats.items[flats[0]];
    const bool is_cutter = member_is_cutter(surface, &surface->members[first->member]);
    tracer->corners.count = 0;
    tracer->edges.count = 0;
    if (first->plane != NONE) {
        trace_flats(tracer, flats, count);
        keep_rims(tracer, is_cutter, step);
    }
    for (uint32_t i = 0; first->plane == NONE && i < first->triangles.count; i++) {
        if (i % 64 == 63 && stop_requested(surface->stop))
            return;
        trace_triangle(tracer, first->triangles.items[i], first->sheet);
        keep_rims(tracer, is_cutter, step);
    }
    if (tracer->edges.count == 0)
        return;
    *sheet = (struct sheet){
        first,
        arena_copy(&worker->arena, tracer->corners.items,
                   tracer->corners.count * sizeof(struct rim_corner)),
        (uint32_t)tracer->corners.count, (uint32_t)tracer->edges.count / 2,
        arena_copy(&worker->arena, tracer->edges.items, tracer->edges.count * sizeof(uint32_t))};
}

bool triangle_stays(const struct surface *surface, struct worker *worker, uint32_t triangle)
{
    struct tracer *tracer = tracer_of(surface, worker);
    trace_triangle(tracer, triangle, NONE);
    return tracer->sweep.rims.count > 0;
}
