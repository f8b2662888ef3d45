#include "src/mesh/solids.h"

#include "src/maths/maths.h"
#include "src/mesh/crease.h"
#include "src/mesh/patches.h"
#include "src/mesh/welder.h"

#include <string.h>

enum { SHELF_PLACES = 64 };

struct shape_shelf {
    struct solid solids[SHELF_PLACES];
    struct part *parts[SHELF_PLACES];
};

static void add_box_face(struct mesh *mesh, const uint32_t counts[3], int axis, bool high)
{
    const int across = (axis + (high ? 1 : 2)) % 3;
    const int up = (axis + (high ? 2 : 1)) % 3;
    const uint32_t row = counts[across] + 1;
    mesh_reserve(mesh, row * (counts[up] + 1.0), 2.0 * counts[across] * counts[up]);
    for (uint32_t j = 0; j <= counts[up]; j++) {
        for (uint32_t i = 0; i < row; i++) {
            struct vec3 point;
            point.at[axis] = high;
            point.at[across] = (double)i / counts[across];
            point.at[up] = (double)j / counts[up];
            const uint32_t newest = mesh_add_point(mesh, point);
            struct vec3 normal = vec3(0, 0, 0);
            normal.at[axis] = high ? 1 : -1;
            ARRAY_PUSH(mesh->arena, &mesh->normals, normal);
            if (i > 0 && j > 0)
                mesh_add_quad(mesh, newest - row - 1, newest - row, newest, newest - 1);
        }
    }
}

/* The corners of a regular polygon in the unit circle. */
struct ring {
    const struct vec3 *points;
    uint32_t sides;
};

static struct ring ring_of(struct arena *arena, uint32_t sides)
{
    struct vec3 *points = ARENA_ARRAY(arena, struct vec3, sides);
    for (uint32_t i = 0; i < sides; i++)
        points[i] = ring_point(sides, i);
    return (struct ring){points, sides};
}

/* Adds a circle about the cube's upright middle. Bands are wound outward while they rise. */
static void add_ring(struct mesh *mesh, const struct ring *ring, double radius, double height,
                     bool joins_last)
{
    const uint32_t first = (uint32_t)mesh->points.count;
    const uint32_t sides = ring->sides;
    for (uint32_t i = 0; i < sides; i++)
        mesh_add_point(mesh, vec3_step(vec3(0.5, 0.5, height), ring->points[i], radius));
    for (uint32_t i = 0; joins_last && i < sides; i++) {
        const uint32_t next = (i + 1) % sides;
        mesh_add_quad(mesh, first - sides + i, first - sides + next, first + next, first + i);
    }
}

static void add_prism(struct mesh *mesh, const struct ring *ring, const struct solid *prism)
{
    const uint32_t rings = prism->counts[1];
    const uint32_t slices = prism->counts[2];
    for (uint32_t i = 0; prism->faces & 1 && i <= rings; i++)
        add_ring(mesh, ring, 0.5 * i / rings, 0, i > 0);
    for (uint32_t i = 0; prism->faces & 2 && i <= rings; i++)
        add_ring(mesh, ring, 0.5 * (rings - i) / rings, 1, i > 0);
    for (uint32_t i = 0; prism->faces & 4 && i <= slices; i++)
        add_ring(mesh, ring, 0.5, (double)i / slices, i > 0);
    mesh->two_sided = prism->faces != PRISM_ALL_FACES;
}

static void add_round_solid(struct mesh *mesh, const struct solid *solid)
{
    const uint32_t sides = solid->counts[0];
    const uint32_t steps = solid->counts[1];
    const double bands = 2.0 * steps + solid->counts[2] + 4;
    mesh_reserve(mesh, sides * bands, 2 * sides * bands);
    const struct ring ring = ring_of(mesh->arena, sides);
    if (solid->kind == SOLID_PRISM)
        add_prism(mesh, &ring, solid);
    for (uint32_t i = 0; solid->kind == SOLID_SPHERE && i <= steps; i++) {
        const struct sine_cosine angle = maths_sine_cosine(180.0 * i / steps);
        add_ring(mesh, &ring, angle.sine / 2, (1 - angle.cosine) / 2, i > 0);
    }
    for (uint32_t i = 0; solid->kind == SOLID_TORUS && i <= steps; i++) {
        const struct vec3 around = ring_point(steps, i);
        add_ring(mesh, &ring, (1 - solid->share + solid->share * around.x) / 2, (1 + around.y) / 2,
                 i > 0);
    }
    const double cone_radii[] = {0, 0.5, solid->share / 2, 0};
    for (uint32_t i = 0; solid->kind == SOLID_CONE && i < COUNT_OF(cone_radii); i++)
        add_ring(mesh, &ring, cone_radii[i], i >= 2, i > 0);
    mesh_weld(mesh);
    mesh_crease(mesh, USUAL_CREASE);
}

static void add_wedge(struct mesh *mesh)
{
    for (int bits = 0; bits < 8; bits++)
        mesh_add_point(mesh, vec3(bits & 1, bits >> 1 & 1, bits >= 6));
    mesh_add_quad(mesh, 0, 2, 3, 1);
    mesh_add_quad(mesh, 2, 6, 7, 3);
    mesh_add_quad(mesh, 0, 1, 7, 6);
    mesh_add_triangle(mesh, 0, 6, 2);
    mesh_add_triangle(mesh, 1, 3, 7);
}

static void add_solid(struct mesh *mesh, const struct solid *solid)
{
    if (solid->kind == SOLID_WEDGE) {
        add_wedge(mesh);
    } else if (solid->kind == SOLID_BOX) {
        for (int face = 0; face < 6; face++)
            if (solid->faces >> face & 1)
                add_box_face(mesh, solid->counts, face / 2, face % 2);
        mesh->two_sided = solid->faces != BOX_ALL_FACES;
    } else {
        add_round_solid(mesh, solid);
    }
}

static bool same_solid(const struct solid *a, const struct solid *b)
{
    return a->kind == b->kind && a->faces == b->faces && a->share == b->share &&
           memcmp(a->counts, b->counts, sizeof a->counts) == 0;
}

struct part *solid_part(struct geometry *geometry, struct arena *scratch, struct pool *pool,
                        const struct solid *solid)
{
    if (!geometry->shapes)
        geometry->shapes = ARENA_NEW(&geometry->parts, struct shape_shelf);
    struct shape_shelf *shelf = geometry->shapes;
    const size_t place =
        vec3_hash(vec3(solid->share + solid->kind * 64 + solid->faces, solid->counts[0],
                       solid->counts[1] * 1e6 + solid->counts[2])) %
        SHELF_PLACES;
    if (!shelf->parts[place] || !same_solid(&shelf->solids[place], solid)) {
        struct mesh mesh = {.arena = scratch, .pool = pool};
        add_solid(&mesh, solid);
        const struct model model = mesh_model(geometry, &mesh, &(struct primitive){0});
        shelf->parts[place] = model_part(geometry, &model);
        shelf->solids[place] = *solid;
    }
    return shelf->parts[place];
}
