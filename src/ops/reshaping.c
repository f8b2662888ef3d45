/* Shapes that follow from others: hulls, sums, wider outlines, and outlines of models. */
#include "src/mesh/flatten.h"
#include "src/mesh/grow.h"
#include "src/mesh/hull.h"
#include "src/mesh/loft.h"
#include "src/mesh/minkowski.h"
#include "src/mesh/outline.h"
#include "src/mesh/patches.h"
#include "src/model/tour.h"
#include "src/ops/figures.h"
#include "src/ops/table.h"

/* That of the first face of a part, which may be NULL. */
static struct look first_look(const struct part *part)
{
    if (!part || part->primitives == 0)
        return (struct look){0};
    const struct primitive first = primitive_at(part, 0).primitive;
    if (look_coat(first.look) == COAT_TRIANGLES)
        return look_in_colour(first.look, first.patch->colours[0]);
    if (look_coat(first.look) == COAT_REPAINT)
        return look_in_colour(first.look, first.look.rgba);
    return first.look;
}

static bool gather_corners(struct op_call *call, const struct part *part, point_list *points)
{
    struct tour tour = {.arena = &call->scratch};
    struct facets facets;
    tour_start(&tour, part);
    for (struct placed_primitive placed; tour_next(&tour, &placed);) {
        const struct primitive *primitive = &placed.primitive;
        for (int i = 0; primitive->shape == SHAPE_LINE && i < 2; i++)
            ARRAY_PUSH(&call->scratch, points,
                       vec3_step(primitive->origin, primitive_edge(primitive, 0), i));
        for (uint32_t set = 0; set < facets_count(primitive); set++) {
            facets_of(&placed, set, &facets);
            for (uint32_t i = 0; i < facets.point_count; i++)
                ARRAY_PUSH(&call->scratch, points, vec3_add(primitive->origin, facets.points[i]));
            call->fuel -= 32 * (int64_t)facets.point_count;
        }
        if (!op_may_continue(call))
            return false;
    }
    return true;
}

static void add_flat_hull(struct mesh *mesh, const point_list *points)
{
    double unevenness;
    const struct vec3 normal =
        plane_of_points(points->items, points->count, vec3(0, 0, 1), &unevenness);
    const struct outline_loop rim =
        outline_around(mesh->arena, points->items, points->count, normal);
    for (uint32_t i = 0; i < rim.count; i++) {
        mesh_add_point(mesh, rim.points[i]);
        if (i >= 2)
            mesh_add_triangle(mesh, 0, i - 1, i);
    }
    mesh->two_sided = true;
}

static bool hull_of_model(struct op_call *call)
{
    const struct part *part;
    point_list points = {0};
    if (!pin_built_part(call, 0, &part) || !gather_corners(call, part, &points))
        return false;
    struct mesh mesh = {.arena = &call->scratch};
    if (!hull_make(&(struct hull){&call->scratch, .stop = call->stop}, points.items, points.count,
                   &mesh))
        return op_fail_stopped(call);
    if (mesh.triangles.count == 0)
        add_flat_hull(&mesh, &points);
    return give_mesh_in_look(call, &mesh, USUAL_CREASE, first_look(part));
}

static bool hull_of_outlines(struct op_call *call)
{
    outline_loops loops;
    if (!pin_outlines(call, 0, &loops))
        return false;
    point_list points = {0};
    for (size_t i = 0; i < loops.count; i++)
        for (size_t k = 0; k < loops.items[i].count; k++)
            ARRAY_PUSH(&call->scratch, &points, loops.items[i].points[k]);
    double unevenness;
    const struct vec3 normal =
        plane_of_points(points.items, points.count, outlines_normal(&loops), &unevenness);
    if (unevenness > 1e-4)
        return op_fail(call, "these points are not in one plane; for a solid around them, take "
                             "hull(polyline(points))");
    const struct outline_loop rim =
        outline_around(&call->scratch, points.items, points.count, normal);
    struct vec3 *outline = give_list(call, rim.count);
    for (size_t i = 0; i < rim.count; i++)
        outline[i] = rim.points[i];
    arena_free(&call->scratch);
    return true;
}

