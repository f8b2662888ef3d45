#include "src/io/read_gltf_mesh.h"

#ifdef HAVE_JANSSON

#include "src/io/gltf_numbers.h"
#include "src/io/read_gltf_texture.h"
#include "src/io/read_model.h"

#include <string.h>

/* A material that is smoother than this is glossy. */
#define GLOSS_ROUGHNESS 0.3

struct surface {
    double light[4]; /* linear red, green and blue, and the opacity */
    bool has_colour;
    bool blends;
    bool masks;
    const json_t *texture; /* the reference to it, or NULL */
    enum finish finish;
};

/* What glTF calls a primitive. Only its vertices from `first` up to `end` are used. */
struct group {
    struct gltf_source *source;
    const json_t *json;
    const json_t *attributes;
    struct surface surface;
    struct gltf_accessor indices;
    bool has_indices;
    size_t corner_count;
    size_t first;
    size_t end;
    uint32_t base; /* the first one's number in the reading's mesh */
};

static struct surface surface_of(struct gltf_source *source, const json_t *group)
{
    struct surface surface = {.light = {1, 1, 1, 1}};
    const json_t *number = json_object_get(group, "material");
    const json_t *material = number ? gltf_item(source, "materials", number) : NULL;
    const json_t *metallic = json_object_get(material, "pbrMetallicRoughness");
    const json_t *specular = gltf_extension(material, "KHR_materials_pbrSpecularGlossiness");
    surface.texture = json_object_get(metallic, "baseColorTexture");
    if (!surface.texture)
        surface.texture = json_object_get(specular, "diffuseTexture");
    surface.has_colour = gltf_numbers(source, metallic, "baseColorFactor", surface.light, 4) ||
                         gltf_numbers(source, specular, "diffuseFactor", surface.light, 4) ||
                         (material && !surface.texture);
    const char *mode = json_string_value(json_object_get(material, "alphaMode"));
    surface.blends = mode && strcmp(mode, "BLEND") == 0;
    surface.masks = mode && strcmp(mode, "MASK") == 0;

    struct vec3 emitted = vec3(0, 0, 0);
    const json_t *roughness = json_object_get(metallic, "roughnessFactor");
    const double metalness = json_number_value(json_object_get(metallic, "metallicFactor"));
    const json_t *emissive = json_object_get(material, "emissiveTexture");
    if (!emissive || json_equal(emissive, surface.texture))
        gltf_numbers(source, material, "emissiveFactor", emitted.at, 3);
    const struct vec3 base = vec3(surface.light[0], surface.light[1], surface.light[2]);
    if (vec3_length(emitted) > vec3_length(base) / 2) {
        memcpy(surface.light, emitted.at, sizeof emitted.at);
        surface.finish = FINISH_GLOW;
    } else if (gltf_extension(material, "KHR_materials_unlit")) {
        surface.finish = FINISH_GLOW;
    } else if (metalness > 0.125 && json_is_number(roughness) &&
               !json_object_get(metallic, "metallicRoughnessTexture")) {
        surface.finish =
            finish_graded(CLAMP(json_number_value(roughness), 0, 1), MIN(metalness, 1));
    } else if (json_is_number(roughness) && json_number_value(roughness) < GLOSS_ROUGHNESS) {
        surface.finish = FINISH_GLOSS;
    }
    return surface;
}

/* The surface's colour, multiplied by another. */
static uint32_t tinted(const struct surface *surface, const double *tint)
{
    uint32_t channels[3];
    for (int i = 0; i < 3; i++)
        channels[i] = rgba_byte(srgb_from_linear(fmin(fmax(surface->light[i] * tint[i], 0), 1)));
    const uint32_t alpha = rgba_byte(surface->light[RGBA_ALPHA] * tint[RGBA_ALPHA]);
    return rgba_pack(channels[0], channels[1], channels[2],
                     surface->blends ? MAX(alpha, 1) : RGBA_OPAQUE);
}

static double index_at(const struct group *group, size_t corner)
{
    return group->has_indices ? gltf_read_vector(&group->indices, corner).x : (double)corner;
}

/* Many groups may each take a few vertices of one long accessor. */
static bool find_used_vertices(struct group *group, size_t vertex_count)
{
    struct gltf_source *source = group->source;
    group->has_indices =
        gltf_accessor(source, json_object_get(group->json, "indices"), 1, 0, &group->indices);
    group->corner_count = group->has_indices ? group->indices.count : vertex_count;
    group->first = group->has_indices ? vertex_count : 0;
    group->end = group->has_indices ? 0 : vertex_count;
    for (size_t i = 0; group->has_indices && i < group->corner_count; i++) {
        const double index = index_at(group, i);
        if (!(index >= 0 && index < (double)vertex_count))
            return gltf_fail(source, "there is no vertex %.15g; there are %zu, counted from 0",
                             index, vertex_count);
        group->first = MIN(group->first, (size_t)index);
        group->end = MAX(group->end, (size_t)index + 1);
    }
    return gltf_is_sound(source) && group->first < group->end;
}

