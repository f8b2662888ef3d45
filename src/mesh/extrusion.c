#include "src/mesh/extrusion.h"

#include "src/maths/maths.h"
#include "src/mesh/path_solid.h"

static struct affine ring_at(const struct extrusion *extrusion, double twist, double share)
{
    const struct vec3 move = vec3_scale(extrusion->by, share);
    if (share == 0 || (twist == 0 && extrusion->scale.x == 1 && extrusion->scale.y == 1))
        return affine_moving(share == 0 ? vec3(0, 0, 0) : move);
    const struct vec3 normal = extrusion->loft.figure->normal;
    const struct vec3 level = vec3_level_across(normal);
    const struct linear axes = {{level, vec3_cross(normal, level), normal}};
    const struct linear to_plane = linear_transposed(&axes);
    const struct linear turn = linear_rotation(vec3(0, 0, 1), twist * share);
    const struct linear turned = linear_multiply(&turn, &to_plane);
    const struct linear scaled =
        linear_scaled(&axes, vec3(maths_between(1, extrusion->scale.x, share),
                                  maths_between(1, extrusion->scale.y, share), 1));
    struct affine ring = affine_about(linear_multiply(&scaled, &turned), extrusion->about);
    ring.move = vec3_add(ring.move, move);
    return ring;
}

bool mesh_extrude(struct mesh *mesh, const struct extrusion *extrusion)
{
    struct loft loft = extrusion->loft;
    const bool runs_back = vec3_dot(extrusion->by, loft.figure->normal) < 0;
    const double twist = runs_back ? -extrusion->twist : extrusion->twist;
    const bool is_warped = twist != 0 || extrusion->scale.x != extrusion->scale.y;
    const size_t slices = extrusion->slices
                              ? extrusion->slices
                              : (size_t)fmax(ceil(fabs(twist) / TWIST_STEP - 1e-9), 1);
    struct affine *rings = ARENA_ARRAY(mesh->arena, struct affine, slices + 1);
    bool *twists = ARENA_ARRAY(mesh->arena, bool, slices + 1);
    for (size_t i = 0; i <= slices; i++) {
        rings[i] = ring_at(extrusion, twist, (double)i / (double)slices);
        twists[i] = is_warped;
    }
    loft.ring_count = slices + 1;
    loft.twists = twists;
    loft.ends_flat = extrusion->scale.x == 0 || extrusion->scale.y == 0;
    if (extrusion->slices)
        loft.fold = twist < 0 ? 1 : -1;
    if (!mesh_loft(mesh, &loft, rings))
        return false;
    if (runs_back)
        mesh_turn_inside_out(mesh);
    return true;
}