static bool unite_pieces(struct op_call *call, const mesh_list *pieces, struct mesh *mesh)
{
    struct model_joiner joiner;
    model_joiner_start(&joiner, call->geometry);
    for (size_t i = 0; i < pieces->count; i++) {
        if (!mesh_is_within_reach(&pieces->items[i]))
            return fail_for_reach(call);
        const struct model piece =
            mesh_model(call->geometry, &pieces->items[i], &(struct primitive){0});
        model_joiner_add(&joiner, &piece);
    }
    const struct model all = model_joiner_finish(&joiner);
    struct solid_fault fault;
    return solid_triangles(call->geometry_pool, model_part(call->geometry, &all), mesh, &fault) ||
           fail_for_solid(call, &fault);
}

static bool sum_of_models(struct op_call *call)
{
    const struct part *a;
    const struct part *b;
    mesh_list pieces = {0};
    if (!pin_built_part(call, 0, &a) || !pin_built_part(call, 1, &b))
        return false;
    bool is_convex;
    if (!minkowski_pieces(&call->scratch, call->stop, a, b, &pieces, &is_convex))
        return op_fail_stopped(call);
    struct mesh mesh = {.arena = &call->scratch};
    if (is_convex && pieces.count == 1)
        mesh = pieces.items[0];
    else if (!unite_pieces(call, &pieces, &mesh))
        return false;
    return give_mesh_in_look(call, &mesh, USUAL_CREASE, first_look(a));
}

/* Pin 1 as steps within a plane. */
static bool pin_steps(struct op_call *call, struct vec3 normal, outline_loops *steps)
{
    outline_loops loops;
    if (!pin_outlines(call, 1, &loops))
        return false;
    for (size_t i = 0; i < loops.count; i++) {
        struct outline_loop *loop = &loops.items[i];
        struct vec3 *flat = ARENA_ARRAY(&call->scratch, struct vec3, loop->count);
        for (size_t k = 0; k < loop->count; k++)
            flat[k] = vec3_step(loop->points[k], normal, -vec3_dot(loop->points[k], normal));
        loop->points = flat;
    }
    struct figure figure = new_figure(call, normal);
    if (!make_figure(call, &figure, &loops, &(outline_loops){0}, FIGURE_UNION))
        return false;
    *steps = figure_plain_outlines(&figure);
    return true;
}

static bool sum_of_outlines(struct op_call *call)
{
    struct figure first;
    outline_loops steps;
    if (!pin_figure(call, &first) || !pin_steps(call, first.normal, &steps))
        return false;
    const outline_loops loops = figure_plain_outlines(&first);
    struct figure sum = new_figure(call, first.normal);
    strand_list strands = {0};
    if (!figure_add_sums(&sum, &strands, &loops, &steps))
        return op_fail_stopped(call);
    return give_wound(call, &sum, &strands);
}

static bool grow(struct op_call *call)
{
    static const char *const styles[] = {"round", "mitre", "cut", "stepped", NULL};
    struct growth growth = {.distance = pin_float(call, 1)};
    struct figure figure;
    int style;
    if (!pin_word(call, 2, styles, &style) ||
        !pin_count(call, 3, "the number of sides", 3, MOST_DIVISIONS, &growth.sides) ||
        !pin_figure(call, &figure))
        return false;
    growth.corners = (enum corner_style)style;
    const outline_loops loops = figure_plain_outlines(&figure);
    if (growth.distance == 0)
        return give_outlines(call, &loops);
    if (-2 * growth.distance >= figure.grid.step * FIGURE_GRID_STEPS)
        return give_outlines(call, &(outline_loops){0});
    struct figure grown = new_figure(call, figure.normal);
    strand_list strands = {0};
    for (size_t i = 0; i < loops.count; i++)
        if (!figure_add_grown(&grown, &strands, &loops.items[i], &growth) || !op_may_continue(call))
            return op_fail_stopped(call);
    return give_wound(call, &grown, &strands);
}

typedef bool flattener(struct figure *figure, strand_list *strands, const struct part *model,
                       struct vec3 origin);

