#include "src/mesh/flaws.h"

#include "src/base/memory.h"
#include "src/mesh/patches.h"
#include "src/mesh/seams.h"

#include <stdlib.h>

struct edge_use {
    struct hash key;
    uint32_t corner; /* that it starts from, counted through all the triangles */
};

/* Faces that share edges form trees, whose roots stand for their surfaces. */
struct face {
    struct vec3 corners[3];
    uint32_t parent;
    bool is_turned;   /* against its parent */
    double agreement; /* for a root: the area that is wound as it is, less the rest */
};

struct survey {
    struct face *faces;
    struct edge_use *uses;
    uint32_t count;
};

static void add_primitive(struct survey *survey, const struct placed_primitive *placed)
{
    struct facets facets;
    for (uint32_t set = 0; set < facets_count(&placed->primitive); set++) {
        facets_of(placed, set, &facets);
        for (uint32_t i = 0; i < facets.triangle_count; i++) {
            struct hash keys[3];
            if (!seams_key_triangle(placed->primitive.origin, &facets, i, keys))
                continue;
            struct face *face = &survey->faces[survey->count];
            face->parent = survey->count;
            for (uint32_t k = 0; k < 3; k++) {
                face->corners[k] =
                    vec3_add(placed->primitive.origin, facets.points[facets.triangles[i][k]]);
                survey->uses[3 * (size_t)survey->count + k] =
                    (struct edge_use){keys[k], 3 * survey->count + k};
            }
            survey->count++;
        }
    }
}

static void add_model(struct survey *survey, const struct part *model, struct stop *stop)
{
    placed_parts pending = {0};
    ARRAY_PUSH(NULL, &pending, place_model(model));
    for (struct placed_part run; !stop_requested(stop) && next_run(&pending, 0, &run);) {
        for (uint64_t i = 0; run.part->kind == PART_RUN && i < run.part->primitives; i++) {
            struct placed_primitive placed;
            place_primitive(&run, i, &placed);
            add_primitive(survey, &placed);
        }
    }
    free(pending.items);
}

/* Sets whether the face is wound against it. */
static uint32_t root_of(struct face *faces, uint32_t face, bool *is_turned)
{
    *is_turned = false;
    while (faces[face].parent != face) {
        const struct face *parent = &faces[faces[face].parent];
        faces[face].is_turned ^= parent->is_turned;
        faces[face].parent = parent->parent;
        *is_turned ^= faces[face].is_turned;
        face = faces[face].parent;
    }
    return face;
}

/* Neighbours that agree run along their edge in opposite directions. */
static void join(struct face *faces, const struct edge_use uses[2])
{
    bool is_turned[2];
    const uint32_t first = root_of(faces, uses[0].corner / 3, &is_turned[0]);
    const uint32_t second = root_of(faces, uses[1].corner / 3, &is_turned[1]);
    if (first == second)
        return;
    faces[first].parent = second;
    faces[first].is_turned = is_turned[0] ^ is_turned[1] ^ (uses[0].key.low == uses[1].key.low);
}

/* Also joins the faces into surfaces. */
static struct part *find_open_edges(const struct survey *survey, struct geometry *geometry)
{
    struct model_joiner lines;
    model_joiner_start(&lines, geometry);
    const size_t count = 3 * (size_t)survey->count;
    qsort(survey->uses, count, sizeof *survey->uses, seams_compare_keys);
    for (size_t at = 0, end = 0; at < count; at = end) {
        while (end < count && is_same_edge(survey->uses[end].key, survey->uses[at].key))
            end++;
        if (end - at == 2)
            join(survey->faces, &survey->uses[at]);
        if ((end - at) % 2 == 0)
            continue;
        const uint32_t corner = survey->uses[at].corner;
        const struct vec3 *corners = survey->faces[corner / 3].corners;
        struct model line = model_line(geometry, corners[corner % 3], corners[(corner + 1) % 3]);
        model_paint(geometry, &line, OPEN_EDGE_RGBA, false, true);
        model_joiner_add(&lines, &line);
    }
    const struct model all = model_joiner_finish(&lines);
    return model_part(geometry, &all);
}

/* Twice its area long. */
static struct vec3 normal_of(const struct face *face)
{
    return vec3_cross(vec3_subtract(face->corners[1], face->corners[0]),
                      vec3_subtract(face->corners[2], face->corners[0]));
}

static bool is_outvoted(struct face *faces, uint32_t face)
{
    bool is_turned;
    const uint32_t root = root_of(faces, face, &is_turned);
    return is_turned != (faces[root].agreement < 0);
}

static void find_flipped(const struct survey *survey, bool is_closed, struct mesh *flipped)
{
    struct face *faces = survey->faces;
    for (uint32_t i = 0; i < survey->count; i++) {
        bool is_turned;
        const uint32_t root = root_of(faces, i, &is_turned);
        faces[root].agreement += (is_turned ? -1 : 1) * vec3_length(normal_of(&faces[i]));
    }
    double volume = 0;
    for (uint32_t i = 0; is_closed && i < survey->count; i++)
        volume +=
            (is_outvoted(faces, i) ? -1 : 1) *
            vec3_dot(normal_of(&faces[i]), vec3_subtract(faces[i].corners[0], faces[0].corners[0]));
    for (uint32_t i = 0; i < survey->count; i++) {
        if (is_outvoted(faces, i) == (volume < 0))
            continue;
        const uint32_t first = (uint32_t)flipped->points.count;
        for (int k = 0; k < 3; k++)
            mesh_add_point(flipped, faces[i].corners[k]);
        mesh_add_triangle(flipped, first, first + 1, first + 2);
    }
}

bool flaws_find(struct flaws *flaws, const struct part *model, struct geometry *geometry,
                struct arena *arena, struct stop *stop)
{
    *flaws = (struct flaws){0};
    if (!model || model->triangles == 0)
        return true;
    if (model->triangles > UINT32_MAX / 3)
        memory_fail();
    struct survey survey = {ARENA_ARRAY(arena, struct face, model->triangles),
                            .uses = ARENA_ARRAY(arena, struct edge_use, 3 * model->triangles)};
    add_model(&survey, model, stop);
    if (stop_requested(stop))
        return false;
    flaws->open_edges = find_open_edges(&survey, geometry);
    struct mesh flipped = {arena, .two_sided = true};
    find_flipped(&survey, !flaws->open_edges, &flipped);
    if (flipped.triangles.count > 0) {
        const struct model faces = mesh_model(
            geometry, &flipped, &(struct primitive){.look = look_painted(FLIPPED_FACE_RGBA)});
        flaws->flipped_faces = model_part(geometry, &faces);
    }
    return !stop_requested(stop);
}