/* Adds an attribute, times a weight, to the vectors of the used vertices. False if it lacks it. */
static bool add_attribute(const struct group *group, const json_t *attributes, const char *name,
                          double weight, struct vec3 *vectors)
{
    struct gltf_accessor accessor;
    if (!gltf_accessor(group->source, json_object_get(attributes, name), 3, group->end, &accessor))
        return false;
    for (size_t i = group->first; i < group->end; i++, vectors++)
        *vectors = vec3_step(*vectors, gltf_read_vector(&accessor, i), weight);
    return true;
}

/* All zero if it lacks the attribute. */
static struct vec3 *morphed(const struct group *group, const char *name, const json_t *weights)
{
    struct vec3 *vectors =
        ARENA_ARRAY(group->source->arena, struct vec3, group->end - group->first);
    const json_t *targets = json_object_get(group->json, "targets");
    if (!add_attribute(group, group->attributes, name, 1, vectors))
        return vectors;
    for (size_t i = 0; i < json_array_size(targets); i++) {
        const double weight = json_number_value(json_array_get(weights, i));
        if (weight != 0)
            add_attribute(group, json_array_get(targets, i), name, weight, vectors);
    }
    return vectors;
}

/* Adds what one set of four joints makes of each vertex's map. False if there is no such set. */
static bool blend_joints(const struct group *group, const struct gltf_pose *pose, size_t set,
                         struct affine *maps)
{
    struct gltf_source *source = group->source;
    const char *const names[2] = {arena_format(source->arena, "JOINTS_%zu", set),
                                  arena_format(source->arena, "WEIGHTS_%zu", set)};
    struct gltf_accessor accessors[2];
    for (int i = 0; i < 2; i++)
        if (!gltf_accessor(source, json_object_get(group->attributes, names[i]), 4, group->end,
                           &accessors[i]))
            return false;
    for (size_t i = group->first; i < group->end; i++, maps++) {
        double joints[GLTF_MOST_WIDTH];
        double weights[GLTF_MOST_WIDTH];
        gltf_read_item(&accessors[0], i, joints);
        gltf_read_item(&accessors[1], i, weights);
        for (int k = 0; k < 4; k++) {
            if (weights[k] == 0)
                continue;
            if (!(joints[k] >= 0 && joints[k] < (double)pose->joint_count))
                return gltf_fail(source, "its skin has no joint %g", joints[k]);
            const struct affine *joint = &pose->joints[(size_t)joints[k]];
            struct vec3 *columns = maps->linear.columns;
            for (int axis = 0; axis < 3; axis++)
                columns[axis] = vec3_step(columns[axis], joint->linear.columns[axis], weights[k]);
            maps->move = vec3_step(maps->move, joint->move, weights[k]);
        }
    }
    return true;
}

static void apply_skin(const struct group *group, const struct gltf_pose *pose, struct vec3 *points,
                       struct vec3 *normals)
{
    const size_t count = group->end - group->first;
    struct affine *maps = ARENA_ARRAY(group->source->arena, struct affine, count);
    size_t sets = 0;
    while (blend_joints(group, pose, sets, maps))
        sets++;
    for (size_t i = 0; sets > 0 && i < count; i++) {
        const struct linear cofactors = linear_cofactors(&maps[i].linear);
        points[i] = affine_apply(&maps[i], points[i]);
        normals[i] = linear_apply(&cofactors, normals[i]);
    }
}

static void add_colours(const struct group *group)
{
    struct gltf_source *source = group->source;
    packed_colours *colours = &source->reading->point_colours;
    struct gltf_accessor accessor;
    if (!gltf_accessor(source, json_object_get(group->attributes, "COLOR_0"), 3, group->end,
                       &accessor))
        return;
    while (colours->count < group->base)
        ARRAY_PUSH(source->arena, colours, 0);
    for (size_t i = group->first; i < group->end; i++) {
        double tint[GLTF_MOST_WIDTH] = {[RGBA_ALPHA] = 1};
        gltf_read_item(&accessor, i, tint);
        ARRAY_PUSH(source->arena, colours, tinted(&group->surface, tint));
    }
}

static void add_vertices(struct group *group, const struct gltf_pose *pose)
{
    struct mesh_reading *reading = group->source->reading;
    struct vec3 *points = morphed(group, "POSITION", pose->weights);
    struct vec3 *normals = morphed(group, "NORMAL", pose->weights);
    if (pose->joints)
        apply_skin(group, pose, points, normals);
    group->base = (uint32_t)reading->mesh.points.count;
    for (size_t i = 0; i < group->end - group->first; i++) {
        reading_add_point(reading, points[i]);
        ARRAY_PUSH(reading->mesh.arena, &reading->mesh.normals, normals[i]);
    }
    add_colours(group);
}

static uint32_t point_at(const struct group *group, size_t corner)
{
    return group->base + (uint32_t)((size_t)index_at(group, corner) - group->first);
}

