/* Solids beyond the cube and the cylinder, meshes, and mesh files. */
#include "src/io/format.h"
#include "src/mesh/loft.h"
#include "src/mesh/patches.h"
#include "src/mesh/pieces.h"
#include "src/mesh/solids.h"
#include "src/mesh/welder.h"
#include "src/ops/modelling.h"
#include "src/ops/table.h"

#include <inttypes.h>

static bool give_solid(struct op_call *call, const struct frame *frame, const struct solid *solid)
{
    const struct affine placement = frame_placement(frame);
    struct part *part =
        solid_part(call->geometry, &call->scratch, call->geometry_pool->pool, solid);
    arena_free(&call->scratch);
    return give_placed_part(call, part, &placement);
}

static bool pin_sides(struct op_call *call, uint32_t index, uint32_t *sides)
{
    return pin_count(call, index, "the number of sides", 3, MOST_DIVISIONS, sides);
}

static bool pin_cells(struct op_call *call, uint32_t index, uint32_t *cells)
{
    return pin_count(call, index, "the number of divisions", 1, MOST_DIVISIONS, cells);
}

static bool sphere(struct op_call *call)
{
    struct solid solid = {.kind = SOLID_SPHERE};
    return pin_sides(call, 1, &solid.counts[0]) &&
           pin_count(call, 2, "the number of rings", 2, MOST_DIVISIONS, &solid.counts[1]) &&
           give_solid(call, pin(call, 0), &solid);
}

static bool cone(struct op_call *call)
{
    struct solid solid = {SOLID_CONE, .share = pin_float(call, 2)};
    if (solid.share < 0 || solid.share > 1)
        return op_fail(call, "a cone's top must be from 0 to 1, not %g", solid.share);
    return pin_sides(call, 1, &solid.counts[0]) && give_solid(call, pin(call, 0), &solid);
}

static bool torus(struct op_call *call)
{
    const struct frame *frame = pin(call, 0);
    const double width = frame_solid_size(frame).x;
    double thickness;
    if (!pin_metres(call, 1, width, &thickness))
        return false;
    struct solid solid = {SOLID_TORUS, .share = CLAMP(thickness / width, 1e-6, 0.5)};
    return pin_sides(call, 2, &solid.counts[0]) && pin_sides(call, 3, &solid.counts[1]) &&
           give_solid(call, frame, &solid);
}

static bool wedge(struct op_call *call)
{
    return give_solid(call, pin(call, 0), &(struct solid){.kind = SOLID_WEDGE});
}

static bool box(struct op_call *call)
{
    struct solid solid = {.kind = SOLID_BOX};
    const struct block *faces = pin_list(call, 4);
    for (const struct axis *face = (const struct axis *)faces->items;
         face < (const struct axis *)faces->items + faces->count; face++)
        solid.faces |= 1U << (2 * face->index + !face->negative);
    return pin_cells(call, 1, &solid.counts[0]) && pin_cells(call, 2, &solid.counts[1]) &&
           pin_cells(call, 3, &solid.counts[2]) && give_solid(call, pin(call, 0), &solid);
}

static bool prism(struct op_call *call)
{
    struct solid solid = {
        SOLID_PRISM,
        .faces = (uint32_t)(pin_int(call, 4) | pin_int(call, 5) << 1 | pin_int(call, 6) << 2)};
    return pin_sides(call, 1, &solid.counts[0]) && pin_cells(call, 2, &solid.counts[2]) &&
           pin_cells(call, 3, &solid.counts[1]) && give_solid(call, pin(call, 0), &solid);
}

static bool sheet(struct op_call *call)
{
    struct solid solid = {SOLID_BOX, 1 << 5, .counts[2] = 1};
    struct frame bottom = *pin_frame(call, 0);
    /* It is the top of a box that hangs below the frame, whose height keeps the map from
     * flattening. */
    bottom.size.z = fmax(bottom.size.x, bottom.size.y);
    bottom.origin = vec3_step(bottom.origin, bottom.axes[2], -bottom.size.z);
    return pin_cells(call, 1, &solid.counts[0]) && pin_cells(call, 2, &solid.counts[1]) &&
           give_solid(call, &bottom, &solid);
}

