/* Reading glTF 2.0, as text or binary: the nodes of its scene, as they stand when nothing plays. */
#include "src/io/read_gltf_mesh.h"

#ifdef HAVE_JANSSON

#include "src/base/memory.h"
#include "src/io/gltf_numbers.h"
#include "src/io/read_model.h"
#include "src/maths/quaternion.h"

#include <string.h>

struct gltf_node {
    const json_t *json;
    bool has_parent;
    bool is_shown;
    struct affine world;
};

struct gltf_tree {
    struct gltf_source source;
    struct gltf_node *nodes;
    size_t count;
    ARRAY(struct gltf_node *) order; /* each after its parent */
    struct model **meshes;           /* each is made when it is first needed */
};

/* From Y up to Z up. */
static const struct affine upright = {.linear.columns = {{.x = 1}, {.z = 1}, {.y = -1}}};

static bool starts_with(const char *text, const char *opening)
{
    return strncmp(text, opening, strlen(opening)) == 0;
}

static void check_extensions(struct gltf_source *source)
{
    const json_t *required = json_object_get(source->root, "extensionsRequired");
    for (size_t i = 0; i < json_array_size(required); i++) {
        const char *name = json_string_value(json_array_get(required, i));
        if (!name || strcmp(name, GLTF_INSTANCING) == 0 ||
            strcmp(name, "KHR_mesh_quantization") == 0 || strcmp(name, "KHR_materials_unlit") == 0)
            continue;
        if (starts_with(name, "KHR_materials_") || starts_with(name, "KHR_lights_") ||
            strstr(name, "_texture_"))
            reading_warn(
                source->reading, NULL,
                "it requires the extension %.100s, which Corbel lacks, so it may look different",
                name);
        else
            gltf_fail(source, "it requires the extension %.100s, which Corbel lacks", name);
    }
}

static struct affine matrix_in_columns(const double m[16])
{
    return (struct affine){
        {{vec3(m[0], m[1], m[2]), vec3(m[4], m[5], m[6]), vec3(m[8], m[9], m[10])}},
        vec3(m[12], m[13], m[14])};
}

static struct affine placement_of(const double *move, const double *rotation, const double *scale)
{
    const struct linear turn = quaternion_rotation(
        (struct quaternion){rotation[3], vec3(rotation[0], rotation[1], rotation[2])});
    return (struct affine){linear_scaled(&turn, vec3(scale[0], scale[1], scale[2])),
                           vec3(move[0], move[1], move[2])};
}

static struct affine local_of(struct gltf_source *source, const json_t *node)
{
    double matrix[16];
    if (gltf_numbers(source, node, "matrix", matrix, 16))
        return matrix_in_columns(matrix);
    double move[3] = {0};
    double rotation[4] = {[3] = 1};
    double scale[3] = {1, 1, 1};
    gltf_numbers(source, node, "translation", move, 3);
    gltf_numbers(source, node, "rotation", rotation, 4);
    gltf_numbers(source, node, "scale", scale, 3);
    return placement_of(move, rotation, scale);
}

/* NULL after an error. */
static struct gltf_node *node_at(struct gltf_tree *tree, const json_t *list, size_t index)
{
    const json_t *number = json_array_get(list, index);
    return gltf_item(&tree->source, "nodes", number) ? &tree->nodes[gltf_index(number)] : NULL;
}

static void enter_node(struct gltf_tree *tree, const struct gltf_node *node)
{
    tree->source.section = "nodes";
    tree->source.index = (size_t)(node - tree->nodes);
}

