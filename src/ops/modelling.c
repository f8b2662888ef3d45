#include "src/ops/modelling.h"

#include "src/mesh/crease.h"
#include "src/mesh/patches.h"

bool make_line(struct op_call *call, struct vec3 from, struct vec3 to, struct model *model)
{
    *model = model_line(call->geometry, from, to);
    primitive_set_maker(model->run, maker_of(call));
    call->lines++;
    return check_reach(call, &model->extent);
}

bool pin_built_part(struct op_call *call, uint32_t index, const struct part **part)
{
    *part = model_part(call->geometry, pin(call, index));
    return !part_has_details(*part) || call->build_details(call, part);
}

bool give_new_model(struct op_call *call, const struct model *model)
{
    const struct part summary = model_summary(give_model(call, model));
    call->triangles += summary.triangles;
    call->lines += summary.lines;
    call->fuel -= (int64_t)MIN(summary.primitives, INT32_MAX);
    return check_reach(call, &model->extent);
}

bool give_placed_part(struct op_call *call, struct part *part, const struct affine *map)
{
    struct model model = model_of_part(part);
    model_transform(call->geometry, &model, (struct transform){*map, maker_of(call)}, false);
    return give_new_model(call, &model);
}

bool give_mesh(struct op_call *call, struct mesh *mesh, double crease)
{
    return give_mesh_in_look(call, mesh, crease, (struct look){0});
}

bool give_mesh_in_look(struct op_call *call, struct mesh *mesh, double crease, struct look look)
{
    if (!mesh_is_within_reach(mesh))
        return fail_for_reach(call);
    mesh_crease(mesh, crease);
    struct primitive like = {.look = look};
    primitive_set_maker(&like, maker_of(call));
    const struct model model = mesh_model(call->geometry, mesh, &like);
    call->fuel -= 16 * (int64_t)mesh->triangles.count;
    arena_free(&call->scratch);
    return give_new_model(call, &model);
}

bool give_remade(struct op_call *call, const struct recipe *recipe)
{
    const struct model *source = pin(call, 0);
    const struct part *part = model_part(call->geometry, source);
    struct model model = model_empty();
    if (!part || part->primitives == 0)
        return give_new_model(call, &model);
    const struct placed_part placed = place_wrapped(part, NULL);
    if (!model_remake(call->geometry_pool, &placed, recipe, &model))
        return op_poll(call) && fail_for_reach(call);
    call->fuel -= (int64_t)MIN(part->triangles, INT32_MAX) * 16;
    return give_new_model(call, &model);
}

bool fail_for_solid(struct op_call *call, const struct solid_fault *fault)
{
    if (fault->kind == SOLID_FAULT_STOPPED)
        return op_fail_stopped(call);
    char text[SOLID_FAULT_BYTES];
    call->blamed_maker = fault->maker;
    return op_fail(call, "%s", solid_fault_describe(fault, text, sizeof text));
}

struct affine map_between(const struct frame *from, const struct frame *to, bool stretch)
{
    const struct linear from_axes = frame_axes(from);
    const struct linear to_local = linear_transposed(&from_axes);
    const struct linear to_axes = frame_axes(to);
    struct vec3 scale = vec3(1, 1, 1);
    for (int i = 0; stretch && i < 3; i++)
        scale.at[i] = from->size.at[i] > 0 ? frame_solid_size(to).at[i] / from->size.at[i] : 1;
    const struct linear scaled = linear_scaled(&to_axes, scale);
    const struct linear map = linear_multiply(&scaled, &to_local);
    const struct vec3 foot = vec3(0.5, 0.5, 0);
    return (struct affine){
        map, vec3_subtract(frame_point(to, foot), linear_apply(&map, frame_point(from, foot)))};
}

struct frame frame_fitted(struct vec3 size, const struct frame *into, struct vec3 anchor)
{
    double scale = INFINITY;
    for (int i = 0; i < 3; i++)
        if (size.at[i] > 0)
            scale = fmin(scale, into->size.at[i] / size.at[i]);
    struct frame fitted = *into;
    fitted.size = vec3_scale(size, isfinite(scale) ? scale : 0);
    frame_pin(&fitted, anchor, frame_point(into, anchor));
    return fitted;
}