static bool triangle(struct op_call *call)
{
    struct mesh mesh = {&call->scratch, .two_sided = true};
    for (uint32_t i = 0; i < 3; i++)
        mesh_add_point(&mesh, pin_vector(call, i));
    mesh_add_triangle(&mesh, 0, 1, 2);
    return give_mesh(call, &mesh, 0);
}

static bool polyline(struct op_call *call)
{
    const size_t count = pin_list(call, 0)->count;
    const struct vec3 *points = (const struct vec3 *)pin_list(call, 0)->items;
    struct model_joiner joiner;
    model_joiner_start(&joiner, call->geometry);
    for (size_t i = 1; i < count + (pin_int(call, 1) && count > 2); i++) {
        struct model line;
        if (!op_may_continue(call) || !make_line(call, points[i - 1], points[i % count], &line))
            return false;
        model_joiner_add(&joiner, &line);
    }
    *(struct model *)op_result(call) = model_joiner_finish(&joiner);
    return true;
}

static bool add_face(struct op_call *call, struct mesh *mesh, const struct block *face,
                     size_t number)
{
    const size_t point_count = pin_list(call, 0)->count;
    uint32_t *corners = ARENA_ARRAY(&call->scratch, uint32_t, face->count);
    if (face->count < 3)
        return op_fail(call, "face %zu has %zu corner%s, but needs at least 3", number, face->count,
                       plural(face->count));
    for (size_t i = 0; i < face->count; i++) {
        const int64_t index = ((const int64_t *)face->items)[i];
        if ((uint64_t)index >= point_count)
            return op_fail(call, "face %zu has the index %" PRId64 ", but there are %zu points",
                           number, index, point_count);
        corners[i] = (uint32_t)index;
    }
    if (!mesh_add_face(mesh, corners, face->count, call->stop))
        return op_fail_stopped(call);
    return op_may_continue(call);
}

static bool take_coordinates(struct op_call *call, struct mesh *mesh, const struct block *list)
{
    if (list->count != mesh->points.count)
        return op_fail(call, "there are %zu points but coordinates for %zu; give one for each",
                       mesh->points.count, list->count);
    mesh->decals = ARENA_ARRAY(mesh->arena, struct decal, mesh->triangles.count);
    for (uint32_t i = 0; i < mesh->triangles.count; i++) {
        struct triangle *triangle = &mesh->triangles.items[i];
        triangle->rgba = i;
        mesh->decals[i] = decal_plain(UNPAINTED_RGBA);
        for (int k = 0; k < 3; k++) {
            const struct vec3 at = ((const struct vec3 *)list->items)[triangle->corners[k]];
            decal_set_coordinates(&mesh->decals[i], k, at.x, 1 - at.y);
        }
    }
    return true;
}

static bool mesh(struct op_call *call)
{
    const struct block *faces = pin_list(call, 1);
    struct mesh mesh = {.arena = &call->scratch};
    for (size_t i = 0; i < pin_list(call, 0)->count; i++)
        mesh_add_point(&mesh, ((const struct vec3 *)pin_list(call, 0)->items)[i]);
    if (!mesh_is_within_reach(&mesh))
        return fail_for_reach(call);
    for (size_t i = 0; i < faces->count; i++)
        if (!add_face(call, &mesh, value_block(faces->items + i * WORD), i))
            return false;
    if (pin_list(call, 3)->count > 0 && !take_coordinates(call, &mesh, pin_list(call, 3)))
        return false;
    mesh_weld(&mesh);
    if (mesh.triangles.count > 0 && !mesh_is_solid(&mesh)) {
        mesh_turn_inside_out(&mesh);
        mesh.two_sided = !mesh_is_solid(&mesh);
        if (mesh.two_sided)
            mesh_turn_inside_out(&mesh);
    }
    return give_mesh(call, &mesh, pin_float(call, 2));
}