static void find_parents(struct gltf_tree *tree)
{
    const json_t *all = json_object_get(tree->source.root, "nodes");
    tree->count = json_array_size(all);
    tree->nodes = ARENA_ARRAY(tree->source.arena, struct gltf_node, tree->count);
    for (size_t i = 0; i < tree->count; i++) {
        tree->nodes[i].json = json_array_get(all, i);
        enter_node(tree, &tree->nodes[i]);
        const json_t *children = json_object_get(tree->nodes[i].json, "children");
        for (size_t k = 0; k < json_array_size(children); k++) {
            struct gltf_node *child = node_at(tree, children, k);
            if (child && child->has_parent)
                gltf_fail(&tree->source, "nodes[%td] has two parents", child - tree->nodes);
            else if (child)
                child->has_parent = true;
        }
    }
    tree->source.section = NULL;
}

/* A file without scenes shows all its nodes. */
static void choose_scene(struct gltf_tree *tree)
{
    struct gltf_source *source = &tree->source;
    const json_t *number = json_object_get(source->root, "scene");
    const json_t *scene = number ? gltf_item(source, "scenes", number)
                                 : json_array_get(json_object_get(source->root, "scenes"), 0);
    const json_t *roots = json_object_get(scene, "nodes");
    for (size_t i = 0; !scene && i < tree->count; i++)
        tree->nodes[i].is_shown = true;
    for (size_t i = 0; i < json_array_size(roots); i++) {
        struct gltf_node *root = node_at(tree, roots, i);
        if (root)
            root->is_shown = true;
    }
}

static void place_nodes(struct gltf_tree *tree)
{
    struct gltf_source *source = &tree->source;
    for (struct gltf_node *node = tree->nodes; node < tree->nodes + tree->count; node++) {
        node->world = upright;
        if (!node->has_parent)
            ARRAY_PUSH(source->arena, &tree->order, node);
    }
    for (size_t i = 0; i < tree->order.count && gltf_is_sound(source); i++) {
        struct gltf_node *node = tree->order.items[i];
        enter_node(tree, node);
        const struct affine local = local_of(source, node->json);
        node->world = affine_multiply(&node->world, &local);
        const json_t *children = json_object_get(node->json, "children");
        for (size_t k = 0; k < json_array_size(children) && gltf_is_sound(source); k++) {
            struct gltf_node *child = node_at(tree, children, k);
            child->world = node->world;
            child->is_shown |= node->is_shown;
            ARRAY_PUSH(source->arena, &tree->order, child);
        }
    }
    source->section = NULL;
    if (tree->order.count < tree->count)
        gltf_fail(source, "some node is its own ancestor");
}

static void pose_skin(struct gltf_tree *tree, const json_t *skin, struct gltf_pose *pose)
{
    struct gltf_source *source = &tree->source;
    const json_t *joints = json_object_get(skin, "joints");
    pose->joint_count = json_array_size(joints);
    struct affine *maps = ARENA_ARRAY(source->arena, struct affine, pose->joint_count + 1);
    struct gltf_accessor binds;
    const bool has_binds = gltf_accessor(source, json_object_get(skin, "inverseBindMatrices"),
                                         GLTF_MOST_WIDTH, pose->joint_count, &binds);
    for (size_t i = 0; i < pose->joint_count; i++) {
        const struct gltf_node *joint = node_at(tree, joints, i);
        double matrix[GLTF_MOST_WIDTH] = {[0] = 1, [5] = 1, [10] = 1};
        if (has_binds)
            gltf_read_item(&binds, i, matrix);
        const struct affine bind = matrix_in_columns(matrix);
        maps[i] = joint ? affine_multiply(&joint->world, &bind) : bind;
    }
    pose->joints = maps;
}

/* Nodes share it, unless they have a pose of their own. */
static struct model mesh_of(struct gltf_tree *tree, const json_t *number,
                            const struct gltf_pose *pose)
{
    struct gltf_source *source = &tree->source;
    const json_t *mesh = gltf_item(source, "meshes", number);
    if (!mesh)
        return model_empty();
    struct model **shared = &tree->meshes[gltf_index(number)];
    const bool is_posed = pose->joints || pose->weights;
    if (*shared && !is_posed)
        return **shared;
    source->section = "meshes";
    source->index = gltf_index(number);
    const struct model model = gltf_read_mesh(source, mesh, pose);
    if (!is_posed)
        *shared = arena_copy(source->arena, &model, sizeof model);
    return model;
}

