#include "src/io/gltf_scene.h"

#include <string.h>

#include "src/io/gltf_nodes.h"
#include "src/maths/maths.h"
#include "src/maths/quaternion.h"
#include "src/model/precision.h"

struct entry {
    const struct export_object *parent; /* that it keeps */
    bool is_sheared;
    size_t sample_count; /* within that parent */
    struct vec3 base;    /* its node counts from here; see choose_base */
    bool has_base_node;
    struct vec3 base_node_place;
    gltf_pieces pieces;
    gltf_indices children;
    size_t node;
};

struct staging {
    struct gltf *gltf;
    struct arena *arena;
    struct export_scene *scene;
    struct entry *entries;
    double *numbers;        /* room for one channel */
    struct hash_map clocks; /* the accessor of the times, by their number */
    ARRAY(const char *) channels;
    ARRAY(const char *) samplers;
};

/* Past the samples, it is where it stands when nothing plays. */
static const struct affine *world_at(const struct export_object *object, size_t sample)
{
    if (sample == SIZE_MAX || object->samples.count == 0)
        return &object->world;
    return &object->samples.items[MIN(sample, object->samples.count - 1)];
}

static struct affine local_at(const struct export_object *object,
                              const struct export_object *parent, size_t sample)
{
    if (!parent)
        return *world_at(object, sample);
    const struct affine inverse = affine_inverse(world_at(parent, sample));
    return affine_multiply(&inverse, world_at(object, sample));
}

static bool fits_a_node(const struct export_object *object, const struct export_object *parent,
                        size_t samples)
{
    for (size_t i = 0; i <= samples; i++) {
        const struct affine local = local_at(object, parent, i < samples ? i : SIZE_MAX);
        if (!affine_is_finite(&local) || linear_shears(&local.linear))
            return false;
    }
    return true;
}

static void choose_parent(struct staging *staging, size_t index)
{
    const struct export_object *object = &staging->scene->objects[index];
    const struct export_object *parent = object->parent;
    struct entry *entry = &staging->entries[index];
    const size_t together = parent ? MAX(object->samples.count, parent->samples.count) : 0;
    if (parent && !staging->entries[parent - staging->scene->objects].is_sheared &&
        fits_a_node(object, parent, together)) {
        entry->parent = parent;
        entry->sample_count = together;
        return;
    }
    entry->sample_count = object->samples.count;
    entry->is_sheared = !fits_a_node(object, NULL, entry->sample_count);
    if (entry->is_sheared && object->model)
        staging->scene->sheared = object->name;
}

/* Samples are floats. So an object that moves far from its parent's origin counts from a round
 * place nearby, which is a node of its own above it. */
static void choose_base(struct staging *staging, size_t index)
{
    struct entry *entry = &staging->entries[index];
    const struct vec3 shift = entry->parent ? vec3(0, 0, 0) : staging->gltf->writer->export->shift;
    const struct vec3 place =
        vec3_add(local_at(&staging->scene->objects[index], entry->parent, SIZE_MAX).move, shift);
    entry->has_base_node =
        entry->sample_count > 1 && floats_lose_detail(&(struct bounds){place, place});
    if (entry->has_base_node)
        entry->base_node_place = round_origin(place, 1);
    entry->base = vec3_subtract(entry->base_node_place, shift);
}

/* The placement of an object's own node. */
static struct affine node_at(const struct staging *staging, size_t index, size_t sample)
{
    const struct entry *entry = &staging->entries[index];
    struct affine local = local_at(&staging->scene->objects[index], entry->parent, sample);
    local.move = vec3_subtract(local.move, entry->base);
    return local;
}

/* Returns the node that stands for the object among its parent's children. */
static size_t add_base_node(struct gltf *gltf, const struct entry *entry)
{
    if (!entry->has_base_node)
        return entry->node;
    const struct affine placement = affine_moving(entry->base_node_place);
    struct text *out = gltf_add(gltf, GLTF_NODES);
    text_format(out, "{\"children\":[%zu],", entry->node);
    gltf_add_placement(out, &placement);
    text_add(out, "}");
    return gltf->counts[GLTF_NODES] - 1;
}

/* It looks along our -Z, which is a quarter turn from glTF's. */
static void add_camera(struct gltf *gltf, double fov, gltf_indices *nodes)
{
    ARRAY_PUSH(&gltf->writer->arena, nodes, gltf->counts[GLTF_NODES]);
    text_format(gltf_add(gltf, GLTF_NODES),
                "{\"camera\":%zu,\"rotation\":[-0.70710678,0,0,0.70710678]}",
                gltf->counts[GLTF_CAMERAS]);
    text_format(gltf_add(gltf, GLTF_CAMERAS),
                "{\"type\":\"perspective\",\"perspective\":{\"yfov\":%.9g,\"znear\":0.01}}",
                fov * MATHS_PI / 180);
}

static void add_node(struct staging *staging, size_t index)
{
    struct gltf *gltf = staging->gltf;
    const struct export_object *object = &staging->scene->objects[index];
    struct entry *entry = &staging->entries[index];
    const size_t mesh = gltf_add_children(gltf, entry->pieces, &entry->children);
    if (object->fov > 0)
        add_camera(gltf, object->fov, &entry->children);
    const struct affine local = node_at(staging, index, SIZE_MAX);
    entry->node = gltf_add_node(gltf, object->name, &local, mesh, entry->children);
}