/* The file of the String on a pin, stood upright and in metres. */
static bool place_mesh_file(struct op_call *call, const struct mesh_file *file, struct axis up,
                            enum unit unit, struct model *model)
{
    if (!file)
        return false;
    const struct linear turn = linear_arc(axis_vector(up), vec3(0, 0, 1));
    const double scale =
        mesh_format_has_unit(mesh_format_of(file->path)) ? 1 : unit_in_metres(unit);
    const struct linear upright = linear_scaled(&turn, vec3(scale, scale, scale));
    *model = model_of_part(file->part);
    model_transform(call->geometry, model, (struct transform){{.linear = upright}, maker_of(call)},
                    false);
    return true;
}

static bool load(struct op_call *call)
{
    struct model model;
    int unit;
    return pin_word(call, 2, unit_symbols, &unit) &&
           place_mesh_file(call, pin_file(call, 0, FILE_AS_MESH), pin_axis(call, 1),
                           (enum unit)unit, &model) &&
           give_new_model(call, &model);
}

static bool pin_colouring(struct op_call *call, struct colouring *colouring)
{
    const struct block *property = pin_list(call, 1);
    const struct block *colours = pin_list(call, 2);
    const struct block *range = pin_list(call, 3);
    if (colours->count == 0)
        return op_fail(call, "a gradient needs at least one colour");
    if (range->count != 0 && range->count != 2)
        return op_fail(call, "the range is [low, high], or [] for that of the values");
    uint32_t *packed = ARENA_ARRAY(&call->scratch, uint32_t, colours->count);
    for (size_t i = 0; i < colours->count; i++)
        packed[i] = colour_to_rgba((const struct colour *)colours->items + i);
    *colouring = (struct colouring){arena_string(&call->scratch, property->items, property->count),
                                    packed, colours->count, .has_range = range->count > 0};
    memcpy(colouring->range, range->items, range->count * sizeof(double));
    return true;
}

static bool load_coloured(struct op_call *call)
{
    struct colouring colouring;
    struct model model;
    int unit;
    if (!pin_word(call, 5, unit_symbols, &unit) || !pin_colouring(call, &colouring))
        return false;
    const struct mesh_file *file = pin_file_coloured(call, 0, FILE_AS_MESH, &colouring);
    arena_free(&call->scratch);
    if (!place_mesh_file(call, file, pin_axis(call, 4), (enum unit)unit, &model))
        return false;
    memcpy((struct model *)op_result(call) + 1, file->range, sizeof file->range);
    return give_new_model(call, &model);
}

static bool load_in(struct op_call *call)
{
    struct model model = model_empty();
    if (!place_mesh_file(call, pin_file(call, 1, FILE_AS_MESH), pin_axis(call, 2), UNIT_METRE,
                         &model))
        return false;
    const struct frame own = frame_around(&model.extent);
    const struct frame target = pin_int(call, 3)
                                    ? *pin_frame(call, 0)
                                    : frame_fitted(own.size, pin(call, 0), vec3(0.5, 0.5, 0));
    const struct affine map = map_between(&own, &target, true);
    return give_placed_part(call, model.part, &map);
}