static void place_instances(struct gltf_source *source, const json_t *attributes,
                            const struct model *model, const struct affine *world,
                            struct model_joiner *joiner)
{
    static const char *const names[3] = {"TRANSLATION", "ROTATION", "SCALE"};
    struct gltf_accessor accessors[3];
    bool is_given[3];
    size_t count = 0;
    for (int i = 0; i < 3; i++) {
        is_given[i] =
            gltf_accessor(source, json_object_get(attributes, names[i]), 3, count, &accessors[i]);
        count = is_given[i] && count == 0 ? accessors[i].count : count;
    }
    for (size_t n = 0;
         n < count && gltf_is_sound(source) && !stop_requested(source->reading->crew.stop); n++) {
        double numbers[3][GLTF_MOST_WIDTH] = {{0}, {[3] = 1}, {1, 1, 1}};
        for (int i = 0; i < 3; i++)
            if (is_given[i] && n < accessors[i].count)
                gltf_read_item(&accessors[i], n, numbers[i]);
        const struct affine own = placement_of(numbers[0], numbers[1], numbers[2]);
        const struct affine map = affine_multiply(world, &own);
        reading_place(source->reading, joiner, *model, &map);
    }
}

static void show_node(struct gltf_tree *tree, const struct gltf_node *node)
{
    struct gltf_source *source = &tree->source;
    struct mesh_reading *reading = source->reading;
    const json_t *skin = json_object_get(node->json, "skin");
    struct gltf_pose pose = {.weights = json_object_get(node->json, "weights")};
    enter_node(tree, node);
    if (skin)
        pose_skin(tree, gltf_item(source, "skins", skin), &pose);
    struct model model = mesh_of(tree, json_object_get(node->json, "mesh"), &pose);
    enter_node(tree, node);

    struct model_joiner joiner;
    model_joiner_start(&joiner, reading->geometry);
    const json_t *instances =
        json_object_get(gltf_extension(node->json, GLTF_INSTANCING), "attributes");
    if (skin) /* its joints have placed it */
        model_joiner_add(&joiner, &model);
    else if (instances)
        place_instances(source, instances, &model, &node->world, &joiner);
    else
        reading_place(reading, &joiner, model, &node->world);
    model = model_joiner_finish(&joiner);
    const char *name = json_string_value(json_object_get(node->json, "name"));
    if (name)
        model_name(reading->geometry, &model, name, strlen(name));
    model_joiner_add(&reading->placed, &model);
}

static void read_tree(void *context)
{
    struct gltf_tree *tree = context;
    struct gltf_source *source = &tree->source;
    if (!gltf_open(source))
        return;
    tree->meshes = ARENA_ARRAY(source->arena, struct model *,
                               json_array_size(json_object_get(source->root, "meshes")));
    check_extensions(source);
    find_parents(tree);
    choose_scene(tree);
    place_nodes(tree);
    for (size_t i = 0; i < tree->count && gltf_is_sound(source); i++)
        if (tree->nodes[i].is_shown && json_object_get(tree->nodes[i].json, "mesh"))
            show_node(tree, &tree->nodes[i]);
}

bool read_gltf(struct mesh_reading *reading)
{
    struct gltf_tree tree = {.source = {reading, .arena = reading->mesh.arena}};
    reading->has_no_places = true;
    reading->prefers_point_colours = true;
    const bool has_room = memory_guard(read_tree, &tree);
    json_decref(tree.source.root);
    if (!has_room)
        memory_fail();
    return !reading->scanner.error;
}

#else

bool read_gltf(struct mesh_reading *reading)
{
    return reading_fail(reading,
                        "this build cannot read glTF; install Jansson (libjansson-dev) and "
                        "build Corbel again");
}

#endif