static bool give_flattened(struct op_call *call, flattener *add_edges)
{
    const struct frame *frame = pin_frame(call, 1);
    const struct part *part;
    struct figure figure = new_figure(call, frame->axes[2]);
    strand_list strands = {0};
    if (!pin_built_part(call, 0, &part))
        return false;
    if (!add_edges(&figure, &strands, part, frame->origin))
        return op_fail_stopped(call);
    return give_wound(call, &figure, &strands);
}

static bool section(struct op_call *call)
{
    return give_flattened(call, figure_add_section);
}

static bool silhouette(struct op_call *call)
{
    return give_flattened(call, figure_add_silhouette);
}

#define GROW_PINS(outline)                                                                \
    "(outline: " outline ", by: Float, corners: String = \"round\", sides: Int = 32) -> " \
    "(outlines: [[Vector]])"

static const struct op ops[] = {
    {"grow", GROW_PINS("[Vector]"), grow,
     .help =
         "Moves every edge outward by a distance, or inward if it is negative. Where edges part, "
         "corners are \"round\", with so many sides to a circle, \"mitre\" or \"cut\". Growing and "
         "then shrinking fills the inner corners; the reverse rounds the outer ones. "
         "\"stepped\" is round with whole sides and a remainder, as in OpenSCAD.",
     .example = "[grow([(0, 0, 0), (2, 0, 0), (1, 1, 0), (2, 2, 0), (0, 2, 0)], by)[0] for by in "
                "[-0.2, 0, 0.3]]",
     .flags = OP_COSTLY, .words = "offset inflate shell outline"},
    {"grow", GROW_PINS("[[Vector]]"), .function = grow},
    {"hull", "(shape: Model) -> (hull: Model)", hull_of_model,
     .help = "The smallest convex solid around a model and its lines, in the look of its first "
             "face; or the smallest convex outline around points in a plane.",
     .example = "hull([sphere(frame()), cylinder(frame((0.5, 0.5, 0.2), (1.5, 0, 0)))])",
     .flags = OP_COSTLY, .words = "convex wrap"},
    {"hull", "(shape: [Vector]) -> (hull: [Vector])", .function = hull_of_outlines},
    {"hull", "(shape: [[Vector]]) -> (hull: [Vector])", .function = hull_of_outlines},
    {"minkowski", "(a: Model, b: Model) -> (sum: Model)", sum_of_models,
     .help = "All that b covers while its origin goes everywhere in a, so a ball about the origin "
             "rounds and thickens a. It is quickest if both are convex. "
             "Sheets and lines count too. Outlines are summed in the plane of a.",
     .example = "minkowski([cube(frame((2, 0.3, 0.3))), cube(frame((0.3, 0.3, 1)))], "
                "sphere(frame((0.3, 0.3, 0.3), anchor: (0.5, 0.5, 0.5))))",
     .flags = OP_COSTLY},
    {"minkowski", "(a: [Vector], b: [Vector]) -> (sum: [[Vector]])", .function = sum_of_outlines},
    {"minkowski", "(a: [Vector], b: [[Vector]]) -> (sum: [[Vector]])", .function = sum_of_outlines},
    {"minkowski", "(a: [[Vector]], b: [Vector]) -> (sum: [[Vector]])", .function = sum_of_outlines},
    {"minkowski", "(a: [[Vector]], b: [[Vector]]) -> (sum: [[Vector]])",
     .function = sum_of_outlines},
    {"section", "(model: Model, frame: Frame = frame()) -> (outlines: [[Vector]])", section,
     .help = "Where the endless plane of the frame's bottom meets the model's solids, counting "
             "faces that lie in it.",
     .example = "section(rotate(torus(frame((2, 2, 0.6), anchor: (0.5, 0.5, 0.5))), X, 20))",
     .flags = OP_COSTLY, .words = "slice projection"},
    {"silhouette", "(model: Model, frame: Frame = frame()) -> (outlines: [[Vector]])", silhouette,
     .help = "The model's shadow on that plane, cast along the frame's Z from both sides.",
     .example = "silhouette([torus(frame((2, 2, 0.4))), cube(frame((3, 0.3, 1)))])",
     .flags = OP_COSTLY, .words = "projection shadow"},
};

const struct op_family reshaping_ops = {"Reshaping", ops, COUNT_OF(ops)};