static const struct op ops[] = {
    {"sphere",
     "(frame: Frame, sides: Int = 24, rings: Int = max(div(sides, 2), 2)) -> (model:"
     " Model)",
     sphere, .help = "A ball that touches the frame's faces, with its poles on the frame's Z.",
     .example = "sphere(frame())", .words = "ball"},
    {"cone", "(frame: Frame, sides: Int = 24, top: Float = 0) -> (model: Model)", cone,
     .help = "A cone that stands in the frame. top is the width of its top over that of its "
             "base.",
     .example = "cone(frame(), top: 0.2)"},
    {"torus",
     "(frame: Frame, thickness: Length = extent(frame, Z), sides: Int = 32, "
     "tube_sides: Int = 16) -> (model: Model)",
     torus,
     .help = "A ring that lies in the frame. Its tube has the frame's height, and is "
             "thickness wide.",
     .example = "torus(frame((1, 1, 0.3)))"},
    {"wedge", "(frame: Frame) -> (model: Model)", wedge,
     .help = "A ramp that rises from the bottom of the frame's -Y side to the top of its +Y "
             "side.",
     .example = "wedge(frame())"},
    {"box",
     "(frame: Frame, nx: Int = 1, ny: Int = 1, nz: Int = 1, faces: [Axis] = [-X, X, "
     "-Y, Y, -Z, Z]) -> (model: Model)",
     box,
     .help = "A cube with only the faces that the axes point to, cut into cells so that it "
             "can be deformed.",
     .example = "box(frame(), faces: [-X, Y, -Z])"},
    {"prism",
     "(frame: Frame, sides: Int = 24, slices: Int = 1, rings: Int = 1, bottom: Bool "
     "= true, top: Bool = true, wall: Bool = true) -> (model: Model)",
     prism,
     .help = "A cylinder with only the chosen faces. Its wall is cut into slices and its "
             "ends into rings.",
     .example = "prism(frame(), top: false)"},
    {"sheet", "(frame: Frame, nx: Int = 1, ny: Int = 1) -> (model: Model)", sheet,
     .help = "The frame's bottom face, in nx by ny cells. It faces up, and shows from both "
             "sides.",
     .example = "sheet(frame())", .flags = OP_COSTLY},
    {"triangle", "(a: Vector, b: Vector, c: Vector) -> (model: Model)", triangle,
     .help = "One triangle, which shows from both sides.",
     .example = "triangle((0, 0, 0), (1, 0, 0), (0, 1, 1))"},
    {"polyline", "(points: [Vector], closed: Bool = false) -> (model: Model)", polyline,
     .help = "Lines from each point to the next.",
     .example = "polyline([polar(1, 20 * i, i / 40) for i in range(55)])"},
    {"mesh",
     "(points: [Vector], faces: [[Int]], crease: Float = 35, coordinates: [Vector] = []) -> "
     "(model: Model)",
     mesh,
     .help = "A surface whose faces list the indices of their corners, and may be concave. A"
             " closed one is wound outward, and any other shows from both sides. Edges "
             "flatter than crease degrees are shaded smooth. coordinates gives each point its "
             "place in a texture of size 1, from (0, 0, 0) at the bottom left to (1, 1, 0).",
     .example = "mesh([(0, 0, 0), (1, 0, 0), (1, 1, 0), (0, 1, 0), (0.5, 0.5, 1)], [[3, 2, 1, "
                "0], [0, 1, 4], [1, 2, 4], [2, 3, 4], [3, 0, 4]])",
     .flags = OP_COSTLY},
    {"load", "(path: String, up: Axis = Z, unit: String = \"m\") -> (model: Model)", load,
     .help =
         "An STL, OBJ, PLY, 3MF or glTF file at its own size and place, turned so that its axis up "
         "points up. The path starts from the folder of the procedure's file. The numbers of "
         "an STL, OBJ or PLY are in \"mm\", \"cm\", \"m\" or \"in\".",
     .example = "load(\"part.stl\")", .flags = OP_KNOWS_PLACE, .words = "import stl obj glb file"},
    {"load_coloured",
     "(path: String, property: String, colours: [Colour] = [" USUAL_RANGE_COLOURS "], "
     "range: [Float] = [], up: Axis = Z, unit: String = \"m\") -> (model: Model, low: Float, high: "
     "Float)",
     load_coloured,
     .help = "A PLY file, coloured by a property of its vertices or faces. The colours run evenly "
             "from low to high, which are the least and greatest values unless a range is given.",
     .example = "load_coloured(\"part.ply\", \"z\").high", .flags = OP_KNOWS_PLACE,
     .words = "import ply scalar field"},
    {"load_in",
     "(frame: Frame, path: String, up: Axis = Z, stretch: Bool = false) -> (model: "
     "Model)",
     load_in,
     .help = "A mesh file standing in the frame, as large as fits, or stretched to fill it.",
     .example = "load_in(frame((1, 1, 2)), \"part.stl\", stretch: true)", .flags = OP_KNOWS_PLACE},
};

const struct op_family shape_ops = {"Shapes", ops, COUNT_OF(ops)};
