/* Operators that make every solid of a model again. */
#include "src/ops/chance.h"
#include "src/ops/modelling.h"
#include "src/ops/table.h"

static bool give_deformed(struct op_call *call, struct deformation deformation)
{
    return give_remade(call, &(struct recipe){RECIPE_DEFORM, .deformation = deformation});
}

static bool taper(struct op_call *call)
{
    return check_not_negative(call, "a taper's scale",
                              fmin(pin_float(call, 1), pin_float(call, 2))) &&
           give_deformed(call, (struct deformation){
                                   DEFORM_TAPER, *pin_frame(call, 3),
                                   .amount = vec3(pin_float(call, 1), pin_float(call, 2), 0)});
}

static bool twist(struct op_call *call)
{
    return give_deformed(call, (struct deformation){DEFORM_TWIST, *pin_frame(call, 2),
                                                    .amount.x = pin_float(call, 1)});
}

static bool bend(struct op_call *call)
{
    return give_deformed(call,
                         (struct deformation){DEFORM_BEND, *pin_frame(call, 2),
                                              .amount.x = CLAMP(pin_float(call, 1), -1e9, 1e9)});
}

static bool distort(struct op_call *call)
{
    struct deformation deformation = {DEFORM_NOISE, .frame.size = pin_vector(call, 2),
                                      .amount = pin_vector(call, 1)};
    return pins_noise(call, 3, &deformation.noise) && give_deformed(call, deformation);
}

static bool spherise(struct op_call *call)
{
    return check_not_negative(call, "a radius", pin_float(call, 2)) &&
           give_deformed(call,
                         (struct deformation){DEFORM_SPHERISE,
                                              {pin_vector(call, 1), .size.x = pin_float(call, 2)},
                                              .amount.x = pin_float(call, 3)});
}

static bool crease(struct op_call *call)
{
    return give_remade(call, &(struct recipe){RECIPE_CREASE, .degrees = pin_float(call, 1)});
}

static bool wireframe(struct op_call *call)
{
    return give_remade(call, &(struct recipe){RECIPE_WIREFRAME, .degrees = pin_float(call, 1)});
}

static const struct op ops[] = {
    {"taper",
     "(model: Model, x: Float, y: Float = x, frame: Frame = bounds(model)) -> "
     "(model: Model)",
     taper,
     .help = "Narrows the model about the frame's upright middle, from its full size at the "
             "bottom to x and y times that at the top.",
     .example = "taper(cube(frame()), 0.3, 0.6)", .flags = OP_COSTLY},
    {"twist", "(model: Model, degrees: Float, frame: Frame = bounds(model)) -> (model: Model)",
     twist,
     .help = "Turns the model about the frame's upright middle, from 0 at the bottom to "
             "degrees at the top. Deformers move corners and add none, so give them a box or"
             " a prism with slices.",
     .example = "twist(box(frame((1, 1, 2)), 4, 4, 24), 120)", .flags = OP_COSTLY},
    {"bend", "(model: Model, degrees: Float, frame: Frame = bounds(model)) -> (model: Model)", bend,
     .help = "Curves the frame's Z towards its X, by degrees from bottom to top.",
     .example = "bend(prism(frame((0.4, 0.4, 2)), slices: 16), 100)", .flags = OP_COSTLY},
    {"distort",
     "(model: Model, amount: Vector, frequency: Vector = (1, 1, 1), seed: Int = 0, "
     "octaves: Int = 1, roughness: Float = 0.5, lacunarity: Float = 2) -> (model: "
     "Model)",
     distort,
     .help = "Moves each point by noise, at most amount along each world axis. frequency is "
             "the number of features in a metre.",
     .example = "distort(sphere(frame(), 64), (0.15, 0.15, 0.15), (2, 2, 2), octaves: 2)",
     .flags = OP_COSTLY},
    {"spherise",
     "(model: Model, centre: Vector, radius: Float, amount: Float = 1) -> (model: "
     "Model)",
     spherise, .help = "Moves each point this share of the way to a sphere.",
     .example = "spherise(box(frame(), 8, 8, 8), (0, 0, 0.5), 0.6, 0.6)", .flags = OP_COSTLY},
    {"crease", "(model: Model, degrees: Float) -> (model: Model)", crease,
     .help = "Shades each solid smooth across the edges that are flatter than degrees. 0 "
             "shows every face.",
     .example = "crease(sphere(frame(), 12), 0)", .flags = OP_COSTLY},
    {"wireframe", "(model: Model, degrees: Float = 1) -> (model: Model)", wireframe,
     .help = "Lines along the edges that are sharper than degrees, in place of the solids. 0"
             " gives the edges of every triangle.",
     .example = "wireframe(cone(frame(), 12, 0.4))", .flags = OP_COSTLY},
};

const struct op_family deformer_ops = {"Deforming models", ops, COUNT_OF(ops)};