static void push_corners(const struct group *group, const size_t *corners, size_t count)
{
    struct mesh_reading *reading = group->source->reading;
    for (size_t i = 0; i < count; i++)
        ARRAY_PUSH(reading->mesh.arena, &reading->corners, point_at(group, corners[i]));
}

static void add_lines(const struct group *group, enum gl_mode mode, uint32_t colour)
{
    const size_t count = group->corner_count;
    for (size_t i = 1; i < count + (mode == GL_LINE_LOOP && count > 2);
         i += mode == GL_LINES ? 2 : 1) {
        push_corners(group, (size_t[]){i - 1, i % count}, 2);
        reading_add_line(group->source->reading, colour);
    }
}

static void add_triangles(const struct group *group, enum gl_mode mode, uint32_t colour)
{
    for (size_t i = 2; i < group->corner_count; i += mode == GL_TRIANGLES ? 3 : 1) {
        const size_t is_turned = mode == GL_TRIANGLE_STRIP && i % 2 == 1;
        const size_t first = mode == GL_TRIANGLE_FAN ? 0 : i - 2 + is_turned;
        push_corners(group, (size_t[]){first, i - 1 - is_turned, i}, 3);
        reading_add_face(group->source->reading, colour);
    }
}

/* For the group's triangles, which are the mesh's from `first` on. */
static void add_texture(const struct group *group, size_t first)
{
    struct gltf_source *source = group->source;
    const struct mesh *mesh = &source->reading->mesh;
    const struct gltf_texture texture =
        gltf_texture(source, group->surface.texture, group->surface.blends || group->surface.masks);
    struct gltf_accessor places;
    if (!texture.bitmap)
        return;
    if (!gltf_accessor(source, json_object_get(group->attributes, texture.attribute), 2, group->end,
                       &places)) {
        reading_warn(source->reading, NULL, "a texture is left out: its mesh has no %s",
                     texture.attribute);
        return;
    }
    for (size_t i = first; i < mesh->triangles.count; i++) {
        struct decal *decal = reading_add_decal(source->reading, i, texture.bitmap);
        for (int k = 0; k < 3; k++) {
            const size_t vertex = mesh->triangles.items[i].corners[k] - group->base + group->first;
            const struct vec3 at = affine_apply(&texture.map, gltf_read_vector(&places, vertex));
            decal_set_coordinates(decal, k, at.x, at.y);
        }
    }
}

static void add_group(struct group *group, const struct gltf_pose *pose)
{
    struct gltf_source *source = group->source;
    struct mesh_reading *reading = source->reading;
    const size_t mode = gltf_count(source, group->json, "mode", GL_TRIANGLES);
    struct gltf_accessor positions;
    if (mode > GL_TRIANGLE_FAN)
        gltf_fail(source, "there is no mode %zu", mode);
    if (!gltf_accessor(source, json_object_get(group->attributes, "POSITION"), 3, 0, &positions) ||
        !find_used_vertices(group, positions.count))
        return;
    add_vertices(group, pose);
    const uint32_t colour = reading_colour_number(
        reading, group->surface.has_colour ? tinted(&group->surface, (double[]){1, 1, 1, 1}) : 0);
    const size_t first_triangle = reading->mesh.triangles.count;
    if (mode >= GL_TRIANGLES)
        add_triangles(group, (enum gl_mode)mode, colour);
    else if (mode != GL_POINTS)
        add_lines(group, (enum gl_mode)mode, colour);
    for (size_t i = 0; mode == GL_POINTS && i < group->corner_count; i++)
        reading_add_dot(reading, point_at(group, i), colour);
    if (group->surface.texture && mode >= GL_TRIANGLES)
        add_texture(group, first_triangle);
}

/* The groups of one finish are one mesh, so that a solid of several colours stays closed. */
struct model gltf_read_mesh(struct gltf_source *source, const json_t *mesh,
                            const struct gltf_pose *pose)
{
    struct mesh_reading *reading = source->reading;
    const json_t *groups = json_object_get(mesh, "primitives");
    struct gltf_pose own = *pose;
    own.weights = pose->weights ? pose->weights : json_object_get(mesh, "weights");
    if (!json_is_array(groups))
        gltf_fail(source, "'primitives' should be a list");
    struct model whole = model_empty();
    uint64_t finishes = 0;
    for (size_t i = 0; i < json_array_size(groups); i++)
        finishes |= UINT64_C(1) << surface_of(source, json_array_get(groups, i)).finish;
    for (; finishes; finishes &= finishes - 1) {
        const enum finish finish = (enum finish)__builtin_ctzll(finishes);
        for (size_t i = 0; i < json_array_size(groups) && !stop_requested(reading->crew.stop);
             i++) {
            const json_t *json = json_array_get(groups, i);
            struct group group = {source, json, json_object_get(json, "attributes"),
                                  .surface = surface_of(source, json)};
            if (group.surface.finish == finish)
                add_group(&group, &own);
        }
        reading->finish = finish;
        const struct model model = reading_take_model(reading);
        model_append(reading->geometry, &whole, &model);
    }
    return whole;
}

#endif