/* Fills in the numbers. Returns their width, or 0 if they never leave the node's own. */
static size_t sample_channel(const struct staging *staging, size_t index, enum gltf_channel channel)
{
    const struct entry *entry = &staging->entries[index];
    const struct affine own = node_at(staging, index, SIZE_MAX);
    double before[4];
    const size_t width = gltf_channel_of(&own, channel, before);
    double travel = 0;
    for (size_t i = 0; i < entry->sample_count; i++) {
        const struct affine local = node_at(staging, index, i);
        double now[4];
        gltf_channel_of(&local, channel, now);
        /* Of a rotation's two quaternions, the nearer one makes the shorter way. */
        const double agreement =
            now[0] * before[0] + now[1] * before[1] + now[2] * before[2] + now[3] * before[3];
        for (size_t k = 0; k < width; k++) {
            now[k] *= channel == GLTF_ROTATION && agreement < 0 ? -1 : 1;
            travel += fabs(now[k] - before[k]);
        }
        memcpy(staging->numbers + i * width, now, width * sizeof *now);
        memcpy(before, now, sizeof now);
    }
    return travel > 1e-7 ? width : 0;
}

static size_t clock_for(struct staging *staging, size_t count)
{
    size_t *known = hash_map_get(&staging->clocks, number_key(count));
    if (known)
        return *known;
    double *times = staging->numbers;
    for (size_t i = 0; i < count; i++)
        times[i] = (float)(staging->scene->start + (double)i * staging->scene->step);
    const size_t accessor = gltf_add_floats(
        staging->gltf, times, count, 1,
        arena_format(staging->arena, ",\"min\":[%.9g],\"max\":[%.9g]", times[0], times[count - 1]));
    hash_map_put(staging->arena, &staging->clocks, number_key(count),
                 arena_copy(staging->arena, &accessor, sizeof accessor));
    return accessor;
}

static void add_channels(struct staging *staging, size_t index)
{
    static const char *const paths[GLTF_CHANNELS] = {"translation", "rotation", "scale"};
    const struct entry *entry = &staging->entries[index];
    for (enum gltf_channel channel = 0; channel < GLTF_CHANNELS; channel++) {
        const size_t width = sample_channel(staging, index, channel);
        if (width == 0)
            continue;
        const size_t output =
            gltf_add_floats(staging->gltf, staging->numbers, entry->sample_count, width, "");
        const size_t input = clock_for(staging, entry->sample_count);
        ARRAY_PUSH(staging->arena, &staging->channels,
                   arena_format(staging->arena,
                                "{\"sampler\":%zu,\"target\":{\"node\":%zu,\"path\":\"%s\"}}",
                                staging->samplers.count, entry->node, paths[channel]));
        ARRAY_PUSH(staging->arena, &staging->samplers,
                   arena_format(staging->arena, "{\"input\":%zu,\"output\":%zu}", input, output));
    }
}

static void add_animation(struct staging *staging)
{
    size_t most_samples = 0;
    for (size_t i = 0; i < staging->scene->count; i++)
        most_samples = MAX(most_samples, staging->entries[i].sample_count);
    staging->numbers = ARENA_ARRAY(staging->arena, double, 4 * most_samples);
    for (size_t i = 0; i < staging->scene->count; i++)
        add_channels(staging, i);
    if (staging->channels.count == 0)
        return;
    struct text *out = gltf_add(staging->gltf, GLTF_ANIMATIONS);
    for (size_t i = 0; i < staging->channels.count; i++)
        text_format(out, "%s%s", i ? ",\n" : "{\"name\":\"Scene\",\"channels\":[",
                    staging->channels.items[i]);
    for (size_t i = 0; i < staging->samplers.count; i++)
        text_format(out, "%s%s", i ? ",\n" : "],\"samplers\":[", staging->samplers.items[i]);
    text_add(out, "]}");
}

gltf_indices gltf_add_scene(struct gltf *gltf, struct export_scene *scene)
{
    struct arena *arena = &gltf->writer->arena;
    struct staging staging = {gltf, arena, scene,
                              .entries = ARENA_ARRAY(arena, struct entry, scene->count)};
    struct hash_map by_model = {0};
    for (size_t i = 0; i < scene->count; i++) {
        const struct part *model = scene->objects[i].model;
        const struct entry *twin = hash_map_get(&by_model, number_key((uintptr_t)model));
        staging.entries[i].pieces = twin ? twin->pieces : gltf_add_model(gltf, model);
        hash_map_put(arena, &by_model, number_key((uintptr_t)model), &staging.entries[i]);
        choose_parent(&staging, i);
        choose_base(&staging, i);
    }
    /* A node names its children, so they come first. */
    gltf_indices roots = {0};
    for (size_t i = scene->count; i-- > 0;) {
        const struct export_object *parent = staging.entries[i].parent;
        gltf_indices *siblings =
            parent ? &staging.entries[parent - scene->objects].children : &roots;
        add_node(&staging, i);
        ARRAY_PUSH(arena, siblings, add_base_node(gltf, &staging.entries[i]));
    }
    add_animation(&staging);
    return roots;
}
