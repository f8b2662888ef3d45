/* Joining and cutting outlines and solids, and measuring solids. */
#include "src/mesh/figure_fill.h"
#include "src/ops/figures.h"
#include "src/ops/table.h"
#include "src/solid/named.h"

static bool give_combination(struct op_call *call, enum figure_rule rule)
{
    struct figure figure;
    if (!pins_figure(call, rule, &figure))
        return false;
    const outline_loops loops = figure_outlines(&figure);
    return give_outlines(call, &loops);
}

static bool unite(struct op_call *call)
{
    return give_combination(call, FIGURE_UNION);
}

static bool subtract(struct op_call *call)
{
    return give_combination(call, FIGURE_DIFFERENCE);
}

static bool intersect(struct op_call *call)
{
    return give_combination(call, FIGURE_INTERSECTION);
}

static bool give_solids(struct op_call *call, enum boolean_rule rule)
{
    const struct part *a;
    const struct part *b;
    if (!pin_built_part(call, 0, &a) || !pin_built_part(call, 1, &b))
        return false;
    struct model model;
    struct solid_fault fault;
    if (!solid_combine_by_name(call->geometry_pool, a, b, rule, &model, &fault))
        return fail_for_solid(call, &fault);
    return give_new_model(call, &model);
}

static bool unite_solids(struct op_call *call)
{
    return give_solids(call, BOOLEAN_UNION);
}

static bool subtract_solids(struct op_call *call)
{
    return give_solids(call, BOOLEAN_DIFFERENCE);
}

static bool intersect_solids(struct op_call *call)
{
    return give_solids(call, BOOLEAN_INTERSECTION);
}

static bool pin_measures(struct op_call *call, struct solid_measures *measures)
{
    const struct part *part;
    struct solid_fault fault;
    return pin_built_part(call, 0, &part) &&
           (solid_measure(call->geometry_pool, part, measures, &fault) ||
            fail_for_solid(call, &fault));
}

static bool volume(struct op_call *call)
{
    struct solid_measures measures;
    return pin_measures(call, &measures) && give_float(call, measures.volume);
}

static bool area(struct op_call *call)
{
    struct solid_measures measures;
    return pin_measures(call, &measures) && give_float(call, measures.area);
}

static const struct op ops[] = {
    {"union", "(a: [Vector], b: [Vector] = []) -> (outlines: [[Vector]])", unite,
     .help = "What either encloses. Of Models it is their closed solids as one, with no inner "
             "walls. Of outlines it lies in the plane of a. They may cross each other and "
             "themselves. In a list, one that runs against another all around it is a hole; those "
             "that only overlap unite, whichever way they run.",
     .example = "union(rectangle(frame((2, 1, 0))), ellipse(frame((1.2, 1.2, 0), (1, 0.4, 0))))",
     .flags = OP_COSTLY, .words = "boolean join merge weld add csg"},
    {"union", "(a: [Vector], b: [[Vector]] = []) -> (outlines: [[Vector]])", .function = unite},
    {"union", "(a: [[Vector]], b: [Vector] = []) -> (outlines: [[Vector]])", .function = unite},
    {"union", "(a: [[Vector]], b: [[Vector]] = []) -> (outlines: [[Vector]])", .function = unite},
    {"union", "(a: Model, b: Model = []) -> (model: Model)", .function = unite_solids},
    {"difference", "(a: [Vector], b: [Vector]) -> (outlines: [[Vector]])", subtract,
     .help = "What a encloses and b does not. A cut in a Model takes the look of its cutter, and "
             "a list of cutters is quicker than one after another.",
     .example = "difference(cube(frame()), sphere(frame(at: (0.5, -0.5, 0.5))))",
     .flags = OP_COSTLY, .words = "boolean subtract hole cut drill carve csg"},
    {"difference", "(a: [Vector], b: [[Vector]]) -> (outlines: [[Vector]])", .function = subtract},
    {"difference", "(a: [[Vector]], b: [Vector]) -> (outlines: [[Vector]])", .function = subtract},
    {"difference", "(a: [[Vector]], b: [[Vector]]) -> (outlines: [[Vector]])",
     .function = subtract},
    {"difference", "(a: Model, b: Model) -> (model: Model)", .function = subtract_solids},
    {"intersection", "(a: [Vector], b: [Vector]) -> (outlines: [[Vector]])", intersect,
     .help = "What both enclose, of outlines or of Models.",
     .example = "intersection(rectangle(frame((2, 1, 0))), ellipse(frame((1.2, 1.2, 0), (1, "
                "0.4, 0))))",
     .flags = OP_COSTLY, .words = "boolean common overlap clip csg"},
    {"intersection", "(a: [Vector], b: [[Vector]]) -> (outlines: [[Vector]])",
     .function = intersect},
    {"intersection", "(a: [[Vector]], b: [Vector]) -> (outlines: [[Vector]])",
     .function = intersect},
    {"intersection", "(a: [[Vector]], b: [[Vector]]) -> (outlines: [[Vector]])",
     .function = intersect},
    {"intersection", "(a: Model, b: Model) -> (model: Model)", .function = intersect_solids},
    {"volume", "(model: Model) -> (volume: Float)", volume,
     .help = "The cubic metres that the model's closed solids fill. Overlaps count once.",
     .example = "volume([cube(frame()), cube(frame(at: (0.5, 0, 0)))])", .flags = OP_COSTLY},
    {"area", "(model: Model) -> (area: Float)", area,
     .help = "The square metres of surface that the union of the model's closed solids has.",
     .example = "area([cube(frame()), cube(frame(at: (0.5, 0, 0)))])", .flags = OP_COSTLY},
};

const struct op_family boolean_ops = {"Joining and cutting", ops, COUNT_OF(ops)};
